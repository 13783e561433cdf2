import type { BloomLevel } from '../../../documents/questions/bloom.ts';
import { UserError } from '../../../platform/errors.ts';
import { idOf } from '../../../platform/hash.ts';
import { all, type Database, one } from '../../../platform/storage/database.ts';
import type { KeptRewrite, QuestionOutcome, Purpose } from '../engine/environment.ts';
import { unchanged } from '../engine/subject.ts';
import { seenOnlyInClass } from '../exposure/handouts.ts';
import { type Material, passagesIdOf } from '../material/material.ts';
import { findRevision, loadKey, loadRevision } from '../revisions.ts';
import { noRedraws, type Run } from '../stored-runs/store.ts';
import {
  addedWorkSchema,
  fairnessSchema,
  outcomeSchema,
  parsed,
  redrawsSchema,
  sourcesSchema,
  textsSchema,
} from '../stored.ts';
import { basisOf, contextIdOf, type Task } from '../task.ts';
import type { AnswerView, Mark, Redraws } from '../views.ts';
import { rebased } from './rebase.ts';

interface StoredSample {
  id: string;
  wordingId: string;
  purpose: Purpose;
  model: string;
  style: AnswerView['style'];
  withReadings: number;
  confidence: number | null;
  answer: string;
}

export interface StoredMark {
  runId: string | null;
  guideId: string;
  by: Mark['by'];
  value: number | null;
  reason: string;
  chosen: string | null;
}

/** What one run did with one question. */
export interface Trial {
  run: Run;
  /** Null until the run has finished with it. */
  outcome: QuestionOutcome | null;
  redraws: Redraws;
  /** Leaves out the samples that the search chose on, which are never evidence. */
  samples: StoredSample[];
}

export interface StoredWording extends Omit<KeptRewrite, 'origin'> {
  id: string;
  guideId: string;
  origin: KeptRewrite['origin'] | 'original';
  bloom: BloomLevel | null;
  /** A hash of the passages around its sources, as they are now. */
  presentPassagesId: string | null;
  /** All its sources were seen only in class. */
  inClassOnly: boolean;
  /** It was made before the question was edited, and has not been measured or accepted since. */
  outOfDate: boolean;
}
export type StoredRewrite = StoredWording & KeptRewrite;

/** All that is stored about a question as it now stands. Answers to an earlier wording are left out. */
export interface Evidence {
  task: Task;
  original: StoredWording;
  /** Newest first, like `trials`. */
  rewrites: StoredRewrite[];
  trials: Trial[];
  /** By sample, newest first. */
  marks: Map<string, StoredMark[]>;
  accepted: StoredRewrite | null;
  /** What the convener had accepted before the question was edited, until they decide again. */
  acceptedBefore: StoredRewrite | null;
  rejected: boolean;
  /** There is evidence, but for the question as it was before an edit. */
  outdated: boolean;
}

export interface EvidenceStore {
  db: Database;
  examId: string;
  runOf: (id: string) => Run;
  material: () => Material;
}

const MINE = 'exam_id = :examId AND question_id = :questionId';
/**
 * A `basis` is the hash of the wording that a row was made for. In format 2 it hashed the key too, and the migration
 * could not convert rows that no run had used, so both forms are matched.
 */
const ON_BASIS = `${MINE} AND basis IN (:basis, :basisWithKey)`;
type Scope = Record<'examId' | 'questionId' | 'basis' | 'basisWithKey', string>;

type Grounds = Pick<KeptRewrite, 'passagesId' | 'extendsKey'> & { guideId: string };
const GROUNDS = 'guide_id AS guideId, passages_id AS passagesId, extends_key AS extendsKey';
type RewriteRow = Grounds &
  Record<'id' | 'basis' | 'moves' | 'verbs' | 'sources' | 'addedWork' | 'fairness', string> &
  Pick<KeptRewrite, 'keyState' | 'keyEvidence' | 'origin'>;

/** `rows` are all that were stored for one wording, newest first. */
function rewriteOf(
  { db, examId, material }: EvidenceStore,
  scope: Scope,
  task: Pick<Task, 'key'>,
  rows: RewriteRow[],
  isAccepted: boolean,
): StoredRewrite {
  // A key that was drafted once is not lost because the same wording later turns up without one.
  const keyed = rows.find(({ keyState }) => keyState !== 'stale') ?? rows[0]!;
  const { id, origin, fairness } = rows.find((row) => row.origin !== 'finalist') ?? rows[0]!;
  const latest = 'AND wording_id = :id ORDER BY rowid DESC';
  const approvals = `SELECT ${GROUNDS} FROM approvals WHERE ${ON_BASIS} ${isAccepted ? '' : 'AND NOT by_accepting'} ${latest}`;
  const approved = one<Grounds>(db, approvals, { ...scope, id });
  const { guideId, passagesId, extendsKey } = approved ?? keyed;
  const sources = parsed(sourcesSchema, keyed.sources);
  const presentPassagesId = sources.length > 0 ? passagesIdOf(material(), sources) : null;
  const isStale = passagesId !== presentPassagesId || (extendsKey !== null && extendsKey !== idOf(task.key));
  const sharesKey = !approved && keyed.keyState === 'original';
  return {
    id,
    origin,
    guideId: sharesKey ? idOf(task.key) : guideId,
    revision: loadRevision(db, examId, id),
    key: sharesKey ? task.key : loadKey(db, examId, guideId),
    keyState: isStale ? 'stale' : approved ? 'approved' : keyed.keyState,
    keyEvidence: isStale || guideId !== keyed.guideId ? null : keyed.keyEvidence,
    extendsKey,
    moves: parsed(textsSchema, keyed.moves),
    verbs: parsed(textsSchema, keyed.verbs),
    sources,
    passagesId,
    presentPassagesId,
    inClassOnly: sources.length > 0 && seenOnlyInClass(material(), sources),
    outOfDate: false,
    addedWork: parsed(addedWorkSchema, keyed.addedWork),
    fairness: parsed(fairnessSchema, fairness),
    bloom:
      one<{ bloom: BloomLevel }>(db, `SELECT bloom FROM levels WHERE ${MINE} ${latest}`, { ...scope, id })?.bloom ??
      null,
  };
}

type DecisionRow = { basis: string; kind: string; wordingId: string | null };

/** The rewrites and the decision, with those that were made before an edit. */
function rewritesOf(
  store: EvidenceStore,
  scope: Scope,
  task: Task,
): Pick<Evidence, 'rewrites' | 'accepted' | 'acceptedBefore' | 'rejected'> {
  const { db, examId } = store;
  const basisIn = ({ basis }: { basis: string }): string => (basis === scope.basisWithKey ? scope.basis : basis);
  const decisions = all<DecisionRow>(
    db,
    `SELECT basis, kind, wording_id AS wordingId FROM decisions WHERE ${MINE} ORDER BY rowid DESC`,
    scope,
  );
  // The latest decision on each basis. An `as-before` withdraws all the decisions on its basis.
  const standing = [...Map.groupBy(decisions, basisIn).values()].flatMap(([last]) =>
    last!.kind === 'as-before' ? [] : last!,
  );
  const decisionOn = (basis: string): DecisionRow | undefined => standing.find((row) => basisIn(row) === basis);
  const rows = all<RewriteRow>(
    db,
    `SELECT wording_id AS id, basis, ${GROUNDS}, key_state AS keyState, key_evidence AS keyEvidence, origin, moves, verbs,
      sources, added_work AS addedWork, fairness FROM alternatives WHERE ${MINE} ORDER BY rowid DESC`,
    scope,
  );
  const made = [...Map.groupBy(rows, (row) => `${basisIn(row)} ${row.id}`).values()].map((own) => {
    const [{ id, guideId }, basis] = [own[0]!, basisIn(own[0]!)];
    const isAccepted = id === decisionOn(basis)?.wordingId;
    if (basis === scope.basis) return { basis, isAccepted, rewrite: rewriteOf(store, scope, task, own, isAccepted) };
    // A rewrite that shares its question's key was stored with that key as it then was.
    const [revision, key] = [findRevision(db, examId, basis), loadKey(db, examId, guideId)];
    const then = { ...scope, basis, basisWithKey: basis };
    const rewrite = rewriteOf(store, then, own[0]!.keyState === 'original' ? { key } : task, own, isAccepted);
    return { basis, isAccepted, rewrite: rebased(rewrite, revision && { revision, key }, task) };
  });

  // If the exported file was imported again, its rewrite is now the original, and so is not offered.
  const offered = made
    .map(({ rewrite }) => rewrite)
    .filter(({ id, outOfDate }) => !outOfDate || id !== scope.basis)
    .toSorted((a, b) => Number(a.outOfDate) - Number(b.outOfDate));
  const rewrites = [...Map.groupBy(offered, ({ id }) => id).values()].map(([first]) => first!);
  const acceptedOn = (basis: string | undefined): StoredRewrite | null => {
    const id = made.find((one) => one.basis === basis && one.isAccepted)?.rewrite.id;
    return rewrites.find((one) => one.id === id) ?? null;
  };
  const [accepted, latest] = [acceptedOn(scope.basis), standing[0]];
  return {
    rewrites,
    accepted,
    acceptedBefore: accepted ? null : acceptedOn(latest?.basis),
    rejected: !accepted && latest?.kind === 'reject',
  };
}

export function evidenceOf(store: EvidenceStore, task: Task): Evidence {
  const contextId = task.context && contextIdOf(task);
  const { db, examId } = store;
  const [basis, guideId] = [basisOf(task), idOf(task.key)];
  const scope: Scope = { examId, questionId: task.id, basis, basisWithKey: idOf([basis, guideId]) };
  type TrialRow = {
    runId: string;
    basis: string;
    contextId: string | null;
    outcome: string | null;
    redraws: string | null;
  };
  const trialRows = all<TrialRow>(
    db,
    `SELECT run_id AS runId, basis, context_id AS contextId, outcome, redraws FROM run_questions
      WHERE ${MINE} AND finished_by IS NULL ORDER BY rowid DESC`,
    scope,
  );
  const samples = `SELECT id, wording_id AS wordingId, purpose, model, style, with_readings AS withReadings, confidence, answer
    FROM samples WHERE run_id = ? AND question_id = ? AND purpose IN ('audit', 'confirmation', 'pasted') ORDER BY position, with_readings, id`;
  const trials = trialRows
    .filter((row) => row.basis === basis && (!contextId || (row.contextId ?? contextId) === contextId))
    .map((row): Trial => ({
      run: store.runOf(row.runId),
      outcome: row.outcome ? parsed(outcomeSchema, row.outcome) : null,
      redraws: row.redraws ? parsed(redrawsSchema, row.redraws) : noRedraws(),
      samples: all<StoredSample>(db, samples, row.runId, task.id),
    }));

  const markColumns =
    'sample_id AS sampleId, run_id AS runId, guide_id AS guideId, marker AS "by", value, reason, chosen';
  const marks = all<StoredMark & { sampleId: string }>(
    db,
    `SELECT ${markColumns} FROM marks WHERE ${MINE} ORDER BY rowid DESC`,
    scope,
  );
  return {
    task,
    original: {
      ...unchanged(task),
      id: basis,
      guideId,
      origin: 'original',
      fairness: { status: 'fair' },
      bloom: null,
      presentPassagesId: null,
      inClassOnly: false,
      outOfDate: false,
    },
    trials,
    marks: Map.groupBy(marks, ({ sampleId }) => sampleId),
    ...rewritesOf(store, scope, task),
    outdated: trials.length === 0 && trialRows.length > 0,
  };
}

/** Drops the fields that are derived when a rewrite is read, leaving what is stored. */
export function keptRewriteOf(rewrite: StoredRewrite): KeptRewrite {
  const {
    id: _id,
    guideId: _guideId,
    bloom: _bloom,
    presentPassagesId: _passages,
    inClassOnly: _inClass,
    outOfDate: _outOfDate,
    ...kept
  } = rewrite;
  return kept;
}

/** Whether marks against its key are evidence. */
export function keyCounts({ keyState }: Pick<StoredWording, 'keyState'>): boolean {
  return keyState !== 'drafted' && keyState !== 'stale';
}

export function anyWording(evidence: Evidence, id: string): StoredWording {
  return id === evidence.original.id ? evidence.original : wordingIn(evidence, id);
}

export function wordingIn({ rewrites }: Evidence, id: string): StoredRewrite {
  const wording = rewrites.find((rewrite) => rewrite.id === id);
  if (!wording) throw new UserError('That rewrite no longer applies, because the question has been edited since.');
  return wording;
}
