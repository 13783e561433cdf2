/** Could a student pass with an AI alone? The verdict, and the words for it that every front shows. */
import { hasUnmeasured } from '../stat-text.ts';
import { count } from '../../../platform/text/counts.ts';
import type { Bar, PassVerdict, Route, MarkTally } from '../views.ts';
import type { Sitting } from './sitting.ts';
import { reaches } from './tally.ts';

/** Why a low mark from this model cannot be relied on. */
export type ModelDoubt = 'demonstration' | 'thin' | 'weak' | 'recorded';

export interface PassFacts {
  model: string;
  doubt: ModelDoubt | null;
  /** Whether any of its answers has a mark. */
  isMarked: boolean;
  total: number;
  toPass: number;
}

const DOUBTS: Record<ModelDoubt, string> = {
  demonstration: 'This model failed a basic test, so its marks are not evidence.',
  thin: 'Copy and paste gives one or two answers a question, which is too few to say no.',
  weak: 'This is a small or local model, and a student’s AI may earn far more.',
  recorded: 'The answers of this recorded run are not independent, so they cannot show that nobody could pass.',
};

const OPENINGS: Record<PassVerdict, string> = {
  yes: 'Yes',
  probably: 'Probably',
  possibly: 'Possibly',
  no: 'No',
  unknown: 'Not known',
};

const WAYS: Record<Route, string> = {
  pasted: 'with each question pasted in',
  uploaded: 'with the handouts uploaded too',
};

const SETTINGS: Record<NonNullable<Sitting['setting']>, string> = {
  supervised: 'Supervised',
  online: 'A timed online quiz',
  'take-home': 'Taken home',
};

/** To a tenth, rounded so that a mark never seems to lie on the other side of a pass. */
function marksText(marks: number, toPass = Infinity): string {
  const nearest = Math.round(marks * 10) / 10;
  const crosses = reaches(nearest, toPass) !== reaches(marks, toPass);
  return (crosses ? nearest + (nearest > marks ? -0.1 : 0.1) : nearest).toLocaleString('en-GB');
}

const passText = (toPass: number): string => toPass.toLocaleString('en-GB', { maximumFractionDigits: 2 });

export function passVerdictOf(tally: MarkTally, facts: PassFacts): PassVerdict {
  const [{ earned, low, high }, { doubt, toPass }] = [tally, facts];
  if (doubt === 'demonstration' || !facts.isMarked || facts.total === 0) return 'unknown';
  if (reaches(earned, toPass)) return reaches(low, toPass) && doubt !== 'thin' ? 'yes' : 'probably';
  if (doubt) return 'unknown';
  return reaches(high, toPass) ? 'possibly' : 'no';
}

/**
 * The route that the verdict is about. Under supervision, or in a closed-book timed quiz, a student can only paste
 * questions. Otherwise they can upload the notes too.
 */
export function leadRouteOf({ setting }: Sitting, openBook: boolean): Route {
  return setting === 'supervised' || (setting === 'online' && !openBook) ? 'pasted' : 'uploaded';
}

export function sittingText({ setting, passMark }: Sitting, openBook: boolean, percent: number): string {
  const how = setting
    ? `${SETTINGS[setting]}, ${openBook ? 'open' : 'closed'} book`
    : 'How it is sat has not been given';
  return `${how}; pass mark ${percent}%${passMark === undefined ? ' (assumed)' : ''}`;
}

export function tallyText(tally: MarkTally, stage: Bar['stage'], { doubt, toPass }: PassFacts): string {
  const { earned, unmeasured, low, high } = tally;
  const [mark, least, most] = [earned, low, high].map((marks) => marksText(marks, toPass));
  // On limited evidence a plan also counts the marks that the AI was seen to miss.
  const open = stage === 'planned' && doubt ? 'more assumed' : 'unmeasured';
  const asides = [
    doubt !== 'thin' && `${least} to ${most}`,
    hasUnmeasured(tally) && `${marksText(unmeasured)}\u00a0${open}`,
  ].filter(Boolean);
  return asides.length > 0 ? `${mark} (${asides.join('; ')})` : mark!;
}

function earning(tally: MarkTally, route: Route, { model, total, toPass }: PassFacts): string {
  const floor = hasUnmeasured(tally) ? 'at least ' : '';
  return `${WAYS[route]}, ${model} earns ${floor}${marksText(tally.earned, toPass)} of the ${marksText(total)} marks`;
}

export function answerText(tally: MarkTally, route: Route, facts: PassFacts): string {
  if (!facts.isMarked) return `Not known: ${facts.model} has no mark yet on this paper.`;
  return `${OPENINGS[passVerdictOf(tally, facts)]}: ${earning(tally, route, facts)}, and a pass needs ${passText(facts.toPass)}.`;
}

/** The sentences that explain the verdict: the marks still needed, or why it is not a plain yes or no. */
export function groundsOf(tally: MarkTally, facts: PassFacts): string[] {
  const { doubt, toPass } = facts;
  const verdict = passVerdictOf(tally, facts);
  if (doubt === 'demonstration') return [DOUBTS[doubt]];
  if (verdict === 'yes') return [];
  if (verdict === 'probably')
    return [
      doubt === 'thin'
        ? 'By copy and paste there are only one or two answers a question, so this is a first look.'
        : 'The lower end of the interval falls short of a pass.',
    ];
  if (!facts.isMarked)
    return ['A mark needs an answer key, and for written answers a model that can be trusted to mark.'];
  const needed = (marks: number): string => count(Math.max(0.1, Math.round((toPass - marks) * 10) / 10), 'more mark');
  const open = hasUnmeasured(tally) ? `, and ${marksText(tally.unmeasured)} are unmeasured` : '';
  const needs = `A student would still need ${needed(tally.earned)}${open}.`;
  if (doubt) return [needs, DOUBTS[doubt]];
  const counted = open ? ', which counts those as earned' : '';
  return [
    needs,
    verdict === 'no'
      ? `At the upper end of the interval${counted}${open && ','} they would need ${needed(tally.high)}.`
      : `A pass lies within the interval${counted}.`,
  ];
}

export function otherRouteText(tally: MarkTally, route: Route, facts: PassFacts): string {
  return `But ${earning(tally, route, facts)}, which ${reaches(tally.earned, facts.toPass) ? 'is a pass' : 'does not rule out a pass'}.`;
}

export function planText(subject: string, left: MarkTally, { model, doubt, total, toPass }: PassFacts): string {
  const most = `at most ${marksText(left.high, toPass)} of the ${marksText(total)} marks`;
  const side = reaches(left.high, toPass) ? 'which is still a pass' : `short of the ${passText(toPass)} for a pass`;
  return doubt ? `${subject} leaves ${most} open to any AI, ${side}.` : `${subject} leaves ${model} ${most}, ${side}.`;
}
