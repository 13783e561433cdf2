import { highOf, type Part, reaches, safeguarded, type Score, scoreOf } from './tally.ts';

/** A limit on (sets tried × questions in the paper). It allows every set of a paper of 14 questions. */
const MOST_WORK = 250_000;

function compulsoryIn(part: Part): string[] {
  if (typeof part === 'string') return [part];
  return part.take < part.parts.length ? [] : part.parts.flatMap(compulsoryIn);
}

function* setsOf(size: number, ids: string[], from = 0): Generator<string[]> {
  if (size === 0) return yield [];
  for (let at = from; at <= ids.length - size; at++)
    for (const rest of setsOf(size - 1, ids, at + 1)) yield [ids[at]!, ...rest];
}

/**
 * The fewest questions to safeguard, so that the upper end of the AI's marks falls short of a pass. It takes the most
 * exposed first, and then looks for a smaller set for as long as its allowance of work lasts.
 */
export function fewestToSafeguard(paper: Part, scores: ReadonlyMap<string, Score>, toPass: number): string[] {
  let work = 0;
  const suffices = (ids: string[]): boolean => {
    const chosen = new Set(ids);
    work += scores.size;
    const left = scoreOf(paper, (id) => (chosen.has(id) ? safeguarded(scores.get(id)!) : scores.get(id)!));
    return !reaches(highOf(left), toPass);
  };
  const shortestStart = (order: string[]): string[] => {
    let [low, high] = [0, order.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (suffices(order.slice(0, middle))) high = middle;
      else low = middle + 1;
    }
    return order.slice(0, low);
  };

  const exposed = [...scores.keys()].sort((a, b) => highOf(scores.get(b)!) - highOf(scores.get(a)!));
  // A student can avoid an optional question, so safeguarding one may achieve nothing.
  const compulsory = new Set(compulsoryIn(paper));
  const compulsoryFirst = exposed.toSorted((a, b) => Number(compulsory.has(b)) - Number(compulsory.has(a)));
  let [fewest = []] = [exposed, compulsoryFirst].map(shortestStart).sort((a, b) => a.length - b.length);
  for (const id of fewest.toReversed()) {
    if (work > MOST_WORK) break;
    const without = fewest.filter((other) => other !== id);
    if (suffices(without)) fewest = without;
  }

  const oneFewer = (): string[] | undefined => {
    for (const ids of setsOf(fewest.length - 1, exposed)) {
      if (work > MOST_WORK) break;
      if (suffices(ids)) return ids;
    }
    return undefined;
  };
  for (let smaller; fewest.length > 0 && (smaller = oneFewer());) fewest = smaller;
  return fewest;
}
