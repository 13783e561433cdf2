import { UserError } from '../../../platform/errors.ts';
import type { Tokens } from '../../../platform/models/tokens.ts';
import type { Limits } from '../settings.ts';
import { costOf } from '../stored-runs/replies.ts';

export interface Spending {
  spent(): number;
  add(used: Tokens): void;
  /** Sets aside the most that a call could cost, so that calls under way cannot carry the total past the cap. */
  within<T>(atMost: Tokens, call: () => Promise<T>): Promise<T>;
}

export function openSpending({ price, maxCost = Infinity }: Limits, before: Tokens): Spending {
  const unsettled = new Set<Promise<void>>();
  let spent = costOf(before, price);
  let committed = 0;
  return {
    spent: () => spent,
    add: (used) => void (spent += costOf(used, price)),
    async within(tokens, call) {
      const atMost = costOf(tokens, price);
      while (spent + committed + atMost > maxCost && unsettled.size > 0) await Promise.race(unsettled);
      if (spent + atMost > maxCost)
        throw new UserError(`The run reached its cap of $${maxCost}. Raise the cap to go on from here.`);
      committed += atMost;
      const { promise: ended, resolve: end } = Promise.withResolvers<void>();
      unsettled.add(ended);
      try {
        return await call();
      } finally {
        committed -= atMost;
        unsettled.delete(ended);
        end();
      }
    },
  };
}
