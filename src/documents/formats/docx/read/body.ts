import type { Block } from '../../paper/block.ts';
import { child, type XmlElement } from '../../xml.ts';
import { type Atom, implied, plainText, stretches } from '../atoms.ts';
import { unwrapped } from '../markup.ts';
import { announceColouredAnswers, colouredText } from './coloured-text.ts';
import { type Context, report, whereNow } from './context.ts';
import { layoutFlows } from './layout-tables.ts';
import { isBlank, type Paragraph, paragraphBlock, readParagraph, runsOn, withHighlightAsBold } from './paragraphs.ts';
import { isColourful } from './styles.ts';
import { type Flow, type Grid, tableNode } from './tables.ts';

/** A block, and what it was read from: a table, a paragraph, or the lines of a listing. */
export interface SourceBlock {
  block: Block;
  flows: [Flow, ...Flow[]];
}

const KEY_WORDS = /^\W*((correct|model|sample) )?(ans(wers?)?|solutions?|key|mark(ing)? (scheme|guide))\b/i;
const SOLUTION_STYLE = /^(solutions?|model answers?|mark scheme)\b/;
export const OPTION_LABEL = /^\s*\*?\(?[a-h][.)]\s/i;

function readFlows(context: Context, container: XmlElement | undefined): Flow[] {
  let carried: Atom[] = [];
  return unwrapped(container).flatMap((element): Flow[] => {
    if (element.local === 'tbl') {
      const grid = readGrid(context, element);
      return layoutFlows(grid) ?? (grid.rows.length > 0 ? [grid] : []);
    }
    if (element.local === 'altChunk') {
      report(context, 'Another file is inserted here and was not read. Open the document in Word and save it again.');
    }
    if (element.local !== 'p') return [];
    const { paragraph, boxes } = readParagraph(context, element);
    const boxed = boxes.flatMap((box) => readFlows(context, box));
    paragraph.atoms = [...carried, ...paragraph.atoms];
    carried = runsOn(element) ? paragraph.atoms : [];
    return runsOn(element) || /^toc \d/.test(paragraph.style) ? boxed : [paragraph, ...boxed];
  });
}

function readGrid(context: Context, element: XmlElement): Grid {
  const where = `the table after ${whereNow(context)}`;
  const rows = unwrapped(element)
    .filter((row) => row.local === 'tr' && !child(row, 'trPr', 'del'))
    .map((row) => ({
      element: row,
      cells: unwrapped(row)
        .filter((cell) => cell.local === 'tc')
        .map((cell) => ({ element: cell, content: readFlows(context, cell) })),
    }));
  return { kind: 'table', element, rows, where };
}

/** Hidden text is a common place for answers, and is read where it says that it is one. The rest is no part of the paper. */
function settleHiddenText(context: Context, paragraphs: Paragraph[]): void {
  let inAnswer = false;
  for (const paragraph of paragraphs) {
    const { true: hidden = [], false: shown = [] } = Object.groupBy(
      paragraph.atoms,
      (atom) => `${atom.look?.hidden === true}` as const,
    );
    const text = plainText(hidden).trim();
    if (plainText(shown).trim()) inAnswer = false;
    inAnswer ||= KEY_WORDS.test(text);
    if (inAnswer || text === '*') continue;
    paragraph.atoms = shown;
    if (text)
      context.problems.push({
        where: paragraph.where,
        message:
          'Hidden text was not read, and the student paper leaves it out. If it is an answer, begin it with "Answer:".',
      });
  }
}

/** A paragraph in a style for solutions is one, whether or not it says so. */
function announceSolutions(paragraphs: Paragraph[]): void {
  const isSolution = ({ style, heading }: Paragraph): boolean => SOLUTION_STYLE.test(style) && !heading;
  for (const [first] of stretches(
    paragraphs.filter((paragraph) => !isBlank(paragraph)),
    isSolution,
  )) {
    if (isSolution(first) && !first.number && !KEY_WORDS.test(plainText(first.atoms)))
      first.atoms.unshift(implied('Answer: '));
  }
}

function isMonospaced({ atoms }: Paragraph): boolean {
  const shown = atoms.filter((atom) => atom.text.trim());
  return shown.length > 0 && shown.every((atom) => atom.emphases.includes('code') && !atom.node);
}

/** If the questions themselves are in a typewriter font or a code style, text in it is not taken for code. */
function settleTypewriterFont(paragraphs: Paragraph[]): void {
  const written = paragraphs.filter((paragraph) => !isBlank(paragraph));
  const questions = written.filter(({ number, atoms }) =>
    /^(q(uestion)? ?\d|\d+[.)](\s|$))/i.test(number ?? plainText(atoms).trim()),
  );
  const isTyped = (some: Paragraph[]): boolean => some.filter(isMonospaced).length > some.length * 0.8;
  if (!isTyped(questions) || written.filter(isMonospaced).length * 2 < written.length) return;
  const isBodyStyle = questions.every(({ atoms }) => atoms.some((atom) => atom.look?.codeStyle));
  for (const atom of paragraphs.flatMap((paragraph) => paragraph.atoms)) {
    if (isBodyStyle || !atom.look?.codeStyle) atom.emphases = atom.emphases.filter((name) => name !== 'code');
  }
}

/** Where every option is coloured, the commonest colour is the paper's design, and only another can mark a key. */
function settleOptionColour(paragraphs: Paragraph[]): void {
  const options = paragraphs.filter(({ number, atoms }) => OPTION_LABEL.test(number ? `${number} ` : plainText(atoms)));
  const colours = options.map(({ atoms }) => atoms.findLast((atom) => atom.look && atom.text.trim())?.look?.colour);
  if (!colours.every(isColourful)) return;
  const [optionColour] =
    [...Map.groupBy(colours, (colour) => colour).values()].sort((a, b) => b.length - a.length)[0] ?? [];
  for (const paragraph of optionColour ? paragraphs : []) {
    paragraph.optionColour = optionColour;
    for (const { look } of paragraph.atoms)
      if (look?.highlight === 'colour' && look.colour === optionColour) look.highlight = undefined;
  }
}

/** An option that is all code has its letter typed in the same font. */
function freeOptionLabel(paragraph: Paragraph): void {
  if (paragraph.literal || !isMonospaced(paragraph) || paragraph.atoms.some((atom) => atom.look?.codeStyle)) return;
  let left = OPTION_LABEL.exec(plainText(paragraph.atoms))?.[0].length ?? 0;
  paragraph.atoms = paragraph.atoms.flatMap((atom) => {
    const [label, rest] = [atom.text.slice(0, left), atom.text.slice(left)];
    left -= label.length;
    return [
      { ...atom, text: label, emphases: [] },
      { ...atom, text: rest },
    ].filter(({ text }) => text);
  });
}

export function readBody(context: Context): SourceBlock[] {
  const flows = readFlows(context, child(context.document.root, 'body'));
  const paragraphs = flows.filter((flow) => flow.kind === 'paragraph');
  settleHiddenText(context, paragraphs);
  settleTypewriterFont(paragraphs);
  settleOptionColour(paragraphs);
  announceSolutions(paragraphs);
  context.problems.push(...announceColouredAnswers(paragraphs));
  for (const paragraph of paragraphs) {
    freeOptionLabel(paragraph);
    paragraph.atoms = withHighlightAsBold(paragraph.atoms);
  }
  return sourceBlocks(flows);
}

/** Notes as they are printed: nothing is taken for an answer, and no hidden text is read. */
export function readProse(context: Context): Block[] {
  const flows = readFlows(context, child(context.document.root, 'body'));
  const paragraphs = flows.filter((flow) => flow.kind === 'paragraph');
  for (const paragraph of paragraphs) paragraph.atoms = paragraph.atoms.filter(({ look }) => !look?.hidden);
  settleTypewriterFont(paragraphs);
  return sourceBlocks(flows).map(({ block }) => block);
}

function sourceBlocks(flows: Flow[]): SourceBlock[] {
  const sources: SourceBlock[] = [];
  let blanks: Paragraph[] = [];
  for (const flow of flows) {
    if (flow.kind === 'paragraph' && isBlank(flow)) {
      blanks.push(flow);
      continue;
    }
    const isCode = flow.kind === 'paragraph' && !flow.number && isMonospaced(flow);
    const previous = sources.at(-1);
    if (isCode && previous?.block.node.type === 'code' && previous.flows[0].cell === flow.cell) {
      previous.flows.push(...blanks, flow);
      previous.block.node.value += `${'\n'.repeat(blanks.length + 1)}${plainText(flow.atoms)}`;
    } else {
      const block: Block = flow.kind === 'table' ? { node: tableNode(flow), where: flow.where } : paragraphBlock(flow);
      if (isCode)
        Object.assign(block, {
          node: { type: 'code', value: plainText(flow.atoms) },
          literal: undefined,
          marked: undefined,
        });
      const coloured = colouredText(flow);
      if (coloured.length > 0) block.coloured = coloured;
      if (blanks.length > 1) block.spaceAbove = true;
      sources.push({ block: blanks.length > 0 ? { ...block, gap: true } : block, flows: [flow] });
    }
    blanks = [];
  }
  return sources;
}
