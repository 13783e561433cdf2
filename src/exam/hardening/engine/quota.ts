/**
 * A number of calls. Work that runs side by side is given a quota each, split off and merged back in a fixed order,
 * so that what can be afforded never depends on which reply came first.
 */
export interface Quota {
  left: number;
  spent: number;
  /** Of those spent, how many brought a reply that could not be used. */
  wasted: number;
  /** Whether a call was refused because none was left. */
  ranOut: boolean;
  /** The keys of the calls that have been paid for. One question's quotas share it, so that a repeated call is free. */
  paid: Set<string>;
}

export function newQuota(calls: number, paid = new Set<string>()): Quota {
  return { left: calls, spent: 0, wasted: 0, ranOut: false, paid };
}

export function splitQuota(quota: Quota, calls: number): Quota {
  const taken = Math.max(0, Math.min(quota.left, Math.floor(calls)));
  quota.left -= taken;
  return newQuota(taken, quota.paid);
}

export function mergeQuota(quota: Quota, part: Quota): void {
  quota.left += part.left;
  quota.spent += part.spent;
  quota.wasted += part.wasted;
}

export function pay(quota: Quota, key: string): 'paid' | 'free' | 'refused' {
  if (quota.paid.has(key)) return 'free';
  if (quota.left === 0) {
    quota.ranOut = true;
    return 'refused';
  }
  quota.paid.add(key);
  quota.left--;
  quota.spent++;
  return 'paid';
}

/** Runs `work` on part of a quota, and takes back what it leaves. */
export async function within<T>(quota: Quota, calls: number, work: (part: Quota) => Promise<T>): Promise<T> {
  const part = splitQuota(quota, calls);
  const result = await work(part);
  mergeQuota(quota, part);
  return result;
}

/**
 * Runs as many of the jobs as the quota affords, side by side, and returns their results in order. A job normally
 * takes `cost` calls. One that needs more than its share runs again with what the others left, replaying what it has.
 */
export async function runAll<T>(
  quota: Quota,
  cost: number,
  jobs: readonly ((part: Quota) => Promise<T>)[],
): Promise<T[]> {
  const results: T[] = [];
  let ranOut: number[] = [];
  while (quota.left > 0) {
    const again = ranOut.slice(0, quota.left);
    const affordable = Math.min(jobs.length - results.length, Math.floor((quota.left - again.length * cost) / cost));
    const wave = [...again, ...Array.from({ length: Math.max(0, affordable) }, (_, index) => results.length + index)];
    if (wave.length === 0) break;

    const share = Math.floor(quota.left / wave.length);
    const parts = wave.map(() => splitQuota(quota, share));
    const settled = await Promise.all(wave.map((job, index) => jobs[job]!(parts[index]!)));
    for (const [index, job] of wave.entries()) {
      results[job] = settled[index]!;
      mergeQuota(quota, parts[index]!);
    }
    ranOut = [...wave.filter((_, index) => parts[index]!.ranOut), ...ranOut.slice(again.length)];
  }
  quota.ranOut ||= ranOut.length > 0 || results.length < jobs.length;
  return results;
}
