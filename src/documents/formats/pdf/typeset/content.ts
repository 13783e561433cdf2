import type { Nodes, Parent, Table } from 'mdast';
import { UserError } from '../../../../platform/errors.ts';
import { sum } from '../../../../platform/stats.ts';
import { nodeText } from '../../../questions/text.ts';
import { array, call, type Code, quote, sequence } from './code.ts';
import { mathsCode } from './maths.ts';

/** Typesets the content of one place in a document, such as a question. */
export interface Setter {
  /** A string that is checked against the fonts. */
  text(value: string): Code;
  /** The path of a picture that can be shown. */
  picture(url: string): string | null;
  report(message: string): void;
}

const STYLES = {
  strong: 'strong',
  emphasis: 'emph',
  underline: 'underline',
  delete: 'strike',
  superscript: 'super',
  subscript: 'sub',
};

function children(parent: Parent, setter: Setter): Code {
  return sequence(...parent.children.map((child) => contentCode(child, setter)));
}

/** Each cell costs the compiler about 20 kB. */
const MOST_CELLS = 25_000;

function table(node: Table, setter: Setter): Code {
  if (sum(node.children.map((row) => row.children.length)) > MOST_CELLS)
    throw new UserError(
      `The table that begins “${nodeText(node.children[0]!).slice(0, 40)}” has more than ${MOST_CELLS.toLocaleString('en')} cells, which is the most that a PDF takes. Export to Word, or give students the data as a file.`,
    );
  const taken: number[] = [];
  const isPlain = node.children.every(
    ({ children: row }) =>
      row.length === node.children[0]!.children.length && row.every(({ data }) => !data?.colSpan && !data?.rowSpan),
  );
  const cells = node.children.map((row, y) => {
    let x = 0;
    return row.children.map((cell) => {
      const { colSpan = 1, rowSpan = 1 } = cell.data ?? {};
      while (Array.from({ length: colSpan }, (_, across) => taken[x + across] ?? 0).some((until) => until > y)) x++;
      const place = `x: ${x}, y: ${y}, colspan: ${colSpan}, rowspan: ${Math.min(rowSpan, node.children.length - y)}`;
      const side = node.align?.[x];
      for (let across = 0; across < colSpan; across++) taken[x++] = y + rowSpan;
      // Each wrapper and each place costs the compiler memory, so they are written only where they are needed.
      const body = cell.children.length === 1 ? contentCode(cell.children[0]!, setter) : children(cell, setter);
      return isPlain && !side ? body : call('table.cell', place, side ? `align: ${side}` : undefined, body);
    });
  });
  return call('table', `columns: ${Math.max(1, taken.length)}`, `..${array(cells.flat())}`);
}

function standIn(node: Nodes, message: string, setter: Setter): Code {
  setter.report(message);
  return call('stand-in', setter.text(nodeText(node)));
}

/** Text with tabs was laid out in rows, which keep their gaps and their lines. */
function textCode(text: string, setter: Setter): Code {
  if (!text.includes('\t')) return setter.text(text.replace(/[ \n]+/g, ' '));
  const gaps: Record<string, Code> = { '\t': 'h(2em)', '\n': 'linebreak()' };
  return sequence(
    ...text.split(/([\t\n])/).map((piece) => (/^[\t\n]$/.test(piece) ? gaps[piece] : piece && setter.text(piece))),
  );
}

export function contentCode(node: Nodes, setter: Setter): Code {
  switch (node.type) {
    case 'root':
    case 'listItem':
      return `${array(['[]', ...node.children.map((child) => contentCode(child, setter))])}.intersperse(parbreak()).slice(${node.children.length > 0 ? 2 : 0}).join()`;
    case 'heading':
      return call('block', 'sticky: true', call('strong', children(node, setter)));
    case 'blockquote':
      return call('pad', 'x: 1.5em', contentCode({ type: 'root', children: node.children }, setter));
    case 'list': {
      const items = node.children.map((item) => contentCode(item, setter));
      return node.ordered ? call('enum', `start: ${Math.max(0, node.start ?? 1)}`, ...items) : call('list', ...items);
    }
    case 'table':
      return table(node, setter);
    case 'code':
      return call('listing', setter.text(node.value));
    case 'inlineCode':
      return call('raw', setter.text(node.value));
    case 'math':
    case 'inlineMath': {
      const source = setter.text(node.value);
      const code = mathsCode(node.value, node.type === 'math');
      if (!code)
        setter.report(`The maths “${node.value.slice(0, 40)}” could not be typeset, and is shown as it was typed.`);
      return code ?? call('raw', source);
    }
    case 'image': {
      const path = setter.picture(node.url);
      return path
        ? call('picture', quote(path), quote(node.alt || 'Picture'))
        : standIn(
            node,
            'A picture is missing, or is of a kind that a PDF cannot show. A box stands in its place.',
            setter,
          );
    }
    case 'opaque':
      if (node.role === 'figure')
        return standIn(
          node,
          'A figure can be shown only in the format that it came in. A box stands in its place.',
          setter,
        );
      return /^(_+|\[blank \d+\])$/.test(node.value) ? quote('_'.repeat(12)) : setter.text(node.value);
    case 'break':
      return 'linebreak()';
    case 'thematicBreak':
      return 'line(length: 100%, stroke: hairline)';
    case 'link':
      return sequence(children(node, setter), nodeText(node) !== node.url && setter.text(` (${node.url})`));
    case 'strong':
    case 'emphasis':
    case 'underline':
    case 'delete':
    case 'superscript':
    case 'subscript':
      return call(STYLES[node.type], children(node, setter));
    default:
      return 'children' in node ? children(node, setter) : textCode(nodeText(node), setter);
  }
}
