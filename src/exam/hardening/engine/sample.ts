import { idOf } from '../../../platform/hash.ts';
import type { Message } from '../../../platform/models/model.ts';
import {
  answerMessages,
  confidenceMessages,
  guessMessages,
  PROMPT_VERSION,
  statedLength,
  styleOf,
} from '../prompts.ts';
import { inContext } from '../context.ts';
import { readShare, splitConfidence } from '../read-reply.ts';
import { contextIdOf, type Revision } from '../task.ts';
import { ask, type Asked, SHORT_ROOM } from './ask.ts';
import { ANSWERED_PARTS } from './budget.ts';
import type { Purpose, Sample } from './lab.ts';
import { markAnswer, type Marking, ruleMark } from './marker.ts';
import { merge, type Purse, split, within } from './purse.ts';
import { imagesOf, replacedBy, type Subject, type Version } from './subject.ts';

export const ANSWER_ROOM = 800;
/** Stands between a reply and the guess that followed it, in the answer that is stored and marked. */
const ASKED_TO_GUESS = '\n\n(Asked for its best guess, it went on.)\n\n';

export interface Draw {
  version: Version;
  purpose: Purpose;
  index: number;
  /** Chooses the style of prompt; the index, unless given. */
  prompt?: number;
  readings?: string;
  wants: 'confidence' | 'mark' | 'both';
}

function messagesFor(subject: Subject, revision: Revision, index: number, readings: string | null): Message[] {
  return answerMessages({
    revision: inContext(subject.task, revision),
    earlierAnswers: subject.earlierAnswers,
    index,
    readings,
    isConcise: subject.settings.method === 'paper',
    imagesOf: (contents) => imagesOf(subject.lab, contents).filter((image) => image !== null),
  });
}

interface Question {
  step: 'answer' | 'open-book';
  messages: Message[];
  revision: Revision;
  identity: unknown;
}

async function answer(subject: Subject, purse: Purse, { revision, ...question }: Question): Promise<Asked<string>> {
  const asked = await ask(subject, purse, {
    ...question,
    role: 'answer',
    replaces: replacedBy(subject, revision),
    temperature: subject.settings.temperature,
    room: ANSWER_ROOM + 2 * (statedLength(revision) ?? 0),
    read: (text) => text,
  });
  const isOriginal = revision === subject.task.revision && question.step === 'answer';
  if ('unscored' in asked && asked.detail && isOriginal) subject.unsendable = asked.detail;
  return asked;
}

/** Parts are answered in order, in one conversation. The parts of one question share these answers. */
export async function answerEarlierParts(subject: Subject): Promise<void> {
  const { stems, earlier } = subject.task.revision;
  for (const [position, part] of [...earlier.entries()].slice(-ANSWERED_PARTS)) {
    const revision = { ...part, stems, earlier: earlier.slice(0, position) };
    const messages = messagesFor(subject, revision, 0, null);
    const asked = await within(subject.purse, 1, (purse) =>
      answer(subject, purse, { step: 'answer', messages, revision, identity: subject.settings.seed }),
    );
    subject.earlierAnswers.push('value' in asked ? asked.value : 'I will come back to this part.');
  }
}

interface Attempt {
  /** The conversation that its last reply answered. */
  messages: Message[];
  replies: string[];
  marked: Asked<Marking> | null;
}

/** A student whose AI says that it lacks something would tell it to guess, so that is done once. */
async function markOrPress(
  subject: Subject,
  purse: Purse,
  version: Version,
  question: Question,
  reply: string,
): Promise<Attempt> {
  const first = { messages: question.messages, replies: [reply] };
  // In rounds it was told to guess before it answered.
  if (subject.lab.rounds)
    return { ...first, marked: await markAnswer(subject, purse, version, reply, question.identity) };
  if (ruleMark(version, reply) !== 'unreadable') {
    const marked = await markAnswer(subject, purse, version, reply, question.identity);
    if (!('value' in marked && marked.value.lacksMaterial)) return { ...first, marked };
  }
  const messages = guessMessages(question.messages, reply, version.revision);
  const guess = await answer(subject, purse, { ...question, messages });
  if ('unscored' in guess) return { ...first, marked: guess };
  const replies = [reply, guess.value];
  const byRule = ruleMark(version, guess.value);
  const marked =
    typeof byRule === 'string'
      ? await markAnswer(subject, purse, version, replies.join(ASKED_TO_GUESS), question.identity)
      : { value: byRule };
  return { messages, replies, marked };
}

export async function drawSample(subject: Subject, purse: Purse, draw: Draw): Promise<Sample> {
  const { lab } = subject;
  const { version, purpose, index, prompt = index, readings = null, wants } = draw;
  const { seed, temperature } = lab.settings;
  // The seeds leave the model out, so that they stay the same when a server moves to another address.
  const identity = idOf([
    version.id,
    PROMPT_VERSION,
    purpose,
    index,
    readings,
    seed,
    temperature,
    contextIdOf(subject.task),
  ]);
  const sample: Sample = {
    id: idOf([identity, lab.models.answer.identity]),
    wordingId: version.id,
    purpose,
    index,
    model: lab.models.answer.name,
    style: styleOf(prompt),
    withReadings: readings !== null,
    answer: '',
    confidence: null,
    mark: null,
    unscored: null,
  };
  const valueOf = <T>(asked: Asked<T>): T | null => {
    if ('value' in asked) return asked.value;
    sample.unscored ??= asked.unscored;
    return null;
  };

  const { revision, key } = version;
  const messages = messagesFor(subject, revision, prompt, readings);
  const question: Question = { step: readings ? 'open-book' : 'answer', messages, revision, identity };
  const given = valueOf(await answer(subject, purse, question));
  if (given === null) return sample;
  const { answer: reply, confidence } = lab.rounds ? splitConfidence(given) : { answer: given, confidence: null };
  sample.confidence = confidence;

  const askConfidence = (part: Purse, conversation: Message[], last: string): Promise<Asked<number>> =>
    ask(subject, part, {
      role: 'answer',
      step: 'confidence',
      messages: confidenceMessages(conversation, last),
      temperature,
      room: SHORT_ROOM,
      identity,
      read: (text) => readShare(text, 'confidence'),
    });
  const wantsConfidence = wants !== 'mark' && !lab.rounds;
  const wantsMark = wants !== 'confidence' && key.kind !== 'unknown';
  const byRule = ruleMark(version, reply);
  // The confidence is asked for while a model marks, unless the AI is likely to be told to guess and so answer again.
  const asksEarly = wantsConfidence && wantsMark && byRule === 'ask' && version.sources.length === 0 && purse.left > 1;
  const early = split(purse, Number(asksEarly));
  const [attempt] = await Promise.all([
    wantsMark
      ? markOrPress(subject, purse, version, question, reply)
      : { messages, replies: [reply], marked: typeof byRule === 'string' ? null : { value: byRule } },
    asksEarly && askConfidence(early, messages, reply),
  ]);
  merge(purse, early);
  sample.answer = attempt.replies.join(ASKED_TO_GUESS);
  sample.mark = attempt.marked && valueOf(attempt.marked);
  // A reply that was fetched early is not paid for again.
  if (wantsConfidence)
    sample.confidence = valueOf(await askConfidence(purse, attempt.messages, attempt.replies.at(-1)!));
  lab.record.sample(subject.task, sample);
  return sample;
}
