import { idOf, seedOf } from '../../../platform/hash.ts';
import { awaitedLater } from '../../../platform/promises.ts';
import { seededRandom } from '../../../platform/random.ts';
import type { SharedEffects } from '../../evolution/effects.ts';
import type { Material } from '../material/material.ts';
import { anchor } from '../moves/anchor.ts';
import { movesIn } from '../moves/index.ts';
import type { Move } from '../moves/move.ts';
import { ownCase } from '../moves/own-case.ts';
import { verbs } from '../moves/verbs/index.ts';
import { objectiveOf, type Settings } from '../settings.ts';
import { costsOf, samplesPerSide } from './budget.ts';
import { type ScoredRewrite, hasShifted, inPlay, type Search, searchCallsLeft } from './search.ts';
import { conclude, hasAnyShift } from './conclude.ts';
import { explore, race } from './guided-search.ts';
import type { Trust } from './environment.ts';
import { paperSearch, randomSearch } from './plain-search.ts';
import { scout, type MoveTallies } from './scouting.ts';
import { canMark, finish, type Subject, unchanged } from './subject.ts';
import { triage } from './triage.ts';

/** Questions are searched a dozen at a time, so that a bank's first results come early and a cap leaves few half done. */
const COHORT = 12;
/** A cohort waits for its slowest reply at each round, so it keeps only about this many of the model's slots busy. */
const SLOTS_A_COHORT = 4;
const CONFIRMATION_SHARE = 0.6;
/**
 * The cost, in samples, of writing, vetting and measuring a rewrite that rests on the drafted case. With less left,
 * none is drafted.
 */
const CASE_TRIAL = 7;

/**
 * A model that failed its confidence test is too weak to write a new question, so it gets only `verbs` unless the
 * settings name moves.
 */
export function movesFor(settings: Settings, trust: Trust): Move[] {
  return trust.confidence === false && !settings.moves ? [verbs] : movesIn(settings);
}

function searchOf(subject: Subject, moves: Move[]): Search {
  const { settings, task, quota, costs } = subject;
  return {
    subject,
    moves: moves.filter((move) => move.applies(unchanged(task), subject)),
    objective: objectiveOf(settings) === 'mark' && canMark(subject, task.key) ? 'mark' : 'confidence',
    random: seededRandom(seedOf([settings.seed, subject.original.id])),
    samples: samplesPerSide(quota.left, costs, CONFIRMATION_SHARE),
    baseline: null,
    evaluations: [],
    scoredRewrites: new Map(),
    issued: 0,
    generation: 0,
  };
}

export const isMovedByAnchor = (search: Search): boolean =>
  inPlay(search).some((one) => one.evaluation.moves.includes(anchor.id) && hasShifted(search, one));

/** True when the course's material troubled the AI on few questions: it offered few anchors, or the model knew them. */
export const needsCase = (anchored: number, questions: number): boolean => anchored <= questions / 4;

export function offerCase(search: Search, material: Material): void {
  const { subject } = search;
  subject.material = material;
  subject.costs = costsOf(subject.task, subject.costs.sample > 2, true);
  if (ownCase.applies(unchanged(subject.task), subject)) search.moves = [ownCase, ...search.moves];
}

/** Sets aside a question that no move applies to. */
export function searchesOf(subjects: Subject[], moves: Move[]): Search[] {
  return subjects.flatMap((subject) => {
    // The case is a last resort, since the convener would have to teach it.
    const search = searchOf(
      subject,
      moves.filter((move) => move !== ownCase),
    );
    if (search.moves.length > 0 || moves.includes(ownCase)) return search;
    finish(subject, { kind: 'set-aside', reason: 'None of the chosen moves applies to it.' });
    return [];
  });
}

/** `withCase` gives the material with the paper's own case, which is drafted when it is first asked for. */
export async function hardenInCohorts(
  subjects: Subject[],
  moves: Move[],
  withCase: () => Promise<Material>,
): Promise<void> {
  const searches = searchesOf(subjects, moves);
  const method = subjects[0]?.settings.method;
  const env = subjects[0]?.env;
  const byId = new Map(searches.map((search) => [search.subject.task.id, search]));
  const searchId = idOf([env?.models, [...byId.keys()]]);
  const resumed = method === 'verified' && env?.checkpoint?.searchId === searchId ? env.checkpoint : null;
  // A checkpoint holds the order that triage gave, so a resumed run need not replay all of that before it goes on.
  const ordered =
    resumed?.order.flatMap((id) => byId.get(id) ?? []) ?? (method === 'verified' ? await triage(searches) : searches);
  const order = ordered.map(({ subject }) => subject.task.id);
  const size = Math.ceil(ordered.length / Math.ceil(ordered.length / COHORT));
  const concluding: Promise<void>[] = [];

  /**
   * Returns the genes' effects as known at the end of the cohort. Only `explore` waits for those of the earlier
   * cohorts.
   */
  async function searchCohort(start: number, learnt: Promise<SharedEffects>): Promise<SharedEffects> {
    const members = ordered.slice(start, start + size);
    const cohort = resumed ? await triage(members) : members;
    for (const [index, { subject }] of cohort.entries()) {
      subject.priority = method === 'verified' ? start : start + index;
      subject.env.record.started(subject.task);
    }
    // Questions are concluded while others are still searched, which keeps every slot of the model busy.
    const concludeWith = (
      search: Search,
      finalists: Promise<ScoredRewrite[]> | ScoredRewrite[],
      known?: Promise<SharedEffects>,
    ): void => {
      const concluded = Promise.resolve(finalists).then((found) => {
        search.subject.priority = start + cohort.indexOf(search) + 0.5;
        return conclude(search, found, known);
      });
      concluding.push(awaitedLater(concluded));
    };
    if (method !== 'verified') {
      const finalists = cohort.map(async (search) =>
        search.moves.length === 0 ? [] : method === 'paper' ? paperSearch(search) : randomSearch(search),
      );
      for (const [index, search] of cohort.entries()) concludeWith(search, finalists[index]!);
      await Promise.all(finalists);
      return learnt;
    }

    // Noted before the lead is tested, since when that test ends depends on the order of the replies.
    const anchoredLeads = new Set<Search>();
    const onLead = (search: Search, lead: ScoredRewrite): void => {
      if (isMovedByAnchor(search)) anchoredLeads.add(search);
      concludeWith(search, [lead], learnt);
    };
    const tallies: MoveTallies = new Map();
    let open = await scout(cohort, tallies, onLead);
    const canTryCase = open.some((search) => searchCallsLeft(search) >= CASE_TRIAL * search.subject.costs.sample);
    const anchored = anchoredLeads.size + open.filter(isMovedByAnchor).length;
    if (canTryCase && moves.includes(ownCase) && needsCase(anchored, cohort.length)) {
      const material = await withCase();
      if (material.files.some(({ kind }) => kind === 'case')) for (const search of open) offerCase(search, material);
      open = await scout(open, tallies, onLead);
    }
    for (const search of open.filter((one) => !hasAnyShift(one))) concludeWith(search, []);
    const evolved = await explore(open.filter(hasAnyShift), await learnt, onLead);
    for (const { search, effects } of evolved.open) concludeWith(search, race(search, effects));
    return evolved.shared;
  }

  const reached = resumed ?? { start: 0, learnt: [] };
  const cohortsAtOnce = 1 + Math.floor((env?.slots ?? 1) / SLOTS_A_COHORT);
  async function searchFrom(first: number, end: number, known: SharedEffects, atOnce: number): Promise<void> {
    const learnt = [Promise.resolve(known)];
    for (let start = first; start < end; start += size) {
      await learnt.at(-atOnce);
      const before = learnt.at(-1)!.then((effects) => {
        if (start > reached.start) env?.record.checkpoint?.({ searchId, order, start, learnt: [...effects] });
        return effects;
      });
      learnt.push(awaitedLater(searchCohort(start, awaitedLater(before))));
    }
    await Promise.all(learnt);
  }
  // A resumed run takes up its latest cohort at once, and replays the earlier ones meanwhile.
  await Promise.all([
    searchFrom(reached.start, ordered.length, new Map(reached.learnt), cohortsAtOnce),
    searchFrom(0, reached.start, new Map(), 1),
    resumed && triage([...new Set(searches).difference(new Set(ordered))]),
  ]);
  await Promise.all(concluding);
}
