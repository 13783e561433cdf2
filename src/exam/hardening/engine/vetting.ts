/** The easiest ways to lower a mark are to break the question or to get its key wrong, so both are checked. */
import { toText } from '../../../documents/questions/text.ts';
import { isAtHand } from '../material/material.ts';
import { moveNamed } from '../moves/index.ts';
import { verbs } from '../moves/verbs/index.ts';
import { checkMessages, fullText, guideText } from '../prompts.ts';
import { CHECK_SHAPE, readCheck } from '../read-reply.ts';
import { FAILING_MARK } from '../verdict.ts';
import type { Fairness } from '../views.ts';
import { ask, SHORT_ROOM } from './ask.ts';
import { FINALISTS, verdictCalls } from './budget.ts';
import {
  addSample,
  type ScoredRewrite,
  drawForSearch,
  inPlay,
  isFailedSoFar,
  markOf,
  reject,
  scoringCalls,
  type Search,
  searchCallsLeft,
} from './search.ts';
import { confirmKey, withFurtherPoints } from './keys.ts';
import type { Rewrite } from './environment.ts';
import { type Quota, runAll, within } from './quota.ts';
import type { Subject } from './subject.ts';

/** One wrong answer may be luck, so a lead must be failed over this many answers. */
const LEAD_SAMPLES = 3;
/** Where these samples' indexes start: above the evaluations' numbers, which index the search's other samples. */
const LEAD_INDEX = 1_000_000;

export interface Vetted {
  rewrite: Rewrite;
  fairness: Fairness;
}

function standardFor({ moves }: Rewrite): string {
  const changes = moves.map(moveNamed).filter((move) => move !== verbs);
  if (changes.length === 0) return verbs.check;
  return [...changes.map(({ check }) => check), 'It is also unfair if it has padding that an examiner would cut.'].join(
    ' ',
  );
}

export async function check(subject: Subject, quota: Quota, rewrite: Rewrite): Promise<Vetted> {
  const { task, material, neighbours = [] } = subject;
  const { revision, key, sources, keyState } = rewrite;
  const quoted = sources.map(({ file, quote }) => `${quote}${isAtHand(material, file) ? '' : ' (from memory)'}`);
  const context = {
    'also-given': task.context?.map(toText).join('\n\n') || null,
    source: quoted.join('\n') || null,
    'other-questions': (keyState !== 'original' && neighbours.join('\n\n')) || null,
  };
  const guide = key.kind === 'unknown' ? null : guideText(rewrite);
  const asked = await ask(subject, quota, {
    role: 'mark',
    step: 'check',
    messages: checkMessages(fullText(task.revision), fullText(revision), guide, standardFor(rewrite), context),
    schema: CHECK_SHAPE,
    temperature: 0,
    room: SHORT_ROOM,
    identity: null,
    read: readCheck,
  });
  if ('unscored' in asked) return { rewrite, fairness: { status: 'unchecked' } };
  const { fair, reason, asksMore } = asked.value;
  if (!fair) return { rewrite, fairness: { status: 'rejected', reason } };
  return {
    rewrite: asksMore ? await withFurtherPoints(subject, quota, rewrite) : rewrite,
    fairness: { status: 'fair' },
  };
}

/** Has a trusted model check its fairness, if that is still to do, and then confirms a key that is new. */
export async function vet(subject: Subject, quota: Quota, rewrite: Rewrite, known?: Fairness): Promise<Vetted> {
  const vetted =
    known || !subject.trust.checking
      ? { rewrite, fairness: known ?? { status: 'unchecked' as const } }
      : await check(subject, quota, rewrite);
  if (vetted.fairness.status === 'rejected' || vetted.rewrite.keyState !== 'drafted') return vetted;
  return { ...vetted, rewrite: { ...vetted.rewrite, ...(await confirmKey(subject, quota, vetted.rewrite)) } };
}

export function recordVetting(search: Search, scored: ScoredRewrite, { rewrite, fairness }: Vetted): void {
  Object.assign(scored, { rewrite, fairness });
  if (fairness.status === 'rejected') reject(search, scored, `The checking model turned it away: ${fairness.reason}`);
  else if (rewrite.keyState === 'drafted' || rewrite.keyState === 'stale')
    reject(search, scored, `Its key was not confirmed. ${rewrite.keyEvidence ?? ''}`.trim());
}

/** Finds a lead: a fair rewrite with a sound key, which the AI still fails on further answers. */
export async function findLead(search: Search): Promise<ScoredRewrite | null> {
  const { subject } = search;
  for (const scored of inPlay(search).filter((one) => isFailedSoFar(search, one))) {
    if (scored.fairness === null) {
      if (searchCallsLeft(search) < (scored.rewrite.keyState === 'drafted' ? 3 : 1)) return null;
      const vetted = await within(subject.quota, searchCallsLeft(search), (quota) =>
        vet(subject, quota, scored.rewrite),
      );
      recordVetting(search, scored, vetted);
      if (scored.evaluation.rejection) continue;
    }
    const jobs = Array.from(
      { length: Math.max(0, LEAD_SAMPLES - scored.samples.length) },
      (_, lap) => (quota: Quota) =>
        drawForSearch(search, quota, scored.rewrite, LEAD_INDEX + scored.samples.length + lap),
    );
    const samples = await within(subject.quota, searchCallsLeft(search), (quota) =>
      runAll(quota, scoringCalls(search), jobs),
    );
    for (const sample of samples) addSample(search, scored, sample);
    if (isFailedSoFar(search, scored)) return scored;
  }
  return null;
}

async function vetInOrder(
  search: Search,
  quota: Quota,
  ranked: ScoredRewrite[],
  count: number,
): Promise<ScoredRewrite[]> {
  const { subject } = search;
  const stands = ({ evaluation, fairness }: ScoredRewrite): boolean =>
    evaluation.rejection === null && (fairness?.status !== 'unchecked' || !subject.trust.checking);
  for (;;) {
    const field = ranked.filter(stands);
    const waiting = field.slice(0, count).filter(({ fairness }) => fairness === null);
    const jobs = waiting.map(({ rewrite }) => async (part: Quota) => {
      const vetted = await vet(subject, part, rewrite);
      // One that ran out of calls has not failed, and is taken up again if more are found.
      return part.ranOut ? null : vetted;
    });
    const results = await runAll(quota, 1, jobs);
    for (const [index, vetted] of results.entries()) if (vetted) recordVetting(search, waiting[index]!, vetted);
    if (!results.some(Boolean)) return field.filter(({ fairness }) => fairness !== null).slice(0, count);
  }
}

/**
 * The first `count` of the ranking that pass their vetting. An anchored rewrite that the AI still passes is left out.
 */
export async function fairFinalists(search: Search, ranking: ScoredRewrite[], count: number): Promise<ScoredRewrite[]> {
  const { quota, costs } = search.subject;
  const ranked = ranking.filter((one) => one.rewrite.sources.length === 0 || markOf(one) < FAILING_MARK);
  const fair = await within(quota, FINALISTS + Math.max(0, searchCallsLeft(search)), (part) =>
    vetInOrder(search, part, ranked, count),
  );
  if (fair.length > 0) return fair;
  // The best-ranked were all unfair. The reserve's spare calls are no use without a winner, so they go on vetting more.
  return within(quota, quota.left + FINALISTS - verdictCalls(costs, search.samples), (part) =>
    vetInOrder(search, part, ranked, 1),
  );
}
