import { UserError } from '../../../platform/errors.ts';
import { reparse } from '../../library/edit.ts';
import { parseKey } from '../../../documents/formats/answer-text.ts';
import { idOf } from '../../../platform/hash.ts';
import type { BloomLevel } from '../../../documents/questions/bloom.ts';
import { type Content, descendants, emptyContent } from '../../../documents/questions/content.ts';
import type { Key } from '../../../documents/questions/exam.ts';
import { atomically, insert, type Row } from '../../../platform/storage/database.ts';
import { toText } from '../../../documents/questions/text.ts';
import { ruleMark } from '../engine/marker.ts';
import { unchanged } from '../engine/subject.ts';
import { saveRewrite, saveMark, saveRevision } from '../revisions.ts';
import { basisOf, changedStem, type Revision } from '../task.ts';
import { type OpenExam, placedIn, questionIn } from './open-exam.ts';
import { evidenceOf, keptRewriteOf, anyWording, type Evidence, type StoredRewrite, wordingIn } from './evidence.ts';
import { unmarkedIn } from './figures.ts';

export type Decision = { kind: 'accept'; wordingId: string } | { kind: 'reject' | 'undecided' | 'as-before' };

function open(opened: OpenExam, questionId: string): { evidence: Evidence; append: (table: string, row: Row) => void } {
  return {
    evidence: evidenceOf(opened, questionIn(opened, questionId).task),
    append: (table, row) => insert(opened.db, table, { exam_id: opened.examId, question_id: questionId, ...row }),
  };
}

/** Stores a rewrite from before an edit against the question as it is now, once the convener acts on it. */
function adopt({ db, examId }: OpenExam, { task }: Evidence, wording: StoredRewrite): void {
  if (wording.outOfDate) saveRewrite(db, examId, null, task, keptRewriteOf(wording));
}

/** After a change to a key, marks the stored answers again as far as rules can. The rest wait for a `remark` run. */
export function markByRules(opened: OpenExam, questionId: string): void {
  const task = opened.questions.get(questionId)?.task;
  for (const { id, text, wording, runId } of task ? unmarkedIn(evidenceOf(opened, task)) : []) {
    const mark = ruleMark(wording, text);
    if (typeof mark !== 'string')
      saveMark(opened.db, { exam_id: opened.examId, run_id: runId, question_id: questionId }, id, mark);
  }
}

export function typedKey(typed: string, revision: Revision, was: Key): Key {
  const key = parseKey(typed, { ...revision, key: was });
  if (key.kind === 'unknown') throw new UserError('Write the key or model answer first.');
  return key.kind === 'open'
    ? { kind: 'open', guide: reparse(typed, was.kind === 'open' ? was.guide : emptyContent()) }
    : key;
}

export function approveKey(
  opened: OpenExam,
  questionId: string,
  wordingId: string,
  guide: string | undefined,
  byAccepting = false,
): void {
  const { evidence, append } = open(opened, questionId);
  const wording = wordingIn(evidence, wordingId);
  const { revision, key, extendsKey, presentPassagesId } = wording;
  atomically(opened.db, () => {
    adopt(opened, evidence, wording);
    const guideId = saveRevision(opened.db, opened.examId, guide === undefined ? key : typedKey(guide, revision, key));
    append('approvals', {
      basis: basisOf(evidence.task),
      wording_id: wordingId,
      guide_id: guideId,
      passages_id: presentPassagesId,
      extends_key: extendsKey && evidence.original.guideId,
      by_accepting: Number(byAccepting),
    });
    markByRules(opened, questionId);
  });
}

const fieldsOf = (content: Content): string[] =>
  [...descendants(content)].flatMap((node) => (node.type === 'opaque' && node.role === 'field' ? [node.value] : []));

export function saveWording(
  opened: OpenExam,
  questionId: string,
  basedOn: string,
  markdown: string,
  guide: string | undefined,
): string {
  const { evidence } = open(opened, questionId);
  const base = anyWording(evidence, basedOn);
  const revision = { ...base.revision, wording: reparse(markdown, base.revision.wording) };
  if (revision.wording.children.length === 0) throw new UserError('A question needs some wording.');
  if (idOf(revision) === evidence.original.id)
    throw new UserError('That is the original wording. Choose “Keep the original” instead.');
  const lost = fieldsOf(base.revision.wording).find((field) => !fieldsOf(revision.wording).includes(field));
  if (lost) throw new UserError(`Keep “${lost}” in the wording: the key depends on it.`);

  // The key has to be looked at again if it was written for a rewrite, or if the edit changes a number.
  const { task } = evidence;
  const figuresIn = (content: Content): string => String([...new Set(toText(content).match(/\d+/g))].toSorted());
  const keyStands =
    base.keyState === 'original' &&
    (task.key.kind === 'unknown' || figuresIn(revision.wording) === figuresIn(base.revision.wording));
  const from = base.origin === 'original' ? unchanged(task) : keptRewriteOf(wordingIn(evidence, basedOn));
  return atomically(opened.db, () => {
    const isNew = !evidence.rewrites.some(({ id, outOfDate }) => id === idOf(revision) && !outOfDate);
    if (isNew)
      saveRewrite(opened.db, opened.examId, null, task, {
        ...from,
        revision,
        keyState: keyStands ? 'original' : base.keyState === 'stale' ? 'stale' : 'drafted',
        keyEvidence: null,
        origin: 'own',
        verbs: [],
        fairness: { status: 'unchecked' },
      });
    if (guide?.trim()) approveKey(opened, questionId, idOf(revision), guide);
    return idOf(revision);
  });
}

/** Refuses to change a stem while another part has an accepted rewrite, since that acceptance would silently lapse. */
function requireStemFree(
  opened: OpenExam,
  questionId: string,
  was: StoredRewrite | null,
  now: StoredRewrite | null,
): void {
  const { task, groupId, stemChange } = questionIn(opened, questionId);
  const stemOf = (wording: StoredRewrite | null): string =>
    idOf(wording && changedStem(task.revision, wording.revision));
  if (stemOf(was) === stemOf(now)) return;
  if (stemChange) throw new UserError(`Question ${stemChange.byLabel} has already changed the stem that they share.`);
  const decided = placedIn(opened).find(
    (other) => other.task !== task && other.stemIds.includes(groupId ?? '') && evidenceOf(opened, other.task).accepted,
  );
  if (decided)
    throw new UserError(
      `This changes the stem that question ${decided.task.label} shares. Undo your acceptance of that one first.`,
    );
}

export function decide(opened: OpenExam, questionId: string, decision: Decision): void {
  const { evidence, append } = open(opened, questionId);
  const wording = decision.kind === 'accept' ? wordingIn(evidence, decision.wordingId) : null;
  if (wording?.keyState === 'stale')
    throw new UserError('The key of this rewrite is out of date. Check it, then accept the rewrite.');
  requireStemFree(opened, questionId, evidence.accepted, wording);
  atomically(opened.db, () => {
    if (wording) adopt(opened, evidence, wording);
    append('decisions', { basis: basisOf(evidence.task), kind: decision.kind, wording_id: wording?.id ?? null });
    if (wording?.keyState === 'drafted') approveKey(opened, questionId, wording.id, undefined, true);
  });
}

export function saveConvenerMark(
  opened: OpenExam,
  questionId: string,
  wordingId: string,
  answerId: string,
  value: number | null,
  note: string,
): void {
  const { evidence, append } = open(opened, questionId);
  const known = evidence.trials.some(({ samples }) =>
    samples.some((sample) => sample.id === answerId && sample.wordingId === wordingId),
  );
  if (!known) throw new UserError('That answer no longer belongs to this question.');
  append('marks', {
    sample_id: answerId,
    guide_id: anyWording(evidence, wordingId).guideId,
    marker: 'convener',
    value,
    reason: note,
  });
}

export function setWordingBloom(opened: OpenExam, questionId: string, wordingId: string, bloom: BloomLevel): void {
  const { evidence, append } = open(opened, questionId);
  append('levels', { wording_id: wordingIn(evidence, wordingId).id, bloom });
}
