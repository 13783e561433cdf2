import { RESTORES_TABLE, type Schema } from './database.ts';

const STAMPED = ['run_questions', 'samples', 'marks', 'alternatives', 'approvals', 'decisions', 'levels'];

const VERSION_1 = `
CREATE TABLE preferences (id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL) STRICT;

-- "imported" is the tree as it was read, and never changes; "current" has the convener's edits.
CREATE TABLE exams (
  id TEXT PRIMARY KEY, title TEXT NOT NULL, course TEXT NOT NULL,
  format TEXT, source_name TEXT, source_hash TEXT, solutions_name TEXT, solutions_hash TEXT,
  question_count INTEGER NOT NULL, version INTEGER NOT NULL, created_at INTEGER NOT NULL, deleted_at INTEGER,
  problems TEXT NOT NULL, regrouped TEXT NOT NULL, imported TEXT NOT NULL, current TEXT NOT NULL
) STRICT;

-- Source files and pictures.
CREATE TABLE files (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, hash TEXT NOT NULL, mime TEXT, bytes BLOB NOT NULL,
  PRIMARY KEY (exam_id, hash)
) STRICT;

CREATE TABLE readings (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, name TEXT NOT NULL, text TEXT NOT NULL,
  PRIMARY KEY (exam_id, name)
) STRICT;

CREATE TABLE consents (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, host TEXT NOT NULL, PRIMARY KEY (exam_id, host)
) STRICT;

-- Wordings and marking guides, named by the hash of their body.
CREATE TABLE revisions (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, id TEXT NOT NULL, body TEXT NOT NULL,
  PRIMARY KEY (exam_id, id)
) STRICT;

CREATE TABLE runs (
  id TEXT PRIMARY KEY, exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, fingerprint TEXT NOT NULL,
  kind TEXT NOT NULL, models TEXT NOT NULL, settings TEXT NOT NULL, limits TEXT NOT NULL,
  prompt_version INTEGER NOT NULL, state TEXT NOT NULL, reason TEXT, owner TEXT, lease_until INTEGER,
  trust TEXT, progress TEXT NOT NULL, started_at INTEGER NOT NULL
) STRICT;
CREATE INDEX runs_by_exam ON runs (exam_id);

CREATE TABLE plans (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, run_id TEXT PRIMARY KEY, body TEXT NOT NULL
) STRICT;

-- The replies to the tests of a model belong to no exam. "run_id" is the run that paid.
CREATE TABLE replies (
  exam_id TEXT REFERENCES exams ON DELETE CASCADE, key TEXT NOT NULL, run_id TEXT NOT NULL,
  model TEXT NOT NULL, billable INTEGER NOT NULL, step TEXT NOT NULL, finish TEXT NOT NULL, thought INTEGER NOT NULL,
  input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, milliseconds INTEGER NOT NULL, text TEXT NOT NULL,
  UNIQUE (exam_id, key)
) STRICT;
CREATE INDEX replies_by_run ON replies (run_id);
CREATE INDEX replies_by_model ON replies (model);

-- "basis" names the wording and key that a row was made for. After an edit to either, the row no longer applies.
CREATE TABLE run_questions (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, run_id TEXT NOT NULL, question_id TEXT NOT NULL,
  label TEXT NOT NULL, basis TEXT NOT NULL, wording_id TEXT NOT NULL, guide_id TEXT NOT NULL,
  state TEXT NOT NULL, outcome TEXT, redraws TEXT,
  PRIMARY KEY (run_id, question_id)
) STRICT;
CREATE INDEX run_questions_by_question ON run_questions (exam_id, question_id);

CREATE TABLE samples (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, run_id TEXT NOT NULL, question_id TEXT NOT NULL,
  id TEXT NOT NULL, wording_id TEXT NOT NULL, purpose TEXT NOT NULL, position INTEGER NOT NULL, model TEXT NOT NULL,
  prompt_version INTEGER NOT NULL, style TEXT NOT NULL, with_readings INTEGER NOT NULL,
  confidence REAL, unscored TEXT, answer TEXT NOT NULL,
  PRIMARY KEY (run_id, question_id, purpose, id)
) STRICT;

-- The convener's marks have no run. One with no value withdraws those before it.
CREATE TABLE marks (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, run_id TEXT, question_id TEXT NOT NULL,
  sample_id TEXT NOT NULL, guide_id TEXT NOT NULL, marker TEXT NOT NULL, value REAL, reason TEXT NOT NULL, chosen TEXT,
  UNIQUE (exam_id, question_id, run_id, sample_id, guide_id)
) STRICT;

CREATE TABLE evaluations (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, run_id TEXT NOT NULL, question_id TEXT NOT NULL,
  position INTEGER NOT NULL, generation INTEGER NOT NULL, verbs TEXT NOT NULL, parents TEXT NOT NULL,
  score REAL, rejection TEXT, text TEXT NOT NULL,
  PRIMARY KEY (run_id, question_id, position)
) STRICT;

-- In these four the latest row counts.
CREATE TABLE alternatives (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, run_id TEXT, question_id TEXT NOT NULL, basis TEXT NOT NULL,
  wording_id TEXT NOT NULL, guide_id TEXT NOT NULL, key_state TEXT NOT NULL, origin TEXT NOT NULL,
  verbs TEXT NOT NULL, fairness TEXT NOT NULL,
  UNIQUE (exam_id, question_id, run_id, wording_id)
) STRICT;

CREATE TABLE approvals (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, question_id TEXT NOT NULL, basis TEXT NOT NULL,
  wording_id TEXT NOT NULL, guide_id TEXT NOT NULL
) STRICT;
CREATE INDEX approvals_by_question ON approvals (exam_id, question_id);

CREATE TABLE decisions (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, question_id TEXT NOT NULL, basis TEXT NOT NULL,
  kind TEXT NOT NULL, wording_id TEXT
) STRICT;
CREATE INDEX decisions_by_question ON decisions (exam_id, question_id);

CREATE TABLE levels (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, question_id TEXT NOT NULL, wording_id TEXT NOT NULL,
  bloom TEXT NOT NULL
) STRICT;
CREATE INDEX levels_by_question ON levels (exam_id, question_id);

-- Counts the changes to each question's evidence, so that a list of thousands recomputes only what changed.
CREATE TABLE stamps (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, question_id TEXT NOT NULL, stamp INTEGER NOT NULL,
  PRIMARY KEY (exam_id, question_id)
) STRICT;
${[...STAMPED.map((table) => ['INSERT', table]), ['UPDATE', 'run_questions']]
  .map(
    ([event, table]) => `CREATE TRIGGER stamp_${event}_${table} AFTER ${event} ON ${table} BEGIN
  INSERT INTO stamps VALUES (NEW.exam_id, NEW.question_id, 1) ON CONFLICT DO UPDATE SET stamp = stamp + 1;
END;`,
  )
  .join('\n')}
`;

const MOVES_AND_KEYS = `
ALTER TABLE exams ADD open_book INTEGER NOT NULL DEFAULT 0;
-- Whether each stretch of text that might be an answer is one.
ALTER TABLE exams ADD settled TEXT NOT NULL DEFAULT '{}';
ALTER TABLE exams DROP regrouped;
-- How the paper is sat, and the model whose figures are shown.
ALTER TABLE exams ADD sitting TEXT NOT NULL DEFAULT '{}';
ALTER TABLE exams ADD shown_model TEXT;

-- A hash of the path that the command line read it from, and the questions that only earlier versions of its file had.
ALTER TABLE exams ADD path_id TEXT;
ALTER TABLE exams ADD retired TEXT NOT NULL DEFAULT '[]';
-- The fingerprint of an earlier run that had finished this question, and holds its results.
ALTER TABLE run_questions ADD finished_by TEXT;

-- The questions that will be supervised, or followed up aloud.
CREATE TABLE safeguards (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, question_id TEXT NOT NULL, kind TEXT NOT NULL,
  PRIMARY KEY (exam_id, question_id)
) STRICT;

-- An approval that came only with accepting a wording counts only while that is accepted.
ALTER TABLE approvals ADD by_accepting INTEGER NOT NULL DEFAULT 0;

ALTER TABLE runs ADD recorded INTEGER NOT NULL DEFAULT 0;

-- "kind" is reading, in-class or case. Only the case is "taught" or "edited".
ALTER TABLE readings ADD kind TEXT NOT NULL DEFAULT 'reading';
ALTER TABLE readings ADD listed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE readings ADD taught INTEGER NOT NULL DEFAULT 0;
ALTER TABLE readings ADD edited INTEGER NOT NULL DEFAULT 0;

CREATE TABLE anchors (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, id TEXT NOT NULL, file TEXT NOT NULL,
  struck INTEGER NOT NULL, body TEXT NOT NULL,
  PRIMARY KEY (exam_id, id)
) STRICT;

ALTER TABLE consents ADD material TEXT NOT NULL DEFAULT '[]';
UPDATE consents SET material = (SELECT json_group_array(name) FROM readings WHERE exam_id = consents.exam_id);

-- Keys that a model drafted for questions with none. "verdict" is the convener's.
CREATE TABLE key_drafts (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, question_id TEXT NOT NULL, basis TEXT NOT NULL,
  guide_id TEXT NOT NULL, model TEXT NOT NULL, doubt TEXT, attempts TEXT NOT NULL, verdict TEXT,
  UNIQUE (exam_id, question_id, basis, guide_id)
) STRICT;

-- What the convener has said about how a question is sent to a model.
CREATE TABLE sendings (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, question_id TEXT NOT NULL, cited TEXT, task_words TEXT,
  PRIMARY KEY (exam_id, question_id)
) STRICT;
ALTER TABLE run_questions ADD context_id TEXT;

-- The messages that a run has given the convener to carry to a chatbot.
CREATE TABLE pastes (
  exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE, run_id TEXT NOT NULL, code TEXT NOT NULL,
  answered INTEGER NOT NULL, body TEXT NOT NULL,
  PRIMARY KEY (exam_id, run_id, code)
) STRICT;

ALTER TABLE evaluations ADD moves TEXT NOT NULL DEFAULT '["verbs"]';

ALTER TABLE alternatives ADD moves TEXT NOT NULL DEFAULT '[]';
ALTER TABLE alternatives ADD sources TEXT NOT NULL DEFAULT '[]';
ALTER TABLE alternatives ADD passages_id TEXT;
ALTER TABLE alternatives ADD key_evidence TEXT;
ALTER TABLE alternatives ADD extends_key TEXT;
ALTER TABLE alternatives ADD added_work TEXT NOT NULL DEFAULT '{"demands":[],"minutes":0}';
ALTER TABLE alternatives ADD changes_stem INTEGER NOT NULL DEFAULT 0;
CREATE INDEX alternatives_with_stems ON alternatives (exam_id) WHERE changes_stem;
UPDATE alternatives SET moves = '["verbs"]' WHERE origin IN ('winner', 'finalist');
UPDATE alternatives SET added_work = '{"demands":["make further points"],"minutes":3}',
  extends_key = (SELECT guide_id FROM run_questions WHERE exam_id = alternatives.exam_id
    AND question_id = alternatives.question_id AND basis = alternatives.basis)
  WHERE origin IN ('winner', 'finalist', 'own') AND key_state != 'original';
UPDATE alternatives SET moves = json_array(origin), origin = 'redesign', added_work = CASE origin
  WHEN 'context' THEN '{"demands":["read new material"],"minutes":5}'
  WHEN 'critique' THEN '{"demands":["read and correct an answer"],"minutes":4}'
  WHEN 'scenario' THEN '{"demands":["read new material"],"minutes":1}'
  ELSE added_work END
  WHERE origin NOT IN ('winner', 'finalist', 'own');

-- What an approved key was worked out from: the passages of its sources, and the key that it extends.
ALTER TABLE approvals ADD passages_id TEXT;
ALTER TABLE approvals ADD extends_key TEXT;
UPDATE approvals SET extends_key = (SELECT extends_key FROM alternatives WHERE exam_id = approvals.exam_id
  AND question_id = approvals.question_id AND basis = approvals.basis AND wording_id = approvals.wording_id);

-- "basis" now names the wording alone, so that evidence and decisions outlive a change to the key.
${['alternatives', 'approvals', 'decisions']
  .map(
    (table) => `UPDATE ${table} SET basis = coalesce((SELECT wording_id FROM run_questions
  WHERE exam_id = ${table}.exam_id AND question_id = ${table}.question_id AND basis = ${table}.basis), basis);`,
  )
  .join('\n')}
UPDATE run_questions SET basis = wording_id;

-- The former default was saved with every other setting, and would hide the new one.
UPDATE preferences SET body = json_remove(body, '$.settings.objective')
  WHERE body ->> '$.settings.objective' = 'confidence';
`;

/** The convener's database. The id is "Thst" in ASCII. */
export const EXAM_SCHEMA: Schema = {
  applicationId: 0x54687374,
  migrations: [VERSION_1, RESTORES_TABLE, MOVES_AND_KEYS],
  // Replies have been paid for, and show nowhere until a run asks for them again.
  keptOnRestore: `INSERT OR IGNORE INTO replies SELECT * FROM replaced.replies WHERE exam_id IN (SELECT id FROM main.exams)
    OR exam_id IS NULL AND key NOT IN (SELECT key FROM main.replies WHERE exam_id IS NULL)`,
};
