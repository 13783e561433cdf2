import { UserError } from '../../../platform/errors.ts';
import type { Content } from '../../questions/content.ts';
import { maskNamed, readMasked, type Blank } from '../bank/fields.ts';
import {
  choiceKey,
  inlinePicture,
  matchingOf,
  newBank,
  openKey,
  parseNumber,
  sortedChoices,
  UNKNOWN,
  type Draft,
  type Scan,
} from '../bank/reading.ts';
import type { HtmlContext } from '../html/context.ts';
import { checkQuestionCount } from '../limits.ts';
import { readText } from '../moodle/text-formats.ts';
import { BLACKBOARD_ROW } from '../sniff.ts';
import type { Span } from '../splice.ts';
import { lineFinder } from '../xml.ts';

interface Cell extends Span {
  text: string;
}

export interface Row extends Span {
  cells: Cell[];
}

/** Blackboard knows no quoting, but Excel adds it, so quotes come off only a cell that Excel would have quoted. */
function rowsOf(text: string): Row[] {
  const rows: Row[] = [];
  const cell = /"((?:[^"\t]|""){0,100000})"(?=[\t\r\n]|$)|[^\t\r\n]*/y;
  let cells: Cell[] = [];
  let quotesAll = false;
  for (let start = 0; start <= text.length; start = cell.lastIndex + 1) {
    cell.lastIndex = start;
    const [whole, quoted] = cell.exec(text)!;
    if (cells.length === 0) quotesAll = quoted !== undefined;
    const isQuoted = quoted !== undefined && (quotesAll || /[",;\n]/.test(quoted));
    const end = cell.lastIndex;
    cells.push({ start, end, text: (isQuoted ? quoted.replaceAll('""', '"').replace(/\r\n?/g, '\n') : whole).trim() });
    if (text[end] === '\t') continue;
    const filled = cells.slice(0, cells.findLastIndex((each) => each.text) + 1);
    if (filled.length > 0) rows.push({ start: cells[0]!.start, end, cells: filled });
    cells = [];
  }
  return rows;
}

export function scanRows(text: string, fileName: string): Scan<Row> {
  checkQuestionCount(fileName, text.match(BLACKBOARD_ROW)?.length ?? 0);
  const bank = newBank<Row>(fileName);
  const lineAt = lineFinder(text);
  const picture = (address: string): string | undefined => inlinePicture(bank.assets, address);
  for (const row of rowsOf(text))
    bank.add(`line ${lineAt(row.start)}`, row.start, row, (report) => readRow(row, { picture, report }));
  return bank.finish();
}

function pairsIn(cells: string[]): [string, string][] {
  return cells.flatMap((cell, index): [string, string][] => (index % 2 === 0 ? [[cell, cells[index + 1] ?? '']] : []));
}

/** Lists that an empty cell separates. */
function groupsIn(cells: string[]): string[][] {
  return cells
    .join('\t')
    .split(/\t{2,}/)
    .map((group) => group.split('\t'));
}

export function readRow({ cells }: Row, context: HtmlContext): Draft {
  const [code = '', stem = '', ...rest] = cells.map(({ text }) => text);
  const type = code.toUpperCase();
  if (`${type}\t`.search(BLACKBOARD_ROW) < 0)
    throw new UserError(`“${code.slice(0, 40)}” is not one of Blackboard's question types, such as MC, TF or ESS.`);
  if (!stem) throw new UserError('Its second cell, the question, is empty.');
  const read = (text: string): Content => readText(text, 'moodle', context);
  if (type === 'FIB_PLUS' || type === 'JUMBLED_SENTENCE') {
    const { masked, fields, key } = maskNamed(
      stem,
      type === 'FIB_PLUS' ? typedBlanks(rest) : jumbledBlanks(rest),
      'blackboard',
    );
    return {
      type: 'cloze',
      key,
      wording: readMasked(fields, context, (masking) => readText(masked, 'moodle', masking)),
    };
  }
  const wording = read(stem);
  const [first = '', second] = rest;
  switch (type) {
    case 'MC':
    case 'MA': {
      const options = pairsIn(rest);
      const odd = options.find(([, verdict]) => !/^(in)?correct$/i.test(verdict));
      if (odd) throw new UserError(`The option “${odd[0].slice(0, 40)}” is not followed by “correct” or “incorrect”.`);
      if (options.length < 2) throw new UserError('It has fewer than two options.');
      const key = choiceKey(
        options.map(([, verdict]) => Number(/^c/i.test(verdict))),
        type === 'MC',
      );
      return {
        type: type === 'MC' ? 'multiple-choice' : 'multiple-answer',
        wording,
        options: options.map(([option]) => read(option)),
        key,
      };
    }
    case 'TF': {
      const isKnown = /^(true|false)$/i.test(first);
      if (!isKnown) context.report(`“${first}” is neither true nor false, so the key is unknown.`);
      return { type: 'true-false', wording, key: isKnown ? { kind: 'boolean', value: /^t/i.test(first) } : UNKNOWN };
    }
    case 'NUM': {
      const [value, tolerance] = [parseNumber(first), parseNumber(second ?? '0')];
      if (value === undefined || tolerance === undefined)
        throw new UserError('Its answer or tolerance is not a number.');
      return {
        type: 'numeric',
        wording,
        key: { kind: 'numeric', answers: [{ value, tolerance: Math.abs(tolerance) }] },
      };
    }
    case 'FIB':
      return {
        type: 'short-answer',
        wording,
        key: first ? { kind: 'short', accepted: rest.filter(Boolean).map((text) => ({ text })) } : UNKNOWN,
      };
    case 'MAT':
      return {
        wording,
        ...matchingOf(
          pairsIn(rest).map(([prompt, answer]) => ({ prompt: read(prompt), answer })),
          read,
        ),
      };
    case 'ESS':
    case 'SR':
      return { type: 'essay', wording, key: openKey(read(first)) };
    default:
      context.report(`Thistle does not know the question type ${type}. The question is kept as it is.`);
      return { type: 'other', wording, key: UNKNOWN };
  }
}

function typedBlanks(cells: string[]): Map<string, Blank> {
  return new Map(groupsIn(cells).map(([name = '', ...accepted]) => [name, { accepted }]));
}

/** Each choice is followed by the blanks that it fills. */
function jumbledBlanks(cells: string[]): Map<string, Blank> {
  const groups = groupsIn(cells);
  const choices = sortedChoices(groups.map(([choice = '']) => choice));
  return new Map(
    groups.flatMap(([choice = '', ...names]) =>
      names.map((name): [string, Blank] => [name, { accepted: [choice], choices }]),
    ),
  );
}
