const MOST_WAITING = 40;

export interface ReplyQueue {
  /** Runs `work` in its turn, or resolves at once to null if there is no place. An abort gives up the place. */
  join<Result>(
    person: unknown,
    atOnce: number,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result | null>;
}

/** First come, first served, with one place for each person, so that nobody can keep the others waiting. */
export function createReplyQueue(): ReplyQueue {
  /** In order of arrival, those being served first. */
  const places = new Map<unknown, { atOnce: number; go: () => void }>();
  const advance = (): void => [...places.values()].forEach(({ atOnce, go }, ahead) => ahead < atOnce && go());

  return {
    async join(person, atOnce, signal, work) {
      signal.throwIfAborted();
      if (places.has(person) || places.size >= atOnce + MOST_WAITING) return null;
      const turn = Promise.withResolvers<void>();
      const go = (): void => turn.resolve();
      signal.addEventListener('abort', go);
      places.set(person, { atOnce, go });
      advance();
      try {
        await turn.promise;
        signal.throwIfAborted();
        return await work();
      } finally {
        signal.removeEventListener('abort', go);
        places.delete(person);
        advance();
      }
    },
  };
}
