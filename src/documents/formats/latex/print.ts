/** Goes through the document as LaTeX would print it, with the author's macros expanded and the answers left out. */
import type { PhrasingContent } from 'mdast';
import { optionLetter } from '../../questions/exam.ts';
import type { BlockRole } from '../../questions/roles.ts';
import { parseNumber } from '../answer-text.ts';
import { BULLET } from '../paper/block.ts';
import { readMarker } from '../paper/markers.ts';
import { UNIT } from '../paper/notation.ts';
import { isWithinItem } from '../paper/question-table.ts';
import { isAmc, scoredMarks } from './amc.ts';
import { isInline, textPiece, toInlines } from './blocks.ts';
import { choicesOf, isChoiceList } from './choices.ts';
import { type Context, isAside, pieces, SETTING } from './content.ts';
import { expand, inSource, type Locate } from './expansion.ts';
import { type Counters, listCounter, listLabel, printedLabel, step, styled } from './numbering.ts';
import type { Tex } from './open.ts';
import { FILL, type Hints, type Looks, type Opener, Page } from './page.ts';
import { cellsToRead, setFrameAside } from './question-table.ts';
import { isBlankToFill, marksAnswer } from './secrets.ts';
import { settingIn } from './settings.ts';
import { shownBranch } from './switches.ts';
import { isBlank, isCommand, lastArgument, optionalArgument, parseTex } from './syntax.ts';
import type { Macro, TexNode } from './tree.ts';
import { quantityText } from './units.ts';
import * as words from './vocabulary.ts';

interface List {
  /** For a numbered list: its counter, and the LaTeX of its label. */
  numbering?: { counter: string; label: string };
  last?: Opener;
}

interface Scope extends Looks {
  locate: Locate;
  /** How many macro expansions deep it is. */
  depth: number;
  numberedLists: number;
  /** How many of the exam class's lists of parts it lies in. */
  partLists: number;
  list?: List;
}

interface Printer {
  page: Page;
  context: Context;
  counters: Counters;
  hasQuestions: boolean;
  /** The environment that makes up most of the paper. Whatever its name, each one is taken for a question. */
  mainEnvironment?: string;
  showsSolutions: boolean;
  /** In AMC: the name of the group that is open, or the element that is a section by itself. */
  section?: string | TexNode;
}

const MAX_DEPTH = 10;
const ROLES: BlockRole[] = ['question', 'part', 'subpart'];
const PART_STYLES = ['alph', 'roman', 'Alph'];
/** A command whose argument, if it is a number, is marks. */
const SETS_MARKS = new RegExp(`^(?:margin(?:par|note)|(?=...)${UNIT})$`, 'i');
/** A number or a letter that is only set as maths, as in "($4$ points)" and "$a)$". */
const PLAIN_MATHS = /^(?:[([]?\d{1,3}(?:\.\d+)?[.)\]]?|\(?[a-h]\))$/;
const DIMENSION = /^\s*-?[\d.]+ ?(?:true ?)?(?:in|[cme]m|pt|ex)/;
/** Environments that only lay their text out. */
const LAYOUT = /^(?:center|flush|minipage|multicols|frame|quot|samepage|spacing|proof|mdframed|tcolorbox|figure|table)/;
const LIGATURE = /---?|``|''|\S/g;

function namesQuestion(name: string): boolean {
  return readMarker(`${name.replace('*', '')} 1`)?.kind === 'word';
}

/** The marks in the brackets of `\question[2\half]`. */
export function marksIn(node: TexNode): number | null | undefined {
  const typed = words.LEVELS.has(node.name) && optionalArgument(node)?.source.trim();
  return typed ? parseNumber(typed.replace(/\s*\\half\b(?:\{\})?/, '.5').replace(/[{}]/g, '')) : undefined;
}

function openItem(node: TexNode, hints: Hints, scope: Scope, { page }: Printer): Opener {
  const span = node.type === 'environment' ? { start: node.start, end: node.inner.start } : node;
  const opener = { node, origin: scope.locate(span) };
  page.begin(opener, scope, { style: node.name, ...hints });
  return opener;
}

function write(text: string, node: TexNode, scope: Scope, { page }: Printer): void {
  const origin = scope.locate(node.type === 'environment' ? { start: node.start, end: node.inner.start } : node);
  page.write([textPiece(text)], scope, () => ({ ...origin, call: origin.call ?? origin }));
}

/** `\question`, `\part` and their kin. */
function examItem(node: TexNode, scope: Scope, printer: Printer): void {
  const { counters, context } = printer;
  const stated = words.LEVELS.get(node.name)!;
  const level = stated === 0 ? 0 : Math.min(3, Math.max(stated, scope.partLists));
  const count = step(counters, words.LEVEL_COMMANDS[level]!);
  for (const inner of words.LEVEL_COMMANDS.slice(level + 1)) counters.delete(inner);
  // Choices that stand before a first part are for all the parts to choose from.
  for (let at = printer.page.blocks.length - 1; level > 0 && count === 1 && at >= 0; at--) {
    const { block } = printer.page.blocks[at]!;
    if (block.known === 'option') block.known = 'text';
    else if (block.known && block.known !== 'text') break;
  }
  const marks = marksIn(node);
  if (marks === null)
    context.doubt?.(`Its marks, “${optionalArgument(node)?.source}”, are not a number.`, scope.locate(node));
  const number = level === 0 ? `${count}.` : `(${styled(PART_STYLES[level - 1]!, count)})`;
  const opener = openItem(
    node,
    { number, known: ROLES[level], marks: marks ?? undefined },
    { ...scope, level },
    printer,
  );
  if (scope.list) scope.list.last = opener;
  printer.hasQuestions = true;
}

function listItem(node: TexNode, scope: Scope, printer: Printer): void {
  const { counters, context } = printer;
  const [own, numbering] = [optionalArgument(node), scope.list?.numbering];
  if (numbering && !own) step(counters, numbering.counter);
  const label = numbering && printedLabel(numbering.label, numbering.counter, counters, context.macros);
  const opener = openItem(node, { number: label || BULLET, yields: own !== undefined || !label }, scope, printer);
  if (scope.list) scope.list.last = opener;
  if (!own) return;
  print(own.children, scope, printer);
  write(' ', node, scope, printer);
}

function heading(node: TexNode, scope: Scope, printer: Printer): void {
  const { page, counters, context } = printer;
  const depth = words.HEADINGS.get(node.name) ?? 1;
  const inner = { ...scope, heading: depth as 1, level: 0 };
  page.endParagraph();
  if (
    node.source[node.name.length + 1] !== '*' &&
    node.name !== 'part' &&
    depth <= (counters.get('secnumdepth') ?? depth)
  ) {
    step(counters, node.name);
    counters.delete(`sub${node.name}`);
    const usual = depth === 1 ? `\\arabic{${node.name}}.` : `\\arabic{section}.\\arabic{${node.name}}`;
    const label = context.macros.get(`the${node.name}`)?.body ?? (counters.has('section') ? usual : '\\arabic*.');
    const number = printedLabel(label, node.name, counters, context.macros);
    const start = { ...node, end: lastArgument(node)?.start ?? node.end };
    openItem(start, { number, yields: true }, inner, printer);
  }
  print(lastArgument(node)?.children ?? [], inner, printer);
  page.endBlock();
}

function choices(node: TexNode, scope: Scope, printer: Printer): void {
  const { page, context } = printer;
  page.endBlock();
  // A question that has options has no parts, whatever lists its wording holds.
  for (let at = page.blocks.length - 1; printer.hasQuestions && at >= 0 && !page.blocks[at]!.block.known; at--)
    page.blocks[at]!.block.known = 'text';
  const origin = scope.locate(node);
  choicesOf(node, context.macros).forEach(({ nodes }, at) => {
    const looks = { ...scope, level: scope.level + 1 };
    page.begin({ node, origin }, looks, { number: `${optionLetter(at)}.`, known: 'option' });
    page.write(toInlines(pieces(nodes, context)), looks, () => origin);
  });
  page.endBlock();
}

function list(node: TexNode, scope: Scope, printer: Printer): void {
  const { page, counters, context } = printer;
  const { name } = node;
  const own: List = {};
  const options = optionalArgument(node)?.source ?? '';
  if (/enum|^tasks$/.test(name) || context.macros.get(`list:${name}`)?.body === 'enumerate') {
    const counter = listCounter(scope.numberedLists);
    own.numbering = { counter, label: listLabel(node, scope.numberedLists, context.macros) };
    if (!/\bresume/.test(options)) counters.set(counter, Number(/\bstart ?= ?(\d+)/.exec(options)?.[1] ?? 1) - 1);
  }
  const inner = {
    ...scope,
    list: own,
    level: scope.level + Number(name !== 'questions' && name !== 'trivlist'),
    numberedLists: scope.numberedLists + Number(own.numbering !== undefined),
    partLists: scope.partLists + Number(words.LEVEL_LISTS.indexOf(name) > 0),
  };
  if (words.LEVEL_LISTS.includes(name)) counters.delete(words.LEVEL_COMMANDS[Math.min(3, inner.partLists)]!);
  const first = node.children.findIndex((child) => child.type === 'command' && child.name === 'item');
  // The arguments of LaTeX's own `list` are not printed.
  print(node.children.slice(name === 'list' ? Math.max(0, first) : 0), inner, printer);
  page.endBlock();
  const end = scope.locate({ start: node.inner.end, end: node.end });
  if (own.last && !end.call) own.last.limit ??= end.end;
}

/** What a macro or an environment of the author's prints. One that is named like a question begins one. */
function call(node: TexNode, macro: Macro | undefined, scope: Scope, printer: Printer): void {
  const { page, context, counters } = printer;
  const holdsQuestion = node.type === 'environment' && /\\question\b/.test(macro?.body ?? '');
  const title = holdsQuestion ? 'Question' : (macro?.title ?? node.name.replace('*', ''));
  const isNamed = namesQuestion(title) && (node.type === 'environment' || !macro || /\\/.test(macro.body));
  const isQuestion = isNamed || (node.type === 'environment' && node.name === printer.mainEnvironment);
  const points = settingIn(optionalArgument(node), 'points|marks')?.source;
  const marks =
    (points ? parseNumber(points) : macro ? isAmc(context.macros) && scoredMarks(node)?.marks : marksIn(node)) ||
    undefined;
  const place = isQuestion && step(counters, `begin:${title}`);
  const number = isQuestion && (isNamed ? `${title[0]!.toUpperCase()}${title.slice(1)} ${place}` : `${place}.`);
  for (const inner of isQuestion ? context.macros.values() : [])
    if (inner.within === node.name) counters.delete(`begin:${inner.title}`);
  const opener = number
    ? openItem(node, { number, marks, yields: !isNamed || (!!macro && !macro.title) }, scope, printer)
    : undefined;
  const inner = { ...scope, ...(node.type === 'environment' && { style: node.name }) };
  if (macro && !macro.title) {
    const { text, locate } = expand(node, macro, scope.locate);
    context.allowance.characters -= text.length + 1;
    if (scope.depth < MAX_DEPTH && context.allowance.characters >= 0)
      print(parseTex(text, new Map(context.macros)), { ...inner, locate, depth: scope.depth + 1 }, printer);
  } else {
    // The parser cannot know that an environment which is defined elsewhere takes an argument.
    const lead = opener && /^\{\d{1,2}\}$/.test(node.children[0]?.source ?? '') ? node.children[0] : undefined;
    const args = lead ? [{ ...lead, optional: false, source: lead.source.slice(1, -1) }] : node.args;
    for (const argument of marks && !points ? [] : args) {
      const { optional, source, children } = (opener && settingIn(argument, 'title|subtitle|name')) ?? argument;
      if (SETTING.test(source) || (optional && !opener)) continue;
      const isBracketed = opener && node.type === 'environment' && /^[\d\s]/.test(source) && /\d\D/.test(source);
      // A bare number as argument is the marks, unless it equals the question's number or is optional.
      const isMarks =
        /^\d{1,2}$/.test(source) && (opener ? !optional && Number(source) !== place : SETS_MARKS.test(node.name));
      const [before, after] = isMarks ? [' [', '] '] : isBracketed ? [' (', ') '] : [' ', ' '];
      write(before, node, scope, printer);
      print(children, scope, printer);
      write(after, node, scope, printer);
      if (opener && (node.type === 'environment' || isMarks)) page.endBlock();
    }
    const settings = node.children.findIndex(
      ({ type, source }) => type !== 'group' || !SETTING.test(source.slice(1, -1)),
    );
    print(node.children.slice(Math.max(lead ? 1 : 0, settings)), inner, printer);
  }
  if (node.type !== 'environment') return;
  if (opener) {
    page.endBlock();
    opener.limit ??= scope.locate({ start: node.inner.end, end: node.end }).end;
  } else page.endParagraph();
}

function count(node: TexNode, scope: Scope, printer: Printer): boolean {
  const { counters } = printer;
  const [counter = '', amount] = node.args.map(({ source }) => source.trim());
  const shown = /^the./.test(node.name) ? counters.get(node.name.slice(3))?.toString() : undefined;
  const value = shown ?? styled(node.name, counters.get(counter) ?? 0);
  if (value) write(value, node, scope, printer);
  else if (node.name.endsWith('stepcounter')) step(counters, counter);
  else if (node.name === 'addtocounter') step(counters, counter, Math.trunc(Number(amount)) || 0);
  else if (node.name === 'newcounter') counters.set(counter, 0);
  else if (node.name !== 'setcounter') return false;
  else if (/^\d{1,5}$/.test(amount ?? '')) counters.set(counter, Number(amount));
  else if (amount?.startsWith('-')) counters.set(counter, -1);
  else if (amount?.startsWith('\\value')) counters.set(counter, counters.get(/\{(\w+)\}/.exec(amount)?.[1] ?? '') ?? 0);
  return true;
}

/** Something that holds no structure: a formula, a table, a picture or a symbol. */
function object(nodes: TexNode[], scope: Scope, { page, context }: Printer): void {
  const origin = scope.locate({ start: nodes[0]!.start, end: nodes.at(-1)!.end });
  for (const piece of pieces(nodes, context)) {
    if (piece === null) page.endParagraph();
    else if (piece.type === 'inlineMath' && PLAIN_MATHS.test(piece.value))
      page.write([textPiece(piece.value)], scope, () => origin);
    else if (isInline(piece)) page.write([piece], scope, () => origin);
    else page.place(piece, scope, origin);
  }
}

function withStyle(name: string, scope: Scope): Scope {
  const type = words.STYLES.get(name);
  if (words.COLOURS.has(name)) return { ...scope, coloured: true };
  const wrapper = (type === 'strong' || type === 'emphasis' || type === 'underline') && { type, children: [] };
  return wrapper ? { ...scope, wrappers: [...scope.wrappers, wrapper] } : scope;
}

function command(node: TexNode, scope: Scope, printer: Printer): void {
  const { page, context } = printer;
  const { name } = node;
  const macro = context.macros.get(name);
  const body = lastArgument(node)?.children ?? [];
  const level = words.LEVELS.get(name);
  if (scope.depth > 0 && /^(?:input|include)$/.test(name))
    context.doubt?.(
      `A macro brings in ${lastArgument(node)?.source}, which was not read. Put its \\input in the paper itself.`,
      scope.locate(node),
    );
  if (name === 'element' && isAmc(context.macros)) element(node, scope, printer);
  else if (macro) call(node, macro, scope, printer);
  else if (level === 0 || (level && (printer.hasQuestions || scope.partLists > 0))) examItem(node, scope, printer);
  else if (name === 'item' || name === 'task') listItem(node, scope, printer);
  else if (words.HEADINGS.has(name)) heading(node, scope, printer);
  else if (words.ACROSS.has(name)) across(node, body, scope, printer);
  else if (name === 'paragraph' || name === 'subparagraph') {
    page.endParagraph();
    print(body, withStyle('textbf', scope), printer);
    write(' ', node, scope, printer);
  } else if (withStyle(name, scope) !== scope && body.length > 0) print(body, withStyle(name, scope), printer);
  else if (words.WRAPPER_COMMANDS.has(name)) print(body, scope, printer);
  else if (words.SIGNATURES.has(name) || words.FIGURES.has(name) || words.OTHER_FILES.has(name) || quantityText(node))
    object([node], scope, printer);
  else if (words.REFERENCES.test(name)) object([node], scope, printer);
  else if (!words.SILENT.test(name)) call(node, undefined, scope, printer);
}

/** AMC's groups are sections, and so is an element whose questions share a passage. */
function element(node: TexNode, scope: Scope, printer: Printer): void {
  const [group, body] = node.args;
  const opening = body?.children.find((child) => !isBlank(child) && !isAside(child, printer.context.macros));
  const section = opening?.name.startsWith('question') ? group?.source : node;
  if (section !== printer.section) {
    const looks = { ...scope, heading: 2 as const };
    openItem({ ...node, end: group?.start ?? node.end }, { known: 'section' }, looks, printer);
    print(group?.children ?? [], looks, printer);
    printer.page.endBlock();
  }
  printer.section = section;
  print(body?.children ?? [], scope, printer);
}

/** Text that is set outside the item before it. */
function across(node: TexNode, body: TexNode[], scope: Scope, printer: Printer): void {
  if (scope.list?.last) scope.list.last.limit ??= scope.locate(node).start;
  printer.page.endBlock();
  print(body, { ...scope, level: Math.max(0, scope.level - 1) }, printer);
  printer.page.endBlock();
}

/** Prints each cell of a table of questions as a paragraph. False for any other table. */
function questionTable(node: TexNode, scope: Scope, printer: Printer): boolean {
  const { page, context } = printer;
  const cells = scope.depth === 0 && !printer.showsSolutions && cellsToRead(node, context);
  if (!cells) return false;
  page.endBlock();
  if (isWithinItem(page.blocks.map(({ block }) => block))) return false;
  setFrameAside(node, cells, context);
  page.questionTables.push(node);
  const from = page.blocks.length;
  for (const { nodes, before = '', after = '', number } of cells) {
    const [start, end] = [nodes[0]!.start, nodes.at(-1)!.end].map((at) => ({
      ...nodes[0]!,
      type: 'text' as const,
      start: at,
      end: at,
    }));
    if (number) openItem(start!, { number }, scope, printer);
    write(before, start!, scope, printer);
    // The full stop after a number follows it with no space.
    print(
      after ? nodes.map((each) => (each.type === 'text' ? { ...each, source: each.source.trimEnd() } : each)) : nodes,
      scope,
      printer,
    );
    write(after, end!, scope, printer);
    page.endBlock();
  }
  for (const { block } of page.blocks.slice(from)) block.inCell = true;
  return true;
}

function printNode(node: TexNode, scope: Scope, printer: Printer): void {
  const { page, context } = printer;
  const { type, name } = node;
  const macro = context.macros.get(`begin:${name}`);
  if (type === 'command' && !context.macros.has(name) && count(node, scope, printer)) return;
  const branch = shownBranch(node, context.macros);
  if (branch) print(branch, scope, printer);
  else if (
    isAside(node, context.macros) &&
    !(printer.showsSolutions && type === 'environment') &&
    !(context.macros.has(name) && context.macros.get(name)!.body.includes('\\item'))
  ) {
    if (words.ENDS_PARAGRAPH.has(name) || type === 'environment') page.endParagraph();
    else if (/^h(?:space|fill?)$/.test(name)) write(name === 'hspace' ? ' ' : FILL, node, scope, printer);
  } else if (isBlankToFill(node, context.macros)) object([node], scope, printer);
  else if (type === 'command') command(node, scope, printer);
  else if (type === 'group') print(node.children, scope, printer);
  else if (type === 'environment' && words.TABLES.has(name) && questionTable(node, scope, printer)) return;
  else if (type !== 'environment' || words.TABLES.has(name) || words.FIGURES.has(name)) object([node], scope, printer);
  else if (isChoiceList(node, context.macros)) choices(node, scope, printer);
  else if (words.ACROSS.has(name)) across(node, node.children, scope, printer);
  else {
    page.endParagraph();
    const isList = words.LISTS.has(name) || words.LEVEL_LISTS.includes(name) || context.macros.has(`list:${name}`);
    if (!macro && (isList || (node.children.some((child) => isCommand(child, 'item')) && !scope.list)))
      list(node, scope, printer);
    else call(node, macro, scope, printer);
  }
}

function text(node: TexNode, scope: Scope, { page, context }: Printer): void {
  const { source } = node;
  if (!/[-`'~]/.test(source))
    return page.write([textPiece(source)], scope, (at) =>
      scope.locate({ start: node.start + at, end: node.start + at + 1 }),
    );
  const signs = [...source.replaceAll('~', ' ').matchAll(LIGATURE)];
  let next = 0;
  page.write(pieces([node], context) as PhrasingContent[], scope, () => {
    const { 0: sign, index } = signs[Math.min(next++, signs.length - 1)]!;
    return scope.locate({ start: node.start + index, end: node.start + index + sign.length });
  });
}

function print(nodes: TexNode[], outer: Scope, printer: Printer): void {
  const { page, context } = printer;
  let scope = outer;
  for (let at = 0; at < nodes.length; at++) {
    const [node, next] = [nodes[at]!, nodes[at + 1]];
    const isWord = node.type === 'command' && !context.macros.has(node.name);
    if (node.broken && node.type === 'environment' && scope.depth === 0)
      context.doubt?.(`\\begin{${node.name}} is never closed. Check the questions after it.`, node);
    if (node.type === 'text') text(node, scope, printer);
    else if (
      isWord &&
      (node.name === 'color' || (words.STYLES.has(node.name) && words.SIGNATURES.get(node.name) === ''))
    )
      scope = /\{black\}/.test(node.source) ? { ...scope, coloured: false } : withStyle(node.name, scope);
    else if (isWord && words.ACCENTS.has(node.name) && !lastArgument(node) && next?.type === 'text') {
      const length = next.source.search(/\S|$/) + 1;
      object([node, { ...next, end: next.start + length, source: next.source.slice(0, length) }], scope, printer);
      text({ ...next, start: next.start + length, source: next.source.slice(length) }, scope, printer);
      at++;
    } else if (isWord && /^[hv]skip$/.test(node.name) && next?.type === 'text') {
      const length = DIMENSION.exec(next.source)?.[0].length ?? 0;
      printNode(node, scope, printer);
      text({ ...next, start: next.start + length, source: next.source.slice(length) }, scope, printer);
      at++;
    } else {
      const [before, printed] = [page.opening, page.origins.length];
      page.opening ??= scope.locate(node).start;
      printNode(node, scope, printer);
      if (marksAnswer(node, context.macros)) page.mark();
      if (page.origins.length === printed) page.opening = before;
    }
  }
}

function mainEnvironmentOf(body: TexNode[], { macros }: Context): string | undefined {
  const length = (nodes: TexNode[]): number => nodes.reduce((sum, { start, end }) => sum + end - start, 0);
  const own = body.filter(({ type, name }) => {
    const macro = macros.get(`begin:${name}`);
    return type === 'environment' && (macro ? macro.title : !LAYOUT.test(name));
  });
  const kinds = [...Map.groupBy(own, ({ name }) => name)];
  return kinds.find(([, nodes]) => nodes.length > 1 && length(nodes) > length(body) / 2)?.[0];
}

/** With `showsSolutions`, as for a file that is nothing else, their environments are printed too. */
export function printDocument(tex: Tex, showsSolutions = false): Page {
  const page = new Page(tex.where);
  const context = { ...tex.contextFor(), originals: new Map(), report: () => {} };
  const printer = {
    page,
    context,
    counters: new Map(),
    hasQuestions: false,
    showsSolutions,
    mainEnvironment: showsSolutions ? undefined : mainEnvironmentOf(tex.body, context),
  };
  const counted = tex.preamble.filter((node) => node.type === 'command' && node.name.endsWith('counter'));
  print(
    [...counted, ...tex.body],
    { locate: inSource, depth: 0, level: 0, numberedLists: 0, partLists: 0, wrappers: [] },
    printer,
  );
  page.endBlock();
  // If the source uses \question, no heading and nothing on the cover may be taken for a question.
  const first = page.blocks.findIndex(({ block }) => block.known === 'question');
  const depths = page.blocks.slice(first).flatMap(({ block: { node } }) => (node.type === 'heading' ? node.depth : []));
  for (const [at, { block }] of first < 0 ? [] : page.blocks.entries()) {
    if (block.known) continue;
    // A heading at the very top is the title, unless others like it follow.
    if (block.node.type === 'heading' && (at > 0 ? depths.length > 0 : depths.includes(block.node.depth)))
      Object.assign(block, { known: 'section', number: undefined });
    else if (isAmc(context.macros) || (at < first && (at > 0 || block.node.type !== 'heading'))) block.known = 'text';
  }
  page.putChoicesLast();
  return page;
}
