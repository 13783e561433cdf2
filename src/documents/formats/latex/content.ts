import type { ListItem, Nodes, Table, TableCell, TableRow } from 'mdast';
import { optionLetter } from '../../questions/exam.ts';
import { BLANK_LINE } from '../bank/fields.ts';
import { type Content, descendants, type Opaque } from '../../questions/content.ts';
import { nodeText, toText } from '../../questions/text.ts';
import { identityOf, type Originals } from '../html/originals.ts';
import type { Span } from '../splice.ts';
import { romanNumeral } from '../paper/markers.ts';
import { type Piece, textPiece, toBlocks, toInlines, wrapRuns } from './blocks.ts';
import { choicesOf, isChoiceList } from './choices.ts';
import { withoutFileMarks } from './file-marks.ts';
import { maths, verbatim } from './literals.ts';
import { argumentsFor, substitute } from './macros.ts';
import { concernsAnswers, isBlankToFill, printsWording, type Secret, secretsOf } from './secrets.ts';
import { conditionalOf, isUnexplained, shownBranch } from './switches.ts';
import { isBlank, isCommand, lastArgument, optionalArgument, parseTex, splitAt } from './syntax.ts';
import type { Macro, Macros, TexNode } from './tree.ts';
import { quantityText } from './units.ts';
import * as words from './vocabulary.ts';

/** The files beside the paper, by the names that it gives them. */
export interface Files {
  /** The address of its asset. */
  picture(name: string): string | undefined;
  text(name: string): string | undefined;
}

export interface Context {
  macros: Macros;
  originals: Originals;
  /** Gathers the answers and solutions that are met. They are left out of the content. */
  secrets: Secret[];
  /** Gathers the text that only an unexplained switch prints. */
  switched?: string[];
  report(message: string, at: Span): void;
  /** For what may have changed which questions were read. */
  doubt?(message: string, at: Span): void;
  files?: Files;
  /** The figure or table that a label names, if it stands outside the question. */
  floatAt?(label: string): TexNode | undefined;
  /** How many more characters macros may expand to, so that one that calls itself comes to an end. */
  allowance: { characters: number };
  depth: number;
  /** In typewriter text, quotation marks and dashes stay as they are typed. */
  typewriter?: boolean;
  /** Tried first on each node. Where it returns undefined, the usual conversion applies. */
  convert?(node: TexNode, context: Context): Piece[] | undefined;
}

/** An argument that is a length, or a list of settings. */
export const SETTING =
  /^\s*(?:-?[\d.]+ ?(?:in|cm|mm|pt|em|ex)|-?[\d.]*\s*\\[a-z]*(?:width|height|skip)|[a-z][a-z ]+=[^]*)\s*$/;
const MAX_EXPANSION_DEPTH = 10;
const LIGATURES: Record<string, string> = { '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘', '~': ' ' };
const ALIGNMENTS = { l: 'left', c: 'center', r: 'right' } as const;

function opaque(role: Opaque['role'], value: string, source: string): Opaque {
  return { type: 'opaque', role, format: 'latex', value: withoutFileMarks(value), source: withoutFileMarks(source) };
}

/** A list node has no letters, but other text may cite them. This gives each item's letter, to put in its text. */
function letterer(node: TexNode): ((index: number) => string) | undefined {
  const pattern = /^(?:.*label ?= ?\{?)?(\(?)(?:\\(alph|Alph|roman)\*|([aAi]))([.)]?)\}?(?:,|$)/;
  const [, before, long, short, after] = pattern.exec(optionalArgument(node)?.source.slice(0, 200) ?? '') ?? [];
  const style = (long ?? short)?.[0];
  if (!style) return undefined;
  return (index) =>
    before! +
    (style === 'A' ? optionLetter(index) : style === 'a' ? optionLetter(index).toLowerCase() : romanNumeral(index)) +
    after!;
}

function list(node: TexNode, context: Context): Piece {
  const letter = letterer(node);
  const children = splitAt(node.children, (child) => isCommand(child, 'item') || isCommand(child, 'task')).map(
    ({ marker, nodes }, at): ListItem => {
      const own = optionalArgument(marker)?.children;
      const label = own ? pieces(own, context) : [textPiece(letter?.(at) ?? '')];
      return {
        type: 'listItem',
        children: toBlocks([...label, textPiece(' '), ...pieces(nodes, context)]) as ListItem['children'],
      };
    },
  );
  return node.name.includes('enum') && !letter
    ? { type: 'list', ordered: true, start: 1, children }
    : { type: 'list', ordered: false, children };
}

/** Choices that are not a question's own options, such as those that its parts share. */
function letteredChoices(node: TexNode, context: Context): Piece {
  const children = choicesOf(node, context.macros).map(({ nodes }, at): ListItem => ({
    type: 'listItem',
    children: toBlocks([textPiece(`${optionLetter(at)}. `), ...pieces(nodes, context)]) as ListItem['children'],
  }));
  return { type: 'list', ordered: false, children };
}

/** The nodes of each cell of a table, by row. */
export function gridOf(node: TexNode): TexNode[][][] {
  const grid: TexNode[][][] = [[[]]];
  for (const child of node.children) {
    if (isCommand(child, '\\') || isCommand(child, 'tabularnewline')) grid.push([[]]);
    else if (child.source === '&') grid.at(-1)?.push([]);
    else grid.at(-1)?.at(-1)?.push(child);
  }
  return grid;
}

function table(node: TexNode, context: Context): Table {
  const rows = gridOf(node).map((cells): TableRow => ({
    type: 'tableRow',
    children: cells.map((nodes): TableCell => {
      const colSpan = Math.min(100, Number(nodes.find((child) => isCommand(child, 'multicolumn'))?.args[0]?.source));
      return {
        type: 'tableCell',
        children: toInlines(pieces(nodes, context)),
        ...(colSpan > 1 && { data: { colSpan } }),
      };
    }),
  }));
  const columns = (lastArgument(node)?.source ?? '').replace(/\{[^{}]*\}/g, '').match(/[a-zX]/g) ?? [];
  const align = columns.map((letter) => ALIGNMENTS[letter as 'l'] ?? null);
  const children = rows.filter((row) => row.children.length > 1 || row.children[0]?.children.length);
  return { type: 'table', ...(align.some((side) => side && side !== 'left') && { align }), children };
}

function styled(name: string, nodes: TexNode[], context: Context): Piece[] {
  const type = words.STYLES.get(name);
  const inner = pieces(nodes, type === 'inlineCode' ? { ...context, typewriter: true } : context);
  if (type === 'underline' && toInlines(inner).length === 0) return [textPiece(BLANK_LINE)];
  return wrapRuns(inner, (children) => {
    if (!type || children.every((child) => child.type === 'text' && !child.value.trim())) return children;
    return [type === 'inlineCode' ? { type, value: children.map(nodeText).join('') } : { type, children }];
  });
}

export function expansion(node: TexNode, macro: Macro, context: Context): Piece[] {
  const source = substitute(
    macro,
    argumentsFor(macro, node).map((argument) => argument?.source),
  );
  context.allowance.characters -= source.length + 1;
  if (context.depth >= MAX_EXPANSION_DEPTH || context.allowance.characters < 0)
    return [opaque('markup', node.source, node.source)];
  const inner = { ...context, depth: context.depth + 1, report: (message: string) => context.report(message, node) };
  const expanded = pieces(parseTex(source, context.macros), inner);
  const [only, ...others] = toInlines(expanded);
  // A macro that only stands for a phrase is kept as an opaque node, so that a rewrite writes the macro back.
  const isPhrase = macro.arity === 0 && only?.type === 'text' && others.length === 0 && !expanded.includes(null);
  return isPhrase ? [opaque('markup', only.value, `${node.source}{}`)] : expanded;
}

export function holdsFigure(node: TexNode): boolean {
  return words.FIGURES.has(node.name) || [...node.args, node].some(({ children }) => children.some(holdsFigure));
}

function pictureNamedBy({ args }: TexNode): string | undefined {
  return args.find(({ source }) => words.PICTURE_FILE.test(source))?.source;
}

function figure(node: TexNode, context: Context): Piece {
  const name = node.name.startsWith('include') ? lastArgument(node)?.source : pictureNamedBy(node);
  const url = name && context.files?.picture(name);
  if (url) {
    const image = { type: 'image', url, alt: '' } as const;
    context.originals.set(identityOf(image), node.source);
    return image;
  }
  const message = name
    ? `The picture ${name} is not in the paper's folder or zip, or is not PNG, JPEG or PDF.`
    : 'Thistle cannot show a figure that LaTeX draws.';
  context.report(`${message} It stays in the LaTeX.`, node);
  return opaque('figure', name ? `[Picture: ${name}]` : '[Figure]', node.source);
}

/** A figure or table from elsewhere in the paper, in the place of the `\ref` that names it. */
function reference(node: TexNode, float: TexNode, context: Context): Piece {
  const apart = { ...context, originals: new Map(), secrets: [], floatAt: undefined, report: () => {} };
  const content = contentOf(float.children, apart);
  const [only, ...others] = [...descendants(content)].filter(
    (each) => each.type === 'image' || (each.type === 'opaque' && each.role === 'figure'),
  );
  if (!only) return opaque('markup', `(${toText(content)})`, node.source);
  if (only.type === 'image' && others.length === 0) return { ...only, alt: node.source };
  context.report(`Thistle cannot show the figure of ${node.source} with it.`, node);
  return opaque('figure', '[Figure]', node.source);
}

function otherFile(node: TexNode, context: Context): Piece[] {
  const value = /listing|verbatim|minted/.test(node.name)
    ? context.files?.text(lastArgument(node)?.source ?? '')
    : undefined;
  if (value !== undefined) return [{ type: 'code', value: value.replace(/\r\n?/g, '\n').trimEnd() }];
  // The missing file may be what the question is about, so it counts as a figure that cannot be shown.
  return [opaque('figure', `[File: ${lastArgument(node)?.source ?? ''}]`, node.source)];
}

function command(node: TexNode, context: Context): Piece[] {
  const { name, source } = node;
  const body = lastArgument(node)?.children ?? [];
  const macro = context.macros.get(name);
  if (name === 'item' || (name === 'part' && body.length > 0)) return [null, ...pieces(body, context)];
  const isChoice = words.WRONG_CHOICES.has(name) || words.CORRECT_CHOICES.has(name);
  if (isChoice && context.depth > 0) return [];
  if (!macro && (words.LEVELS.has(name) || isChoice)) {
    context.report(`A \\${name} inside a macro or outside its list was read as plain text.`, node);
    return [null];
  }
  if (macro) return expansion(node, macro, context);
  if (words.STYLES.has(name)) return styled(name, body, context);
  if (words.WRAPPER_COMMANDS.has(name))
    return /uplevel|fullwidth|caption/.test(name) ? [null, ...pieces(body, context), null] : pieces(body, context);
  if (words.TEXT_SYMBOLS.has(name)) return [textPiece(words.TEXT_SYMBOLS.get(name) ?? '')];
  if (words.HEADINGS.has(name)) return [{ type: 'heading', depth: 3, children: toInlines(pieces(body, context)) }];
  if (words.OTHER_FILES.has(name)) return otherFile(node, context);
  const float = words.REFERENCES.test(name) && context.floatAt?.(lastArgument(node)?.source ?? '');
  if (float) return [reference(node, float, context)];
  if (node.args.some(({ children }) => children.some(holdsFigure)))
    return node.args.flatMap(({ children }) => (children.some(holdsFigure) ? pieces(children, context) : []));
  if (name === 'ensuremath') return maths(node, context);
  if (name === 'par') return [null];
  if (name === '\\' || name === 'newline') return [{ type: 'break' }];
  if (['rule', 'hrulefill', 'dotfill'].includes(name)) return [textPiece(BLANK_LINE)];
  if (name === 'href')
    return [{ type: 'link', url: node.args[0]?.source ?? '', children: toInlines(pieces(body, context)) }];
  if (pictureNamedBy(node) ?? words.NAMES_FIGURE.test(name)) return [figure(node, context)];
  return [opaque('markup', quantityText(node) ?? source, source)];
}

/** A node with no part in the wording. A patch leaves it where it stands. */
export function isAside(node: TexNode, macros: Macros): boolean {
  const { type, name } = node;
  if (type === 'comment' || type === 'definition' || (type === 'verbatim' && /^(comment|filecontents)/.test(name)))
    return true;
  if (isBlankToFill(node, macros)) return false;
  const conditional = conditionalOf(node, macros);
  if (conditional)
    return (conditional.shown?.children ?? []).every((child) => isBlank(child) || isAside(child, macros));
  if (type === 'command' && macros.has(name) && printsWording(macros.get(name)!, macros)) return false;
  return (
    secretsOf(node, macros).length > 0 ||
    (type === 'command' && (words.LAYOUT_COMMANDS.has(name) || concernsAnswers(node, macros)))
  );
}

function convert(node: TexNode, context: Context): Piece[] {
  const { type, name, source } = node;
  const secrets = secretsOf(node, context.macros);
  context.secrets.push(...secrets);
  if (node.broken)
    context.report(
      `“${source.slice(0, 30).split(/[\r\n]/)[0]}” is not closed, or closes nothing. Check what was read here.`,
      node,
    );
  if (isAside(node, context.macros)) return /^(hspace|hfill)$/.test(name) ? [textPiece(' ')] : [];
  if (isBlankToFill(node, context.macros)) {
    // The writer puts the answer back from the key.
    const body = secrets[0]?.body;
    return [
      opaque(
        'field',
        BLANK_LINE,
        body ? source.slice(0, body.start - node.start) + source.slice(body.end - node.start) : source,
      ),
    ];
  }
  if (words.FIGURES.has(name)) return [figure(node, context)];
  const branch = shownBranch(node, context.macros);
  if (branch) {
    const shown = pieces(branch, context);
    if (context.switched && isUnexplained(node, context.macros))
      context.switched.push(toBlocks(shown).map(nodeText).join('\n'));
    return shown;
  }
  if (type === 'par') return [null];
  if (type === 'text')
    return [
      textPiece(
        context.typewriter
          ? source.replaceAll('~', ' ')
          : source.replace(/---?|``?|''|~/g, (typed) => LIGATURES[typed] ?? typed),
      ),
    ];
  if (type === 'maths') return source.includes('\\includegraphics') ? [figure(node, context)] : maths(node, context);
  if (type === 'verbatim') return verbatim(node);
  if (type === 'command') return command(node, context);
  if (type === 'group') return pieces(node.children, context);
  if (words.LISTS.has(name) && node.children.some((child) => /^(?:item|task)$/.test(child.name)))
    return [list(node, context)];
  if (isChoiceList(node, context.macros)) return [letteredChoices(node, context)];
  if (words.TABLES.has(name)) return [table(node, context)];
  if (!/fig/i.test(name) && words.NAMES_FIGURE.test(name) && !holdsFigure(node)) return [figure(node, context)];
  const inner = pieces(node.children, context);
  // An environment of the author's may draw around what it holds.
  const own = context.macros.get(`begin:${name}`)?.body ?? '';
  if (/\\includegraphics|\\begin\{(?:tikzpicture|circuitikz)\}/.test(own) && !/overlay/.test(own))
    return [null, figure(node, context), null];
  return name.startsWith('quot')
    ? [{ type: 'blockquote', children: toBlocks(inner) as ListItem['children'] }]
    : [null, ...inner, null];
}

/** Notes the source of a node that stands for one thing, so that a patch can write that thing back as it was. */
function remembered(node: TexNode, context: Context): Piece[] {
  const secretsBefore = context.secrets.length;
  const converted = convert(node, context);
  if (context.depth > 0 || node.type === 'text' || node.type === 'par') return converted;
  const [only, ...others] = converted.filter(
    (piece): piece is Exclude<Piece, null> => piece !== null && (piece.type !== 'text' || piece.value.trim() !== ''),
  );
  const isWhole =
    only &&
    others.length === 0 &&
    only.type !== 'text' &&
    only.type !== 'break' &&
    !node.broken &&
    !/^(?:multi(?:column|row)|caption)$/.test(node.name);
  if (isWhole && (context.secrets.length === secretsBefore || node.type === 'maths'))
    context.originals.set(identityOf(only as Nodes), node.source);
  return converted;
}

export function pieces(nodes: TexNode[], context: Context): Piece[] {
  const result: Piece[] = [];
  let accent = '';
  for (const [at, node] of nodes.entries()) {
    const isWord = node.type === 'command' && !context.macros.has(node.name);
    if (
      isWord &&
      words.STYLES.has(node.name) &&
      words.SIGNATURES.get(node.name) === '' &&
      context.depth < MAX_EXPANSION_DEPTH
    ) {
      return result.concat(styled(node.name, nodes.slice(at + 1), { ...context, depth: context.depth + 1 }));
    }
    const mark = isWord ? words.ACCENTS.get(node.name) : undefined;
    if (mark) accent = String.fromCharCode(mark);
    if (mark && !lastArgument(node)) continue;
    let converted = mark
      ? pieces(lastArgument(node)?.children ?? [], context)
      : (context.convert?.(node, context) ?? remembered(node, context));
    const [first, ...rest] = converted;
    const previous = nodes[at - 1];
    // TeX skips the space after a command's name.
    const skipsSpace =
      node.type === 'text' &&
      previous?.type === 'command' &&
      /[a-z]$/i.test(previous.source) &&
      (words.TEXT_SYMBOLS.has(previous.name) || words.STYLES.has(previous.name));
    if (first?.type === 'text' && (accent || skipsSpace)) {
      const value = first.value.trimStart().replace(/^ı/, accent ? 'i' : 'ı');
      converted = [textPiece((value.slice(0, 1) + accent).normalize() + value.slice(1)), ...rest];
    } else if (mark) converted = [textPiece(node.name)];
    accent = '';
    for (const piece of converted) result.push(piece);
  }
  return result;
}

export function contentOf(nodes: TexNode[], context: Context): Content {
  return { type: 'root', children: toBlocks(pieces(nodes, context)) };
}
