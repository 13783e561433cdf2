/*
 * The gate between a course and its students. Triggers hold every new or changed text until it has been compared with
 * the exams, so no writer can forget to. The views called shown_… are all that may be read for a student.
 */

/** Why a text is held from when it is written until it has been compared. */
export const UNCHECKED = 'It has not been compared with your exams yet.';
/** The reason, where the exam cannot or may not be named. */
export const MATCHES_AN_EXAM = 'It matches an exam.';

/** Each has a view called shown_…, which takes the table's place on the students' connection. */
export const GATED_TABLES = [
  'entries',
  'passages',
  'intents',
  'replies',
  'public_questions',
  'generated_replies',
  'chat_turns',
] as const;

/** As in `faq.ts`. */
const HOLD = [
  'held TEXT',
  'checked INTEGER NOT NULL DEFAULT 0',
  `matched TEXT NOT NULL DEFAULT '[]'`,
  `released TEXT NOT NULL DEFAULT '[]'`,
];
const HAS_EXAMS = '(SELECT has_exams FROM screening)';
const PENDING = `iif(${HAS_EXAMS}, '${UNCHECKED}', NULL)`;

const MAKE_PUBLIC = `INSERT INTO public_questions (id, text, by_staff, checked)
  SELECT questions.id, text, role != 'student', role = 'student' FROM questions JOIN people ON people.id = person_id WHERE`;

const differs = (columns: string[]): string => columns.map((name) => `OLD.${name} IS NOT NEW.${name}`).join(' OR ');

function gated(table: string, texts: string[], when = 'TRUE'): string {
  return `
CREATE INDEX IF NOT EXISTS ${table}_held ON ${table} (id) WHERE held IS NOT NULL;
CREATE INDEX IF NOT EXISTS ${table}_unchecked ON ${table} (id) WHERE checked = 0;
CREATE VIEW shown_${table} AS SELECT * FROM ${table} WHERE held IS NULL;
CREATE TRIGGER gate_new_${table} AFTER INSERT ON ${table} WHEN ${HAS_EXAMS} AND ${when} BEGIN
  UPDATE ${table} SET held = coalesce(held, '${UNCHECKED}'), checked = 0 WHERE id = NEW.id;
END;
CREATE TRIGGER gate_changed_${table} AFTER UPDATE OF ${texts.join(', ')} ON ${table} WHEN ${differs(texts)} BEGIN
  UPDATE ${table} SET held = ${PENDING}, checked = 0, released = '[]' WHERE id = NEW.id;
END;`;
}

export const GATE = `
-- With no exams on this machine there is nothing to wait for. A course of format 1 may have some.
CREATE TABLE screening (has_exams INTEGER NOT NULL) STRICT;
INSERT INTO screening SELECT EXISTS (SELECT 1 FROM settings);

-- What every checked text has been compared with. "probes" lists salted hashes of the exam's texts.
CREATE TABLE compared_exams (exam_id TEXT PRIMARY KEY, mark TEXT NOT NULL, probes TEXT NOT NULL) STRICT;
DELETE FROM settings WHERE name = 'screened';
ALTER TABLE tuning_pairs ADD checked INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tuning_pairs_unchecked ON tuning_pairs (id) WHERE checked = 0;

-- A reason now names its exam by id, so that the title goes when the exam is erased.
${['entries', 'passages', 'tuning_pairs']
  .map((table) => `UPDATE ${table} SET held = '${MATCHES_AN_EXAM}' WHERE held != '${UNCHECKED}';`)
  .join('\n')}
DROP TRIGGER entries_withdrawn;
DROP TRIGGER passages_withdrawn;
UPDATE entries SET held = '${UNCHECKED}' WHERE held IS NULL AND checked = 0;
${gated('entries', ['question', 'answer'])}
-- A tag that Thistle infers comes from texts that have been compared.
CREATE TRIGGER gate_tagged_entries AFTER UPDATE OF topic, class, source ON entries
WHEN ${HAS_EXAMS} AND (${differs(['source'])} OR (NEW.topic_given AND ${differs(['topic'])}) OR (NEW.class_given AND ${differs(['class'])}))
BEGIN
  UPDATE entries SET held = '${UNCHECKED}', checked = 0 WHERE id = NEW.id;
END;
${gated('passages', ['source', 'heading', 'text'])}

${HOLD.map((column) => `ALTER TABLE intents ADD ${column};`).join('\n')}
UPDATE intents SET held = '${UNCHECKED}';
CREATE INDEX intents_by_reply ON intents (reply);
${gated('intents', ['reply'])}

-- A teacher's reply to one or more questions. "entry_id" is the entry that it became, or was added to.
CREATE TABLE replies (
  id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, entry_id INTEGER REFERENCES entries ON DELETE SET NULL,
  ${HOLD.join(', ')}
) STRICT;
CREATE INDEX replies_by_entry ON replies (entry_id);
${gated('replies', ['text'])}
ALTER TABLE questions ADD reply_id INTEGER REFERENCES replies ON DELETE SET NULL;
CREATE INDEX questions_by_reply ON questions (reply_id);
INSERT INTO replies (id, text, entry_id)
  SELECT min(id), reply, entry_id FROM questions WHERE reply IS NOT NULL GROUP BY reply, replied_at;
UPDATE questions SET reply_id = first
  FROM (SELECT id AS asked, min(id) OVER (PARTITION BY reply, replied_at) AS first FROM questions WHERE reply IS NOT NULL)
  WHERE id = asked;
ALTER TABLE questions DROP reply;
CREATE TRIGGER last_asker_removed AFTER DELETE ON questions BEGIN
  DELETE FROM replies WHERE id = OLD.reply_id AND NOT EXISTS (SELECT 1 FROM questions WHERE reply_id = OLD.reply_id);
END;

-- A question's own words, for the Q&A list. Only staff's are compared: a student whose guess at the exam went missing
-- from the list would know that it was right.
CREATE TABLE public_questions (
  id INTEGER PRIMARY KEY REFERENCES questions ON DELETE CASCADE, text TEXT NOT NULL, by_staff INTEGER NOT NULL,
  ${HOLD.join(', ')}
) STRICT;
${gated('public_questions', ['text'], 'NEW.by_staff')}
${MAKE_PUBLIC} state = 'answered' AND NOT private;
${['INSERT', 'UPDATE OF state, private']
  .map(
    (event) => `CREATE TRIGGER public_on_${event.slice(0, 6).toLowerCase()} AFTER ${event} ON questions
WHEN NEW.state = 'answered' AND NOT NEW.private AND NOT EXISTS (SELECT 1 FROM public_questions WHERE id = NEW.id) BEGIN
  ${MAKE_PUBLIC} questions.id = NEW.id;
END;`,
  )
  .join('\n')}

-- A model writes only from a passage that has been compared, so its reply does not wait. It is compared afterwards.
CREATE TABLE generated_replies (
  id INTEGER PRIMARY KEY REFERENCES chat_turns ON DELETE CASCADE, text TEXT NOT NULL, ${HOLD.join(', ')}
) STRICT;
CREATE INDEX generated_replies_unchecked ON generated_replies (id) WHERE checked = 0;
CREATE VIEW shown_generated_replies AS SELECT * FROM generated_replies WHERE held IS NULL;
INSERT INTO generated_replies (id, text) SELECT id, reply FROM chat_turns WHERE source = 'model';
CREATE TRIGGER reply_generated AFTER INSERT ON chat_turns WHEN NEW.source = 'model' BEGIN
  INSERT INTO generated_replies (id, text) VALUES (NEW.id, NEW.reply);
END;

-- A conversation keeps no earlier wording, which nothing would compare. So a correction reaches it too.
UPDATE chat_turns SET reply = answer, citation = json_object('title', entries.question, 'text', answer)
  FROM entries WHERE entries.id = entry_id AND chat_turns.source = 'faq';
CREATE TRIGGER entry_corrected AFTER UPDATE OF question, answer ON entries BEGIN
  UPDATE chat_turns SET reply = NEW.answer, citation = json_object('title', NEW.question, 'text', NEW.answer)
  WHERE entry_id = NEW.id AND source = 'faq';
END;
CREATE TRIGGER intent_corrected AFTER UPDATE OF reply ON intents
WHEN NEW.reply != '' AND NOT EXISTS (SELECT 1 FROM intents WHERE reply = OLD.reply) BEGIN
  UPDATE chat_turns SET reply = NEW.reply WHERE source = 'intent' AND reply = OLD.reply;
END;

-- A reply stands for as long as what it came from is shown.
CREATE VIEW shown_chat_turns AS
SELECT id, person_id, text, question, iif(stands, reply, 'This reply has been withdrawn.') AS reply,
  iif(stands, source, 'none') AS source, iif(stands, citation, NULL) AS citation, fault, question_id, entry_id, passage_id
FROM (
  SELECT *, (entry_id IS NULL OR EXISTS (SELECT 1 FROM shown_entries WHERE id = turn.entry_id))
    AND (passage_id IS NULL OR EXISTS (SELECT 1 FROM shown_passages WHERE id = turn.passage_id))
    AND (source != 'intent' OR EXISTS (SELECT 1 FROM shown_intents WHERE reply = turn.reply))
    AND (source != 'model' OR EXISTS (SELECT 1 FROM shown_generated_replies WHERE id = turn.id)) AS stands
  FROM chat_turns AS turn
);
`;

/** In format 2, a generated reply was shown first and compared afterwards. */
export const DRAFTS = `
-- What a model has written, for as long as its asker waits for the verdict.
CREATE TABLE drafts (
  id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, written_at INTEGER NOT NULL, ${HOLD.join(', ')}
) STRICT;
${gated('drafts', ['text'])}

-- A generated reply is hidden until it has been compared, unless it has just passed as a draft.
DROP TRIGGER reply_generated;
CREATE TRIGGER reply_generated AFTER INSERT ON chat_turns WHEN NEW.source = 'model' BEGIN
  INSERT INTO generated_replies (id, text, checked, held)
  SELECT NEW.id, NEW.reply, passed, iif(passed, NULL, ${PENDING})
  FROM (SELECT NEW.reply IN (SELECT text FROM shown_drafts WHERE checked) AS passed);
END;
UPDATE generated_replies SET held = coalesce(held, ${PENDING}) WHERE checked = 0;
`;
