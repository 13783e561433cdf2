import { questionsOf } from '../../questions/exam.ts';
import { nodeText, toText } from '../../questions/text.ts';
import { markSuspect, mayBeAnswer, solutionsLabel, isNotice } from '../suspects.ts';
import { findingsOf, runInLabel } from '../suspects/find.ts';
import { textLines } from '../suspects/stretches.ts';
import { paragraphOf } from './content.ts';
import { headsAnswerList, headsAppendix, isPrompt } from './cues.ts';
import type { ItemLines } from './item.ts';
import { isKeyLine, type Line } from './lines.ts';
import type { Parsed } from './parse.ts';
import { LETTER_KEY } from './runs.ts';
import { filledBlanks } from './signs.ts';

/** Markdown has no colour of its own, and HTML stays in the text. */
const HTML_COLOUR = /<(?:(?:span|font|p)\b[^<>]{0,100}color[^<>]{0,100}|mark)>[^<>]{1,2000}<\/\w+>/g;

function colouredIn({ item, head, options, wording: { cuts } }: ItemLines): string[] {
  const text = toText(item.kind === 'group' ? item.stem : item.wording);
  const coloured = [...new Set(cuts.map(({ line }) => line.block))].flatMap((block) => block.coloured ?? []);
  // A model answer's points, typed in colour, may have been read as parts or as options.
  if (
    item.kind === 'question' &&
    item.label.includes('(') &&
    !item.options &&
    !isPrompt(text) &&
    coloured.includes(text)
  )
    return [text];
  const arePoints =
    item.kind === 'question' && !head.block.marked && options.every((option) => option.head.block.marked);
  return [
    ...[...coloured, ...(text.match(HTML_COLOUR) ?? [])].filter((words) => mayBeAnswer(words, text)),
    ...(arePoints ? (item.options?.map(toText) ?? []) : []),
  ];
}

/**
 * Notes possible answers that the exam tree cannot show: colour, filled blanks, and prose under a "Solutions"
 * header.
 */
export function markSuspects({ exam, itemLines }: Parsed, headers: string[] = []): void {
  for (const own of itemLines.values()) {
    // In a question that has a key, coloured words are more often emphasis than a second answer.
    const isKeyed = questionsOf({ items: [own.item] }).some(({ key }) => key.kind !== 'unknown');
    for (const words of isKeyed ? [] : colouredIn(own)) markSuspect(own.item, words);
    for (const { line } of own.wording.cuts)
      for (const words of line.block.literal ? [] : filledBlanks(line.text)) markSuspect(own.item, words);
  }
  if (!solutionsLabel(headers)) return;
  for (const { itemId, form, pieces } of findingsOf(exam, headers)) {
    const item = itemLines.get(itemId)?.item;
    if (item && form === 'prose') markSuspect(item, pieces.join('\n'));
  }
}

function isLabelled({ leaves }: Line): boolean {
  return textLines({ type: 'root', children: [paragraphOf(leaves)] }).some(runInLabel);
}

/**
 * The text outside every question that students must not get: whatever follows a label and, in a paper that
 * holds its keys, all but instructions and an appendix.
 */
export function unsafeStrays({ strays, exam }: Parsed): Line[] {
  const holdsKeys = questionsOf(exam).some(({ key }) => key.kind !== 'unknown');
  let under: 'answers' | 'appendix' | undefined;
  return strays.filter((line, at) => {
    if (line.index > (strays[at - 1]?.index ?? -2) + 1) under = undefined;
    if (
      isKeyLine(line) ||
      line.label?.kind === 'feedback' ||
      headsAnswerList(line.text) ||
      (under !== 'appendix' && isLabelled(line))
    )
      under = 'answers';
    else if (headsAppendix(line.text)) under = 'appendix';
    if (line.label?.kind === 'furniture' || line.label?.kind === 'end') return false;
    return under
      ? under === 'answers'
      : (holdsKeys || line.block.coloured !== undefined || LETTER_KEY.test(line.text)) &&
          !isNotice(line.text || nodeText(line.block.node));
  });
}
