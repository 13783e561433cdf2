import { estimateBloom } from '../../../documents/questions/bloom-level.ts';
import type { BloomLevel } from '../../../documents/questions/bloom.ts';
import { toText } from '../../../documents/questions/text.ts';
import { all } from '../../../platform/storage/database.ts';
import { servesAny } from '../exposure/handouts.ts';
import { addressesModel } from '../moves/rules.ts';
import { isDemonstration, loadRuns } from '../stored-runs/store.ts';
import type { Placed } from '../task.ts';
import { isWorthReviewing } from '../states.ts';
import type { QuestionRow } from '../views.ts';
import { type Transfer, transfersOf } from './carry-over.ts';
import { type OpenExam, placedIn } from './open-exam.ts';
import { evidenceOf, type Evidence, type StoredRewrite, type StoredWording } from './evidence.ts';
import { answersIn, type Finding, findingsOf, passesWhenAided, standingOf, unmarkedIn } from './figures.ts';
import { modelIdOf } from './models.ts';
import { summaryOf } from './phrases.ts';

export const EXCERPT = 240;
export const ACCEPTED_BEFORE =
  'You accepted a rewrite before this question was edited. It is kept, but not exported until you accept it again.';

export function bloomOf({ bloom, revision }: Pick<StoredWording, 'bloom' | 'revision'>): BloomLevel {
  return bloom ?? estimateBloom(toText(revision.wording), revision.type);
}

/** A model that keeps giving the same wrong option may have found a wrong key, or a second right answer. */
function keyDoubts(evidence: Evidence, { trial, rewrite }: Finding): string[] {
  // An anchored rewrite is left out, since it is designed so that the AI keeps choosing the textbook's answer.
  const wordings = [evidence.original, ...(rewrite?.wording.sources.length === 0 ? [rewrite.wording] : [])];
  const doubts = wordings.flatMap((wording) => {
    const answers = answersIn(evidence, trial, wording).filter(({ chosen }) => chosen !== null);
    const wrong = Map.groupBy(
      answers.filter(({ mark }) => mark?.value === 0),
      ({ chosen }) => chosen,
    );
    return [...wrong]
      .filter(([, same]) => same.length >= 5 && same.length >= 0.65 * answers.length)
      .map(
        ([chosen, same]) =>
          `The AI chose ${chosen} in ${same.length} of ${answers.length} answers${wording.origin === 'original' ? '' : ' to a rewrite'}: check for a wrong key or a second right answer.`,
      );
  });
  return doubts.slice(0, 1);
}

/** A row, with what the paper's summary needs from the same evidence. */
export interface RowEntry {
  row: QuestionRow;
  /** The run that all the row's figures come from. */
  runId: string | null;
  /** The one that `row.rewriteId` names. */
  wording: StoredRewrite | null;
  compared: boolean;
  passesWhenAided: boolean;
  transfers: Transfer[];
  undecided: number;
}

/** A gain on any model that passed its tests. It waits for a decision whichever model is shown. */
function gainIn(evidence: Evidence, findings: Finding[]): Finding | undefined {
  const trusted = findings.filter(({ trial }) => !isDemonstration(trial.run));
  return [...new Set(trusted.map(({ trial }) => modelIdOf(trial.run)))]
    .flatMap((modelId) => standingOf(evidence, trusted, modelId).main ?? [])
    .find(({ state }) => isWorthReviewing(state));
}

function whyUntested({ stemChange }: Placed, evidence: Evidence | null, findings: Finding[]): string {
  if (!evidence?.outdated) return findings.length > 0 ? 'Not tested on this model.' : summaryOf(null);
  return stemChange
    ? `Its stem was changed with question ${stemChange.byLabel}, since it was tested.`
    : 'Edited since it was tested.';
}

export function entryOf(placed: Placed, evidence: Evidence | null, modelId: string | undefined): RowEntry {
  const { question, task, section } = placed;
  const findings = evidence ? findingsOf(evidence) : [];
  const main = evidence && standingOf(evidence, findings, modelId).main;
  const gain = evidence && gainIn(evidence, findings);
  const text = toText(task.revision.wording);
  const accepted = evidence?.accepted ?? null;
  const wording = accepted ?? main?.rewrite?.wording ?? gain?.rewrite?.wording ?? null;
  const shown = main?.rewrite?.wording === wording ? main.rewrite : null;
  const aided = main !== null && shown !== null && passesWhenAided(main);
  const row: QuestionRow = {
    id: task.id,
    label: task.label,
    section,
    type: question.type,
    text: text.slice(0, EXCERPT),
    marks: task.marks,
    bloom: question.bloom ?? estimateBloom(text, question.type),
    state: main?.state ?? 'untested',
    summary: main ? summaryOf(main) : whyUntested(placed, evidence, findings),
    demonstration: main !== null && isDemonstration(main.trial.run),
    decision: accepted ? 'accepted' : evidence?.rejected ? 'rejected' : null,
    acceptedBeforeId: evidence?.acceptedBefore?.id ?? null,
    original: main?.original ?? null,
    rewriteId: wording?.id ?? null,
    rewrite: shown?.figures ? { ...shown.figures, bloom: bloomOf(shown.wording) } : null,
    hasGain: Boolean(gain) || isWorthReviewing(main?.state),
    undoneByUpload: aided && !wording?.inClassOnly,
    flags: [
      ...(addressesModel(text) ? ['Its text seems to speak to an AI, which may distort its figures.'] : []),
      ...(evidence && main ? keyDoubts(evidence, main) : []),
    ],
  };
  if (row.acceptedBeforeId) row.flags.push(ACCEPTED_BEFORE);
  if (accepted && !shown && main?.original && !main.sourceChanged) {
    // The verdict was on another wording, and must not be read as this one's.
    Object.assign(row, { state: 'audited', summary: 'The accepted rewrite has not been measured on this model.' });
  }
  return {
    row,
    runId: main?.trial.run.id ?? null,
    wording,
    compared: shown !== null && row.state !== 'failed',
    passesWhenAided: aided,
    transfers: evidence ? transfersOf(evidence, findings) : [],
    undecided: evidence ? unmarkedIn(evidence).length : 0,
  };
}

type Busy = ReturnType<typeof underWay>;

/** Adds what can change while the question's own evidence does not. */
export function rowOf({ served }: OpenExam, entry: RowEntry, busy: Busy): QuestionRow {
  const { row, wording } = entry;
  if (busy.has(row.id)) return { ...row, ...busy.get(row.id), hasGain: false };
  if (!entry.passesWhenAided || !wording?.inClassOnly || !servesAny(served, wording.sources)) return row;
  const summary = `${row.summary} Course Q&A hands out its source, so uploading the notes undoes this gain.`;
  return { ...row, summary, undoneByUpload: true };
}

const cache = new WeakMap<Placed, { stamp: number | undefined; byModel: Map<string | undefined, RowEntry> }>();

/** The questions that a live run has yet to finish. */
export function underWay({ db, examId }: OpenExam): Map<string, Pick<QuestionRow, 'state' | 'summary'>> {
  const live = loadRuns(db).filter((run) => run.examId === examId && (run.kind === 'audit' || run.kind === 'harden'));
  const sql = `SELECT question_id AS id, state FROM run_questions WHERE run_id = ? AND state != 'done'`;
  const rows = live.flatMap((run) => all<{ id: string; state: 'waiting' | 'working' }>(db, sql, run.id));
  return new Map(
    rows.map(({ id, state }) => [
      id,
      { state, summary: state === 'waiting' ? 'Waiting its turn.' : 'Being worked on.' },
    ]),
  );
}

export function entriesOf(opened: OpenExam, model = opened.models().shown): RowEntry[] {
  const rows = all<{ id: string; stamp: number }>(
    opened.db,
    'SELECT question_id AS id, stamp FROM stamps WHERE exam_id = ?',
    opened.examId,
  );
  const stamps = new Map(rows.map(({ id, stamp }) => [id, stamp]));
  const busy = underWay(opened);
  return placedIn(opened).map((placed) => {
    const stamp = stamps.get(placed.task.id);
    if (!cache.has(placed) || cache.get(placed)!.stamp !== stamp) cache.set(placed, { stamp, byModel: new Map() });
    const { byModel } = cache.get(placed)!;
    if (!byModel.has(model?.id))
      byModel.set(model?.id, entryOf(placed, stamp === undefined ? null : evidenceOf(opened, placed.task), model?.id));
    const entry = byModel.get(model?.id)!;
    return { ...entry, row: rowOf(opened, entry, busy) };
  });
}
