/**
 * Decides whose try is taken when there are too many. Nothing tells a student's new browser from a classmate's script,
 * so a queue could be filled, and a refusal would shut both out. Instead one try is taken in each round: the one with the
 * best ticket, which takes work to find. A browser keeps its best ticket and goes on looking, while a ticket that has won
 * is spent. So keeping somebody out takes far more work than they do, for as long as they wait.
 */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { idOf } from '../../../platform/hash.ts';
import type { TooFast } from '../limits.ts';
import { rankOf } from '../ticket.ts';

const ROUND_MS = 5000;
/** Puzzles change, so that tickets cannot be stored up for long, and spent ones can be forgotten. */
const PUZZLE_MS = 10 * 60_000;

interface Entrant {
  rank: number;
  ticketId: string;
  settle: (hasWon: boolean) => void;
}

/** Runs `work` if the ticket wins the next round for that key. Otherwise throws the refusal, with a puzzle to work on. */
export type Draw = <Result>(
  entry: { key: string; ticket: string | undefined; refusal: TooFast },
  work: () => Promise<Result>,
) => Promise<Result>;

export function openDraw(roundMs = ROUND_MS): Draw {
  /** For each key with a round under way, the best entrant for the next. */
  const leaders = new Map<string, Entrant | null>();
  let period = { endsAt: 0, secret: '', spent: new Set<string>() };

  function endRound(key: string): void {
    const leader = leaders.get(key);
    if (!leader) return void leaders.delete(key);
    leaders.set(key, null);
    period.spent.add(leader.ticketId);
    leader.settle(true);
  }

  async function wins(key: string, puzzle: string, ticket: string): Promise<boolean> {
    const [rank, ticketId] = [await rankOf(puzzle, ticket), idOf([puzzle, ticket])];
    const leader = leaders.get(key);
    if (period.spent.has(ticketId) || (leader && leader.rank <= rank)) return false;
    leader?.settle(false);
    return new Promise((settle) => {
      leaders.set(key, { rank, ticketId, settle });
      if (leader === undefined) endRound(key);
    });
  }

  return async ({ key, ticket, refusal }, work) => {
    if (Date.now() >= period.endsAt)
      period = { endsAt: Date.now() + PUZZLE_MS, secret: randomUUID(), spent: new Set() };
    const puzzle = idOf([period.secret, key]);
    if (ticket === undefined || !(await wins(key, puzzle, ticket))) throw Object.assign(refusal, { puzzle });
    const result = work();
    void Promise.allSettled([result, sleep(roundMs, undefined, { ref: false })]).then(() => endRound(key));
    return result;
  };
}
