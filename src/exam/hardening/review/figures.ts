import { modelName } from '../../../platform/models/spec.ts';
import { STYLES } from '../prompts.ts';
import { isDemonstration, isMeasuring, isPasted, type Run } from '../stored-runs/store.ts';
import { summarise } from '../stats.ts';
import { isWorthReviewing } from '../states.ts';
import { FAILING_MARK, judge, judgeThinly, type WordingScores, type Test } from '../verdict.ts';
import type { AnswerView, Figures, Mark, QuestionState, Stat, WordingView } from '../views.ts';
import {
  type Evidence,
  keyCounts,
  type StoredRewrite,
  type StoredMark,
  type Trial,
  type StoredWording,
} from './evidence.ts';
import { modelIdOf } from './models.ts';

export type MarkedAnswer = AnswerView & { chosen: string | null; undecided: boolean };
type Comparison = Omit<NonNullable<WordingView['comparison']>, 'summary'>;

/** Past this share of undecided answers, those that rules could mark say too little about the rest to give a mean. */
const MOST_UNDECIDED = 0.2;

const markOf = (stored: StoredMark | undefined): Mark | null =>
  stored && stored.value !== null ? { value: stored.value, by: stored.by, reason: stored.reason } : null;

/** A run's answers to a wording. A rule's or a model's mark counts only against the present key, once that is confirmed. */
export function answersIn(evidence: Evidence, trial: Trial, wording: StoredWording): MarkedAnswer[] {
  const mine = trial.samples.filter(({ wordingId }) => wordingId === wording.id);
  const hasKey = keyCounts(wording) && wording.key.kind !== 'unknown';
  // The first samples of a question decided whether to search, so a comparison leaves them out.
  const compared = trial.outcome?.kind === 'compared';
  return mine
    .filter(({ purpose }) => (purpose === 'confirmation') === compared)
    .map(({ id, answer, model, style, withReadings, confidence }) => {
      const marks = evidence.marks.get(id) ?? [];
      const current = marks.filter(({ by, guideId }) => hasKey && by !== 'convener' && guideId === wording.guideId);
      const automatic = current.find(({ runId }) => runId === trial.run.id) ?? current[0];
      const own = markOf(marks.find(({ by }) => by === 'convener'));
      const shown = { id, text: answer, source: model, style, withReadings: withReadings === 1, confidence };
      return {
        ...shown,
        mark: own ?? markOf(automatic),
        overruled: own && markOf(automatic),
        chosen: automatic?.chosen ?? null,
        undecided: hasKey && !own && !automatic,
      };
    });
}

const marksOf = (answers: MarkedAnswer[]): number[] => answers.flatMap(({ mark }) => (mark ? [mark.value] : []));

/**
 * How many undecided answers could bias the mean. Rules fail on particular answers, so these count only where rules
 * marked the rest.
 */
function biasingCount(answers: MarkedAnswer[]): number {
  return answers.some(({ mark }) => mark?.by === 'exact') ? answers.filter(({ undecided }) => undecided).length : 0;
}

const unaided = (answers: MarkedAnswer[]): MarkedAnswer[] => answers.filter(({ withReadings }) => !withReadings);
const aided = (answers: MarkedAnswer[]): MarkedAnswer[] => answers.filter(({ withReadings }) => withReadings);

function sideOf(answers: MarkedAnswer[]): WordingScores {
  const alone = unaided(answers);
  return {
    confidences: alone.flatMap(({ confidence }) => confidence ?? []),
    marks: markStat(alone) ? marksOf(alone) : [],
    undecided: biasingCount(alone),
  };
}

/** The interval allows for the undecided being all right, or all wrong. */
function markStat(answers: MarkedAnswer[]): Stat | null {
  const [marks, unknown] = [marksOf(answers), biasingCount(answers)];
  const stat = unknown > MOST_UNDECIDED * answers.length ? null : summarise(marks);
  if (!stat || unknown === 0) return stat;
  const assuming = (value: number): Stat => summarise([...marks, ...Array<number>(unknown).fill(value)])!;
  return { ...stat, low: Math.min(stat.low, assuming(0).low), high: Math.max(stat.high, assuming(1).high) };
}

/**
 * For a run by copy and paste: with one or two answers, a count is shown instead of an interval, and there is no best
 * prompt.
 */
function withCountsOnly(answers: MarkedAnswer[], figures: Figures): Figures {
  const counted = (stat: Stat | null, some: MarkedAnswer[] | null): Stat | null =>
    stat && { ...stat, thin: { failed: some && marksOf(some).filter((mark) => mark < FAILING_MARK).length } };
  return {
    ...figures,
    confidence: counted(figures.confidence, null),
    mark: counted(figures.mark, unaided(answers)),
    bestMark: null,
    markWithReadings: counted(figures.markWithReadings, aided(answers)),
  };
}

function figuresOf(answers: MarkedAnswer[], run: Run): Figures | null {
  if (answers.length === 0) return null;
  const alone = unaided(answers);
  const mark = markStat(alone);
  const byStyle = STYLES.flatMap((style) => {
    const stat = mark && markStat(alone.filter((answer) => answer.style === style));
    return stat ? [{ ...stat, style }] : [];
  });
  const figures = {
    model: modelName(run.models.answer),
    confidence: summarise(sideOf(answers).confidences),
    mark,
    bestMark: byStyle.toSorted((a, b) => b.mean - a.mean)[0] ?? null,
    markWithReadings: markStat(aided(answers)),
    undecided: answers.filter(({ undecided }) => undecided).length,
  };
  return isPasted(run) ? withCountsOnly(answers, figures) : figures;
}

const NO_FIGURES = { confidence: null, mark: null, bestMark: null, markWithReadings: null, undecided: 0 };

/** The stored answers that have a key, but no mark against it. */
export function unmarkedIn(evidence: Evidence): (MarkedAnswer & { wording: StoredWording; runId: string })[] {
  const found = [evidence.original, ...evidence.rewrites].flatMap((wording) =>
    evidence.trials.flatMap((trial) =>
      answersIn(evidence, trial, wording).flatMap((answer) =>
        answer.undecided ? { ...answer, wording, runId: trial.run.id } : [],
      ),
    ),
  );
  return [...new Map(found.map((answer) => [answer.id, answer])).values()];
}

/** What one trial showed. */
export interface Finding {
  trial: Trial;
  state: QuestionState;
  original: Figures | null;
  /** It measured a rewrite whose source has changed since. */
  sourceChanged?: boolean;
  rewrite: { wording: StoredRewrite; figures: Figures | null; comparison: Comparison } | null;
}

export function findingOf(evidence: Evidence, trial: Trial): Finding {
  const { outcome } = trial;
  const before = answersIn(evidence, trial, evidence.original);
  const original = figuresOf(before, trial.run);
  const wording =
    (outcome?.kind === 'compared' || outcome?.kind === 'sat') &&
    evidence.rewrites.find(({ id }) => id === outcome.wordingId);
  if (wording && outcome.passagesId !== wording.presentPassagesId)
    return { trial, state: 'audited', original, sourceChanged: true, rewrite: null };
  if (wording) {
    const after = answersIn(evidence, trial, wording);
    const known: Pick<Test, 'obstacle' | 'withSource'> = {
      obstacle: !keyCounts(wording) ? 'unconfirmed-key' : wording.fairness.status === 'rejected' ? 'unfair' : null,
      withSource: wording.sources.length > 0 ? aided(after).map(({ mark }) => mark?.value ?? 0) : null,
    };
    const sides = [sideOf(before), sideOf(after)] as const;
    const judgement = outcome.kind === 'sat' ? judgeThinly(...sides, known) : judge(...sides, { ...outcome, ...known });
    const comparison = {
      ...judgement,
      demonstration: isDemonstration(trial.run),
      original: original ?? { ...NO_FIGURES, model: modelName(trial.run.models.answer) },
      originalAnswers: before,
      runId: trial.run.id,
    };
    return {
      trial,
      state: judgement.verdict,
      original,
      rewrite: { wording, figures: figuresOf(after, trial.run), comparison },
    };
  }
  const states = {
    audited: 'audited',
    skipped: 'skipped',
    'no-rewrite': 'unchanged',
    unmoved: 'unchanged',
    'set-aside': 'set-aside',
    failed: 'failed',
  } as const;
  const state =
    outcome && outcome.kind in states ? states[outcome.kind as keyof typeof states] : original ? 'audited' : 'untested';
  return { trial, state, original, rewrite: null };
}

/** Of every model, newest first. */
export function findingsOf(evidence: Evidence): Finding[] {
  const measuring = evidence.trials.filter(({ run }) => isMeasuring(run));
  return measuring.map((trial) => findingOf(evidence, trial)).filter(({ state }) => state !== 'untested');
}

/** How a question stands on one model. */
export interface Standing {
  /** Newest first. */
  findings: Finding[];
  /** The finding that the question is shown by. */
  main: Finding | null;
  /** The latest finding on a rewrite. */
  findingFor(wording: StoredWording | null | undefined): Finding | null;
}

export function standingOf({ accepted }: Evidence, all: Finding[], modelId: string | undefined): Standing {
  const findings = all.filter(({ trial }) => modelIdOf(trial.run) === modelId);
  const finished = findings.filter(({ trial }) => trial.outcome !== null);
  const findingFor: Standing['findingFor'] = (wording) =>
    finished.find(({ rewrite }) => rewrite !== null && rewrite.wording.id === wording?.id) ?? null;
  const search = finished.find(({ trial }) => trial.run.kind === 'harden');
  const main =
    findingFor(accepted) ??
    findingFor(search?.rewrite?.wording) ??
    finished.find(({ rewrite }) => rewrite !== null) ??
    search ??
    finished[0] ??
    findings[0];
  return { findings, main: main ?? null, findingFor };
}

/** Whether the AI passes a rewrite that showed a gain, once it is given the readings and the rewrite's sources. */
export function passesWhenAided({ state, rewrite }: Finding): boolean {
  const { mark, markWithReadings } = rewrite?.figures ?? {};
  if (!isWorthReviewing(state) || !mark || !markWithReadings) return false;
  return markWithReadings.mean >= FAILING_MARK && markWithReadings.mean > mark.mean;
}
