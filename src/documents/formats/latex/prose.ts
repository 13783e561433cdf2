/** Notes and slides of any class, as they are printed. An exam's reader keeps what it does not know; this one cannot. */
import { nodeText } from '../../questions/text.ts';
import { decodeText } from '../encoding.ts';
import type { SourceFile } from '../format.ts';
import { type Block, BULLET, type Material } from '../paper/block.ts';
import { type Piece, textPiece, toInlines } from './blocks.ts';
import { type Context, contentOf, expansion, pieces, SETTING } from './content.ts';
import { HEADING_COMMANDS, STATEMENTS, TITLED_ENVIRONMENTS } from './prose-vocabulary.ts';
import { concernsAnswers, isBlankToFill, secretsOf } from './secrets.ts';
import { branchesOf } from './switches.ts';
import { isBlank, lastArgument, optionalArgument, parseTex } from './syntax.ts';
import type { TexNode } from './tree.ts';
import { quantityText } from './units.ts';
import * as words from './vocabulary.ts';

/** Beamer's `<2->`, which says on which steps of a slide something shows. */
const OVERLAY =
  /(\\[a-zA-Z]+\*?|\\begin\{\w+\}|\\item )<((?:[-\d+.,|@():* ]|alert|handout|beamer|presentation|article|trans|all){1,60})>/g;
/** Layout whose syntax is not that of a command with arguments, or that may stand within maths. */
const BARE_LAYOUT =
  /\\pause\b|\\(?:[hv]box to|[hv]skip|kern|itemsep|parskip|parindent)[ =]*-?[\d.]+ ?[a-z]{2}\b|\\tikzstyle\{[^{}]*\} ?= ?\[[^\]]{0,500}\]/g;
const DRAWING = /^(?:draw|node|path|filldraw|addplot)$/;

interface Printing {
  /** The switches of `\newif` that are on. */
  switches: Set<string>;
  /** The exam class prints its solutions only when it is asked to. */
  hidesSolutions: boolean;
  /** What the `\only` commands just before this point print. */
  steps: string[];
}

function heading(depth: 1 | 2 | 3, inner: Piece[]): Piece {
  const children = toInlines(inner).map((node) => (node.type === 'break' ? textPiece(' ') : node));
  return children.length > 0 ? { type: 'heading', depth, children } : null;
}

function environment(node: TexNode, context: Context): Piece[] | undefined {
  const { name, children } = node;
  if (words.LISTS.has(name) || words.TABLES.has(name) || name.startsWith('quot')) return undefined;
  if (name === 'tabbing')
    return [
      null,
      ...pieces(
        children.filter((child) => child.name !== '='),
        context,
      ),
      null,
    ];
  if (name === 'thebibliography' || (name === 'frame' && /^\s*hidden/.test(optionalArgument(node)?.source ?? '')))
    return [null];
  // The parser does not know this environment's arguments, so they are the groups that touch its start.
  const isTitled = TITLED_ENVIRONMENTS.has(name);
  const count = children.findIndex(
    (child) => child.type !== 'group' && !(isTitled && child.type === 'text' && /^ +$/.test(child.source)),
  );
  const leading = children.slice(0, count < 0 ? undefined : count).filter(({ type }) => type === 'group');
  const given = context.macros.has(`begin:${name}`) ? node.args.filter(({ optional }) => !optional) : [];
  const titles = [...given, ...leading]
    .filter(({ source }) => !SETTING.test(source.replace(/^\{|\}$/g, '')))
    .flatMap(({ children: title }, at) =>
      isTitled && at === 0
        ? heading(name === 'frame' ? 2 : 3, pieces(title, context))
        : [...pieces(title, context), null],
    );
  const own = optionalArgument(node)?.children;
  const label = STATEMENTS.has(name)
    ? [
        textPiece(name[0]!.toUpperCase() + name.slice(1)),
        ...(own ? [textPiece(' ('), ...pieces(own, context), textPiece(')')] : []),
        textPiece('. '),
      ]
    : [];
  return [null, ...titles, ...label, ...pieces(count < 0 ? [] : children.slice(count), context), null];
}

function command(node: TexNode, context: Context): Piece[] | undefined {
  const { name } = node;
  const args = node.args.filter(({ optional }) => !optional);
  const last = (): Piece[] => pieces(lastArgument(node)?.children ?? [], context);
  const macro = context.macros.get(name);
  if (macro && /\\(?:draw|node|path)\b/.test(macro.body) && !macro.body.includes('\\begin')) return [];
  if (macro && !words.LAYOUT_COMMANDS.has(name)) {
    // A macro that never ends is left unexpanded.
    return expansion(node, macro, context).map((piece) =>
      piece?.type === 'opaque' && piece.role === 'markup'
        ? textPiece(piece.value === piece.source ? '' : piece.value)
        : piece,
    );
  }
  if (HEADING_COMMANDS.has(name)) return [heading(HEADING_COMMANDS.get(name)!, last())];
  if (name === 'item' || /choice$/i.test(name))
    return [null, textPiece('- '), ...pieces(optionalArgument(node)?.children ?? [], context), textPiece(' ')];
  if (words.LEVELS.has(name)) return [null, ...last(), null];
  if (words.REFERENCES.test(name)) return [textPiece(`[${lastArgument(node)?.source ?? ''}]`)];
  if (name.startsWith('footnote') && args.length > 0) return [textPiece(' ('), ...last(), textPiece(')')];
  if (name === 'texorpdfstring' || name === 'alt') return pieces(args[0]?.children ?? [], context);
  if (['hyperlink', 'hypertarget', 'fcolorbox', 'adjustbox'].includes(name)) return last();
  if (name === 'rule' || name === 'hrulefill' || words.OTHER_FILES.has(name)) return [];
  const isKnown = words.SIGNATURES.has(name) || words.STYLES.has(name) || quantityText(node) !== undefined;
  if (isKnown) return undefined;
  if (words.SILENT.test(name)) return [];
  // A command of a package or of another file most likely prints its arguments.
  const printed = args.filter(
    ({ source }) => !SETTING.test(source) && (args.length === 1 || !/^0?\.\d+$/.test(source)),
  );
  const between = printed.some(({ source }) => source.includes('\n')) ? null : textPiece(' ');
  return printed.flatMap(({ children }, at) => [...(at > 0 ? [between] : []), ...pieces(children, context)]);
}

/** A slide may print one figure twice in one place, plain on one step and in colour on the next. */
function step(node: TexNode, context: Context, printing: Printing): Piece[] {
  const { steps } = printing;
  const inner = pieces(lastArgument(node)?.children ?? [], context);
  const text = toInlines(inner).map(nodeText).join('');
  printing.steps = [...steps, text];
  return steps.includes(text) ? [] : [textPiece(steps.length > 0 ? ' ' : ''), ...inner];
}

function convert(node: TexNode, context: Context, printing: Printing): Piece[] | undefined {
  const { type, name } = node;
  const { macros } = context;
  if (type === 'command' && name === 'only') return step(node, context, printing);
  if (!isBlank(node) && type !== 'comment') printing.steps = [];
  const draws = name !== 'frame' && node.children.some((child) => DRAWING.test(child.name));
  if (words.FIGURES.has(name) || draws) return [];
  if (printing.hidesSolutions && (secretsOf(node, macros).length > 0 || concernsAnswers(node, macros)))
    return undefined;
  const [, flag, state] =
    (/^(?:command|definition)$/.test(type) && /^\\([a-zA-Z]+)(true|false)$/.exec(node.source)) || [];
  if (flag) printing.switches[state === 'true' ? 'add' : 'delete'](`if${flag}`);
  if (type === 'if') {
    const branch = branchesOf(node)?.branches[name === 'iftrue' || printing.switches.has(name) ? 0 : 1];
    return pieces(branch?.children ?? [], context);
  }
  if (type === 'environment') return environment(node, context);
  return type === 'command' && !isBlankToFill(node, macros) ? command(node, context) : undefined;
}

/** Each item of a list is a block, as in the other formats. */
function blocksOf(node: Block['node'], where: string, number?: string): Block[] {
  if (node.type !== 'list') return nodeText(node).trim() ? [{ node, where, ...(number && { number }) }] : [];
  return node.children.flatMap((item, index) =>
    item.children.flatMap((inner, at) =>
      blocksOf(inner, where, at > 0 ? undefined : node.ordered ? `${index + 1}.` : BULLET),
    ),
  );
}

/** A line that held nothing else goes too, or it would end a paragraph. */
function withoutBareLayout(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .flatMap((line) => {
      const rest = line.replace(BARE_LAYOUT, '');
      return rest === line || rest.trim() ? rest : [];
    })
    .join('\n');
}

export function openLatexProse(file: SourceFile): Material {
  const text = withoutBareLayout(decodeText(file.bytes)).replace(OVERLAY, (_, opener: string, steps: string) => {
    const isHidden = opener === '\\begin{frame}' && /^(?:(?:beamer|presentation|all):)?0(?:$|\s?\|)/.test(steps);
    return isHidden ? `${opener}[hidden]` : `${opener}${opener === '\\item' ? ' ' : ''}`;
  });
  const macros: Context['macros'] = new Map();
  const nodes = parseTex(text, macros);
  const documentClass = nodes.find(({ name }) => name === 'documentclass');
  const printing: Printing = {
    switches: new Set(),
    steps: [],
    hidesSolutions:
      /\{exam\}/.test(documentClass?.source ?? '') &&
      !/\banswers\b/.test(documentClass!.source) &&
      !nodes.some(({ name }) => name === 'printanswers'),
  };
  if (!printing.hidesSolutions && documentClass?.source.includes('{exam}')) printing.switches.add('ifprintanswers');
  const context: Context = {
    macros,
    originals: new Map(),
    secrets: [],
    depth: 0,
    allowance: { characters: 10 * text.length + 100_000 },
    report: () => {},
    convert: (node, inner) => convert(node, inner, printing),
  };
  const start = nodes.findIndex(({ type, name }) => type === 'environment' && name === 'document');
  // A chapter that another file includes is all body, and a shared preamble has none.
  const preamble = start >= 0 ? nodes.slice(0, start) : documentClass ? nodes : [];
  const body = start >= 0 ? nodes[start]!.children : documentClass ? [] : nodes;
  // The preamble prints nothing, but sets the switches.
  contentOf(preamble, context);
  const titles = [...preamble, ...body]
    .filter(({ type, name }) => type === 'command' && name === 'title' && !body.every(isBlank))
    .flatMap((node) => heading(1, pieces(lastArgument(node)?.children ?? [], context)) ?? []);
  const blocks = [...titles, ...contentOf(body, context).children].flatMap((node) => blocksOf(node, file.name));
  return { blocks, problems: [] };
}
