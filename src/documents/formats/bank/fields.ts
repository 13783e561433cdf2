import type { Nodes } from 'mdast';
import { UserError } from '../../../platform/errors.ts';
import { descendants, type Content, type Opaque } from '../../questions/content.ts';
import type { Key } from '../../questions/exam.ts';
import { splitFields, type FieldSyntax } from '../html/text.ts';
import type { HtmlContext } from '../html/context.ts';
import { nodeText } from '../../questions/text.ts';

export const BLANK_LINE = '_____';

export interface Blank {
  accepted: string[];
  tolerance?: number;
  /** What a dropdown offers. */
  choices?: string[];
}

function choiceText(choice: string): string {
  return choice.replaceAll(' / ', '/');
}

/** A blank as an opaque node. Its `value` is what a student sees, and never holds the key. */
export function blankNode(index: number, choices: string[] | undefined, format: string, source: string): Opaque {
  const offered = choices ? `: ${choices.map(choiceText).join(' / ')}` : '';
  return { type: 'opaque', role: 'field', format, source, value: `[blank ${index + 1}${offered}]` };
}

export function variableNode(name: string, format: string, source: string): Opaque {
  return { type: 'opaque', role: 'field', format, source, value: `{${name}}` };
}

export function blanksKey(blanks: Blank[]): Key {
  if (blanks.length === 0 || blanks.some(({ accepted }) => accepted.length === 0)) return { kind: 'unknown' };
  const kept = blanks.map(({ accepted, tolerance }) => ({ accepted, ...(tolerance !== undefined && { tolerance }) }));
  return { kind: 'blanks', blanks: kept };
}

export function fieldsIn(content: Content): Opaque[] {
  return [...descendants(content)].filter((node): node is Opaque => node.type === 'opaque' && node.role === 'field');
}

export function isVariable(field: Opaque): boolean {
  return field.value.startsWith('{');
}

const MASK = /\ue000(\d+)\ue001/g;

/** Stands for a field while the text around it is parsed. */
export function mask(index: number): string {
  return `\ue000${index}\ue001`;
}

/** Reads text in which `mask(i)` stands for `fields[i]`. */
export function readMasked(fields: Opaque[], context: HtmlContext, read: (context: HtmlContext) => Content): Content {
  const content = read({
    ...context,
    fields: { pattern: MASK, nodeFor: (match) => fields[Number(match.slice(1, -1))] },
  });
  for (const [identity, markup] of context.originals ?? []) {
    context.originals?.set(
      identity,
      markup.replace(MASK, (whole, index: string) => fields[Number(index)]?.source ?? whole),
    );
  }
  return content;
}

/** A copy in which `change` replaces the nodes that it gives a result for. */
export function mapNodes(content: Content, change: (node: Nodes) => Nodes[] | undefined): Content {
  const visit = (node: Nodes): Nodes[] =>
    change(node) ?? ['children' in node ? ({ ...node, children: node.children.flatMap(visit) } as Nodes) : node];
  return visit(content)[0] as Content;
}

/** A paper types its blanks as "[blank 1]" or as a line. */
function withTypedBlanks(wording: Content): Content {
  let count = 0;
  const typed: FieldSyntax = {
    pattern: /\[blank \d+(?::[^\]]{0,2000})?\]|_{3,}/g,
    nodeFor: (match) => ({
      ...blankNode(count++, undefined, 'text', match),
      ...(match.startsWith('[') && { value: match }),
    }),
  };
  return mapNodes(wording, (node) =>
    node.type === 'text'
      ? splitFields(node.value, typed).map((piece) =>
          typeof piece === 'string' ? { type: 'text', value: piece } : piece,
        )
      : undefined,
  );
}

function blankIndex(field: Opaque): number {
  return Number(/^\[blank (\d+)/.exec(field.value)?.[1]) - 1;
}

/** The wording with its blanks as fields, and for each blank, by its number, what it offers and accepts. */
export function blanksOf(original: Content, key: Key & { kind: 'blanks' }): { wording: Content; blanks: Blank[] } {
  const wording = fieldsIn(original).length > 0 ? original : withTypedBlanks(original);
  const fields = fieldsIn(wording).toSorted((a, b) => blankIndex(a) - blankIndex(b));
  if (fields.length !== key.blanks.length || fields.some((field, index) => blankIndex(field) !== index)) {
    throw new UserError(
      `Its wording has ${fields.length} blanks, which do not match the ${key.blanks.length} in its key.`,
    );
  }
  const blanks = key.blanks.map((blank, index): Blank => {
    const offered = /^\[blank \d+: (.*)\]$/s.exec(nodeText(fields[index]!))?.[1]?.split(' / ');
    const choices = offered?.map((choice) => blank.accepted.find((right) => choiceText(right) === choice) ?? choice);
    if (choices && !blank.accepted.every((right) => choices.includes(right))) {
      throw new UserError(`The answer to blank ${index + 1} is not among its choices.`);
    }
    return { ...blank, choices };
  });
  return { wording, blanks };
}

/** The wording as it is printed for students: each blank is a line, with a dropdown's choices after it. */
export function withBlankLines(wording: Content): Content {
  return mapNodes(wording, (node) => {
    const blank = node.type === 'opaque' && /^\[blank \d+(?:: (.*))?\]$/s.exec(node.value);
    return blank ? [{ type: 'text', value: BLANK_LINE.repeat(2) + (blank[1] ? ` (${blank[1]})` : '') }] : undefined;
  });
}

/** Canvas and Blackboard mark a blank with its name in square brackets. Blanks are numbered as they first appear. */
export function maskNamed(
  html: string,
  named: Map<string, Blank>,
  format: string,
): { masked: string; fields: Opaque[]; key: Key } {
  const order = new Map<string, number>();
  const masked = html.replace(/\[([^[\]]+)\]/g, (whole, name: string) => {
    if (!named.has(name)) return whole;
    if (!order.has(name)) order.set(name, order.size);
    return mask(order.get(name)!);
  });
  const names = [...order.keys()];
  if (names.length === 0) throw new UserError('None of its blanks appears in its text.');
  const fields = names.map((name, index) => blankNode(index, named.get(name)!.choices, format, `[${name}]`));
  return { masked, fields, key: blanksKey(names.map((name) => named.get(name)!)) };
}

/** The wording with each blank written as `source` gives it, in a format that `htmlStyle` takes as its own. */
export function withBlanksAs(
  wording: Content,
  format: string,
  source: (index: number, field: Opaque) => string,
): Content {
  return mapNodes(wording, (node) =>
    node.type === 'opaque' && node.role === 'field'
      ? [{ ...node, format, source: source(blankIndex(node), node) }]
      : undefined,
  );
}
