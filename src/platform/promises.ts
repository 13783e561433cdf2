/** For a promise that may reject before anything awaits it, which Node would otherwise treat as a crash. */
export function awaitedLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => undefined);
  return promise;
}
