import type { SharedEffects } from '../../evolution/effects.ts';
import { isMarkedByModel, MIN_SPARE, samplesPerSide, verdictCalls } from './budget.ts';
import { type ScoredRewrite, hasShifted, inPlay, reject, type Search, searchCallsLeft } from './search.ts';
import { confirm, measureOriginal, type TestResult } from './confirm.ts';
import { explore } from './guided-search.ts';
import type { KeptRewrite } from './environment.ts';
import { scout } from './scouting.ts';
import { finish } from './subject.ts';
import { FIRST_SAMPLES } from './triage.ts';

/** The fewest calls that make a second search worth starting. */
const WORTH_GOING_ON = 15;
const UNCONFIRMED_KEPT = 2;

export const hasAnyShift = (search: Search): boolean => inPlay(search).some((scored) => hasShifted(search, scored));

export function keepRewrite(
  { subject }: Search,
  { rewrite, fairness }: ScoredRewrite,
  origin: KeptRewrite['origin'],
): void {
  subject.env.record.rewrite(subject.task, { ...rewrite, origin, fairness: fairness ?? { status: 'unchecked' } });
}

/**
 * An unconfirmed key may still be right (the model may just be unable to solve the question), so a few such rewrites
 * are kept for the convener.
 */
export function keepUnconfirmed(search: Search): void {
  const unconfirmed = [...search.scoredRewrites.values()].filter(
    ({ rewrite, fairness }) => fairness?.status === 'fair' && rewrite.keyState === 'drafted',
  );
  for (const scored of unconfirmed.slice(0, UNCONFIRMED_KEPT)) keepRewrite(search, scored, 'finalist');
}

function test({ subject, samples }: Search, { rewrite }: ScoredRewrite, after?: number): Promise<TestResult> {
  // The reserve was sized for the original, and a rewrite that a model has to mark costs more.
  const dearer = isMarkedByModel(rewrite.key) && subject.trust.marking && subject.costs.sample < 3;
  const affordable = dearer
    ? samplesPerSide(subject.quota.left + MIN_SPARE, { ...subject.costs, sample: 2.5 }, 1)
    : samples;
  const design = { most: Math.min(samples, affordable), isSequential: subject.settings.method === 'verified', after };
  return confirm(subject, rewrite, design);
}

async function withNoWinner(search: Search): Promise<void> {
  const { subject, evaluations, baseline } = search;
  const isUnmoved = baseline !== null && inPlay(search).length > 0;
  const count = baseline ? FIRST_SAMPLES : search.samples;
  const outcome = await measureOriginal(subject, count, isUnmoved ? 'unmoved' : 'no-rewrite');
  const judged = evaluations.some(({ rejection }) => rejection !== null) || search.scoredRewrites.size > 0;
  const reason = 'The model gave no rewrite that could be read and scored.';
  finish(subject, outcome.kind === 'no-rewrite' && !judged ? { kind: 'failed', reason } : outcome);
}

/** After a lead has failed its test, searches this question by itself for one more. */
async function secondLead(search: Search, learnt: SharedEffects): Promise<ScoredRewrite | null> {
  let lead: ScoredRewrite | null = null;
  const onLead = (_: Search, found: ScoredRewrite): void => void (lead = found);
  const open = await scout([search], new Map(), onLead);
  await explore(open.filter(hasAnyShift), learnt, onLead);
  return lead;
}

/** Tests the first of the finalists and finishes the question. With `learnt`, a test that fails early may be followed by one more. */
export async function conclude(
  search: Search,
  finalists: ScoredRewrite[],
  learnt?: Promise<SharedEffects>,
): Promise<void> {
  const { subject } = search;
  let [winner, ...others] = finalists;
  if (!winner) {
    keepUnconfirmed(search);
    return withNoWinner(search);
  }
  let tested = await test(search, winner);
  const canGoOn =
    searchCallsLeft(search) >= WORTH_GOING_ON && subject.quota.left >= verdictCalls(subject.costs, tested.size);
  if (learnt && !tested.isGain && tested.outcome.kind === 'compared' && canGoOn) {
    reject(search, winner, 'It did not hold up on fresh answers.');
    const second = await secondLead(search, await learnt);
    if (second) [winner, others, tested] = [second, [], await test(search, second, tested.size)];
  }
  keepUnconfirmed(search);
  for (const finalist of others) keepRewrite(search, finalist, 'finalist');
  keepRewrite(search, winner, 'winner');
  finish(subject, tested.outcome);
}
