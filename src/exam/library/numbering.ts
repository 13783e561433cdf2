/** After a split, join, removal or addition, gives each question the number that every export then prints. */
import { romanNumeral } from '../../documents/formats/paper/markers.ts';
import {
  type Exam,
  type Group,
  type Item,
  optionLetter,
  type Question,
  walkItems,
} from '../../documents/questions/exam.ts';
import { numberedItems, ownToken, totalMarks } from '../../documents/questions/labels.ts';

type Numbered = Question | Group;

const COUNTED = /^(.*?)(\d+)$/;

/** A question moves by as many as were added or removed before it in its own series, so a gap in the file stays one. */
function topLabels(before: Numbered[], after: Numbered[]): Map<string, string> {
  const kept = new Set(after.map(({ id }) => id));
  const places = new Map<string, { series: { prefix: string; added: number }; number: number }>();
  let [series, previous, removed] = [{ prefix: '', added: 0 }, 0, 0];
  let opening: { series: typeof series; number: number } | undefined;
  for (const { id, label } of before) {
    const [, prefix, digits] = COUNTED.exec(label) ?? [];
    if (prefix === undefined) continue;
    if (prefix !== series.prefix || Number(digits) <= previous) [series, removed] = [{ prefix, added: 0 }, 0];
    previous = Number(digits);
    opening ??= { series, number: previous - 1 };
    if (kept.has(id)) places.set(id, { series, number: previous - removed });
    else removed++;
  }
  const own = new Map(before.map(({ id, label }) => [id, label]));
  let last = opening ?? { series, number: before.length };
  const labels = after.map(({ id }): [string, string] => {
    const place = places.get(id);
    if (place) last = { series: place.series, number: place.number + place.series.added };
    else if (own.has(id)) return [id, own.get(id)!];
    else [last, last.series.added] = [{ ...last, number: last.number + 1 }, last.series.added + 1];
    return [id, `${last.series.prefix}${last.number}`];
  });
  return new Map(labels);
}

/** The label of the part at index `at`, in the series (a, b…; i, ii…; 1, 2…) that starts with `first`. */
function partToken(first: string, at: number): string {
  if (/^\d+$/.test(first)) return `${Number(first) + at}`;
  const token = /^i$/i.test(first)
    ? romanNumeral(at)
    : /^a$/i.test(first)
      ? optionLetter(at)
      : String.fromCharCode(first.charCodeAt(0) + at);
  return first === first.toLowerCase() ? token.toLowerCase() : token.toUpperCase();
}

export function renumbered(imported: Exam, current: Exam): Exam {
  const old = new Map(Array.from(walkItems(imported.items), (item) => [item.id, item]));
  const labels = topLabels(numberedItems(imported.items), numberedItems(current.items));

  const labelled = (item: Numbered, label: string): Numbered => {
    const was = old.get(item.id);
    if (item.kind === 'question' || was?.kind !== 'group') return { ...item, label };
    const isSame = was.items.length === item.items.length && was.items.every(({ id }, at) => id === item.items[at]!.id);
    const [first] = was.items;
    const items = item.items.map((part, at) => {
      const token = isSame ? ownToken(was.items[at]!.label) : partToken(ownToken(first?.label ?? 'a'), at);
      if (isSame && label === was.label) return labelled(part, was.items[at]!.label);
      return labelled(part, first && !first.label.endsWith(')') ? `${label}.${token}` : `${label}(${token})`);
    });
    // A total that was the sum of its parts stays so.
    const isSum = was.marks !== undefined && was.marks === totalMarks(was.items) && totalMarks(items) > 0;
    return { ...item, label, items, ...(isSum && { marks: totalMarks(items) }) };
  };
  const visit = <T extends Item>(items: T[]): T[] =>
    items.map((item): Item => {
      if (item.kind === 'section') return { ...item, items: visit(item.items) };
      if (labels.has(item.id) || item.kind === 'question') return labelled(item, labels.get(item.id)!);
      const shared = visit(item.items);
      return { ...item, label: `${shared[0]?.label}–${shared.at(-1)?.label}`, items: shared };
    }) as T[];
  return { ...current, items: visit(current.items) };
}
