/** A class shares an address, so limits are for a person or a username. No wrong guess shuts an address out. */
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { UserError } from '../../platform/errors.ts';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

export const MAX_BODY_BYTES = 128 * 1024;

export const RATES = {
  calls: { points: 600, duration: MINUTE, problem: 'You are going too fast.' },
  questions: { points: 20, duration: MINUTE, problem: 'You have asked a lot in a short time.' },
  questionsInADay: { points: 500, duration: DAY, problem: 'You have asked as much as one day allows.' },
  /** For one username, from one browser or one address. */
  passwords: { points: 10, duration: 5 * MINUTE, problem: 'There have been too many tries with this username.' },
  /** For one username, from all browsers that are new to it. It is more than one address can use. */
  passwordsAnywhere: { points: 200, duration: HOUR, problem: 'There have been too many tries with this username.' },
  /** From one address, with one join code. */
  registrations: { points: 3000, duration: HOUR, problem: 'Too many people have registered from here.' },
};

export class TooFast extends UserError {
  readonly seconds: number;
  /** Given where a ticket for the draw can get the call through sooner. */
  puzzle?: string;

  constructor(problem: string, seconds: number) {
    const [amount, unit] =
      seconds <= 90
        ? [seconds, 'second']
        : seconds <= 90 * MINUTE
          ? [seconds / MINUTE, 'minute']
          : [seconds / HOUR, 'hour'];
    const wait = new Intl.RelativeTimeFormat('en-GB').format(Math.ceil(amount), unit as Intl.RelativeTimeFormatUnit);
    super(`${problem} Try again ${wait}.`);
    this.seconds = seconds;
  }
}

/** Counts one use, and throws `TooFast` past the limit. */
export type Spend = (rate: keyof typeof RATES, key: string) => Promise<void>;

export function createLimits(): Spend {
  const limiters = new Map(Object.entries(RATES).map(([name, rate]) => [name, new RateLimiterMemory(rate)]));
  return async (rate, key) => {
    await limiters
      .get(rate)!
      .consume(key)
      .catch((refusal: unknown) => {
        if (!(refusal instanceof RateLimiterRes)) throw refusal;
        throw new TooFast(RATES[rate].problem, Math.ceil(refusal.msBeforeNext / 1000));
      });
  };
}
