import type { Content } from '../../questions/content.ts';
import { type Exam, type Group, type Item, optionLetter, type Question } from '../../questions/exam.ts';
import { isPassage } from '../../questions/labels.ts';
import { toText } from '../../questions/text.ts';
import type { Assets, Edition, Written } from '../format.ts';
import { optionsShown } from '../paper/layout.ts';
import { matchingTable, scrambled } from '../paper/matching.ts';
import { formatMarks } from '../paper/notation.ts';
import { printedNumbers } from '../paper/printed-numbers.ts';
import { call, type Code, quote, sequence } from './typeset/code.ts';
import { contentCode, type Setter } from './typeset/content.ts';
import { type Page, typeset } from './typeset/document.ts';
import { keyCode, labelled, optionsCode } from './typeset/question.ts';

const DEFINITIONS = String.raw`
#let marks(value) = h(1em) + h(1fr) + sym.wj + box(text(10pt, fill: muted, value))
// What fits on half a page is not split between two.
#let item(label, depth, body, long: false) = pad(left: depth * 2.1em, {
  let whole = hanging(strong(label), body, width: 2.1em)
  if long { block(width: 100%, whole) } else {
    layout(room => block(width: 100%, breakable: measure(whole, width: room.width).height > 125mm, whole))
  }
})
`;
/** A question whose Typst code is this long surely fills half a page. Measuring it would double the memory. */
const SURELY_LONG = 30_000;

interface Job {
  edition: Edition;
  numbers: Map<Item, string>;
  setterAt: Parameters<Page['body']>[0];
}

function answersCode(question: Question, setter: Setter): Code {
  const { feedback, optionFeedback = [] } = question;
  const notes = optionFeedback.map((note, at) => note && labelled(`Feedback on ${optionLetter(at)}`, note, setter));
  return call(
    'panel',
    sequence(keyCode(question, setter), feedback && labelled('Feedback', feedback, setter), ...notes),
  );
}

/** The marks close the last line of text, or stand on a line of their own after anything else. */
function wordingCode(wording: Content, marks: number | undefined, setter: Setter): Code {
  return sequence(
    contentCode(wording, setter),
    marks !== undefined && call('marks', quote(formatMarks(marks))),
    'parbreak()',
  );
}

function questionCode(source: Question, setter: Setter, edition: Edition): Code {
  const question = scrambled(source);
  const { key, type } = question;
  const correct = key.kind === 'choice' ? key.correct : key.kind === 'boolean' ? [Number(!key.value)] : [];
  const saysSo = /all that|select all|one or more|which (two|three)/i.test(toText(question.wording));
  return sequence(
    wordingCode(question.wording, question.marks, setter),
    type === 'multiple-answer' && !saysSo && call('block', call('emph', quote('Choose all that apply.'))),
    type === 'matching' && contentCode(matchingTable(question), setter),
    optionsCode(optionsShown(question), setter, edition === 'guide' ? correct : []),
    edition === 'guide' && answersCode(question, setter),
  );
}

function itemCodes(item: Question | Group, depth: number, job: Job): Code[] {
  const setter = job.setterAt({
    where: `Question ${item.label}`,
    ...(item.kind === 'question' && { questionId: item.id }),
  });
  const body =
    item.kind === 'group' ? wordingCode(item.stem, item.marks, setter) : questionCode(item, setter, job.edition);
  const spacing = `above: ${depth === 0 ? 1.9 : 1.15}em, sticky: ${item.kind === 'group'}`;
  const own = call(
    'block',
    spacing,
    call(
      'item',
      setter.text(job.numbers.get(item) ?? ''),
      String(Math.min(depth, 4)),
      body,
      body.length > SURELY_LONG && 'long: true',
    ),
  );
  const or = item.alternative
    ? [call('block', 'sticky: true', call('item', quote(''), String(Math.min(depth, 4)), call('strong', quote('OR'))))]
    : [];
  if (item.kind === 'question') return [...or, own];
  if (isPassage(item as Item))
    return [call('block', spacing, body), ...item.items.flatMap((part) => itemCodes(part, depth, job))];
  return [...or, own, ...item.items.flatMap((part) => itemCodes(part, depth + 1, job))];
}

function paperCodes(exam: Exam, job: Job): Code[] {
  const prose = (content: Content | undefined, where: string): Code[] =>
    content ? [contentCode(content, job.setterAt({ where }))] : [];
  const codes = (item: Item, level: number): Code[] => {
    if (item.kind !== 'section') return itemCodes(item, 0, job);
    const heading = item.title
      ? [call('heading', `level: ${level}`, job.setterAt({ where: item.title }).text(item.title))]
      : [];
    // A heading stays with what follows it, so a line of instructions must stay with the first question.
    const intro = prose(item.intro, item.title).map((code) =>
      item.intro?.children.length === 1 ? call('block', 'sticky: true', code) : code,
    );
    return [...heading, ...intro, ...item.items.flatMap((inner) => codes(inner, level + 1))];
  };
  return [
    call('masthead', 'doc-title', job.edition === 'guide' ? quote('Marking guide') : 'none'),
    ...prose(exam.intro, 'Instructions'),
    ...exam.items.flatMap((item) => codes(item, 1)),
  ];
}

export function writePdf(exam: Exam, assets: Assets, edition: Edition): Written {
  const runningHead = edition === 'guide' ? 'Confidential: not for students' : '';
  const body: Page['body'] = (setterAt) => paperCodes(exam, { edition, setterAt, numbers: printedNumbers(exam) });
  return typeset({ title: exam.title, runningHead, definitions: DEFINITIONS, body }, assets);
}
