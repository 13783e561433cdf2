import { diffArrays } from 'diff';
import { descendants } from '../../questions/content.ts';
import type { Question } from '../../questions/exam.ts';
import { nodeText } from '../../questions/text.ts';
import { entryCuts } from '../paper/answer-list.ts';
import type { Entry } from '../paper/match-entries.ts';
import { isPrompt } from '../paper/cues.ts';
import { type Cut, cutText, isText } from '../paper/lines.ts';

const WORD = /([\p{L}\p{N}]+)[^\p{L}\p{N}\s]*\s*/gu;
/** A shorter question may match its answer by chance, and a longer one would be slow to compare. */
const [FEWEST, MOST] = [5, 1000];

/** Maths and code within a line are left out, since no two formats spell them alike. */
function askedWords({ wording, options = [] }: Question): string[] {
  const nodes = [wording, ...options].flatMap((content) => [...descendants(content)]);
  const text = nodes.map((node) => (node.type === 'text' || node.type === 'code' ? node.value : '')).join(' ');
  return Array.from(text.matchAll(WORD), ([, word]) => word!.toLowerCase());
}

/** Each word with the cut that holds it, and the offset after it. A listing or a table cannot be cut. */
function wordsIn(cut: Cut, index: number): { word: string; index: number; end: number }[] {
  const { node } = cut.line.block;
  const skipped = index > 0 ? (cut.line.marker?.length ?? 0) : 0;
  const own = { ...cut, from: Math.max(cut.from, skipped) };
  const text = isText(node) ? cutText(own) : node.type === 'code' ? node.value : '';
  return Array.from(text.matchAll(WORD), (match) => ({
    word: match[1]!.toLowerCase(),
    index,
    end: own.from + match.index + match[0].length,
  }));
}

/** What an entry adds after it has repeated the question and its options. Undefined where it does not repeat them. */
export function afterRepeat(entry: Entry, question: Question): Entry | undefined {
  const asked = askedWords(question);
  if (asked.length < FEWEST || asked.length > MOST) return undefined;
  const cuts = entryCuts(entry);
  const words = cuts.flatMap(wordsIn).slice(0, Math.ceil(asked.length * 1.2) + 3);
  const changes = diffArrays(
    asked,
    words.map(({ word }) => word),
  );
  let [at, shared, last] = [0, 0, -1];
  for (const { added, removed, count } of changes) {
    if (!removed) at += count;
    // A word that comes again in the answer is no part of the repeat.
    if (!added && !removed && (count > 1 || shared < 0.85 * asked.length)) [shared, last] = [shared + count, at - 1];
  }
  if (shared < 0.85 * asked.length) return undefined;
  const { index, end } = words[last]!;
  const { line, to } = cuts[index]!;
  const isCut = isText(line.block.node) && end < to;
  const [said, wording] = [
    cuts
      .slice(0, index + 1)
      .map(cutText)
      .join(' '),
    nodeText(question.wording),
  ];
  // "A heap is a tree that…" answers in the question's own words.
  if ((isCut && !/[.?!:)\]]\s*$/.test(line.text.slice(0, end))) || (isPrompt(wording) && !isPrompt(said)))
    return undefined;
  const body = cuts.slice(index + 1).map((cut) => cut.line);
  if (isText(line.block.node)) return { head: line, from: Math.min(end, to), body };
  return body[0] ? { head: body[0], body: body.slice(1) } : { head: entry.head, from: entry.head.text.length, body };
}
