import type { Image } from 'mdast';
import { UserError } from '../../../platform/errors.ts';
import type { Content, Opaque } from '../../questions/content.ts';
import type { Exam, Group, Item, Question, Section } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { assetAt, extensionForMime } from '../assets.ts';
import type { Asset, Assets, Problem } from '../format.ts';
import { escapeHtml, type HtmlStyle } from '../html/write.ts';
import { problemWith, refusalOf } from '../problems.ts';
import { BLANK_LINE, isVariable, mapNodes } from './fields.ts';

/** What a bank's writer is given for one question. It throws a UserError if it cannot write the question at all. */
export interface WriteContext {
  assets: Assets;
  /** Something is lost. A new file takes the question without it; a patch leaves the question as it was. */
  lose: (message: string) => void;
  /** The question is right as written, but the convener should know this. */
  advise: (message: string) => void;
}

export interface Entry {
  /** With the stems that it shares in front of its wording. */
  question: Question;
  sections: Section[];
}

export function entriesOf(items: Item[], sections: Section[] = [], stems: Content[] = []): Entry[] {
  return items.flatMap((item) => {
    if (item.kind === 'section') return entriesOf(item.items, [...sections, item], stems);
    if (item.kind === 'group') return entriesOf(item.items, sections, [...stems, item.stem]);
    const children = [...stems, item.wording].flatMap((content) => content.children);
    return { question: { ...item, wording: { type: 'root', children } }, sections };
  });
}

/** Runs `write` for one question. What it says, or why it failed, goes in `problems`. */
export function attempt<T>(
  question: Question | Group,
  context: { assets: Assets; problems: Problem[]; patching?: boolean },
  write: (writing: WriteContext) => T,
): T | undefined {
  const report = (message: string): void => void context.problems.push(problemWith(question, message));
  const messages = new Set<string>();
  const advise = (message: string): void => void messages.add(message);
  const refuse = (message: string): never => {
    throw new UserError(message);
  };
  try {
    const written = write({ assets: context.assets, advise, lose: context.patching ? refuse : advise });
    messages.forEach(report);
    return written;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (context.patching)
      context.problems.push(refusalOf(question, `${error.message} So the question stays as it was.`));
    else
      context.problems.push({
        ...problemWith(question, `${error.message} It is left out.`),
        kind: 'question-left-out',
      });
    return undefined;
  }
}

export interface Run<T> {
  sections: Section[];
  written: T[];
}

/** Every question that can be written, in runs that share a section. `lacks` is what the format has no place for. */
export function writeEach<T>(
  exam: Exam,
  assets: Assets,
  write: (question: Question, writing: WriteContext) => T,
  lacks: ('sections' | 'tags')[] = [],
): { runs: Run<T>[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const runs: Run<T>[] = [];
  const entries = entriesOf(exam.items);
  for (const { question, sections } of entries) {
    const written = attempt(question, { assets, problems }, (writing) => write(question, writing));
    if (written === undefined) continue;
    const last = runs.at(-1);
    if (last?.sections === sections) last.written.push(written);
    else runs.push({ sections, written: [written] });
  }
  for (const { title, intro } of new Set([exam, ...entries.flatMap(({ sections }) => sections)])) {
    if (intro?.children.length)
      problems.push({ where: title, message: 'A bank has no place for these instructions. Add them to the quiz.' });
  }
  const has = { sections: runs.length > 1, tags: entries.some(({ question }) => question.tags?.length) };
  for (const lacking of lacks.filter((name) => has[name])) {
    problems.push({ where: exam.title, message: `This format has no ${lacking}, so they are left out.` });
  }
  return { runs, problems };
}

export function nameOf({ title, label, wording }: Question): string {
  return title ?? `Q${label} ${Array.from(toText(wording).replace(/\s+/g, ' ')).slice(0, 60).join('')}`.trim();
}

export function noteMarks({ marks }: Question, formatName: string, writing: WriteContext): void {
  if (marks !== undefined && marks !== 1)
    writing.lose(`${formatName} holds no marks. Give it ${marks} after importing.`);
}

export function noteFeedback({ feedback, optionFeedback }: Question, formatName: string, writing: WriteContext): void {
  if (feedback ?? optionFeedback?.some(Boolean)) writing.lose(`${formatName} holds no feedback.`);
}

/** The address to write for a picture's file. */
export type Store = (asset: Asset, fileName: string) => string;

export const asDataUrl: Store = ({ mime, bytes }) => `data:${mime};base64,${Buffer.from(bytes).toString('base64')}`;

/** `own` names the format whose fields are written back as they came. */
export function htmlStyle(writing: WriteContext, store: Store | undefined, own?: string): HtmlStyle {
  return {
    picture(image: Image): string | undefined {
      const asset = assetAt(writing.assets, image.url);
      if (asset && store) return store(asset, `figure-${image.url.slice(-12)}${extensionForMime(asset.mime)}`);
      writing.lose(
        asset ? 'This format holds no pictures. Add the picture after importing.' : 'The file of a picture is missing.',
      );
      return undefined;
    },
    opaque(node: Opaque): string {
      if (node.format === own) return node.source;
      if (node.role !== 'field')
        writing.lose(`What “${node.value}” stands for is not carried over. Add it again after importing.`);
      return escapeHtml(plainField(node));
    },
  };
}

function plainField(node: Opaque): string {
  return node.role === 'field' && !isVariable(node) && !node.value.includes(':') ? BLANK_LINE : node.value;
}

/** For a place that holds only text. Maths keeps the delimiters that an LMS typesets. */
export function plainText(content: Content, lose: (message: string) => void = () => {}): string {
  const flat = mapNodes(content, (node) => {
    if (node.type === 'image' || node.type === 'table' || (node.type === 'opaque' && node.role !== 'field')) {
      lose(
        `Only text fits here, so ${node.type === 'table' ? 'a table loses its layout' : 'a picture or object is lost'}.`,
      );
    }
    if (node.type === 'opaque') return [{ type: 'text', value: plainField(node) }];
    if (node.type === 'inlineCode') return [{ type: 'text', value: node.value }];
    if (node.type === 'inlineMath') return [{ type: 'text', value: `\\(${node.value}\\)` }];
    return node.type === 'math' ? [{ type: 'text', value: `\\[${node.value}\\]` }] : undefined;
  });
  return toText(flat);
}

export function plainLine(content: Content, writing: WriteContext): string {
  if (content.children.some((node) => node.type === 'code' && node.value.includes('\n'))) {
    writing.lose('Only one line of text fits here, so its code loses its line breaks.');
  }
  return plainText(content, writing.lose).replace(/\s+/g, ' ');
}
