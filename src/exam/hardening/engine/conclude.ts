import type { SharedEffects } from '../../evolution/effects.ts';
import { isMarkedByModel, MIN_SPARE, samplesPerSide, verdictCalls } from './budget.ts';
import { type Candidate, hasShifted, inPlay, reject, type Search, searchFunds } from './candidates.ts';
import { confirm, measureOriginal, type Tested } from './confirm.ts';
import { explore } from './guided-search.ts';
import type { Alternative } from './lab.ts';
import { scout } from './scouting.ts';
import { finish } from './subject.ts';
import { FIRST_LOOK } from './triage.ts';

/** A second search is not begun with less than this to spend. */
const WORTH_GOING_ON = 15;
const UNCONFIRMED_KEPT = 2;

export const hasHope = (search: Search): boolean => inPlay(search).some((candidate) => hasShifted(search, candidate));

export function keep({ subject }: Search, { proposal, fairness }: Candidate, origin: Alternative['origin']): void {
  subject.lab.record.alternative(subject.task, { ...proposal, origin, fairness: fairness ?? { status: 'unchecked' } });
}

/** The model may have failed its own question, so the convener gets to see a few of those whose key it could not confirm. */
export function keepUnconfirmed(search: Search): void {
  const unconfirmed = [...search.candidates.values()].filter(
    ({ proposal, fairness }) => fairness?.status === 'fair' && proposal.keyState === 'drafted',
  );
  for (const candidate of unconfirmed.slice(0, UNCONFIRMED_KEPT)) keep(search, candidate, 'finalist');
}

function test({ subject, samples }: Search, { proposal }: Candidate, after?: number): Promise<Tested> {
  // The reserve was sized for the original, and a rewrite that a model has to mark costs more.
  const dearer = isMarkedByModel(proposal.key) && subject.trust.marking && subject.costs.sample < 3;
  const affordable = dearer
    ? samplesPerSide(subject.purse.left + MIN_SPARE, { ...subject.costs, sample: 2.5 }, 1)
    : samples;
  const design = { most: Math.min(samples, affordable), isSequential: subject.settings.method === 'verified', after };
  return confirm(subject, proposal, design);
}

async function withNoWinner(search: Search): Promise<void> {
  const { subject, evaluations, baseline } = search;
  const isUnmoved = baseline !== null && inPlay(search).length > 0;
  const count = baseline ? FIRST_LOOK : search.samples;
  const outcome = await measureOriginal(subject, count, isUnmoved ? 'unmoved' : 'no-rewrite');
  const judged = evaluations.some(({ rejection }) => rejection !== null) || search.candidates.size > 0;
  const reason = 'The model gave no rewrite that could be read and scored.';
  finish(subject, outcome.kind === 'no-rewrite' && !judged ? { kind: 'failed', reason } : outcome);
}

/** After a lead that did not hold, the search goes on alone for one more. */
async function secondLead(search: Search, learnt: SharedEffects): Promise<Candidate | null> {
  let lead: Candidate | null = null;
  const onLead = (_: Search, found: Candidate): void => void (lead = found);
  const open = await scout([search], new Map(), onLead);
  await explore(open.filter(hasHope), learnt, onLead);
  return lead;
}

/** Tests the first of the finalists and finishes the question. With `learnt`, a test that fails early may be followed by one more. */
export async function conclude(search: Search, finalists: Candidate[], learnt?: Promise<SharedEffects>): Promise<void> {
  const { subject } = search;
  let [winner, ...others] = finalists;
  if (!winner) {
    keepUnconfirmed(search);
    return withNoWinner(search);
  }
  let tested = await test(search, winner);
  const canGoOn =
    searchFunds(search) >= WORTH_GOING_ON && subject.purse.left >= verdictCalls(subject.costs, tested.size);
  if (learnt && !tested.isGain && tested.outcome.kind === 'compared' && canGoOn) {
    reject(search, winner, 'It did not hold up on fresh answers.');
    const second = await secondLead(search, await learnt);
    if (second) [winner, others, tested] = [second, [], await test(search, second, tested.size)];
  }
  keepUnconfirmed(search);
  for (const finalist of others) keep(search, finalist, 'finalist');
  keep(search, winner, 'winner');
  finish(subject, tested.outcome);
}
