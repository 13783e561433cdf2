/** Replies to a message with the text that is surest to answer it. */
import type { Course } from '../course.ts';
import { SURE } from '../faq/sure.ts';
import { hasExams, screenDraft } from '../gate.ts';
import type { Found } from '../faq/views.ts';
import { wordsOf } from '../../platform/text/words.ts';
import { type Choice, consider, type EarlierTurn, type Origin } from './choose.ts';
import { intentOffer } from './intent-offer.ts';
import type { Answer } from './views.ts';
import { type Asking, writeAnswer } from './writing.ts';

export interface Outcome extends Answer, Origin {
  /** The FAQ's matches, which give the question its topic. Null for what is no question. */
  found: Found | null;
}

/** From here up to being sure, a passage is offered as further reading. */
const NEARLY = 0.2;

const UNKNOWN = 'I don’t know. I could not find that in the course’s Q&A or notes.';
const UNSURE = 'I don’t know. The nearest passage of the notes is below, but it may not answer that.';
const FAILED = 'I can’t write an answer just now. This passage of the notes may help.';

const PLEASANTRIES: [RegExp, string][] = [
  [
    /^(hi|hello|hey|hiya|good (morning|afternoon|evening))( there)?$/,
    'Hello. What would you like to know about the course?',
  ],
  [/^((ok|okay|great|cool|got it|thanks|thank you|cheers|bye|goodbye|a lot|(so|very) much) ?)+$/, 'You’re welcome.'],
];

function replyToPleasantry(text: string): string | undefined {
  return PLEASANTRIES.find(([pattern]) => pattern.test(wordsOf(text).join(' ')))?.[1];
}

async function replyFrom(course: Course, choice: Choice, question: string, asking: Asking): Promise<Partial<Outcome>> {
  const { source, text, citation, entryId, passageId } = choice;
  const cited = { citation, entryId, passageId };
  if (source !== 'notes') return { ...cited, source, reply: text };
  const heading = citation!.title.split(' › ').at(-1)!;
  const writing = await writeAnswer(course, question, `${heading}\n${text}`, asking);
  if (writing.is === 'written') return { ...cited, source: 'model', reply: writing.text };
  if (writing.is === 'failed') return { ...cited, reply: FAILED, fault: writing.fault };
  return writing.is === 'refused' ? { ...cited, reply: UNSURE } : { ...cited, source, reply: text };
}

async function compose(course: Course, text: string, earlier: EarlierTurn[], asking: Asking): Promise<Outcome> {
  const unknown = { question: text, reply: UNKNOWN, source: 'none', citation: null, fault: null } as const;
  const pleasantry = replyToPleasantry(text);
  if (pleasantry) {
    const reply = (await intentOffer(course, text))?.text;
    return { ...unknown, found: null, source: reply ? 'intent' : 'greeting', reply: reply ?? pleasantry };
  }

  const turns = earlier.filter((turn) => !replyToPleasantry(turn.text));
  const { choices, found, question } = await consider(course, text, turns);
  const [best] = choices;
  if (best && best.chance >= SURE)
    return { ...unknown, question, found, ...(await replyFrom(course, best, question, asking)) };
  const near = choices.find(({ kind, chance }) => kind === 'passage' && chance >= NEARLY);
  return {
    ...unknown,
    question,
    found,
    ...(near && { reply: UNSURE, citation: near.citation, passageId: near.passageId }),
  };
}

/**
 * What a model wrote is given only once it has been screened, and otherwise gives way to the passage that it came from.
 * Nothing is stored but by `save`.
 */
export async function respond(
  course: Course,
  text: string,
  earlier: EarlierTurn[],
  asking: Asking,
  save: (outcome: Outcome) => void = () => {},
): Promise<Outcome> {
  // A reply is screened whole, so it is streamed only where there is no exam to give away.
  const onText = (part: string): void => {
    if (!hasExams(course.db)) asking.onText(part);
  };
  const composed = await compose(course, text, earlier, { ...asking, onText });
  const give = (outcome: Outcome): Outcome => {
    asking.signal.throwIfAborted();
    save(outcome);
    return outcome;
  };
  if (composed.source !== 'model') return give(composed);
  return screenDraft(course, composed.reply, asking.signal, (hasPassed) =>
    give(hasPassed ? composed : { ...composed, source: 'notes', reply: composed.citation!.text }),
  );
}
