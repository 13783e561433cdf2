import { passagesIdOf } from '../material/material.ts';
import { isGain } from '../states.ts';
import { judge, type Judgement } from '../verdict.ts';
import { keyedWordingOf } from './search.ts';
import type { QuestionOutcome, Rewrite } from './environment.ts';
import { drawSamples, drawWithReadings, sideOf } from './measurement.ts';
import type { Subject } from './subject.ts';

/** The sample sizes at which a test is checked, and may stop early. */
export const EARLY_CHECKS = [6, 10];
/** A fall in confidence below this, at an early check, is too small for the remaining samples to confirm. */
const HOPELESS_DROP = 0.02;

export function noVerdictOutcome({ unsendable }: Subject): QuestionOutcome {
  return unsendable
    ? { kind: 'set-aside', reason: unsendable }
    : { kind: 'failed', reason: 'Too few of the model’s replies could be read.' };
}

/** Measures the original alone. */
export async function measureOriginal(
  subject: Subject,
  count: number,
  kind: 'audited' | 'skipped' | 'no-rewrite' | 'unmoved',
): Promise<QuestionOutcome> {
  const [answered = []] = await drawSamples(subject, subject.quota, [subject.original], 'audit', count);
  // Readings cannot raise full marks, so a hardening run then skips those calls.
  if (kind === 'audited' || answered.some(({ mark }) => mark && mark.value < 1))
    await drawWithReadings(subject, subject.original, 'audit');
  return answered.filter(({ confidence }) => confidence !== null).length >= Math.ceil(count / 2)
    ? { kind }
    : noVerdictOutcome(subject);
}

export interface TestDesign {
  /** The most samples of each wording, fixed before any is drawn. */
  most: number;
  /** Whether it may stop as soon as the answer is clear. */
  isSequential: boolean;
  /** The size that an earlier test of this question reached. This one is then held to the stricter level. */
  after?: number;
}

export interface TestResult {
  outcome: QuestionOutcome;
  isGain: boolean;
  size: number;
}

function isClear({ verdict, obstacle, drop, markDrop }: Judgement): boolean {
  const markMayFall = markDrop !== null && markDrop.mean > 1e-9;
  if (verdict === 'harder' || verdict === 'failed' || obstacle === 'fails-with-source') return true;
  return !markMayFall && (verdict === 'less-sure' || obstacle !== null || (drop?.mean ?? 0) < HOPELESS_DROP);
}

/** Compares a wording with the original, on fresh samples that no search has seen. */
export async function confirm(
  subject: Subject,
  challenger: Rewrite,
  { most, isSequential, after }: TestDesign,
): Promise<TestResult> {
  // Answers marked against a stale key would score low for the wrong reason, so they are not marked at all.
  const rewrite = keyedWordingOf(
    challenger.keyState === 'stale' ? { ...challenger, key: { kind: 'unknown' } } : challenger,
  );
  const withSource = rewrite.sources.length > 0 ? await drawWithReadings(subject, rewrite, 'confirmation') : null;
  const sizes = [
    ...(isSequential ? EARLY_CHECKS : []).filter((size) => size >= (after ?? 0) && size < most),
    Math.max(most, after ?? 0),
  ];
  for (const size of sizes) {
    const sides = await drawSamples(subject, subject.quota, [subject.original, rewrite], 'confirmation', size);
    if (subject.unsendable) break;
    const isLast = size === sizes.at(-1);
    const test = {
      complete: sides.flat().every(({ confidence }) => confidence !== null),
      strict: !isLast || after !== undefined,
    };
    const judgement = judge(sideOf(sides[0]!), sideOf(sides[1]!), { ...test, withSource });
    if (!isLast && !isClear(judgement)) continue;

    for (const wording of withSource ? [subject.original] : [subject.original, rewrite])
      await drawWithReadings(subject, wording, 'confirmation');
    const passagesId = passagesIdOf(subject.material, rewrite.sources);
    return {
      outcome: { kind: 'compared', wordingId: rewrite.id, ...test, passagesId },
      isGain: isGain(judgement.verdict),
      size,
    };
  }
  return { outcome: noVerdictOutcome(subject), isGain: false, size: most };
}
