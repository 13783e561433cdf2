import { UserError } from '../../../platform/errors.ts';
import type { Content } from '../../questions/content.ts';
import { type Question, questionsOf } from '../../questions/exam.ts';
import { anchorOf } from '../anchor.ts';
import { changesBetween, placesOfAdded, type Change, type QuestionField } from '../changes.ts';
import { encodeLike } from '../encoding.ts';
import type { PatchRequest, Problem, Written } from '../format.ts';
import { splice, withLineEndingsOf, type Edit, type Span } from '../splice.ts';
import { escapeXml, isSelfClosing, type XmlElement } from '../xml.ts';
import { fieldsIn, isVariable } from './fields.ts';
import { attempt, entriesOf, type WriteContext } from './writing.ts';

export type QuestionChange = Change<Question, QuestionField>;

interface Patcher<Site, Added = string> {
  sites: Map<string, Site>;
  edit(site: Site, change: QuestionChange, writing: WriteContext): Edit[];
  add(question: Question, writing: WriteContext): Added;
  /** `part` is where one of the questions that share the stem stands in the file. */
  editStem?(part: Site, stem: Content, writing: WriteContext): { site: Site; edits: Edit[] };
}

export interface Plan<Site, Added = string> {
  edited: { site: Site; edits: Edit[] }[];
  removed: Site[];
  added: Added[];
  /** For each of `added`, the question that it follows, unless it goes at the end. */
  follows: (Site | undefined)[];
  problems: Problem[];
  /** The file can be given back as it came. */
  unchanged: boolean;
}

const ANSWER_FIELDS: QuestionField[] = ['type', 'options', 'prompts', 'key', 'optionFeedback'];

export function changesAnswers({ fields }: QuestionChange): boolean {
  return ANSWER_FIELDS.some((field) => fields.has(field));
}

export function changesOnly({ fields }: QuestionChange, ...allowed: QuestionField[]): boolean {
  return [...fields].every((field) => allowed.includes(field));
}

/** Where the one right option was and is, if that is all that changed in the key. */
export function movedKey({ before, after }: QuestionChange): { from: number; to: number } | undefined {
  const [from, to] = [before, after].map(({ type, key }) =>
    type === 'multiple-choice' && key.kind === 'choice' && key.correct.length === 1 && !key.credits
      ? key.correct[0]
      : undefined,
  );
  return from === undefined || to === undefined || from === to ? undefined : { from, to };
}

/** Works out each question's edits. One that the format cannot say in full gets none, and a problem. */
export function planPatch<Site, Added>(request: PatchRequest, patcher: Patcher<Site, Added>): Plan<Site, Added> {
  const { assets, imported, current, source } = request;
  const changes = changesBetween(imported, current);
  const problems: Problem[] = [];
  const siteOf = (question: Question): Site => {
    const { site: anchor } = anchorOf(question);
    const site = anchor === undefined ? undefined : patcher.sites.get(anchor);
    if (site === undefined) throw new UserError(`Question ${question.label} is no longer found in ${source.name}.`);
    return site;
  };
  const edited = changes.questions.flatMap((change) => {
    for (const ours of ['bloom', 'tags', 'title'] as const) change.fields.delete(ours);
    if (change.fields.size === 0) return [];
    const result = attempt(change.before, { assets, problems, patching: true }, (writing) => {
      if (!change.fields.has('type')) checkFieldsKept(change.before.wording, change.after.wording);
      const site = siteOf(change.before);
      return { site, edits: patcher.edit(site, change, writing) };
    });
    return result?.edits.length ? result : [];
  });
  for (const { before, after, fields } of changes.groups) {
    const parts = questionsOf(before).map(siteOf);
    const stem = attempt(before, { assets, problems, patching: true }, (writing) => {
      if (!patcher.editStem || fields.has('marks'))
        throw new UserError('Thistle cannot make this change to a shared passage. Make it in the LMS.');
      return patcher.editStem(parts[0]!, after.stem, writing);
    });
    // When a stem changes, its parts count as changed.
    const untouched = parts.filter((part) => !edited.some(({ site }) => site === part));
    if (stem) edited.push(stem, ...untouched.map((site) => ({ site, edits: [] })));
  }
  const removed = changes.removed.filter((item) => item.kind === 'question').map(siteOf);
  const isAdded = new Set(changes.added.map(({ id }) => id));
  const written = entriesOf(current.items).flatMap(({ question }) => {
    const own =
      isAdded.has(question.id) && attempt(question, { assets, problems }, (writing) => patcher.add(question, writing));
    return own ? { id: question.id, own } : [];
  });
  const [places, old] = [placesOfAdded(imported, current), new Map(questionsOf(imported).map((one) => [one.id, one]))];
  const added = written.map(({ own }) => own);
  const follows = written.map(({ id }) => (places.has(id) ? siteOf(old.get(places.get(id)!)!) : undefined));
  const unchanged = request.onlyChangedIn === undefined && edited.length + removed.length + added.length === 0;
  return { edited, removed, added, follows, problems, unchanged };
}

function checkFieldsKept(before: Content, after: Content): void {
  const summary = (content: Content): string => {
    const fields = fieldsIn(content);
    const blanks = fields.filter((field) => !isVariable(field)).map(({ value }) => value);
    return [...blanks, ...new Set(fields.filter(isVariable).map(({ value }) => value))].sort().join();
  };
  if (summary(before) !== summary(after))
    throw new UserError('The new wording does not have the same blanks and variables.');
}

/** The text with its edits, which take its line endings. */
export function applyEdits(text: string, edits: Edit[]): string {
  return splice(
    text,
    edits.map((edit) => ({ ...edit, text: withLineEndingsOf(text.slice(0, 10_000), edit.text) })),
  );
}

/** One question's span with its edits. */
export function excerpt(text: string, { start, end }: Span, edits: Edit[]): string {
  const moved = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return applyEdits(text.slice(start, end), moved);
}

export function encodeXml(text: string, original: Uint8Array): Uint8Array {
  return encodeLike(text, original, { name: /(?<=^<\?xml[^>]{1,100}encoding=["'])[^"']+/, utf8: 'UTF-8' });
}

interface TextLayout {
  /** By default UTF-8, the only encoding in which an LMS takes a text file. */
  encode?: typeof encodeXml;
  /** What stands between two questions, if not an empty line. */
  separator?: string;
  /** Where questions that are added at the end go. */
  append(questions: string[]): Edit;
  /** A new file of these questions. */
  alone(questions: string[], category: string): string;
}

/** Patches a bank that is one text, in which each question is one span. */
export function patchText<Site extends Span>(
  request: PatchRequest,
  text: string,
  patcher: Patcher<Site> & TextLayout,
): Written {
  const { edited, removed, added, follows, problems, unchanged } = planPatch(request, patcher);
  if (unchanged) return { bytes: request.source.bytes, problems };
  if (request.onlyChangedIn !== undefined) {
    const questions = [...edited.map(({ site, edits }) => excerpt(text, site, edits)), ...added];
    return { bytes: Buffer.from(withLineEndingsOf(text, patcher.alone(questions, request.onlyChangedIn))), problems };
  }
  const edits = [...edited.flatMap((each) => each.edits), ...removed.map((site) => replace(site, ''))];
  for (const [site, questions] of Map.groupBy(added, (_, at) => follows[at]))
    edits.push(
      site
        ? insertAt(site.end, questions.map((each) => (patcher.separator ?? '\n\n') + each).join(''))
        : patcher.append(questions),
    );
  const patched = applyEdits(text, edits);
  const mark = request.source.bytes[0] === 0xef ? '\uFEFF' : '';
  return { bytes: patcher.encode?.(patched, request.source.bytes) ?? Buffer.from(mark + patched), problems };
}

export function replace({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

export function insertAt(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function replaceInner(text: string, element: XmlElement, markup: string): Edit {
  if (!isSelfClosing(text, element)) return { start: element.innerStart, end: element.innerEnd, text: markup };
  return { start: element.end - 2, end: element.end, text: `>${markup}</${element.name}>` };
}

export function setAttribute(text: string, element: XmlElement, name: string, value: string): Edit {
  const written = ` ${name}="${escapeXml(value)}"`;
  const old = new RegExp(`\\s${name}\\s*=\\s*("[^"]*"|'[^']*')`).exec(text.slice(element.start, element.innerStart));
  if (!old) return insertAt(element.start + 1 + element.name.length, written);
  return { start: element.start + old.index, end: element.start + old.index + old[0].length, text: written };
}
