/** Learns how one paper states its marks, from what comes again at the same place in its questions. */
import { afterMarker, cutText, type Line, noteOn, whole } from './lines.ts';
import { marksEach } from './marks.ts';
import { AMOUNT, amountOf, UNIT } from './notation.ts';
import { hasMarks, isEnglish } from './signs.ts';

const WORD = String.raw`[\p{L}\p{M}]{1,14}\.?|%`;
const NUMBER = `(?<amount>${AMOUNT})`;
/** An amount, with a word on one side of it or none. */
const QUANTITY = String.raw`(?:(?<before>${WORD}) ?[:=]? ?)?${NUMBER}(?: ?(?<after>${WORD})(?: [\p{L}\p{M} ]{2,14})?| ?/ ?\d{2,3})?`;
const ENCLOSED = String.raw`[[({<（【〔] ?(?:[\d +x×*]{3,20}= ?)?${QUANTITY} ?[\])}>）】〕]`;
/** Where marks may stand in a line. Those `within` it stay in its wording. */
const PLACES = [
  ['end', new RegExp(String.raw`(?<![A-Za-z\d])${ENCLOSED}\.?$`, 'u')],
  ['start', new RegExp(String.raw`^(?:${ENCLOSED}|_+ ?/ ?(?<outOf>\d{1,3}))`, 'u')],
  // Without brackets, they have to stand apart: in the margin, or after the end of a sentence.
  ['apart', new RegExp(String.raw`(?:^|(?<=\t| {2}|[.?!؟。|–—-] )|[_.…]{3,40} ?)${QUANTITY}$`, 'u')],
  // Before the codes of outcomes and levels, as in "[5] CO2 L3".
  ['within', new RegExp(String.raw`[[(\t]${NUMBER}[\])]?(?=(?:,?\s+[[(]?[A-Z]{1,3} ?\d[\])]?){1,4}$)`, 'u')],
  ['within', new RegExp(String.raw`(?<![\w.,])${NUMBER}[ -]?(?![mpб]\b)(?<unit>${UNIT})(?!\p{L})`, 'iu')],
] as const;
/** How far from either end of a line marks are looked for. */
const REACH = 70;
const MOST_MARKS = 100;
/** How many items must use a notation. Two suffice if its word means marks, or they add up to the cover's total. */
const FEWEST = 3;
/** Of the items that are numbered alike, the share that must show it, or else the number. */
const COMMON = { share: 0.6, count: 8 };
/** An item states its marks once, but may now and then have them for its steps. */
const MOST_PER_ITEM = 1.5;

interface Sighting {
  line: Line;
  place: (typeof PLACES)[number][0];
  note: { from: number; to: number; marks: number };
  /** The first letters of its word, whose ending may change with the number. */
  stem: string;
  hasUnit: boolean;
  /** The same for all that are typed alike. */
  form: string;
  /** The numbered line that it stands in or under. */
  item: Line;
}

function sightingsIn(line: Line, item: Line): Sighting[] {
  const own = afterMarker(line);
  const [head, tail] = [own.from, Math.max(own.from, own.to - REACH)];
  const all = PLACES.flatMap(([place, pattern]) => {
    const offsets = place === 'within' ? [head, tail] : [place === 'start' ? head : tail];
    const offset = offsets.find((at) => pattern.test(line.text.slice(at, at + REACH)));
    if (offset === undefined) return [];
    const { 0: typed, index, groups } = pattern.exec(line.text.slice(offset, offset + REACH))!;
    const { before, amount, outOf, after, unit } = groups!;
    const [marks, from] = [amountOf([amount, outOf])!, offset + index];
    const stem = (before ?? after ?? '').toLowerCase().replace('.', '').slice(0, 3);
    // An option may be a mere quantity, and a line of a formula a mere number.
    const isAll = typed === cutText(own) && (line.marker ? line.marker.kind === 'letter' : place === 'apart' && !stem);
    const isOther = /[A-Z]\d/.test(typed) || stem === 'min' || (before && after) || (index === 0 && offset > head);
    if (!marks || marks > MOST_MARKS || isAll || isOther || (unit && marksEach([line.text], 0))) return [];
    // "3 points" may be those of a plane, so the word before them has to come again too.
    const lead = unit && (/[[(（][^\])）]*$/.test(line.text.slice(offset, from)) ? '(' : leadOf(line, from, typed));
    const form = place === 'apart' || !stem ? `${place} ${stem} ${lead ?? typed.replace(/[^[({<]/g, '')}` : stem;
    return { line, place, note: { from, to: from + typed.length, marks }, stem, hasUnit: !!unit, form, item };
  });
  return all.filter(({ form }, at) => all.findIndex((other) => other.form === form) === at);
}

function leadOf(line: Line, from: number, typed: string): string {
  if (from + typed.length === line.text.length && (line.heading || line.marker?.kind === 'word')) return 'title';
  return /\S*(?=\s*$)/.exec(line.text.slice(Math.max(afterMarker(line).from, from - 20), from))![0];
}

const kindOf = ({ marker }: Line): string => `${marker?.shape} ${marker?.kind}`;
const isItem = ({ marker }: Line): boolean => marker !== undefined && marker.kind !== 'bullet';

/** Marks on a line of their own are those of the next item, if they stand above the first and not below the last. */
function withMarksAbove(lines: Line[]): Line[] {
  const alone = lines.flatMap((line, at) => {
    const note = (line.marker ?? line.label ?? line.block.literal) ? undefined : noteOn('end', whole(line));
    return note?.from === 0 && note.marks ? { at, marks: note.marks, next: lines[at + 1] } : [];
  });
  const [first] = alone;
  if (alone.length < 2 || !alone.every(({ next }) => next && isItem(next) && !hasMarks(next))) return lines;
  if (lines.slice(0, first!.at).some(isItem)) return lines;
  const moved = [...lines];
  for (const { at, marks, next } of alone)
    moved.splice(at, 2, { ...lines[at]!, label: { kind: 'furniture', length: 0 } }, { ...next!, stated: marks });
  return moved;
}

/** The lines, with the marks that `noteAt` cannot be sure of from one line alone. */
export function withOwnNotation(typed: Line[]): Line[] {
  const lines = withMarksAbove(typed);
  const items: Line[] = [];
  const all = lines.flatMap((line) => {
    if (isItem(line)) items.push(line);
    const isOpen = items.length > 0 && !line.block.literal && !line.label && /\d/.test(line.text);
    return isOpen ? sightingsIn(line, items.at(-1)!) : [];
  });
  if (all.length < 2) return lines;
  const kinds = Map.groupBy(items, kindOf);
  const [english, known] = [isEnglish(lines), lines.filter(hasMarks).length];
  const learnt = new Map<Line, Line>();
  for (const alike of Map.groupBy(all, ({ form }) => form).values()) {
    const [{ stem, place, hasUnit, item: first }] = alike as [Sighting];
    const holders = new Set(alike.map(({ item }) => item));
    const isCommon = [...Map.groupBy(holders, kindOf)].some(
      ([kind, own]) => own.length >= Math.min(COMMON.share * kinds.get(kind)!.length, COMMON.count),
    );
    if (holders.size < 2 || !isCommon || alike.length > MOST_PER_ITEM * holders.size) continue;
    const fresh = alike.filter(({ line }) => !hasMarks(line) && !learnt.has(line));
    const amounts = alike.map(({ note }) => note.marks);
    // The numbers of figures, equations and chapters count up.
    const counts = amounts.every((marks, at) => at === 0 || marks === amounts[at - 1]! + 1);
    const hasRival = known - (alike.length - fresh.length) > alike.length / 2;
    if (!hasUnit && (counts || hasRival)) continue;
    // The English words for marks are known, so another one counts words, lines or metres.
    if (english && !/^[p%]?$/.test(stem) && !alike.every(({ line }) => /\dM$/.test(line.text))) continue;
    const sum = amounts.reduce((total, marks) => total + marks);
    const total = new RegExp(String.raw`(?<![\d.,/-])${sum}(?![\d:/-]|[.,]\d)`);
    const addsUp = sum >= 10 && lines.slice(0, lines.indexOf(first)).some(({ text }) => total.test(text));
    const isBare = place === 'apart' && !stem && !alike.every(({ line }) => /(?:\t|\.{3} ?)[\d.,]+$/.test(line.text));
    if (!addsUp && !hasUnit && (holders.size < FEWEST || isBare)) continue;
    for (const { line, note, place: own } of fresh)
      learnt.set(line, {
        ...line,
        ...(own === 'within' ? { stated: note.marks } : { note: { ...note, isGuess: stem.length > 1 } }),
      });
  }
  return lines.map((line) => learnt.get(line) ?? line);
}
