import { UserError } from '../../../platform/errors.ts';
import type { Item, Section } from '../../questions/exam.ts';
import type { GivenOutline } from '../../questions/roles.ts';
import { nodeText, toText } from '../../questions/text.ts';
import type { Doubt, Reading, SourceFile } from '../format.ts';
import type { Block } from '../paper/block.ts';
import { unsafeStrays } from '../paper/leaks.ts';
import { parseBlocks } from '../paper/parse.ts';
import { readingOf } from '../paper/read.ts';
import { withRoles } from '../paper/roles.ts';
import type { Span } from '../splice.ts';
import { markSuspect, solutionsLabel } from '../suspects.ts';
import { type Context, contentOf } from './content.ts';
import { shareOutSolutions } from './gathered-solutions.ts';
import { openTex, type Tex } from './open.ts';

import { placeholdersAmong } from './placeholders.ts';
import { printDocument } from './print.ts';
import { readQuestion, readWording, type Site } from './question.ts';
import { contains } from './ranges.ts';
import type { Secret } from './secrets.ts';
import { type Entry, locator } from './sites.ts';
import { suspectIn } from './suspect.ts';
import { allNodes, isCommand, lastArgument } from './syntax.ts';
import type { TexNode } from './tree.ts';

export interface LatexFile extends Tex {
  reading: Reading;
  /** The questions that are no part of another. */
  entries: Entry[];
  /** By the id of a question or group. */
  sites: Map<string, Site>;
  /** Answers that are typed as ordinary text, outside every question. */
  looseAnswers: Span[];
  questionTables: Span[];
  /** The printed line that was read as the title. */
  titleLine?: { span: Span; isInMacro: boolean };
}

const HEADERS = /\\(?:(?:firstpage|running)?(?:header|footer)|[lcr](?:head|foot)|fancyhead|fancyfoot)\b.*/g;

export function headersIn(text: string): string[] {
  return (text.match(HEADERS) ?? []).flatMap((line) => line.split(/[{}]/));
}

/** Figures and tables by their labels. */
function floatsOf(body: TexNode[]): Map<string, TexNode> {
  const floats = [...allNodes(body)].filter(
    ({ type, name }) => type === 'environment' && /(?:figure|^table)\*?$/.test(name),
  );
  return new Map(
    floats.flatMap((float) =>
      [...allNodes(float.children)].flatMap((node) =>
        isCommand(node, 'label') ? [[lastArgument(node)?.source ?? '', float] as const] : [],
      ),
    ),
  );
}

/** Gives each item the wording that its own nodes have, which keeps their lists and their source. */
function readWordings(entries: Entry[], tex: Tex): Map<string, Site> {
  const floats = floatsOf(tex.body);
  const sites = new Map<string, Site>();
  const visit = (entry: Entry, stems: Entry['nodes']): void => {
    const { item, parts } = entry;
    const seen = [...stems, ...entry.nodes];
    const floatAt = (label: string): TexNode | undefined => {
      const float = floats.get(label);
      return float && !seen.some((node) => node && (contains(node, float) || contains(float, node)))
        ? float
        : undefined;
    };
    const { wording, site } = readWording(entry, {
      ...tex.contextFor(parts.length === 0 ? item.id : undefined),
      floatAt,
    });
    sites.set(item.id, site);
    if (item.kind === 'question') item.wording = wording;
    else
      item.stem.children = [
        ...item.stem.children.slice(0, entry.isTitled && !entry.isInMacro ? 1 : 0),
        ...wording.children,
      ];
    for (const part of parts) visit(part, seen);
  };
  for (const entry of entries) visit(entry, []);
  return sites;
}

/** Adds what LaTeX states and does not print: correct choices, the answers of blanks, and solutions. */
function readAnswers(entries: Entry[], sites: Map<string, Site>, tex: Tex): void {
  const all = [...sites.values()].flatMap(({ secrets }) => secrets);
  const placeholders = placeholdersAmong(all, tex.contextFor());
  const visit = ({ item, parts, marker, span }: Entry, shared: Secret[]): void => {
    const site = sites.get(item.id)!;
    const solutions = site.secrets.filter((secret) => secret.kind === 'solution' && !placeholders.has(secret));
    if (item.kind === 'group') return parts.forEach((part) => visit(part, solutions.length > 0 ? solutions : shared));
    const context = tex.contextFor(item.id);
    if (site.secrets.length === 0 && shared.length > 0)
      context.report('It has no solution of its own, so it was given the one for the whole question.', span);
    const title = marker?.name.includes('titled') && toText(contentOf(lastArgument(marker)?.children ?? [], context));
    const body = readQuestion(item.wording, site, shared, context, (secret) => placeholders.has(secret));
    delete item.options;
    Object.assign(item, body, title && { title });
    const suspect = suspectIn(item, site, context);
    if (suspect) markSuspect(item, suspect);
  };
  for (const entry of entries) visit(entry, []);
}

/** Text between the end of one question and the next question introduces those that follow. */
function withOpenings(items: Item[], openings: Map<string, Entry['after']>, context: Context): Item[] {
  const result: Item[] = [];
  let into = result;
  items.forEach((item, at) => {
    into.push(item.kind === 'section' ? { ...item, items: withOpenings(item.items, openings, context) } : item);
    const next = items[at + 1];
    const nodes = openings.get(item.id)?.filter((node) => node !== null) ?? [];
    const intro = contentOf(nodes, context);
    if (next?.kind === 'section') into = result;
    else if (next && intro.children.length > 0) {
      const section: Section = { kind: 'section', id: `s-${next.id}`, title: '', intro, items: (into = []) };
      result.push(section);
    }
  });
  return result;
}

/** The words that stand five or more in a row, as those of settings and names do not. */
function proseWords(text: string): number {
  return (text.match(/(?<!\S)(?:\p{L}{1,40}[,.?]?\s+){5,}/gu) ?? []).join('').split(/\s+/).length - 1;
}

/** A class of the author's own may take the questions before the document begins, and print them itself. */
function preambleDoubts({ preamble, where }: Tex, blocks: Block[]): Doubt[] {
  const texts = [...allNodes(preamble)].filter(({ type }) => type === 'text');
  const unread = proseWords(texts.map(({ source }) => source).join(' '));
  const read = proseWords(blocks.map(({ node }) => nodeText(node)).join(' '));
  if (unread < 20 || unread < 3 * read) return [];
  const message =
    'Most of the text stands before \\begin{document}, and was not read. If it holds questions, import the PDF.';
  return [{ where: where(texts.find(({ source }) => proseWords(source) > 0)?.start ?? 0), message }];
}

export async function openLatex(file: SourceFile, outline?: GivenOutline): Promise<LatexFile> {
  const tex = await openTex(file);
  const { name, title, body, assets } = tex;
  const page = printDocument(tex);
  const blocks = page.blocks.map(({ block }) => block);
  const parsed = parseBlocks(withRoles(blocks, outline), name, title, outline);
  const { exam, itemLines } = parsed;
  const onlyNamesFiles = !parsed.lines.some(({ marker, text }) => marker ?? /\p{L}/u.test(text));
  if ((exam.items.length === 0 || onlyNamesFiles) && tex.doubts.length > 0)
    throw new UserError(`No questions were found in ${name}. ${tex.doubts[0]!.message}`);
  const headers = headersIn(tex.project.text);
  const cover = [exam.title, ...(exam.intro?.children.map(nodeText) ?? []), ...headers];
  const context = tex.contextFor();
  const source = { page, body, macros: context.macros, holdsSolutions: solutionsLabel(cover) !== undefined };
  const { entryOf, spansOf, isInMacro } = locator(source);
  const parts = new Set([...itemLines.values()].flatMap((each) => each.parts));
  const entries = [...itemLines.values()].filter((each) => !parts.has(each)).map(entryOf);
  // Found before `readAnswers`: keys in solution environments do not make the stray text suspect.
  const looseAnswers = spansOf([...parsed.answerLists, ...unsafeStrays(parsed)]);
  shareOutSolutions(entries, context.macros);
  const sites = readWordings(entries, tex);
  readAnswers(entries, sites, tex);

  exam.items = withOpenings(exam.items, new Map(entries.map(({ item, after }) => [item.id, after])), context);
  const reading = readingOf(parsed, { blocks, assets, problems: tex.problems, headers }, name, outline);
  return {
    ...tex,
    reading: { ...reading, doubts: [...tex.doubts, ...preambleDoubts(tex, blocks), ...(reading.doubts ?? [])] },
    entries,
    sites,
    looseAnswers,
    questionTables: page.questionTables,
    titleLine: parsed.titleLine && { span: spansOf([parsed.titleLine])[0]!, isInMacro: isInMacro(parsed.titleLine) },
  };
}
