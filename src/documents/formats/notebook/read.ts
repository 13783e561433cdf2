import { type Content, descendants } from '../../questions/content.ts';
import { questionsOf } from '../../questions/exam.ts';
import { parseMarkdown } from '../../questions/markdown.ts';
import type { GivenOutline } from '../../questions/roles.ts';
import type { Reading, SourceFile } from '../format.ts';
import { MARKDOWN } from '../markdown/dialect.ts';
import { collectPictures } from '../markdown/pictures.ts';
import type { PaperFile } from '../paper/block.ts';
import { readPaper } from '../paper/read.ts';
import { markSuspect } from '../suspects.ts';
import { scan, type TextBlock } from '../text/scan.ts';
import { type Cell, type Notebook, parseNotebook } from './cells.ts';
import { type Divided, divideCells } from './solutions.ts';

export interface ReadCell extends Divided {
  cell: Cell;
  /** The blocks of the cell as a student sees it. */
  blocks: TextBlock[];
  /** How many blocks come before it. */
  first: number;
  /** The question whose key its solution is. */
  answers?: string;
  /** Its solution, as content. */
  guide: Content;
  /** The question whose marks are given only in its metadata. */
  scores?: string;
}

interface ReadNotebook {
  notebook: Notebook;
  cells: ReadCell[];
  paper: Omit<PaperFile, 'rewrite'>;
  reading: Reading;
}

function blocksOf(cell: Cell, shown: string, fileName: string, lang: string | undefined): TextBlock[] {
  if (!shown.trim() || cell.cell_type === 'raw') return [];
  if (cell.cell_type === 'code')
    return [
      {
        node: { type: 'code', ...(lang && { lang }), value: shown.trimEnd() },
        where: '',
        gap: true,
        start: 0,
        end: shown.length,
        margin: '',
      },
    ];
  const blocks = scan(shown, fileName, MARKDOWN);
  for (const image of blocks.flatMap(({ node }) => [...descendants(node)])) {
    if (image.type !== 'image') continue;
    const attached = Object.entries(cell.attachments ?? {}).find(([name]) =>
      [name, encodeURI(name)].some((each) => image.url === `attachment:${each}`),
    );
    const [mime, data] = Object.entries(attached?.[1] ?? {})[0] ?? [];
    if (data) image.url = `data:${mime};base64,${[data].flat().join('')}`;
  }
  return blocks;
}

export function readNotebook(file: SourceFile, outline?: GivenOutline): ReadNotebook {
  const notebook = parseNotebook(file);
  const lang = notebook.metadata?.language_info?.name;
  let count = 0;
  const cells = divideCells(notebook.cells).map((divided, at): ReadCell => {
    const cell = notebook.cells[at]!;
    const blocks = blocksOf(cell, divided.shown ?? '', file.name, lang);
    for (const block of blocks) block.where = `cell ${at + 1}`;
    const code = { type: 'code' as const, ...(lang && { lang }), value: divided.solution.trimEnd() };
    const guide: Content =
      cell.cell_type === 'code' ? { type: 'root', children: [code] } : parseMarkdown(divided.solution);
    return { ...divided, cell, blocks, guide, first: (count += blocks.length) - blocks.length };
  });
  const paper = { blocks: cells.flatMap(({ blocks }) => blocks), assets: new Map(), problems: [] };
  collectPictures(paper);
  const reading = readPaper(paper, file.name, outline);

  const questions = new Map(questionsOf(reading.exam).map((question) => [question.id, question]));
  const owners = new Map(reading.blocks?.map(({ name, itemId }) => [parseInt(name), questions.get(itemId ?? '')]));
  const marksSolutions = cells.some(({ solution }) => solution);
  for (const [question, own] of Map.groupBy(cells, ({ first, blocks }) => owners.get(first + blocks.length - 1))) {
    if (!question) continue;
    const points = own.reduce((sum, { cell }) => sum + (Number(cell.metadata?.nbgrader?.points) || 0), 0);
    if (points > 0 && question.marks === undefined) [question.marks, own[0]!.scores] = [points, question.id];
    if (question.key.kind !== 'unknown') continue;
    const solved = own.filter(({ solution }) => solution.trim());
    for (const cell of solved) cell.answers = question.id;
    const children = solved.flatMap(({ guide }) => guide.children);
    if (children.length > 0) Object.assign(question, { key: { kind: 'open', guide: { type: 'root', children } } });
    // Code that was run after the question was asked may be the author's own answer to it.
    const last = own.findLast(({ blocks }) => blocks.length > 0);
    if (!marksSolutions && last?.cell.outputs?.length) markSuspect(question, last.shown!.replace(/\s+/g, ' '));
  }
  return { notebook, cells, paper, reading };
}
