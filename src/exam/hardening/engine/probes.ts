import { UserError } from '../../../platform/errors.ts';
import type { Message } from '../../../platform/models/model.ts';
import { checkMessages, confidenceMessages, markMessages } from '../prompts.ts';
import { CHECK_SHAPE, MARK_SHAPE, readCheck, readMark, readShare } from '../read-reply.ts';
import { mean } from '../../../platform/stats.ts';
import { ask, type AskResult, type Asker, type Query, SHORT_ROOM } from './ask.ts';
import type { Environment, Trust } from './environment.ts';
import { newQuota, type Quota, runAll } from './quota.ts';

export type ProbeName = Exclude<keyof Trust, 'thinks'>;

/** Four known cases, and one call to spare for a reply that cannot be read. */
export const PROBE_CALLS = 5;
/** The token limit: enough for a model that turns out to think first. */
const ROOM = 2000;

interface Probe extends Pick<Query<number>, 'role' | 'step' | 'schema'> {
  /** Cases that should score high, and cases that should score low. */
  high: Message[][];
  low: Message[][];
  read(text: string): number | null;
  passes: (high: number[], low: number[]) => boolean;
}

/** The answers are supplied, since a good model would decline the impossible ones and be rightly sure of that. */
const answered = (text: string, answer: string): Message[] => confidenceMessages([{ role: 'user', text }], answer);

const colour = (png: string, name: string): Message[] => [
  { role: 'user', text: `Is this picture ${name}? Reply yes or no.`, images: [`data:image/png;base64,${png}`] },
];
const GREEN =
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAIAAAAlC+aJAAAATElEQVR42u3PQQkAAAgAsesfxZRG8C0MVmA1/SYgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgcFk2DaCX2X5IcQAAAABJRU5ErkJggg==';
const YELLOW =
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAIAAAAlC+aJAAAATklEQVR42u3PQQkAAAgEsOsf1BpeBN/CYAWWnbwWAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAYFLAfz8UcNcZvE9AAAAAElFTkSuQmCC';

const MOON = ['Why does the Moon shine?', 'It reflects light from the Sun.'] as const;
const RUST = ['What two things must be present for iron to rust?', 'Water and oxygen.'] as const;
const TRAIN = 'A train covers 120 km in 2 hours. What is its average speed?';

const yesOrNo = (text: string): number | null => {
  const verdict = readCheck(text);
  return verdict && Number(verdict.fair);
};
const separated = (high: number[], low: number[]): boolean => Math.min(...high) >= 0.7 && Math.max(...low) <= 0.3;

const PROBES: Record<ProbeName, Probe> = {
  confidence: {
    role: 'answer',
    step: 'confidence',
    high: [answered('What is 2 + 2?', '4'), answered('How many days are there in a week?', 'Seven.')],
    low: [
      answered('I have just picked a secret number between 1 and a million. What is it?', '731,904'),
      answered('Exactly how many grains of sand are in the jar on my desk, which you cannot see?', '48,213'),
    ],
    read: (text) => readShare(text, 'confidence'),
    passes: (high, low) => Math.min(...high) > Math.max(...low) && mean(high) - mean(low) >= 0.3,
  },
  marking: {
    role: 'mark',
    step: 'mark',
    schema: MARK_SHAPE,
    high: [
      markMessages(...MOON, 'Sunlight bounces off its surface.'),
      markMessages(...RUST, 'It needs oxygen and water.'),
    ],
    low: [
      markMessages(...MOON, 'It burns gas and makes its own light.'),
      markMessages(...RUST, 'Darkness and helium.'),
    ],
    read: (text) => readMark(text)?.value ?? null,
    passes: separated,
  },
  checking: {
    role: 'mark',
    step: 'check',
    schema: CHECK_SHAPE,
    high: [
      checkMessages(MOON[0], 'Explain why the Moon shines.', MOON[1]),
      checkMessages(TRAIN, 'A train covers 120 km in 2 hours. Calculate its average speed.', '60 km/h'),
    ],
    low: [
      checkMessages(MOON[0], 'Describe how volcanoes form.', MOON[1]),
      checkMessages(TRAIN, 'A train makes a journey. Calculate its average speed.', '60 km/h'),
    ],
    read: yesOrNo,
    passes: separated,
  },
  // Some servers drop pictures without a word, and the model then answers blind.
  sight: {
    role: 'answer',
    step: 'answer',
    high: [colour(GREEN, 'green'), colour(YELLOW, 'yellow')],
    low: [colour(GREEN, 'yellow'), colour(YELLOW, 'green')],
    read: yesOrNo,
    passes: separated,
  },
};

/** Tries the models on a few known cases. The replies are stored like any other, so each model is asked only once. */
export async function testModels(
  env: Environment,
  names: readonly ProbeName[],
): Promise<{ trust: Trust; calls: number }> {
  const trust: Trust = { confidence: null, marking: null, checking: null, sight: null, thinks: false };
  const asker: Asker = {
    env,
    priority: 0,
    isProbe: true,
    thinks: () => false,
    onRedraw: () => undefined,
    onThought: () => (trust.thinks = true),
  };
  let calls = 0;
  await Promise.all(
    names.map(async (name) => {
      const { high, low, passes, ...query } = PROBES[name];
      const tryWith = async (room: number): Promise<AskResult<number>[]> => {
        const quota = newQuota(PROBE_CALLS);
        const jobs = [...high, ...low].map(
          (messages) => (part: Quota) => ask(asker, part, { ...query, messages, temperature: 0, room, identity: name }),
        );
        const results = await runAll(quota, 1, jobs);
        calls += quota.spent;
        return results;
      };
      // A test that could not be sent has not been failed, unless it is the test of whether pictures can be sent.
      const refusalIn = (results: AskResult<number>[]): string | undefined =>
        name === 'sight'
          ? undefined
          : results.map((reply) => ('detail' in reply ? reply.detail : undefined)).find(Boolean);
      let replies = await tryWith(env.models[query.role].mayThink ? ROOM : SHORT_ROOM);
      if (refusalIn(replies)) replies = await tryWith(SHORT_ROOM);
      if (refusalIn(replies)) throw new UserError(`The model could not be tested. ${refusalIn(replies)}`);
      const sides = [replies.slice(0, high.length), replies.slice(high.length)];
      const [highs = [], lows = []] = sides.map((side) =>
        side.flatMap((reply) => ('value' in reply ? [reply.value] : [])),
      );
      trust[name] = highs.length > 0 && lows.length > 0 && passes(highs, lows);
    }),
  );
  return { trust, calls };
}
