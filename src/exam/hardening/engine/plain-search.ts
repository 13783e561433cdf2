import { evolve } from '../../evolution/genetic.ts';
import { breed, type Offspring } from '../../evolution/operators.ts';
import { FINALISTS } from './budget.ts';
import { recordResults, type ScoredRewrite, evaluateAll, isHopeless, type Search, searchCallsLeft } from './search.ts';
import { rulesOf } from './genes.ts';
import { within } from './quota.ts';
import { fairFinalists } from './vetting.ts';

const CHECKING_CALLS = 40;

/**
 * The calls left for scoring. Broken rewrites score lowest, so some calls are kept for vetting the best until fair ones
 * are found.
 */
function scoringCallsLeft(search: Search): number {
  const { quota, trust } = search.subject;
  return (
    searchCallsLeft(search) -
    (trust.checking && search.issued > 0 ? Math.min(CHECKING_CALLS, 0.04 * (quota.left + quota.spent)) : 0)
  );
}

/** A few at a time at first, so that the reserve can grow if many replies turn out to need drawing again. */
async function scoreAll(search: Search, offspring: Offspring[], generation: number): Promise<(number | null)[]> {
  const scores: (number | null)[] = [];
  while (scores.length < offspring.length && !isHopeless(search)) {
    const batch = offspring.slice(scores.length, search.issued === 0 ? 4 : undefined);
    const results = await within(search.subject.quota, scoringCallsLeft(search), (quota) =>
      evaluateAll(search, quota, batch, generation),
    );
    recordResults(search, results);
    scores.push(...results.map(({ evaluation }) => evaluation.score));
    if (results.length < batch.length) break;
  }
  return scores;
}

/** As in the paper, the lowest score that was seen wins. */
function lowest(search: Search): Promise<ScoredRewrite[]> {
  const ranked = [...search.scoredRewrites.values()].toSorted((a, b) => Math.min(...a.scores) - Math.min(...b.scores));
  return fairFinalists(search, ranked, FINALISTS);
}

export async function paperSearch(search: Search): Promise<ScoredRewrite[]> {
  const { random } = search;
  const rules = rulesOf(search.subject, search.moves);
  for (let run = 0; run < rules.runs; run++) {
    if (!(await evolve(rules, (offspring, generation) => scoreAll(search, offspring, generation), random))) break;
  }
  return lowest(search);
}

/** The baseline: genes drawn at random until the budget is spent. */
export async function randomSearch(search: Search): Promise<ScoredRewrite[]> {
  const { random } = search;
  const rules = rulesOf(search.subject, search.moves);
  for (let generation = 0; ; generation++) {
    const scores = await scoreAll(search, breed([], rules.population, rules, random), generation);
    if (scores.length < rules.population) return lowest(search);
  }
}
