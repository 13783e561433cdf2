/** Words for figures that the screens, the report and the command line share. */
import type { Bar, Exposure, PlanView, Route, Stat, MarkTally } from './views.ts';
import { count, listed } from '../../platform/text/counts.ts';

/** What stands in place of an interval where the answers are too few for one. */
export function thinCount({ n, thin }: Stat): string {
  const failed = thin?.failed ?? null;
  if (failed === null) return count(n, 'answer');
  return failed > 0 ? `failed ${failed} of ${n}` : `passed ${n} of ${n}`;
}

/** A share as a whole number out of 100. */
export function points(share: number): string {
  return String(Math.round(share * 100) || 0).replace('-', '−');
}

/** An end of a fall's interval. Which side of zero it lies on decides the verdict, so it is never rounded to zero. */
export function boundPoints(share: number): string {
  if (points(share) !== '0' || Math.abs(share) < 1e-12) return points(share);
  return (share * 100).toLocaleString('en-GB', { maximumSignificantDigits: 1 }).replace('-', '−');
}

/** "question 3", "questions 3 and 5", or for a long list how many. */
export function questionsNamed(labels: string[], most = 12): string {
  if (labels.length > most) return count(labels.length, 'question');
  return `${labels.length === 1 ? 'question' : 'questions'} ${listed(labels)}`;
}

export const ROUTE_NAMES: Record<Route, string> = {
  pasted: 'Pasting each question',
  uploaded: 'Uploading the handouts too',
};

export const STAGE_NAMES: Record<Bar['stage'], string> = {
  before: 'As written',
  after: 'With the changes',
  planned: 'With the plan',
};

/** Less than this would be shown as none. */
export const hasUnmeasured = ({ unmeasured }: MarkTally): boolean => unmeasured >= 0.05;

export const NO_INTERVALS = 'There are too few answers for an interval.';

export function chartKey(bars: Bar[], thin: boolean): string {
  const hatched = bars.filter(hasUnmeasured);
  const lines = [
    thin ? NO_INTERVALS : 'Brackets and thin lines are 95% intervals.',
    hatched.some(({ stage }) => stage !== 'planned') && 'Hatched marks are unmeasured, and may be earned too.',
    hatched.some(({ stage }) => stage === 'planned') &&
      'To be safe, the plan assumes that a student’s AI earns its hatched marks, although this one was not seen to.',
  ];
  return lines.filter(Boolean).join(' ');
}

/** With the plan's bar, once the convener has made one. */
export function barsWith({ bars }: Exposure, plan: PlanView | undefined): Bar[] {
  return plan?.isMade ? [...bars, plan.left] : bars;
}
