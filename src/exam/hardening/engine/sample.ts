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
import { ask, type AskResult, SHORT_ROOM } from './ask.ts';
import { ANSWERED_PARTS } from './budget.ts';
import type { Purpose, Sample } from './environment.ts';
import { markAnswer, type Marking, ruleMark } from './marker.ts';
import { mergeQuota, type Quota, splitQuota, within } from './quota.ts';
import { imagesOf, replacedBy, type Subject, type KeyedWording } from './subject.ts';

export const ANSWER_ROOM = 800;
/** Stands between a reply and the guess that followed it, in the answer that is stored and marked. */
const ASKED_TO_GUESS = '\n\n(Asked for its best guess, it went on.)\n\n';

export interface Draw {
  wording: KeyedWording;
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
    imagesOf: (contents) => imagesOf(subject.env, contents).filter((image) => image !== null),
  });
}

interface AnswerRequest {
  step: 'answer' | 'open-book';
  messages: Message[];
  revision: Revision;
  identity: unknown;
}

async function answer(
  subject: Subject,
  quota: Quota,
  { revision, ...question }: AnswerRequest,
): Promise<AskResult<string>> {
  const asked = await ask(subject, quota, {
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
    const asked = await within(subject.quota, 1, (quota) =>
      answer(subject, quota, { step: 'answer', messages, revision, identity: subject.settings.seed }),
    );
    subject.earlierAnswers.push('value' in asked ? asked.value : 'I will come back to this part.');
  }
}

interface Attempt {
  /** The conversation that its last reply answered. */
  messages: Message[];
  replies: string[];
  marked: AskResult<Marking> | null;
}

/** A student whose AI says that it lacks something would tell it to guess, so that is done once. */
async function markOrAskToGuess(
  subject: Subject,
  quota: Quota,
  wording: KeyedWording,
  question: AnswerRequest,
  reply: string,
): Promise<Attempt> {
  const first = { messages: question.messages, replies: [reply] };
  // By copy and paste, the prompt has already told it to guess.
  if (subject.env.pasting)
    return { ...first, marked: await markAnswer(subject, quota, wording, reply, question.identity) };
  if (ruleMark(wording, reply) !== 'unreadable') {
    const marked = await markAnswer(subject, quota, wording, reply, question.identity);
    if (!('value' in marked && marked.value.lacksMaterial)) return { ...first, marked };
  }
  const messages = guessMessages(question.messages, reply, wording.revision);
  const guess = await answer(subject, quota, { ...question, messages });
  if ('unscored' in guess) return { ...first, marked: guess };
  const replies = [reply, guess.value];
  const byRule = ruleMark(wording, guess.value);
  const marked =
    typeof byRule === 'string'
      ? await markAnswer(subject, quota, wording, replies.join(ASKED_TO_GUESS), question.identity)
      : { value: byRule };
  return { messages, replies, marked };
}

export async function drawSample(subject: Subject, quota: Quota, draw: Draw): Promise<Sample> {
  const { env } = subject;
  const { wording, purpose, index, prompt = index, readings = null, wants } = draw;
  const { seed, temperature } = env.settings;
  // The seeds leave the model out, so that they stay the same when a server moves to another address.
  const identity = idOf([
    wording.id,
    PROMPT_VERSION,
    purpose,
    index,
    readings,
    seed,
    temperature,
    contextIdOf(subject.task),
  ]);
  const sample: Sample = {
    id: idOf([identity, env.models.answer.identity]),
    wordingId: wording.id,
    purpose,
    index,
    model: env.models.answer.name,
    style: styleOf(prompt),
    withReadings: readings !== null,
    answer: '',
    confidence: null,
    mark: null,
    unscored: null,
  };
  const valueOf = <T>(asked: AskResult<T>): T | null => {
    if ('value' in asked) return asked.value;
    sample.unscored ??= asked.unscored;
    return null;
  };

  const { revision, key } = wording;
  const messages = messagesFor(subject, revision, prompt, readings);
  const question: AnswerRequest = { step: readings ? 'open-book' : 'answer', messages, revision, identity };
  const given = valueOf(await answer(subject, quota, question));
  if (given === null) return sample;
  const { answer: reply, confidence } = env.pasting ? splitConfidence(given) : { answer: given, confidence: null };
  sample.confidence = confidence;

  const askConfidence = (part: Quota, conversation: Message[], last: string): Promise<AskResult<number>> =>
    ask(subject, part, {
      role: 'answer',
      step: 'confidence',
      messages: confidenceMessages(conversation, last),
      temperature,
      room: SHORT_ROOM,
      identity,
      read: (text) => readShare(text, 'confidence'),
    });
  const wantsConfidence = wants !== 'mark' && !env.pasting;
  const wantsMark = wants !== 'confidence' && key.kind !== 'unknown';
  const byRule = ruleMark(wording, reply);
  // The confidence is asked for while a model marks, unless the AI is likely to be told to guess and so answer again.
  const asksEarly = wantsConfidence && wantsMark && byRule === 'ask' && wording.sources.length === 0 && quota.left > 1;
  const early = splitQuota(quota, Number(asksEarly));
  const [attempt] = await Promise.all([
    wantsMark
      ? markOrAskToGuess(subject, quota, wording, question, reply)
      : { messages, replies: [reply], marked: typeof byRule === 'string' ? null : { value: byRule } },
    asksEarly && askConfidence(early, messages, reply),
  ]);
  mergeQuota(quota, early);
  sample.answer = attempt.replies.join(ASKED_TO_GUESS);
  sample.mark = attempt.marked && valueOf(attempt.marked);
  // A reply that was fetched early is not paid for again.
  if (wantsConfidence)
    sample.confidence = valueOf(await askConfidence(quota, attempt.messages, attempt.replies.at(-1)!));
  env.record.sample(subject.task, sample);
  return sample;
}
