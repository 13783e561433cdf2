import { messageOf } from '../../../platform/errors.ts';

/** Failures are reported only once they have lasted this long, since a retry often puts one right. */
const FAILING_MS = 2000;
const SILENT_MS = 8000;

export interface ServiceWatch {
  watch<T>(call: () => Promise<T>): Promise<T>;
  /** Why replies are not coming, in a sentence. */
  trouble(): string | null;
  underWay(): number;
  slowestMs(): number;
}

/** Follows the calls to one server. */
export function watchService(host: string): ServiceWatch {
  const started = new Set<{ at: number }>();
  const replies = { count: 0, totalMs: 0, slowestMs: 0, lastAt: 0 };
  let failing: { since: number; message: string } | null = null;
  return {
    async watch(call) {
      const start = { at: performance.now() };
      started.add(start);
      try {
        const result = await call();
        replies.lastAt = performance.now();
        replies.count++;
        replies.totalMs += replies.lastAt - start.at;
        replies.slowestMs = Math.max(replies.slowestMs, replies.lastAt - start.at);
        failing = null;
        return result;
      } catch (error) {
        failing = { since: failing?.since ?? performance.now(), message: messageOf(error) };
        throw error;
      } finally {
        started.delete(start);
      }
    },
    trouble() {
      const now = performance.now();
      if (failing && now - failing.since > FAILING_MS) return `${failing.message} Thistle keeps trying.`;
      const [oldest] = started;
      const silence = oldest ? now - Math.max(oldest.at, replies.lastAt) : 0;
      // A model that always takes a minute has not stalled.
      const isStalled = silence > Math.max(SILENT_MS, (2 * replies.totalMs) / Math.max(1, replies.count));
      return isStalled ? `${host} has sent no reply for ${Math.round(silence / 1000)} seconds.` : null;
    },
    underWay: () => started.size,
    slowestMs: () => replies.slowestMs,
  };
}
