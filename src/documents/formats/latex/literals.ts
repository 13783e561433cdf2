import { type Piece, textPiece } from './blocks.ts';
import { withoutFileMarks } from './file-marks.ts';
import { expandMaths } from './macros.ts';
import { type Secret, secretsOf, studentText } from './secrets.ts';
import { allNodes, innerSource, lastArgument, parseTex } from './syntax.ts';
import type { Macros, TexNode } from './tree.ts';
import { MATHS_SYMBOLS } from './vocabulary.ts';

/** What each displayed environment is called within a formula. */
const MATHS_WRAPPERS: Record<string, string> = {
  align: 'aligned',
  flalign: 'aligned',
  eqnarray: 'aligned',
  alignat: 'alignedat',
  gather: 'gathered',
  multline: 'gathered',
};

export function maths(node: TexNode, context: { macros: Macros; secrets: Secret[] }): Piece[] {
  let source = node.type === 'maths' ? innerSource(node) : (lastArgument(node)?.source ?? '');
  const character = node.type === 'command' && MATHS_SYMBOLS.get(source.slice(1));
  if (character) return [textPiece(character)];
  const inside =
    /\\(?:fillin|if|ans|sol)/i.test(source) || context.macros.size > 0
      ? [...allNodes(parseTex(source, context.macros))]
      : [];
  const secrets = inside.flatMap((inner) => secretsOf(inner, context.macros));
  if (secrets.length > 0) {
    context.secrets.push(...secrets.map((secret): Secret => ({ ...secret, kind: 'answer' })));
    source = studentText(source, context.macros);
  }
  const value = expandMaths(withoutFileMarks(source), context.macros)
    .replace(/\\fillin\b(?:\[[^\]]*\])*/g, '\\underline{\\qquad}')
    .replace(/\\label\{[^{}]*\}|\\no(?:number|tag)\b/g, '')
    .replace(/\r\n?/g, '\n')
    .trim();
  if (['$', '\\(', 'math', 'ensuremath'].includes(node.name)) return value ? [{ type: 'inlineMath', value }] : [];
  const wrapper = MATHS_WRAPPERS[node.name.replace('*', '')];
  if (wrapper === 'alignedat') return [{ type: 'math', value: `\\begin{${wrapper}}${value}\n\\end{${wrapper}}` }];
  return [{ type: 'math', value: wrapper ? `\\begin{${wrapper}}\n${value}\n\\end{${wrapper}}` : value }];
}

export function verbatim(node: TexNode): Piece[] {
  const source = innerSource(node).replace(/\r\n?/g, '\n');
  if (node.name === 'verb') return [{ type: 'inlineCode', value: source }];
  if (node.name === 'url') return [textPiece(source)];
  const head = node.name.startsWith('verbatim')
    ? ''
    : (/^(?:\[[^\]]*\])?(?:\{\w+\}(?=\s*\n))?/.exec(source)?.[0] ?? '');
  const lang = (/language=\{?([\w+#]+)/.exec(head) ?? /\{(\w+)\}$/.exec(head))?.[1]?.toLowerCase();
  return [
    {
      type: 'code',
      ...(lang && { lang }),
      value: source
        .slice(head.length)
        .replace(/^[ \t]*\n/, '')
        .trimEnd(),
    },
  ];
}
