import type { Line } from './lines.ts';

/** What an answer list says under one number or letter. */
export interface Entry {
  head: Line;
  body: Line[];
  /** The section that the list puts it in. */
  section?: string;
  /** Where the answer begins in `head`, when the question is repeated before it. */
  from?: number;
}

type Numbered = { label: string; items?: unknown[] };

const numberOf = (label: string): string => label.replace(/^\D+/, '').replace(/^0+(?=\d)/, '');
const tokenOf = ({ head }: Entry): string => head.marker?.token.toUpperCase() ?? '';

/** Cut wherever the count starts again. */
function runsOf<T>(all: T[], labelOf: (each: T) => string): T[][] {
  let run = 0;
  const restarts = (each: T, at: number): boolean => at > 0 && numberOf(labelOf(each)) === '1';
  return [...Map.groupBy(all, (each, at) => (restarts(each, at) ? ++run : run)).values()];
}

/** By number, in order. A number with its section's letter goes to that section. */
function pairedInOrder<T extends Numbered>(entries: Entry[], items: T[]): Map<Entry, T> {
  const waiting = Map.groupBy(items, ({ label }) => numberOf(label));
  const matched = new Map<Entry, T>();
  for (const entry of entries) {
    const token = tokenOf(entry);
    const alike = waiting.get(numberOf(token)) ?? [];
    const exact = alike.findIndex(({ label }) => label === token || label === `${entry.section}${token}`);
    const [item] = alike.splice(Math.max(0, exact), 1);
    if (item) matched.set(entry, item);
  }
  return matched;
}

/** How far a run of answers has the outline of a run of questions: its section, its count, and parts where they have. */
function likeness(entries: Entry[], items: Numbered[]): number {
  const pairs = [...pairedInOrder(entries, items)];
  const score = ([entry, item]: [Entry, Numbered]): number =>
    Number(entry.body.some(({ marker }) => marker?.kind === 'letter') === Boolean(item.items)) +
    (/^\D/.test(item.label) && [tokenOf(entry), `${entry.section}${tokenOf(entry)}`].includes(item.label) ? 3 : 0);
  const unpaired = entries.length + items.length - 2 * pairs.length;
  return pairs.reduce((sum, pair) => sum + 1 + score(pair), 0) - unpaired / 2;
}

/** Of `many`, the `count` that fit best in order. `fit` is for one of them in a given place. Earlier ones win a tie. */
function bestOf<T>(many: T[], count: number, fit: (each: T, place: number) => number): T[] {
  const best = [{ score: 0, chosen: [] as T[] }];
  for (const each of many)
    for (let place = Math.min(best.length, count) - 1; place >= 0; place--) {
      const score = best[place]!.score + fit(each, place);
      if (score > (best[place + 1]?.score ?? -Infinity))
        best[place + 1] = { score, chosen: [...best[place]!.chosen, each] };
    }
  return best[count]!.chosen;
}

/** Beyond this many pairs of runs, they are paired in order. */
const MOST_PAIRS = 400;

/** Pairs entries with items. Where one side has more sections that count from 1, their outlines say which go together. */
export function matchEntries<T extends Numbered>(entries: Entry[], items: T[]): Map<Entry, T> {
  const [answers, questions] = [runsOf(entries, tokenOf), runsOf(items, ({ label }) => label)];
  const labels = new Set(items.map(({ label }) => label));
  const namesSections = entries.every((entry) => labels.has(`${entry.section}${tokenOf(entry)}`));
  if (namesSections || answers.length === questions.length || answers.length * questions.length > MOST_PAIRS)
    return pairedInOrder(entries, items);
  return answers.length > questions.length
    ? pairedInOrder(bestOf(answers, questions.length, (run, at) => likeness(run, questions[at]!)).flat(), items)
    : pairedInOrder(entries, bestOf(questions, answers.length, (run, at) => likeness(answers[at]!, run)).flat());
}
