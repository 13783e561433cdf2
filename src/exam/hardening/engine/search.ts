import { idOf } from '../../../platform/hash.ts';
import type { Random } from '../../../platform/random.ts';
import { mean } from '../../../platform/stats.ts';
import { type Chromosome, genesOf, type Offspring } from '../../evolution/operators.ts';
import type { Brief, Move, Parent, Proposed } from '../moves/move.ts';
import { CLEAR_FALL, FAILING_MARK } from '../verdict.ts';
import type { Fairness } from '../views.ts';
import { ask } from './ask.ts';
import { reserve } from './budget.ts';
import { geneFor, isVerb, type MoveStep, stepsOf } from './genes.ts';
import type { Evaluation, Rewrite, Sample } from './environment.ts';
import { type Quota, runAll } from './quota.ts';
import { type Draw, drawSample } from './sample.ts';
import { canMark, type Subject, unchanged, type KeyedWording, keyedWording } from './subject.ts';

/** A fall in the mark smaller than this is within the marker's own noise. */
const MARK_SHIFT = 0.2;
/** Where confidence is only a clue to the mark, a small dip in it is not worth following. */
const CONFIDENCE_SHIFT = { confidence: 0.04, mark: 0.15 };
const TRIES_SHOWN = 3;
const ANSWER_SHOWN = 600;

/** A rewrite that passed the rules and was scored. */
export interface ScoredRewrite {
  rewrite: Rewrite;
  chromosome: Chromosome;
  samples: Sample[];
  scores: number[];
  /** Its `rejection` is set once it has been turned away. */
  evaluation: Evaluation;
  /** Null until a model has been asked. */
  fairness: Fairness | null;
}

export interface Search {
  subject: Subject;
  /** Those that apply to the question, less any that has declined it. */
  moves: Move[];
  objective: 'confidence' | 'mark';
  random: Random;
  /** The most fresh samples of each wording that the verdict will use. */
  samples: number;
  /** How the AI did on the original, or null if the budget allowed no first sample of it. */
  baseline: { mark: number | null; confidences: number[]; answer: string | null } | null;
  evaluations: Evaluation[];
  scoredRewrites: Map<string, ScoredRewrite>;
  /** How many evaluations have been started, which is also the next one's number. */
  issued: number;
  generation: number;
}

export interface Evaluated {
  evaluation: Evaluation;
  answered: { rewrite: Rewrite; chromosome: Chromosome; sample: Sample } | null;
  /** The move that has nothing to offer this question. */
  declined?: Move;
}

/** The calls that the search may still spend. */
export function searchCallsLeft({ subject, samples }: Search): number {
  return subject.quota.left - reserve(subject.quota, subject.costs, samples);
}

export const inPlay = ({ scoredRewrites }: Search): ScoredRewrite[] =>
  [...scoredRewrites.values()].filter(({ evaluation }) => evaluation.rejection === null);

export const rewriteIdOf = ({ revision, key }: Rewrite): string => idOf([revision, key]);

export const keyedWordingOf = ({ revision, key, sources }: Rewrite): KeyedWording =>
  keyedWording(revision, key, sources);

function wantsOf({ objective, subject }: Search, rewrite?: Rewrite): Draw['wants'] {
  if (objective === 'mark') return subject.settings.method === 'paper' ? 'mark' : 'both';
  return rewrite?.sources.length ? 'both' : 'confidence';
}

/** The calls that one answer and its score take. A mark by rule takes none. */
export function scoringCalls(search: Search): number {
  const { sample } = search.subject.costs;
  return { confidence: 2, mark: sample - 1, both: sample }[wantsOf(search)];
}

/** Lower is better. The mark weighs twice as much as the confidence. */
function scoreOf(search: Search, { mark, confidence }: Sample): number | null {
  const wants = wantsOf(search);
  if (wants === 'mark') return mark?.value ?? null;
  // A chatbot that left out its confidence is not asked again for it.
  if (confidence === null) return search.subject.env.pasting ? (mark?.value ?? null) : null;
  if (wants === 'confidence') return confidence;
  return (2 * (mark?.value ?? search.baseline?.mark ?? 1) + confidence) / 3;
}

export function drawForSearch(
  search: Search,
  quota: Quota,
  rewrite: Rewrite,
  index: number,
  prompt = index,
): Promise<Sample> {
  const draw = { wording: keyedWordingOf(rewrite), index, prompt, wants: wantsOf(search, rewrite) };
  return drawSample(search.subject, quota, { ...draw, purpose: 'search' });
}

export function addSample(search: Search, scored: ScoredRewrite, sample: Sample): void {
  const score = scoreOf(search, sample);
  if (score === null) return;
  scored.samples.push(sample);
  scored.scores.push(score);
}

/** NaN where none of its answers has a mark. */
export const markOf = ({ samples }: ScoredRewrite): number => mean(samples.flatMap(({ mark }) => mark?.value ?? []));

/** Whether the AI did any worse on it than on the original. With nothing to compare it with, it may have. */
export function hasShifted({ baseline, objective, subject }: Search, scored: ScoredRewrite): boolean {
  if (!baseline) return true;
  const confidences = scored.samples.flatMap(({ confidence }) => confidence ?? []);
  const byConfidence = subject.settings.objective === 'confidence';
  const falls = baseline.confidences.map((usual) => usual - mean(confidences));
  // When the objective is the confidence, a change either way shows that it depends on the wording.
  const fall = byConfidence ? Math.max(...falls.map(Math.abs)) : mean(falls);
  const comparable = objective === 'mark' || scored.rewrite.sources.length > 0;
  return (
    fall > CONFIDENCE_SHIFT[byConfidence ? 'confidence' : 'mark'] ||
    (comparable && (baseline.mark ?? 1) - markOf(scored) > MARK_SHIFT)
  );
}

export function isFailedSoFar({ baseline, objective }: Search, scored: ScoredRewrite): boolean {
  const mark = markOf(scored);
  const comparable = objective === 'mark' || scored.rewrite.sources.length > 0;
  return comparable && mark < FAILING_MARK && (baseline?.mark ?? 1) - mark >= CLEAR_FALL;
}

export function reject({ subject }: Search, { evaluation }: ScoredRewrite, reason: string): void {
  evaluation.rejection = reason;
  subject.env.record.evaluation(subject.task, evaluation);
}

/** What a move is given to work with, including `ask` for the rewriting model. */
export function briefFor(
  subject: Subject,
  quota: Quota,
  identity: unknown,
  about: Pick<Brief, 'targets' | 'tried' | 'pasted'>,
): Brief {
  const { task, neighbours, stemIsFree, material, settings } = subject;
  return {
    ...about,
    task,
    neighbours,
    stemIsFree,
    material,
    settings,
    ask: (query) => ask(subject, quota, { ...query, role: 'rewrite', temperature: settings.temperature, identity }),
  };
}

export async function applyMove(move: Move, parent: Parent, brief: Brief): Promise<Proposed | null> {
  const proposed = await move.propose(parent, brief);
  if (!proposed || !('rewrite' in proposed)) return proposed;
  return { ...proposed, rewrite: { ...proposed.rewrite, moves: [...new Set([...parent.moves, move.id])] } };
}

/** How a chromosome becomes a question. It is settled before any call, so it cannot depend on what arrives meanwhile. */
interface Recipe extends Offspring {
  parent: Parent;
  steps: (MoveStep & { tried: string[] })[];
}

function triesOf({ evaluations, scoredRewrites }: Search, move: Move): string[] {
  const answers = new Map(
    [...scoredRewrites.values()].map(({ evaluation, samples }) => [evaluation, samples[0]!.answer]),
  );
  return evaluations
    .filter(({ moves, text }) => text && moves.at(-1) === move.id)
    .slice(-TRIES_SHOWN)
    .map(
      (one) => `${one.text}\n(${one.rejection ?? `The AI answered: ${answers.get(one)?.slice(-ANSWER_SHOWN) ?? ''}`})`,
    );
}

/** Builds on the best rewrite that already expresses most of its genes, which saves calls and keeps what worked. */
export function recipeFor(search: Search, offspring: Offspring): Recipe {
  const genes = genesOf(offspring.chromosome);
  const [base] = (genes.every(isVerb) ? [] : inPlay(search))
    .map((scored) => ({ scored, own: genesOf(scored.chromosome) }))
    .filter(({ own }) => own.length < genes.length && own.every((gene) => !isVerb(gene) && genes.includes(gene)))
    .toSorted((a, b) => b.own.length - a.own.length || mean(a.scored.scores) - mean(b.scored.scores));
  const parent = base
    ? { ...base.scored.rewrite, answer: base.scored.samples[0]!.answer }
    : { ...unchanged(search.subject.task), answer: search.baseline?.answer ?? null };
  const steps = stepsOf(genes.filter((gene) => !base?.own.includes(gene)));
  return { ...offspring, parent, steps: steps.map((step) => ({ ...step, tried: triesOf(search, step.move) })) };
}

/** A rewrite that has passed the rules, and that the AI has yet to answer. */
export interface UnscoredRewrite {
  evaluation: Evaluation;
  rewrite: Rewrite;
  chromosome: Chromosome;
}

export async function writeRewrite(
  search: Search,
  quota: Quota,
  recipe: Recipe,
  generation: number,
  position: number,
): Promise<UnscoredRewrite | Evaluated> {
  const { subject } = search;
  let { parent, chromosome } = recipe;
  const evaluation: Evaluation = {
    position,
    generation,
    moves: [...new Set([...parent.moves, ...recipe.steps.map(({ move }) => move.id)])],
    verbs: genesOf(chromosome).filter(isVerb),
    parents: recipe.parents,
    text: '',
    score: null,
    rejection: null,
  };
  const turnedAway = (rejection: string): Evaluated => ({ evaluation: { ...evaluation, rejection }, answered: null });

  for (const { move, targets, tried } of recipe.steps) {
    if (!move.applies(parent, subject)) return turnedAway('Its moves do not go together.');
    const brief = briefFor(subject, quota, [subject.settings.seed, position], { targets, tried });
    const proposed = await applyMove(move, parent, brief);
    if (!proposed) return { evaluation, answered: null };
    if ('declined' in proposed) {
      const isFinal = parent.moves.length === 0 && targets.length === 0;
      return { ...turnedAway(`The model saw no good way: ${proposed.declined}`), ...(isFinal && { declined: move }) };
    }
    evaluation.text = proposed.text;
    if ('objection' in proposed) return turnedAway(proposed.objection);
    chromosome = chromosome.map((gene) => (gene === geneFor(move) ? geneFor(move, proposed.target) : gene));
    parent = { ...proposed.rewrite, answer: null };
  }
  const { answer: _, ...rewrite } = parent;
  if (rewrite.keyState === 'drafted' && !canMark(subject, rewrite.key))
    return turnedAway('Its answers could not be marked, as no model here has passed its test as a marker.');
  return { evaluation, rewrite, chromosome };
}

export function scoredBy(
  search: Search,
  { evaluation, rewrite, chromosome }: UnscoredRewrite,
  sample: Sample,
): Evaluated {
  evaluation.score = scoreOf(search, sample);
  return { evaluation, answered: evaluation.score === null ? null : { rewrite, chromosome, sample } };
}

/** Evaluates as many of the offspring as the quota affords. Nothing is learnt from them until `recordResults`. */
export function evaluateAll(
  search: Search,
  quota: Quota,
  offspring: Offspring[],
  generation: number,
): Promise<Evaluated[]> {
  const first = search.issued;
  search.issued += offspring.length;
  const recipes = offspring.map((child) => recipeFor(search, child));
  const proposing = Math.max(1, ...recipes.map(({ steps }) => steps.reduce((calls, { move }) => calls + move.cost, 0)));
  const jobs = recipes.map((recipe, index) => async (part: Quota) => {
    const written = await writeRewrite(search, part, recipe, generation, first + index);
    if ('answered' in written) return written;
    return scoredBy(search, written, await drawForSearch(search, part, written.rewrite, first + index, 0));
  });
  return runAll(quota, proposing + scoringCalls(search), jobs);
}

/** Records the results in the search, and returns the rewrites that were scored. */
export function recordResults(search: Search, results: readonly Evaluated[]): ScoredRewrite[] {
  return results.flatMap(({ evaluation, answered, declined }) => {
    search.evaluations.push(evaluation);
    search.subject.env.record.evaluation(search.subject.task, evaluation);
    search.moves = search.moves.filter((move) => move !== declined);
    if (!answered) return [];
    const { rewrite, chromosome, sample } = answered;
    const id = rewriteIdOf(rewrite);
    if (!search.scoredRewrites.has(id))
      search.scoredRewrites.set(id, { rewrite, chromosome, samples: [], scores: [], evaluation, fairness: null });
    const scored = search.scoredRewrites.get(id)!;
    addSample(search, scored, sample);
    return scored;
  });
}

/** A model that gives nothing usable is not asked for the rest of the budget. */
export function isHopeless({ evaluations }: Search): boolean {
  return evaluations.length >= 8 && evaluations.every(({ score, rejection }) => score === null && rejection === null);
}
