import { topicWordsOf } from './words.ts';

/** Returns a search over the texts: their indexes, best first, by the rarity of the words that they share with a query. */
export function searchOver(texts: readonly string[]): (query: string) => number[] {
  const holders = new Map<string, number[]>();
  for (const [index, text] of texts.entries()) {
    for (const word of topicWordsOf(text)) {
      if (!holders.has(word)) holders.set(word, []);
      holders.get(word)!.push(index);
    }
  }
  return (query) => {
    const scores = new Map<number, number>();
    for (const word of topicWordsOf(query)) {
      const found = holders.get(word) ?? [];
      // A word that hundreds of texts share tells them apart too little to be worth the time.
      if (found.length > 300) continue;
      for (const index of found)
        scores.set(index, (scores.get(index) ?? 0) + Math.log(1 + texts.length / found.length));
    }
    return [...scores].toSorted((a, b) => b[1] - a[1]).map(([index]) => index);
  };
}
