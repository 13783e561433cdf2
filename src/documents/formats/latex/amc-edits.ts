/** New options, keys and feedback, in the commands of Auto Multiple Choice. */
import type { Question } from '../../questions/exam.ts';
import type { Change, QuestionField } from '../changes.ts';
import { optionsShown } from '../paper/layout.ts';
import type { Edit } from '../splice.ts';
import { countFixed } from './choices.ts';
import { insert, replace } from './edits.ts';
import { type Writer, toLatex } from './markup.ts';
import type { Site } from './question.ts';
import type { Macros, TexNode } from './tree.ts';
import { correctOptions } from './write.ts';

export function amcChoices(list: TexNode, question: Question, writer: Writer, macros: Macros): Edit {
  const correct = correctOptions(question);
  const lines = optionsShown(question).map(
    (option, at) => `  \\${correct.includes(at) ? 'correct' : 'wrong'}choice{${toLatex(option, writer)}}\n`,
  );
  const fixed = countFixed(list, macros);
  if (fixed > 0) lines.splice(-fixed, 0, '  \\lastchoices\n');
  return replace(list.inner, `\n${lines.join('')}`);
}

export function amcAnswerEdits(
  { before, after, fields }: Change<Question, QuestionField>,
  site: Site,
  writer: Writer,
  macros: Macros,
): Edit[] {
  const { entry, choices, secrets } = site;
  const { key, feedback } = after;
  const edits: Edit[] = [];
  const explanation = secrets.find(({ node }) => node.name === 'explain');
  const answer = secrets.find((secret) => secret !== explanation);
  if (fields.has('type') || fields.has('options') || fields.has('key')) {
    const name = after.type === 'multiple-answer' ? 'questionmult' : 'question';
    const { marker } = entry;
    if (choices && marker && optionsShown(after).length > 0 && after.type !== 'matching') {
      edits.push(amcChoices(choices, after, writer, macros));
      const ends = [marker.start + '\\begin{'.length, marker.inner.end + '\\end{'.length];
      if (fields.has('type'))
        edits.push(...ends.map((start) => replace({ start, end: start + marker.name.length }, name)));
    } else if (before.type !== after.type || !answer) writer.lose('AMC has no place for this kind of answer in it.');
    else if (key.kind === 'open') edits.push(replace(answer.body, toLatex(key.guide, writer)));
    else if (key.kind === 'numeric' && fitsBoxes(key.answers[0]!.value, answer.node))
      edits.push(replace(answer.body, String(key.answers[0]!.value)));
    else writer.lose('Its new answer does not fit the boxes that AMC gives it.');
  }
  if (fields.has('feedback')) {
    const markup = feedback ? `\\explain{${toLatex(feedback, writer)}}` : '';
    if (explanation) edits.push(replace(explanation.node, markup));
    else if (entry.marker) edits.push(insert(entry.marker.inner.end, markup));
  }
  return edits;
}

function fitsBoxes(value: number, { name, args }: TexNode): boolean {
  const settings = args[1]?.source ?? '';
  const setting = (key: string, usual: number): number =>
    Number(RegExp(`\\b${key} ?= ?(\\d+)`).exec(settings)?.[1] ?? usual);
  const scaled = Math.abs(value) * 10 ** setting('decimals', 0);
  const isSigned = !/\bsign ?= ?false/.test(settings);
  return (
    name === 'AMCnumericChoices' &&
    (value >= 0 || isSigned) &&
    Math.abs(scaled - Math.round(scaled)) < 1e-6 &&
    scaled < 10 ** setting('digits', 3)
  );
}
