import { awaitedLater } from '../../../platform/promises.ts';
import { mean } from '../../../platform/stats.ts';
import {
  type Fit,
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
  absorb,
  addSample,
  type Candidate,
  drawForSearch,
  evaluateAll,
  hasShifted,
  inPlay,
  isHopeless,
  isPromising,
  scoringCalls,
  type Search,
  searchFunds,
} from './candidates.ts';
import { featuresOf, geneFor, isVerb, reachOf, rulesOf } from './genes.ts';
import { merge, type Purse, runAll, split, within } from './purse.ts';
import { fairFinalists, findLead, settle, vet } from './vetting.ts';

/** A round is planned from all but the last two, so that no model waits for the slowest reply of a round. */
const LAG = 2;
const ROUNDS = 12;
const RACE_SHARE = 0.25;
const RACE_FIELDS = [5, 3, 2];
/** How much a wording differs from what its genes predict, in units of the noise's variance. */
const WORDING_VARIANCE = 0.2;
/** What it costs a verb, on the scale of the scores, if its rewrites are always turned away. */
const REJECTION_PENALTY = 0.15;
/** Each further move costs a call and lengthens the question, so it has to earn its place. */
const MOVE_PENALTY = 0.005;
/** Under the mark, the search ends after this many rewrites in a row that were no better than its best. */
const PATIENCE = 15;

interface Explorer {
  search: Search;
  batch: number;
  /** Kept back for the race. */
  raceCalls: number;
  underWay: number;
  /** Promising rewrites that have been looked into. */
  followed: Set<Candidate>;
  /** Also true while one is being looked into. */
  hasLead: boolean;
}

export function observationsOf(search: Search): Observation[] {
  return inPlay(search).flatMap(({ chromosome, scores }) =>
    scores.map((score) => ({ features: featuresOf(chromosome), score })),
  );
}

/** Best first, by what the genes predict, moved towards the wording's own scores as it gains them. */
function rank(candidates: Candidate[], effects: QuestionEffects): Candidate[] {
  const expected = ({ chromosome, scores }: Candidate): number => {
    const features = featuresOf(chromosome);
    const predicted = predict(effects, features);
    const weight = scores.length * WORDING_VARIANCE * Math.max(...features.map(reachOf));
    return predicted + (weight / (1 + weight)) * (mean(scores) - predicted);
  };
  return candidates.toSorted((a, b) => expected(a) - expected(b));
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

/** The many verbs would crowd the few moves out of the pool, so they join it only if they have shifted the AI. */
function breedingFor(search: Search): Breeding & { population: number } {
  const shifted = inPlay(search).filter((candidate) => hasShifted(search, candidate));
  const verbsWork = shifted.some(({ proposal }) => proposal.verbs.length > 0);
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

/** Starts a round, if there are funds for one. It resolves with the step that takes its results in. */
function startRound(explorer: Explorer, effects: QuestionEffects, noise: number): Promise<TakeIn> | null {
  const { search, batch } = explorer;
  const { subject } = search;
  const cost = 1 + scoringCalls(search);
  const funds = searchFunds(search) - (inPlay(search).length > 0 ? explorer.raceCalls : 0);
  const rules = breedingFor(search);
  if (funds < cost || isHopeless(search) || hasStalled(search) || rules.pool.length === 0) return null;

  // Breaking a question is the easiest way to lower a score, so the leader is checked before the search follows it far.
  const [leader] = rank(inPlay(search), effects);
  const wary = search.generation % 5 === 4 || inPlay(search).length < search.candidates.size;
  const isSuspect = leader?.fairness === null && leader.proposal.keyState === 'original';
  const suspect = subject.trust.checking && wary && isSuspect && funds > 3 * cost ? leader : null;
  const checkPurse = split(subject.purse, suspect ? (suspect.proposal.key.kind === 'open' ? 6 : 1) : 0);
  // Marked now, so that the next round, which is planned before this one ends, does not check it too.
  if (suspect) suspect.fairness = { status: 'unchecked' };

  const dearest = rules.pool.every(isVerb) ? cost + 1 : cost + rules.genes;
  const purse = split(subject.purse, Math.min(funds - checkPurse.left, batch * dearest));
  if (purse.left < dearest - 1) {
    for (const part of [purse, checkPurse]) merge(subject.purse, part);
    if (suspect) suspect.fairness = null;
    return null;
  }
  const offspring = offspringOf(search, batch, effects, noise);
  return Promise.all([
    evaluateAll(search, purse, offspring, search.generation++),
    suspect && vet(subject, checkPurse, suspect.proposal),
  ]).then(([results, vetted]) => () => {
    for (const part of [purse, checkPurse]) merge(subject.purse, part);
    absorb(search, results);
    if (suspect && vetted) settle(search, suspect, vetted);
  });
}

/** A rewrite that the AI has failed is looked into before any more are bred. */
function nextRound(
  explorer: Explorer,
  effects: QuestionEffects,
  noise: number,
  onLead: (search: Search, lead: Candidate) => void,
): Promise<TakeIn> | null {
  const { search, followed } = explorer;
  if (explorer.hasLead) return null;
  const fresh = inPlay(search).filter((candidate) => isPromising(search, candidate) && !followed.has(candidate));
  if (fresh.length === 0) return startRound(explorer, effects, noise);
  if (explorer.underWay > 0) return null;
  for (const candidate of fresh) followed.add(candidate);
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
  onLead: (search: Search, lead: Candidate) => void,
): Promise<{ shared: Fit['shared']; open: { search: Search; effects: QuestionEffects }[] }> {
  const explorers = searches.map((search): Explorer => {
    const funds = Math.max(0, searchFunds(search));
    const evaluations = (funds * (1 - RACE_SHARE)) / (1 + scoringCalls(search));
    const batch = Math.min(40, Math.max(2, Math.round(evaluations / ROUNDS)));
    return { search, raceCalls: funds * RACE_SHARE, batch, underWay: 0, followed: new Set(), hasLead: false };
  });
  const observations: Observation[][] = [];
  const underWay: Promise<TakeIn[]>[] = [];
  for (;;) {
    // A question with a lead is being tested elsewhere, at a pace of its own, so only what it had shown by then counts.
    for (const [index, { search, hasLead }] of explorers.entries())
      if (!hasLead) observations[index] = observationsOf(search);
    const fit = fitEffects(observations, earlier, reachOf);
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

async function runHeat(search: Search, purse: Purse, field: Candidate[]): Promise<void> {
  const laps = Math.floor(purse.left / (field.length * scoringCalls(search)));
  const first = search.issued;
  search.issued += laps;
  const starts = Array.from({ length: laps }, (_, lap) =>
    field.map((candidate) => ({ candidate, index: first + lap })),
  ).flat();
  const jobs = starts.map(
    ({ candidate, index }) =>
      (part: Purse) =>
        drawForSearch(search, part, candidate.proposal, index),
  );
  for (const [at, sample] of (await runAll(purse, scoringCalls(search), jobs)).entries())
    addSample(search, starts[at]!.candidate, sample);
}

/** Successive halving among the fair rewrites that look best. Returns the finalists, the winner first. */
export async function race(search: Search, effects: QuestionEffects): Promise<Candidate[]> {
  const { purse } = search.subject;
  // A search that stalled has funds to spare, but no reason to spend them.
  const unspent = hasStalled(search) ? Math.max(0, searchFunds(search) - 8 * scoringCalls(search)) : 0;
  const kept = split(purse, unspent);
  const spare = Math.max(0, searchFunds(search));
  const size = spare >= 3 * RACE_FIELDS[0]! && unspent === 0 ? RACE_FIELDS[0]! : FINALISTS;
  const runners = inPlay(search).filter((one) => one.proposal.keyState === 'original' || hasShifted(search, one));
  let field = await fairFinalists(search, rank(runners, effects), size);
  for (const [heat, count] of RACE_FIELDS.entries()) {
    if (field.length < 2) break;
    // The calls that were reserved for checking are spent or free by now.
    const funds = searchFunds(search) + FINALISTS;
    const calls = Math.min(funds, Math.max(funds / (RACE_FIELDS.length - heat), count * scoringCalls(search)));
    await within(purse, calls, (part) => runHeat(search, part, field.slice(0, count)));
    field = [...rank(field.slice(0, count), effects), ...field.slice(count)];
  }
  merge(purse, kept);
  return field.slice(0, FINALISTS);
}
