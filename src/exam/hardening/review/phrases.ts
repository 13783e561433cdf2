import { outsideHost } from '../../../platform/models/servers.ts';
import { modelName } from '../../../platform/models/spec.ts';
import { isDemonstration, isMeasuring, isPasted, type Run } from '../stored-runs/store.ts';
import { thinCount } from '../stat-text.ts';
import type { Obstacle, Stat } from '../views.ts';
import { type Finding, passesWhenAided } from './figures.ts';

const SMALL_NAME = /(?<![\d.x])(?:\d+m|(?:\d|1[0-4])(?:\.\d+)?b)\b|smol|tiny|nano/i;
const NOT_TESTED = 'not tested on a student’s AI';

export const meanPercent = ({ mean }: Stat): string => `${Math.round(mean * 100)}%`;

function answeringModelOf({ models }: Run): string {
  return modelName(models.answer);
}

/** A model that runs on a lecturer's own computer is far weaker than what students use. */
export function isSmall(run: Run): boolean {
  if (run.recorded) return false;
  return isDemonstration(run) || outsideHost(run.models.answer) === null || SMALL_NAME.test(run.models.answer.name);
}

export function runCaveats(run: Run): string[] {
  const { trust, models } = run;
  const marker = modelName(models.mark ?? models.answer);
  return [
    run.recorded &&
      `This is a recorded run on ${answeringModelOf(run)}. Its answers were given in that one sitting, so they are not independent and the intervals are too narrow.`,
    isDemonstration(run) &&
      `This is a demonstration: the confidence of ${answeringModelOf(run)} did not tell an easy question from an impossible one.`,
    isPasted(run) &&
      isMeasuring(run) &&
      `This evidence is thin. By copy and paste, ${answeringModelOf(run)} answers each question once a sitting, all in one chat, and marks its own work untested.${run.kind === 'harden' ? ' A rewrite is kept because its first answer failed, which flatters it, so no gain is confirmed.' : ''}`,
    trust?.marking === false &&
      `${marker} failed its test as a marker, so answers that no rule can mark are left for you.`,
    trust?.checking === false &&
      `${marker} failed its test as a checker, so rewrites are unchecked: read each for fairness.`,
    trust?.sight === false &&
      `${answeringModelOf(run)} cannot see pictures, so questions that have them were set aside.`,
    isMeasuring(run) &&
      isSmall(run) &&
      `These figures come from a small or local model (${answeringModelOf(run)}), so the questions are ${NOT_TESTED}.`,
    ...run.progress.notices,
  ].filter((caveat) => caveat !== false);
}

function describeOriginal({ original, trial }: Finding): string {
  if (!original?.mark)
    return original?.confidence ? `The AI is ${meanPercent(original.confidence)} sure; its answers have no mark.` : '';
  if (original.mark.thin) return `The AI ${thinCount(original.mark)}.`;
  if (original.mark.mean >= 0.5) return `The AI earns ${meanPercent(original.mark)} of the marks.`;
  const scope = isSmall(trial.run) ? NOT_TESTED : 'another AI may do better';
  return `This model earns ${meanPercent(original.mark)} of the marks; ${scope}.`;
}

const OBSTACLES: Record<Obstacle, string> = {
  'unconfirmed-key': 'No gain yet: nothing has confirmed its key. Check the key, and approve or correct it.',
  unfair: 'No gain: the check found it unfair.',
  'passes-alone': 'No gain: the AI still passes it without the source.',
  'fails-with-source': 'No gain: the AI does not pass it even with the source, so it may be unfair or its key wrong.',
};

function describe(finding: Finding): string {
  const { state, original, rewrite, trial } = finding;
  const [before, after] = [original?.mark, rewrite?.figures?.mark];
  if (trial.outcome && 'reason' in trial.outcome)
    return `${state === 'set-aside' ? 'Set aside. ' : ''}${trial.outcome.reason}`;
  if (finding.sourceChanged) return 'The material that its rewrite rests on has changed since it was measured.';
  if (rewrite?.comparison.obstacle) return OBSTACLES[rewrite.comparison.obstacle];
  const withSource = rewrite?.wording.sources.length && rewrite.figures?.markWithReadings;
  const aided = withSource ? ` With the source it earns ${meanPercent(withSource)}.` : '';
  switch (state) {
    case 'harder':
      return `Harder: the AI’s mark fell from ${meanPercent(before!)} to ${meanPercent(after!)}${isSmall(trial.run) ? `; ${NOT_TESTED}` : ''}.${aided}`;
    case 'promising':
      return `Promising, but not confirmed: the AI ${thinCount(after!)} alone${withSource ? `, and ${thinCount(withSource)} with the source` : ''}.${before ? ` On the original it ${thinCount(before)}.` : ''}`;
    case 'less-sure':
      if (after && !before)
        return `Less sure, and the AI earns ${meanPercent(after)} on the rewrite. The original has no mark to compare.${aided}`;
      return `Less sure, ${after ? `but the AI still earns ${meanPercent(after)} of the marks` : 'and its answers have no mark'}.`;
    case 'unchanged':
      if (after?.thin) return `No sign of a gain: the AI ${thinCount(after)}.`;
      if (before?.thin) return `The AI ${thinCount(before)}, and has failed no fair rewrite so far.`;
      if (trial.outcome?.kind === 'unmoved') return 'No fair rewrite troubled the AI. Keep the original.';
      if (!rewrite) return 'No fair rewrite was found. Keep the original.';
      return (rewrite.comparison.drop?.low ?? 0) > 0 && (rewrite.comparison.markDrop?.mean ?? 0) < 0
        ? 'No gain: the AI is less sure, but scores higher.'
        : 'No measurable change.';
    case 'failed':
      return 'No verdict: too few of the model’s replies could be read.';
    case 'skipped':
      return `Not rewritten. ${describeOriginal(finding)}`;
    default:
      return describeOriginal(finding);
  }
}

/** A finding in a sentence that claims no more than was measured. */
export function summaryOf(finding: Finding | null): string {
  if (!finding || finding.state === 'untested') return 'Not tested yet.';
  const undone = passesWhenAided(finding) && !finding.rewrite?.wording.inClassOnly;
  return `${isDemonstration(finding.trial.run) ? 'Demonstration. ' : ''}${describe(finding)}${undone ? ' Uploading the notes undoes this gain.' : ''}`;
}
