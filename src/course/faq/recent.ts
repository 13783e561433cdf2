/** Remembers the latest results of slow work. Callers who want one that is under way share it, and a failure is forgotten. */
export class RecentResults<Result> {
  readonly #results = new Map<string, Promise<Result>>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  has(key: string): boolean {
    return this.#results.has(key);
  }

  get(key: string, work: () => Promise<Result>): Promise<Result> {
    const results = this.#results;
    const result =
      results.get(key) ??
      work().catch((error: unknown) => {
        results.delete(key);
        throw error;
      });
    // A Map keeps the order of insertion, so its first key is then the one that has gone unused longest.
    results.delete(key);
    results.set(key, result);
    if (results.size > this.#most) results.delete(results.keys().next().value!);
    return result;
  }
}
