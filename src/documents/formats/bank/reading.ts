import { parse } from 'node:path';
import { unescape } from 'node:querystring';
import { UserError } from '../../../platform/errors.ts';
import { emptyContent, plainContent, type Content } from '../../questions/content.ts';
import { optionLetter, type Group, type Item, type Key, type Question } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { addAsset } from '../assets.ts';
import type { Assets, Problem, Reading } from '../format.ts';
import { checkQuestionCount } from '../limits.ts';

export type Draft = Omit<Question, 'kind' | 'id' | 'label' | 'place'> & {
  /** Whether the file has each thing, by its name, that an exam cannot hold. */
  extras?: Record<string, boolean>;
  /** The LMS shows its options in a random order. */
  shuffled?: boolean;
};
export type Report = (message: string) => void;

/** A reading, and by each question's anchor what its format needs in order to patch it. */
export interface Scan<Site> {
  reading: Reading;
  sites: Map<string, Site>;
}

export type Passage = Pick<Group, 'stem' | 'place'>;

export interface Bank<Site> {
  assets: Assets;
  report(where: string, message: string): void;
  /** Later questions go in the category of this path, or with an empty path in none. */
  enter(path: string, where: string): void;
  /** Later questions share this passage, or none. */
  share(passage: Passage | undefined): void;
  /** A UserError from `read` is listed as a problem, and the rest of the file is still read. */
  add(where: string, anchor: string | number, site: Site, read: (report: Report) => Draft | undefined): void;
  finish(title?: string): Scan<Site>;
}

/** The anchor of a section whose title is a path of categories. */
export const CATEGORY = 'category';
export const UNKNOWN: Key = { kind: 'unknown' };
export const NOT_A_QUESTION =
  'This is text with no question. It stays in the file, and is not shown with any question.';

export function newBank<Site>(fileName: string): Bank<Site> {
  const items: Item[] = [];
  const problems: Problem[] = [];
  const assets: Assets = new Map();
  const sites = new Map<string, Site>();
  let into = items;
  let [category, sections, count] = ['', 0, 0];
  let shared: { passage: Passage; group?: Group } | undefined;
  const append = (question: Omit<Question, 'id' | 'label'>): string => {
    if (!shared?.group) count++;
    if (!shared) {
      into.push({ id: `q${count}`, label: String(count), ...question });
      return `q${count}`;
    }
    if (!shared.group) {
      shared.group = { kind: 'group', id: `q${count}`, label: String(count), ...shared.passage, items: [] };
      into.push(shared.group);
    }
    const letter = optionLetter(shared.group.items.length).toLowerCase();
    shared.group.items.push({ id: `q${count}${letter}`, label: `${count}(${letter})`, ...question });
    return `q${count}${letter}`;
  };
  return {
    assets,
    report: (where, message) => void problems.push({ where, message }),
    enter(title, where) {
      if (title === category) return;
      [category, into, shared] = [title, title ? [] : items, undefined];
      if (title)
        items.push({ kind: 'section', id: `s${++sections}`, title, place: { where, anchor: CATEGORY }, items: into });
    },
    share(passage) {
      if (passage !== shared?.passage) shared = passage && { passage };
    },
    add(where, anchor, site, read) {
      const messages = new Set<string>();
      let id: string | undefined;
      try {
        const draft = read((message) => messages.add(message));
        if (draft) {
          sites.set(String(anchor), site);
          const { extras: has = {}, shuffled, ...question } = draft;
          const extras = Object.keys(has).filter((name) => has[name]);
          const place = {
            where,
            anchor: {
              site: String(anchor),
              ...(extras.length > 0 && { extras }),
              ...(shuffled && question.type.startsWith('multiple') && { shuffled }),
            },
          };
          id = append({ kind: 'question', place, ...withoutBlanks(question) });
        }
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        messages.add(`${error.message} The question was not read.`);
      }
      for (const message of messages) problems.push({ where, message, ...(id && { questionId: id }) });
      checkQuestionCount(fileName, sites.size);
    },
    finish(title) {
      if (items.length + problems.length === 0) throw new UserError(`${fileName} holds no questions.`);
      // Moodle exports every parent category, though most hold nothing themselves.
      const kept = sites.size > 0 ? items.filter((item) => item.kind === 'question' || item.items.length > 0) : items;
      return { reading: { exam: { title: title || parse(fileName).name, items: kept }, assets, problems }, sites };
    },
  };
}

function withoutBlanks({ title, marks, feedback, optionFeedback, tags, ...rest }: Draft): Draft {
  const filled = optionFeedback?.map((each) => (each && each.children.length > 0 ? each : null));
  return {
    ...(title && { title }),
    ...rest,
    ...(marks !== undefined && marks >= 0 && { marks }),
    ...(feedback && feedback.children.length > 0 && { feedback }),
    ...(filled?.some(Boolean) && { optionFeedback: filled }),
    ...(tags && tags.length > 0 && { tags }),
  };
}

/** As Moodle reads a number: a lone comma is a decimal point, and any others group digits. */
export function parseNumber(text: string | undefined): number | undefined {
  const typed = text?.trim().replace('−', '-') ?? '';
  const plain = /^[^.,]*,[^.,]*$/.test(typed) ? typed.replace(',', '.') : typed.replaceAll(',', '');
  const value = /^[+-]?[\d.][\d.e+-]*$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** Without the noise that binary arithmetic leaves, so that 42.1 − 42 is 0.1 again. `scale` is the largest operand. */
export function rounded(value: number, scale = value): number {
  const lost = value === 0 ? 0 : Math.max(0, Math.ceil(Math.log10(Math.abs(scale / value))));
  return Number(value.toPrecision(Math.max(1, 15 - lost)));
}

export function rangeAnswer(low: number, high: number): { value: number; tolerance: number } {
  const scale = Math.max(Math.abs(low), Math.abs(high));
  return { value: rounded((low + high) / 2, scale), tolerance: rounded(Math.abs(high - low) / 2, scale) };
}

export function creditOf(share: number): { credit?: number } {
  return share < 0.9999 ? { credit: rounded(share) } : {};
}

export function openKey(guide: Content | undefined): Key {
  return guide && guide.children.length > 0 ? { kind: 'open', guide } : UNKNOWN;
}

/** Each option's share of the marks, kept only where it says more than which options are right. */
export function choiceKey(credits: number[], single: boolean, usual?: (correct: number[]) => number[]): Key {
  const best = credits.reduce((a, b) => Math.max(a, b), 0);
  const correct = credits.flatMap((credit, index) => (credit > 0 && (!single || credit === best) ? index : []));
  if (correct.length === 0) return UNKNOWN;
  const plain = usual?.(correct) ?? credits.map((credit) => (credit > 0 && (!single || credit === best) ? 1 : 0));
  const isPlain = credits.every((credit, index) => Math.abs(credit - plain[index]!) < 1e-4);
  return { kind: 'choice', correct, ...(!isPlain && { credits: credits.map((credit) => rounded(credit)) }) };
}

/** A choice between True and False as the true/false question that it is. */
export function trueOrFalse(draft: Draft): Draft {
  const words = draft.options?.map((option) => toText(option).toLowerCase()) ?? [];
  if (words.toSorted().join() !== 'false,true' || (draft.key.kind === 'choice' && draft.key.correct.length > 1))
    return draft;
  const { options: _, optionFeedback = [], key, ...rest } = draft;
  const extras = {
    ...draft.extras,
    'feedback on True and False': optionFeedback.some((each) => each?.children.length),
  };
  const value = key.kind === 'choice' && words[key.correct[0]!] === 'true';
  return { ...rest, extras, type: 'true-false', key: key.kind === 'choice' ? { kind: 'boolean', value } : key };
}

/** A file of pairs lists each answer beside its prompt, so the answers are sorted, lest their order give the key away. */
export function matchingOf(
  pairs: { prompt: Content | undefined; answer: string }[],
  read: (answer: string) => Content = plainContent,
): Pick<Draft, 'type' | 'prompts' | 'options' | 'key'> {
  const answers = sortedChoices(pairs.map(({ answer }) => answer).filter(Boolean));
  const positions = new Map(answers.map((answer, index) => [answer, index]));
  const asked = pairs.filter(({ prompt }) => prompt && prompt.children.length > 0);
  if (asked.length === 0 || asked.some(({ answer }) => !answer)) throw new UserError('A matching pair is incomplete.');
  return {
    type: 'matching',
    prompts: asked.map(({ prompt }) => prompt ?? emptyContent()),
    options: answers.map((answer) => read(answer)),
    key: { kind: 'matching', matches: asked.map(({ answer }) => positions.get(answer)!) },
  };
}

const collator = new Intl.Collator('en', { numeric: true });

export function sortedChoices(choices: string[]): string[] {
  return [...new Set(choices)].sort(collator.compare);
}

export function sortedByText<T extends { content: Content }>(choices: T[]): T[] {
  return choices.toSorted((a, b) => collator.compare(toText(a.content), toText(b.content)));
}

/** The items of an ordering question as options. A bank lists them in their right order, which must not show. */
export function toOrder(items: Content[]): { options?: Content[] } {
  const options = sortedByText(items.map((content) => ({ content }))).map(({ content }) => content);
  if (options.every((option, at) => option === items[at])) options.push(...options.splice(0, 1));
  return options.length > 0 ? { options } : {};
}

/** A picture written into its own address. */
export function inlinePicture(assets: Assets, address: string): string | undefined {
  const head = /^data:(image\/[\w.+-]+);base64,/i.exec(address);
  return head
    ? addAsset(assets, Buffer.from(address.slice(head[0].length), 'base64'), head[1]!.toLowerCase())
    : undefined;
}

/** The path in an address, without its query and percent signs. */
export function pathIn(address: string): string {
  return unescape(address.replace(/[?#].*/s, '')).normalize();
}
