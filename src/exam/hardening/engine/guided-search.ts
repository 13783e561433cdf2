import { awaitedLater } from '../../../platform/promises.ts';
import { mean } from '../../../platform/stats.ts';
import {
  type EffectsFit,
  fitEffects,
  type Observation,
  predict,
  type QuestionEffects,
  type SharedEffects,
} from '../../evolution/effects.ts';
import { chooseOffspring } from '../../evolution/guided.ts';
import { type Breeding, genesOf, type Offspring } from '../../evolution/operators.ts';
import { verbs } from '../moves/verbs/index.ts';
import { FINALISTS } from './budget.ts';
import {
  recordResults,
  addSample,
  type ScoredRewrite,
  drawForSearch,
  evaluateAll,
  hasShifted,
  inPlay,
  isHopeless,
  isFailedSoFar,
  scoringCalls,
  type Search,
  searchCallsLeft,
} from './search.ts';
import { featuresOf, geneFor, isVerb, varianceScaleOf, rulesOf } from './genes.ts';
import { mergeQuota, type Quota, runAll, splitQuota, within } from './quota.ts';
import { fairFinalists, findLead, recordVetting, vet } from './vetting.ts';

/** A round is planned from all but the last two, so that no model waits for the slowest reply of a round. */
const LAG = 2;
const ROUNDS = 12;
const RACE_SHARE = 0.25;
const RACE_FIELDS = [5, 3, 2];
/** How much a wording differs from what its genes predict, in units of the noise's variance. */
const WORDING_VARIANCE = 0.2;
/** Added to a feature's expected score, in proportion to how often its rewrites are rejected. */
const REJECTION_PENALTY = 0.15;
/** Added to the expected score for each move, since each costs a call and lengthens the question. */
const MOVE_PENALTY = 0.005;
/**
 * When the objective is the mark, the search ends after this many rewrites in a row that were no better than its best.
 */
const PATIENCE = 15;

interface Explorer {
  search: Search;
  batch: number;
  /** The calls that are kept for `race`, which picks the winner. */
  raceCalls: number;
  underWay: number;
  /** Rewrites that the AI failed, and that have been passed to `findLead`. */
  followed: Set<ScoredRewrite>;
  /** Also true while `findLead` is running. */
  hasLead: boolean;
}

export function observationsOf(search: Search): Observation[] {
  return inPlay(search).flatMap(({ chromosome, scores }) =>
    scores.map((score) => ({ features: featuresOf(chromosome), score })),
  );
}

/** Best first, by what the genes predict, moved towards the wording's own scores as it gains them. */
function rank(scoredRewrites: ScoredRewrite[], effects: QuestionEffects): ScoredRewrite[] {
  const expected = ({ chromosome, scores }: ScoredRewrite): number => {
    const features = featuresOf(chromosome);
    const predicted = predict(effects, features);
    const weight = scores.length * WORDING_VARIANCE * Math.max(...features.map(varianceScaleOf));
    return predicted + (weight / (1 + weight)) * (mean(scores) - predicted);
  };
  return scoredRewrites.toSorted((a, b) => expected(a) - expected(b));
}

function penalties({ evaluations }: Search): (feature: string) => number {
  const tallies = new Map<string, { tried: number; rejected: number }>();
  for (const evaluation of evaluations) {
    for (const feature of [...evaluation.verbs, ...evaluation.moves.map((id) => geneFor({ id }))]) {
      const { tried, rejected } = tallies.get(feature) ?? { tried: 1, rejected: 0 };
      tallies.set(feature, { tried: tried + 1, rejected: rejected + Number(evaluation.rejection !== null) });
    }
  }
  return (feature) => {
    const { tried = 1, rejected = 0 } = tallies.get(feature) ?? {};
    return (REJECTION_PENALTY * rejected) / tried + (isVerb(feature) ? 0 : MOVE_PENALTY);
  };
}

/** There are far more verbs than moves, so verbs join the gene pool only once one has made the AI do worse. */
function breedingFor(search: Search): Breeding & { population: number } {
  const shifted = inPlay(search).filter((scored) => hasShifted(search, scored));
  const verbsWork = shifted.some(({ rewrite }) => rewrite.verbs.length > 0);
  const moves = search.moves.filter((move) => move !== verbs || verbsWork || search.moves.length === 1);
  const rules = rulesOf(search.subject, moves);
  return { ...rules, pool: [...new Set([...rules.pool, ...shifted.flatMap(({ chromosome }) => genesOf(chromosome))])] };
}

export function offspringOf(search: Search, count: number, effects: QuestionEffects, noise: number): Offspring[] {
  const scored = inPlay(search).map(({ chromosome }) => chromosome);
  const guidance = { scored, effects, noise, featuresOf, penalty: penalties(search) };
  return chooseOffspring(count, guidance, breedingFor(search), search.random);
}

function hasStalled({ subject, evaluations }: Search): boolean {
  if (subject.settings.objective === 'confidence') return false;
  const scores = evaluations.map(({ score, rejection }) => (rejection === null ? (score ?? 1) : 1));
  return scores.length - scores.indexOf(Math.min(...scores)) > PATIENCE;
}

type TakeIn = () => void;

/**
 * Starts a round, if there are calls for one. It resolves with a function that records the results, so that the caller
 * controls their order.
 */
function startRound(explorer: Explorer, effects: QuestionEffects, noise: number): Promise<TakeIn> | null {
  const { search, batch } = explorer;
  const { subject } = search;
  const cost = 1 + scoringCalls(search);
  const callsLeft = searchCallsLeft(search) - (inPlay(search).length > 0 ? explorer.raceCalls : 0);
  const rules = breedingFor(search);
  if (callsLeft < cost || isHopeless(search) || hasStalled(search) || rules.pool.length === 0) return null;

  // Breaking a question is the easiest way to lower a score, so the leader is checked before the search follows it far.
  const [leader] = rank(inPlay(search), effects);
  const wary = search.generation % 5 === 4 || inPlay(search).length < search.scoredRewrites.size;
  const isSuspect = leader?.fairness === null && leader.rewrite.keyState === 'original';
  const suspect = subject.trust.checking && wary && isSuspect && callsLeft > 3 * cost ? leader : null;
  const checkQuota = splitQuota(subject.quota, suspect ? (suspect.rewrite.key.kind === 'open' ? 6 : 1) : 0);
  // Marked now, so that the next round, which is planned before this one ends, does not check it too.
  if (suspect) suspect.fairness = { status: 'unchecked' };

  const dearest = rules.pool.every(isVerb) ? cost + 1 : cost + rules.genes;
  const quota = splitQuota(subject.quota, Math.min(callsLeft - checkQuota.left, batch * dearest));
  if (quota.left < dearest - 1) {
    for (const part of [quota, checkQuota]) mergeQuota(subject.quota, part);
    if (suspect) suspect.fairness = null;
    return null;
  }
  const offspring = offspringOf(search, batch, effects, noise);
  return Promise.all([
    evaluateAll(search, quota, offspring, search.generation++),
    suspect && vet(subject, checkQuota, suspect.rewrite),
  ]).then(([results, vetted]) => () => {
    for (const part of [quota, checkQuota]) mergeQuota(subject.quota, part);
    recordResults(search, results);
    if (suspect && vetted) recordVetting(search, suspect, vetted);
  });
}

/** A rewrite that the AI has failed is vetted and sampled again before any more are bred. */
function nextRound(
  explorer: Explorer,
  effects: QuestionEffects,
  noise: number,
  onLead: (search: Search, lead: ScoredRewrite) => void,
): Promise<TakeIn> | null {
  const { search, followed } = explorer;
  if (explorer.hasLead) return null;
  const fresh = inPlay(search).filter((scored) => isFailedSoFar(search, scored) && !followed.has(scored));
  if (fresh.length === 0) return startRound(explorer, effects, noise);
  if (explorer.underWay > 0) return null;
  for (const scored of fresh) followed.add(scored);
  explorer.hasLead = true;
  return findLead(search).then((lead) => () => {
    explorer.hasLead = lead !== null;
    if (lead) onLead(search, lead);
  });
}

/**
 * Evolves several questions together, so that what a gene does to one guides the others. Calls `onLead` for a question
 * as soon as it has one, and returns the others with what was learnt of each.
 */
export async function explore(
  searches: Search[],
  earlier: SharedEffects,
  onLead: (search: Search, lead: ScoredRewrite) => void,
): Promise<{ shared: EffectsFit['shared']; open: { search: Search; effects: QuestionEffects }[] }> {
  const explorers = searches.map((search): Explorer => {
    const callsLeft = Math.max(0, searchCallsLeft(search));
    const evaluations = (callsLeft * (1 - RACE_SHARE)) / (1 + scoringCalls(search));
    const batch = Math.min(40, Math.max(2, Math.round(evaluations / ROUNDS)));
    return { search, raceCalls: callsLeft * RACE_SHARE, batch, underWay: 0, followed: new Set(), hasLead: false };
  });
  const observations: Observation[][] = [];
  const underWay: Promise<TakeIn[]>[] = [];
  for (;;) {
    // A question with a lead is being tested concurrently. Its observations are frozen, so that the fit does not depend
    // on timing.
    for (const [index, { search, hasLead }] of explorers.entries())
      if (!hasLead) observations[index] = observationsOf(search);
    const fit = fitEffects(observations, earlier, varianceScaleOf);
    const started = explorers.flatMap((explorer, index) => {
      const round = nextRound(explorer, fit.questions[index]!, fit.noise, onLead);
      if (!round) return [];
      explorer.underWay++;
      return round.then((takeIn) => () => {
        explorer.underWay--;
        takeIn();
      });
    });
    if (started.length === 0 && underWay.length === 0) {
      const open = explorers.flatMap(({ search, hasLead }, index) =>
        hasLead ? [] : { search, effects: fit.questions[index]! },
      );
      return { shared: fit.shared, open };
    }
    if (started.length > 0) underWay.push(awaitedLater(Promise.all(started)));
    if (underWay.length > LAG || started.length === 0) for (const takeIn of await underWay.shift()!) takeIn();
  }
}

async function runHeat(search: Search, quota: Quota, field: ScoredRewrite[]): Promise<void> {
  const laps = Math.floor(quota.left / (field.length * scoringCalls(search)));
  const first = search.issued;
  search.issued += laps;
  const starts = Array.from({ length: laps }, (_, lap) =>
    field.map((scored) => ({ scored, index: first + lap })),
  ).flat();
  const jobs = starts.map(
    ({ scored, index }) =>
      (part: Quota) =>
        drawForSearch(search, part, scored.rewrite, index),
  );
  for (const [at, sample] of (await runAll(quota, scoringCalls(search), jobs)).entries())
    addSample(search, starts[at]!.scored, sample);
}

/** Successive halving among the fair rewrites that look best. Returns the finalists, the winner first. */
export async function race(search: Search, effects: QuestionEffects): Promise<ScoredRewrite[]> {
  const { quota } = search.subject;
  // A search that stalled has calls to spare, but no reason to spend them.
  const unspent = hasStalled(search) ? Math.max(0, searchCallsLeft(search) - 8 * scoringCalls(search)) : 0;
  const kept = splitQuota(quota, unspent);
  const spare = Math.max(0, searchCallsLeft(search));
  const size = spare >= 3 * RACE_FIELDS[0]! && unspent === 0 ? RACE_FIELDS[0]! : FINALISTS;
  const runners = inPlay(search).filter((one) => one.rewrite.keyState === 'original' || hasShifted(search, one));
  let field = await fairFinalists(search, rank(runners, effects), size);
  for (const [heat, count] of RACE_FIELDS.entries()) {
    if (field.length < 2) break;
    // The calls that were reserved for checking are spent or free by now.
    const callsLeft = searchCallsLeft(search) + FINALISTS;
    const calls = Math.min(callsLeft, Math.max(callsLeft / (RACE_FIELDS.length - heat), count * scoringCalls(search)));
    await within(quota, calls, (part) => runHeat(search, part, field.slice(0, count)));
    field = [...rank(field.slice(0, count), effects), ...field.slice(count)];
  }
  mergeQuota(quota, kept);
  return field.slice(0, FINALISTS);
}
