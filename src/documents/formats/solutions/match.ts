import { wordsOf } from '../../../platform/text/words.ts';
import type { Content } from '../../questions/content.ts';
import { type Exam, type Question, questionsOf } from '../../questions/exam.ts';
import { numberedItems } from '../../questions/labels.ts';
import { sharedWords, toText } from '../../questions/text.ts';
import type { Problem } from '../format.ts';
import { type Cells, entriesOfParts, listedIn, readEntries } from '../paper/answer-list.ts';
import { type Entry, matchEntries } from '../paper/match-entries.ts';
import { contentOf, piecesOf } from '../paper/content.ts';
import { isPrompt } from '../paper/cues.ts';
import { type Cut, isKeyLine, type Line } from '../paper/lines.ts';
import { readWording } from '../paper/wording.ts';
import { afterRepeat } from './repeat.ts';

/** Where a question's answer stands: in a copy of the question, or under its number in a list. */
export type Solution = { twin: Question } | { entry?: Entry; head: Line; repeated: Cut[] };

export interface Matches {
  solutions: Map<string, Solution>;
  /** By id, the entry of each question and of each stem. */
  listed: Map<string, Entry>;
  cells: Cells;
  /** Numbers that the exam does not have. */
  problems: Problem[];
}

/** Whether two wordings are the same question, give or take a correction. */
export function resembles(a: Content, b: Content): boolean {
  return sharedWords(toText(a), toText(b)) >= 0.75;
}

/** Whether a copy of the paper asks something else here. It may only name the topic, as in "Optimal price:". */
export function asksOtherwise(twin: Content, question: Question, all: Question[]): boolean {
  const words = wordsOf(toText(twin));
  if (words.length === 0 || resembles(twin, question.wording)) return false;
  const held = ({ wording }: Question): number => {
    const own = new Set(wordsOf(toText(wording)));
    return words.filter((word) => own.has(word)).length / words.length;
  };
  const isCaption = /[:：]$/.test(toText(twin)) || words.length * 2 <= wordsOf(toText(question.wording)).length;
  if (!isCaption) return held(question) < 0.9;
  return words.length > 1 && held(question) < 0.25 && all.some((other) => held(other) >= 0.75);
}

/** An entry may name the topic, or put the question in other words, above "Solution:". */
function afterCaption(entry: Entry): Entry {
  const [label, ...body] = entry.body;
  const isCaption = /[:：?？]$/.test(entry.head.text) && label && isKeyLine(label);
  return isCaption ? { head: label, body } : entry;
}

function listsOptions(lines: Line[], { options }: Question): boolean {
  return options !== undefined && lines.filter(({ marker }) => marker?.kind === 'letter').length > 1;
}

/** An entry may repeat the question before it answers it, with no label in between. */
function withoutQuestion(entry: Entry, question: Question): Solution {
  const { head } = entry;
  const { cuts } = readWording(head, entry.body);
  const pieces = piecesOf(cuts, head).slice(0, question.wording.children.length);
  const firstLine = cuts.slice(0, 1);
  const fit = (own: Cut[]): number => sharedWords(toText(contentOf(own, head)), toText(question.wording));
  const readings = [firstLine, pieces.flatMap((piece) => piece.cuts)].sort((a, b) => fit(b) - fit(a));
  const repeated = readings.find((own) => {
    const content = contentOf(own, head);
    // "A heap is a tree." answers "Is a heap a tree?" in its own words.
    return resembles(content, question.wording) && isPrompt(toText(content)) === isPrompt(toText(question.wording));
  });
  if (!repeated?.length) {
    return { entry: afterRepeat(entry, question) ?? afterCaption(entry), head, repeated: [] };
  }
  const rest = entry.body.slice(entry.body.findIndex((line) => line === repeated.at(-1)?.line) + 1);
  const [first, ...body] = rest;
  if (listsOptions(rest, question)) return { head, repeated, entry: afterRepeat(entry, question) };
  return { head, repeated, ...(first && { entry: { head: first, body } }) };
}

/** `copy` is the solutions file read as an exam, and `lines` are its lines where it is a document. */
export function matchSolutions(exam: Exam, copy: Exam | undefined, lines: Line[]): Matches {
  const solutions = new Map<string, Solution>();
  const { entries, cells } = readEntries(lines);
  const matched = matchEntries(entries, numberedItems(exam.items));
  const questions = new Map(questionsOf(exam).map((question) => [question.id, question]));
  for (const [entry, item] of matched)
    for (const [id, own] of entriesOfParts(entry, item)) {
      const question = questions.get(id);
      if (question) solutions.set(id, withoutQuestion(own, question));
    }
  const twins = new Map(questionsOf(copy ?? { items: [] }).map((twin) => [twin.label.toLowerCase(), twin]));
  for (const question of questions.values()) {
    const twin = twins.get(question.label.toLowerCase());
    twins.delete(question.label.toLowerCase());
    const isCopy =
      twin && (lines.length === 0 || resembles(twin.wording, question.wording) || isPrompt(toText(twin.wording)));
    if (isCopy && twin.key.kind !== 'unknown') solutions.set(question.id, { twin });
  }
  // A copy may end in its own answer list, where each number comes again.
  const used = new Set(Array.from(matched.keys(), ({ head }) => head.marker?.token));
  const isCopy = [...solutions.values()].every((solution) => 'twin' in solution);
  const spare = isCopy
    ? [...twins.values()].map(({ label, place }) => ({ label, where: place?.where ?? '' }))
    : entries
        .filter((entry) => !matched.has(entry))
        .map(({ head }) => ({ label: head.marker?.token, where: head.block.where }));
  const problems = spare.map(({ label, where }) => ({
    where,
    message: used.has(label)
      ? `There is a second answer ${label}, which was not used.`
      : `There is an answer ${label}, but the exam has no question with that number.`,
  }));
  return { solutions, listed: listedIn(entries, exam), cells, problems };
}
