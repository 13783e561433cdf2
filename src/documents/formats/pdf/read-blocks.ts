import type { PhrasingContent } from 'mdast';
import type { Opaque } from '../../questions/content.ts';
import type { Block } from '../paper/block.ts';
import { paragraphOf } from '../paper/content.ts';
import { headsAnswerList, sectionToken } from '../paper/cues.ts';
import { type Leaf, leavesText, splitLeaves, textLeaves, toLeaves } from '../paper/leaves.ts';
import { readMarker } from '../paper/markers.ts';
import { isOr, noteAt, readLabel } from '../paper/notation.ts';
import type { PageLine } from './read-lines.ts';
import { isRow, tableOf } from './read-table.ts';

const MARGIN = 0.12;
const PAGE_NUMBER = /^[-–—[( ]*(?:page |p\. ?)?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?[-–—\]) ]*$/i;
const FIGURE: Opaque = { type: 'opaque', role: 'figure', format: 'pdf', source: '', value: '[Picture]' };

/** Without page numbers, and what comes again at the same height in the margins of most pages. */
function withoutFurniture(pages: PageLine[][]): PageLine[] {
  const inMargin = ({ depth }: PageLine): boolean => depth < MARGIN || depth > 1 - MARGIN;
  const signature = ({ text, y }: PageLine): string => `${Math.round(y / 6)} ${text.replace(/\d+/g, '#')}`;
  // "Question 2", "Question 3" and "(5 marks)" may well head or end page after page.
  const isOwn = ({ text }: PageLine): boolean =>
    Boolean(readMarker(text) ?? readLabel(text) ?? noteAt('end', text, 0, text.length)) && !/\bpage \d/i.test(text);
  const repeats = Map.groupBy(
    pages.flat().filter((line) => inMargin(line) && !isOwn(line)),
    signature,
  );
  const enough = Math.max(2, Math.ceil((pages.length - 1) / 2));
  return pages.flatMap((lines) => {
    const lowest = lines.reduce((most, { y }) => Math.max(most, y), 0);
    return lines.filter((line) => {
      const atEdge = inMargin(line) || (line.y === lowest && line.depth > 0.75);
      if (atEdge && (PAGE_NUMBER.test(line.text) || /\bpage \d+ of \d+/i.test(line.text))) return false;
      return !inMargin(line) || (repeats.get(signature(line))?.length ?? 0) < enough;
    });
  });
}

/** The lines that end in the number of an equation. It looks like marks, but counts on through the paper. */
function numberedEquations(lines: PageLine[]): Set<PageLine> {
  const numberOf = ({ text }: PageLine): number => Number(/(?:^|\t)\((\d{1,3})\)$/.exec(text)?.[1]);
  const numbered = lines.filter((line) => numberOf(line) > 0);
  const counts = numbered.every((line, at) => at === 0 || numberOf(line) > numberOf(numbered[at - 1]!));
  const isFormula = ({ text }: PageLine): boolean => /[=<>≤≥]/.test(text);
  const isDisplayed = ({ text }: PageLine): boolean => !readMarker(text.replace(/\(\d+\)$/, ''));
  return new Set(
    counts && numbered.length > 1 && numbered.some(isFormula) && numbered.every(isDisplayed) ? numbered : [],
  );
}

function opensBlock({ text }: PageLine): boolean {
  return (
    Boolean(readMarker(text) ?? readLabel(text) ?? sectionToken(text)) ||
    (/^\p{Lu}/u.test(text) && (headsAnswerList(text) || isOr(text)))
  );
}

/** The lines of a paragraph as running text. Marks in the margin beside its first line go to its end. */
function joined(lines: PageLine[], edge: number): Leaf[] {
  let marks: Leaf[] = [];
  const leaves = lines.flatMap((line, at) => {
    const all = toLeaves(line.nodes);
    const text = leavesText(all);
    const note = noteAt('end', text, 0, text.length);
    const [own = [], aside = []] = splitLeaves(all, [
      note && text[note.from - 1] === '\t' && marks.length === 0 ? note.from - 1 : text.length,
    ]);
    if (aside.length > 0) marks = aside;
    const previous = lines[at - 1];
    if (!previous) return own;
    const areRows = previous.text.includes('\t') && line.text.includes('\t');
    const wrapped = !areRows && previous.right > previous.x + (edge - previous.x) * 0.75;
    return [...textLeaves(wrapped ? ' ' : '\n'), ...own];
  });
  const mended = toLeaves((paragraphOf(leaves) as { children: PhrasingContent[] }).children).map((leaf): Leaf =>
    leaf.node.type === 'text'
      ? {
          ...leaf,
          node: {
            type: 'text',
            value: leaf.node.value.replace(/(?<=\p{Ll}{2})- (?!(?:and|or|to) )(?=\p{Ll}{2})/gu, ''),
          },
        }
      : leaf,
  );
  return [...mended, ...marks];
}

/** An option counts as bold even if its letter and its maths are not. */
function isBold(lines: PageLine[]): boolean {
  const letters = (texts: (string | undefined)[]): number => texts.join().replace(/[^\p{L}\p{N}]/gu, '').length - 1;
  const all = letters(lines.map(({ text }) => text));
  return all > 0 && letters(lines.map(({ plain }) => plain)) <= 0.2 * all;
}

/** The lettered paragraphs that are bold among others that are not, as a key has its right options. */
function boldOptions(groups: PageLine[][]): Set<PageLine[]> {
  let list = 0;
  const lettered = groups.filter(([first]) => readMarker(first!.text)?.kind === 'letter');
  const lists = Map.groupBy(lettered, ([first]) => (/^a$/i.test(readMarker(first!.text)!.token) ? ++list : list));
  return new Set([...lists.values()].flatMap((options) => (options.every(isBold) ? [] : options.filter(isBold))));
}

function withTablesApart(group: PageLine[]): PageLine[][] {
  let run = 0;
  const runs = [
    ...Map.groupBy(group, (line, at) => (at > 0 && isRow(line) !== isRow(group[at - 1]!) ? ++run : run)).values(),
  ];
  return runs.some((rows) => tableOf(rows)) ? runs : [group];
}

function listing(lines: PageLine[]): string {
  const left = lines.reduce((least, { x }) => Math.min(least, x), Infinity);
  return lines.map(({ text, x, size }) => ' '.repeat(Math.round((x - left) / (size * 0.6))) + text).join('\n');
}

export function blocksOf(pages: PageLine[][]): Block[] {
  const lines = withoutFurniture(pages);
  const text = lines.filter((line) => line.text);
  const median = (values: number[], share: number): number =>
    values.sort((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;
  const [size, edge] = [
    median(
      text.map((line) => line.size),
      0.5,
    ),
    median(
      text.map((line) => line.right),
      0.95,
    ),
  ];
  // A paper may be typed wholly in a fixed font.
  const hasListings = text.filter((line) => line.fixed).length < text.length * 0.8;
  const isCode = (line: PageLine): boolean => hasListings && line.fixed;
  const equations = numberedEquations(text);
  const groups: [PageLine, ...PageLine[]][] = [];
  for (const line of lines) {
    const last = groups.at(-1)?.at(-1);
    const near = last?.page === line.page ? Math.abs(line.y - last.y) < line.size * 1.7 : /^\p{Ll}/u.test(line.text);
    const alike =
      last?.text && line.text && isCode(last) === isCode(line) && Math.max(last.size, line.size) < size * 1.15;
    const isApart = equations.has(line) || equations.has(last!);
    if (alike && !isApart && (isCode(line) || (near && !opensBlock(line)))) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  const pieces = groups.flatMap((group) => (isCode(group[0]) ? [group] : withTablesApart(group)));
  const marked = boldOptions(pieces);
  return pieces.map((group): Block => {
    const first = group[0]!;
    // Numbers are often set flush right, so small differences are no indentation.
    const block = { where: `page ${first.page}`, level: Math.round(first.x / 18), gap: true };
    if (!first.text)
      return {
        ...block,
        literal: true,
        node: { type: 'paragraph', children: [first.picture ? { type: 'image', url: first.picture } : FIGURE] },
      };
    if (isCode(first)) return { ...block, node: { type: 'code', value: listing(group) } };
    return {
      ...block,
      node: tableOf(group) ?? paragraphOf(joined(group, edge)),
      ...(equations.has(first) && { literal: true }),
      ...(marked.has(group) && { marked: true }),
    };
  });
}
