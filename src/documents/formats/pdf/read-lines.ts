import type { PhrasingContent } from 'mdast';
import { type getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { nodeText } from '../../questions/text.ts';
import { type Leaf, toLeaves, toNodes } from '../paper/leaves.ts';

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;
type Matrix = [number, number, number, number, number, number];

interface Run {
  text: string;
  x: number;
  right: number;
  /** How far its baseline is from the top of the page. */
  y: number;
  size: number;
  fixed: boolean;
  bold?: boolean;
}

export interface Cell {
  x: number;
  right: number;
}

export type Box = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** A line of a page, or with no `nodes`, a picture. Lengths are in points. */
export interface PageLine extends Run {
  nodes: PhrasingContent[];
  /** The words of the line that are not in bold. */
  plain?: string;
  /** Its stretches between wide gaps, from left to right. */
  cells?: Cell[];
  page: number;
  /** How far down the page it is, from 0 to 1. */
  depth: number;
  /** Of a picture: where it stands, and once it has been cropped, its address. */
  box?: Box;
  picture?: string;
}

/** TeX's are CMBX and SFBX, and its Times has "Medi". */
const BOLD_FONT = /bold|black|demi|-medi(?!um)|(?:cm|sf|ec)(?:ss)?bx/i;
const SMALLEST_FIGURE = 20;
/** Wider than this, a shape with round corners is a box to write in. */
const WIDEST_SHAPE = 300;
const [MOVE, LINE, CURVE] = [0, 1, 2];

const ACCENTS = '¨´`ˆ˜¸˘ˇ˙˚˝';
const COMBINING = '\u0308\u0301\u0300\u0302\u0303\u0327\u0306\u030C\u0307\u030A\u030B';

/** TeX's older fonts set an accent as a sign of its own before its letter: "f¨ur". */
function withAccents(leaf: Leaf): Leaf {
  if (leaf.node.type !== 'text') return leaf;
  const value = leaf.node.value.replace(
    /([¨´ˆ˜¸˘ˇ˙˚˝]|(?<=\p{L})`)([a-zı])/giu,
    (typed, accent: string, letter: string) => {
      const composed = (letter.replace('ı', 'i') + COMBINING[ACCENTS.indexOf(accent)]).normalize('NFC');
      return composed.length === 1 ? composed : typed;
    },
  );
  return { ...leaf, node: { type: 'text', value } };
}

function lineOf(runs: Run[]): Run & Pick<PageLine, 'nodes' | 'plain' | 'cells'> {
  const main = runs.reduce((best, run) => (run.size > best.size + 0.5 ? run : best));
  const ordered = runs.toSorted((a, b) => a.x - b.x);
  const cells: Cell[] = [];
  const pieces = ordered.flatMap((run, at): PhrasingContent[] => {
    const gap = (run.x - (ordered[at - 1]?.right ?? run.x)) / main.size;
    const space = gap > 1.2 ? '\t' : gap > 0.15 ? ' ' : '';
    cells.push({ x: at === 0 || space === '\t' ? run.x : cells.pop()!.x, right: run.right });
    const text = { type: 'text' as const, value: run.text };
    const shift = run.size < main.size * 0.85 ? (main.y - run.y) / main.size : 0;
    const script = shift > 0.15 ? 'superscript' : shift < -0.08 ? 'subscript' : undefined;
    return [...(space ? [{ ...text, value: space }] : []), script ? { type: script, children: [text] } : text];
  });
  const leaves = toLeaves(toNodes(toLeaves(pieces)));
  const nodes = toNodes(runs.every(({ fixed }) => fixed) ? leaves : leaves.map(withAccents));
  const [x = 0, right = 0] = [ordered[0]?.x, ordered.at(-1)?.right];
  const plain = ordered.flatMap((run) => (run.bold ? [] : run.text)).join(' ');
  return {
    ...main,
    plain,
    cells,
    nodes,
    text: nodes.map(nodeText).join(''),
    x,
    right,
    fixed: runs.every(({ fixed }) => fixed),
  };
}

/** A rule on the baseline, within a sentence and under no words, is a blank to fill in. */
function withBlanks(runs: Run[], rules: Box[]): Run[] {
  const blanks = rules.flatMap(({ left, right, top }) => {
    const before = runs.findLast((run) => run.right <= left + 2);
    if (!before || top < before.y - 0.5 || top > before.y + 0.3 * before.size || left - before.right > 2 * before.size)
      return [];
    const isFree = runs.every((run) => run.right <= left + 2 || run.x >= right - 2);
    const isWithin = runs.some((run) => run.x >= right - 2) || /\p{Ll}$/u.test(before.text);
    return isFree && isWithin ? { ...before, text: '________', x: before.right + 0.3 * before.size, right } : [];
  });
  return [...runs, ...blanks.filter((blank, at) => blank.x !== blanks[at - 1]?.x)];
}

function fontOf({ commonObjs }: Page, { fontName }: { fontName: string }): string {
  return (commonObjs.has(fontName) && commonObjs.get(fontName).name) || '';
}

/** Beamer's bullets, and the dots of R's plots, are stored as letters of a font of shapes. */
function isOrnament(page: Page, item: { str: string; fontName: string }): boolean {
  return /^[Il ]+$/.test(item.str) && /msam|dingbats/i.test(fontOf(page, item));
}

/** In the order they were set, which keeps the columns of a page apart. */
async function textLines(page: Page, rules: Box[]): Promise<ReturnType<typeof lineOf>[]> {
  const { items, styles } = await page.getTextContent();
  const viewport = page.getViewport({ scale: 1 });
  const lines: Run[][] = [];
  let main: Run | undefined;
  for (const item of items) {
    if (!('str' in item) || !item.str.trim()) continue;
    const [x, y] = viewport.convertToViewportPoint(item.transform[4], item.transform[5]) as [number, number];
    // Fonts of large mathematical signs also claim a fixed width.
    const fixed = styles[item.fontName]?.fontFamily === 'monospace' && /[!-~]/.test(item.str);
    // Symbol fonts put their bullets in the private use area.
    const text = (isOrnament(page, item) ? '•' : item.str)
      .replace(/[\uF0A7\uF0B7]/g, '•')
      .replace(/\p{Cc}/gu, '')
      .normalize('NFC');
    const run = {
      text,
      x,
      right: x + item.width,
      y,
      size: item.height || 10,
      fixed,
      bold: BOLD_FONT.test(fontOf(page, item)),
    };
    if (!main || Math.abs(main.y - y) > 0.55 * Math.max(main.size, run.size)) {
      lines.push([]);
      main = run;
    } else if (run.size > main.size) main = run;
    lines.at(-1)?.push(run);
  }
  const byHeight = Map.groupBy(rules, ({ top }) => Math.floor(top / 8));
  const near = ([first]: Run[]): Box[] =>
    [-1, 0, 1].flatMap((step) => byHeight.get(Math.floor(first!.y / 8) + step) ?? []);
  return lines.map((runs) => lineOf(withBlanks(runs, near(runs))));
}

/** Tables, rules and boxes are all upright and level; a drawing has curves or slopes. */
function isDrawing(path: ArrayLike<number>): boolean {
  for (let [at, x, y] = [0, 0, 0]; at < path.length;) {
    const step = path[at++];
    if (step === CURVE) return true;
    if (step !== MOVE && step !== LINE) continue;
    const [toX = 0, toY = 0] = [path[at++], path[at++]];
    if (step === LINE && Math.abs(toX - x) > 3 && Math.abs(toY - y) > 3) return true;
    [x, y] = [toX, toY];
  }
  return false;
}

const middleOf = ({ top, bottom }: Box): number => (top + bottom) / 2;

const around = (a: Box, b: Box): Box => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

/** A drawing is many strokes. Those that stand level with each other, or nearly, are one figure. */
function joinedUp(boxes: Box[]): Box[] {
  const figures: Box[] = [];
  for (const box of boxes.toSorted((a, b) => a.top - b.top)) {
    const last = figures.at(-1);
    figures.push(last && box.top < last.bottom + SMALLEST_FIGURE ? around(figures.pop()!, box) : box);
  }
  return figures;
}

/** Where each picture or drawing is, and each level line that stands alone. */
async function shapesOf(page: Page): Promise<{ figures: Box[]; rules: Box[] }> {
  const { OPS, Util } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const saved: Matrix[] = [];
  let matrix = page.getViewport({ scale: 1 }).transform as Matrix;
  const [figures, strokes]: [Box[], Box[]] = [[], []];
  const note = ([left = 0, bottom = 0, right = 1, top = 1]: number[], widest: number): void => {
    const [a, b, c, d, e, f] = matrix;
    const [across, up] = [right - left, top - bottom];
    const [width, height] = [Math.abs(a * across) + Math.abs(c * up), Math.abs(b * across) + Math.abs(d * up)];
    const [x, y] = [
      (a * (left + right) + c * (bottom + top)) / 2 + e,
      (b * (left + right) + d * (bottom + top)) / 2 + f,
    ];
    const box = { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
    (Math.min(width, height) >= SMALLEST_FIGURE && width < widest ? figures : strokes).push(box);
  };
  fnArray.forEach((operator, at) => {
    const args = argsArray[at];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    else if (operator === OPS.transform) matrix = Util.transform(matrix, args) as Matrix;
    else if (operator === OPS.paintFormXObjectBegin && args[0]) matrix = Util.transform(matrix, args[0]) as Matrix;
    else if ([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject].includes(operator))
      note([], Infinity);
    else if (operator === OPS.constructPath && args[0] !== OPS.endPath && args[2])
      note(Array.from(args[2]), isDrawing(args[1][0] ?? []) ? WIDEST_SHAPE : 0);
  });
  // A figure's axes, frames and boxes are straight, so they do not make one, but belong to any that they touch.
  const touches = (a: Box, b: Box): boolean =>
    a.left <= b.right + 4 && b.left <= a.right + 4 && a.top <= b.bottom + 4 && b.top <= a.bottom + 4;
  const isPart = (figure: Box, stroke: Box): boolean =>
    touches(figure, stroke) && stroke.bottom - stroke.top < 2 * (figure.bottom - figure.top) + 2 * SMALLEST_FIGURE;
  const level = strokes.filter(({ left, right, top, bottom }) => bottom - top < 2 && right - left >= SMALLEST_FIGURE);
  const upright = strokes.filter(({ top, bottom }) => bottom - top >= 2).slice(0, 500);
  return {
    figures: joinedUp(
      joinedUp(figures).map((figure) => strokes.filter((stroke) => isPart(figure, stroke)).reduce(around, figure)),
    ),
    rules: level.filter((rule) => !upright.some((side) => touches(rule, side))),
  };
}

export async function pageLines(page: Page): Promise<PageLine[]> {
  // This comes first, because it loads the fonts that the text needs.
  const { figures, rules } = await shapesOf(page);
  const lines = await textLines(page, rules);
  const before = Map.groupBy(figures, (box) => {
    const y = middleOf(box);
    const above = lines.reduce((best, line, at) => (line.y <= y && line.y >= (lines[best]?.y ?? 0) ? at : best), -1);
    return above + 1;
  });
  const { height } = page.getViewport({ scale: 1 });
  return [...lines, undefined].flatMap((line, at) => {
    const box = before.get(at)?.reduce(around);
    const figure = box ? [{ text: '', nodes: [], x: 0, right: 0, y: middleOf(box), size: 0, fixed: false, box }] : [];
    return [...figure, ...(line ? [line] : [])].map((each) => ({
      ...each,
      page: page.pageNumber,
      depth: each.y / height,
    }));
  });
}
