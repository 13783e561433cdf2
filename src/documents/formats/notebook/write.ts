import type { Content } from '../../questions/content.ts';
import { type Exam, mapQuestions, type Question, questionsOf } from '../../questions/exam.ts';
import { toMarkdown } from '../../questions/markdown.ts';
import { sameValue } from '../changes.ts';
import { decodeText } from '../encoding.ts';
import type { Assets, Edition, PatchRequest, Written } from '../format.ts';
import { withoutHidden } from '../markdown/dialect.ts';
import { embedding } from '../markdown/file.ts';
import type { Block, Edits, NewBlock } from '../paper/block.ts';
import { keyContent } from '../paper/compose.ts';
import { layOut } from '../paper/layout.ts';
import { patchPaper } from '../paper/patch.ts';
import type { Dialect } from '../text/dialect.ts';
import { applyToText, printBlock } from '../text/print.ts';
import { type Cell, notebookBytes, sourceOf, withSource } from './cells.ts';
import { type ReadCell, readNotebook } from './read.ts';

function markdownCell(text: string, tags?: string[]): Cell {
  return withSource({ cell_type: 'markdown', metadata: tags ? { tags } : {}, source: [] }, text);
}

export function writeNotebook(exam: Exam, assets: Assets, edition: Edition): Written {
  const { blocks, problems } = layOut(exam, edition);
  const texts: string[][] = [];
  for (const block of blocks) {
    if (texts.length === 0 || block.role === 'section' || (block.role === 'question' && !block.level)) texts.push([]);
    texts.at(-1)!.push(printBlock(block, block.level ? '   ' : '', embedding(assets)));
  }
  const cells = texts.map((each) => markdownCell(each.join('\n\n')));
  return { bytes: notebookBytes({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }), problems };
}

function withoutOutputs(cell: Cell): Cell {
  return cell.cell_type === 'code' ? { ...cell, outputs: [], execution_count: null } : cell;
}

function forStudents(cell: Cell): Cell {
  const text = cell.cell_type === 'markdown' ? withoutHidden(sourceOf(cell)) : sourceOf(cell);
  const used = Object.entries(cell.attachments ?? {}).filter(([name]) =>
    [name, encodeURI(name)].some((each) => text.includes(`attachment:${each}`)),
  );
  return {
    ...withoutOutputs(withSource(cell, text)),
    ...(cell.attachments && { attachments: Object.fromEntries(used) }),
  };
}

/** What a student gets of a cell, with the edits to its blocks. Text that joins a code cell gets a cell of its own. */
function edited({ cell, shown = '', blocks, first }: ReadCell, edits: Edits, all: Block[], dialect: Dialect): Cell[] {
  const isOwn = (index: number): boolean => index >= first && index < first + blocks.length;
  const local = (entry: NewBlock | number): NewBlock | number => {
    if (typeof entry === 'number') return isOwn(entry) ? entry - first : { ...all[entry]!, role: 'text' };
    return { ...entry, like: isOwn(entry.like ?? -1) ? entry.like! - first : undefined };
  };
  const own: Edits = new Map(
    blocks.flatMap((_, at) => (edits.has(first + at) ? [[at, edits.get(first + at)!.map(local)]] : [])),
  );
  if (own.size === 0) return [withSource(cell, shown)];
  if (cell.cell_type !== 'code') {
    const text = applyToText(shown, blocks, own, dialect).trim();
    return text ? [withSource(cell, text)] : [];
  }
  const entries = own.get(0)!;
  const home = entries.includes(0)
    ? 0
    : entries.find((entry) => typeof entry !== 'number' && entry.node.type === 'code');
  return entries.map((entry) => {
    if (typeof entry === 'number') return withSource(cell, shown);
    if (entry === home && entry.node.type === 'code') return withoutOutputs(withSource(cell, entry.node.value));
    return markdownCell(printBlock(entry, '', dialect));
  });
}

/** A cell to replace `old`, of the same type if its content allows. */
function solutionCell(content: Content, old: Cell): Cell {
  const [only, ...others] = content.children;
  if (old.cell_type !== 'code' || only?.type !== 'code' || others.length > 0)
    return markdownCell(toMarkdown(content), ['solution']);
  return withoutOutputs(withSource({ cell_type: 'code', metadata: { tags: ['solution'] }, source: [] }, only.value));
}

export async function patchNotebook(request: PatchRequest): Promise<Written> {
  const { source, imported, current, edition } = request;
  const { notebook, cells, paper } = readNotebook(source, imported.outline);
  const [before, after] = [imported, current].map((exam) => new Map(questionsOf(exam).map((each) => [each.id, each])));
  const lastSolutions = new Map(cells.flatMap((cell) => (cell.answers ? [[cell.answers, cell]] : [])));
  // The keys in solution cells, and the marks in a cell's metadata, are no part of the text.
  const unstated = new Set(cells.flatMap(({ scores }) => scores ?? []));
  const textOnly = (question: Question): Question => ({
    ...question,
    ...(lastSolutions.has(question.id) && {
      key: { kind: 'unknown' },
      type: question.options ? question.type : 'essay',
    }),
    ...(unstated.has(question.id) && question.marks === before!.get(question.id)?.marks && { marks: undefined }),
  });

  const rewritten = (read: ReadCell, edits: Edits, dialect: Dialect): Cell[] => {
    const { cell, shown, solution, answers = '', blocks, first } = read;
    if (edition === 'student')
      return shown === undefined ? [] : edited(read, edits, paper.blocks, dialect).map(forStudents);
    const [was, now] = [before!.get(answers), after!.get(answers)];
    const isRekeyed = !sameValue(was?.key, now?.key);
    if (!isRekeyed && !blocks.some((_, at) => edits.has(first + at))) return [cell];
    const kept = blocks.length > 0 ? edited(read, edits, paper.blocks, dialect).map(withoutOutputs) : [];
    // An edited cell loses the solution within it, which then follows it.
    if (!isRekeyed) return solution ? [...kept, solutionCell(read.guide, cell)] : kept;
    const isLast = now && now.key.kind !== 'unknown' && lastSolutions.get(answers) === read;
    return isLast ? [...kept, solutionCell(keyContent(now), cell)] : kept;
  };

  return patchPaper(
    {
      ...paper,
      rewrite(edits, { assets }) {
        const dialect = embedding(new Map([...paper.assets, ...assets]));
        // The state of widgets is output too.
        const { widgets: _, ...metadata } = notebook.metadata ?? {};
        const result = {
          ...notebook,
          cells: cells.flatMap((cell) => rewritten(cell, edits, dialect)),
          ...(edition === 'student' && notebook.metadata && { metadata }),
        };
        const bytes = sameValue(result, notebook) ? source.bytes : notebookBytes(result, decodeText(source.bytes));
        return Promise.resolve({ bytes, problems: [] });
      },
    },
    { ...request, imported: mapQuestions(imported, textOnly), current: mapQuestions(current, textOnly) },
  );
}
