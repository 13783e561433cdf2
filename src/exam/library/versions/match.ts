/** Which question of a changed file is which of the stored exam. Numbers move, so questions are known by their words. */
import { z } from 'zod';
import { type Exam, type Item, type Question, questionsOf, walkItems } from '../../../documents/questions/exam.ts';
import { toText } from '../../../documents/questions/text.ts';
import { newQuestionId } from '../edit.ts';

/** `around` is its shared stems, which tell apart parts such as "Explain why." */
export const knownSchema = z.object({ id: z.string(), text: z.string(), around: z.string() });
export type KnownQuestion = z.infer<typeof knownSchema>;

/** The share of their runs of three letters that two texts must have in common to be one question, edited. */
const ALIKE = 0.55;
/** An edited question is looked for this far on either side of its place, which keeps a large bank quick. */
const REACH = 150;

export const textOf = ({
  wording,
  prompts = [],
  options = [],
}: Pick<Question, 'wording' | 'prompts' | 'options'>): string =>
  [wording, ...prompts, ...options].map(toText).join('\n');

export function knownIn(items: readonly Item[], around = ''): KnownQuestion[] {
  return items.flatMap((item) =>
    item.kind === 'question'
      ? { id: item.id, text: textOf(item), around }
      : knownIn(item.items, item.kind === 'group' ? around + toText(item.stem) : around),
  );
}

function trigramsOf(text: string): Set<string> {
  const plain = ` ${text.toLowerCase().replace(/\s+/g, ' ')} `;
  return new Set(Array.from({ length: plain.length - 2 }, (_, at) => plain.slice(at, at + 3)));
}

/** Dice's coefficient: 2|A ∩ B| / (|A| + |B|). */
function likeness(a: Set<string>, b: Set<string>): number {
  return (2 * a.intersection(b).size) / Math.max(1, a.size + b.size);
}

/** From the ids of `fresh` to those of `stored`. Either may list a question in several wordings, the likeliest first. */
export function matchQuestions(stored: KnownQuestion[], fresh: KnownQuestion[]): Map<string, string> {
  const [pairs, taken] = [new Map<string, string>(), new Set<string>()];
  const pair = (from: KnownQuestion, to: KnownQuestion | undefined): void => {
    if (!to || pairs.has(from.id) || taken.has(to.id)) return;
    pairs.set(from.id, to.id);
    taken.add(to.id);
  };
  for (const nameOf of [({ text, around }: KnownQuestion) => `${around}\0${text}`, ({ text }: KnownQuestion) => text]) {
    const named = Map.groupBy(stored, nameOf);
    for (const one of fresh)
      pair(
        one,
        named.get(nameOf(one))?.find(({ id }) => !taken.has(id)),
      );
  }

  const profiled = (known: KnownQuestion): KnownQuestion & Record<'own' | 'stems', Set<string>> => ({
    ...known,
    own: trigramsOf(known.text),
    stems: trigramsOf(known.around),
  });
  const left = stored.filter(({ id }) => !taken.has(id)).map(profiled);
  const unmatched = fresh.filter(({ id }) => !pairs.has(id)).map(profiled);
  const candidates = unmatched.flatMap((from, at) =>
    left.slice(Math.max(0, at - REACH), at + REACH).flatMap((to) => {
      const own = likeness(from.own, to.own);
      return own >= ALIKE ? { from, to, score: own + likeness(from.stems, to.stems) } : [];
    }),
  );
  for (const { from, to } of candidates.toSorted((a, b) => b.score - a.score)) pair(from, to);
  return pairs;
}

/** The stored id for every item of the new trees. A stem or section follows its questions, and a new item takes no used id. */
export function storedIds(stored: Exam[], known: KnownQuestion[], fresh: Exam[]): Map<string, string> {
  const ids = matchQuestions(
    known,
    fresh.flatMap(({ items }) => knownIn(items)),
  );
  const storedItems = stored.flatMap(({ items }) => [...walkItems(items)]);
  const holders = Map.groupBy(
    storedItems.flatMap((holder) =>
      holder.kind === 'question' ? [] : questionsOf(holder).map(({ id }) => ({ id, holder })),
    ),
    ({ id }) => id,
  );
  const used = new Set([...known, ...storedItems].map(({ id }) => id));
  const taken = new Set(ids.values());
  for (const item of fresh.flatMap(({ items }) => [...walkItems(items)])) {
    if (ids.has(item.id)) continue;
    const former = (item.kind === 'question' ? [] : questionsOf(item))
      .flatMap(({ id }) => holders.get(ids.get(id) ?? '') ?? [])
      .find(({ holder }) => holder.kind === item.kind && !taken.has(holder.id));
    const id = former?.holder.id ?? (used.has(item.id) ? newQuestionId() : item.id);
    ids.set(item.id, id);
    taken.add(id);
  }
  return ids;
}
