import { UserError } from '../../../platform/errors.ts';
import type { Content } from '../../questions/content.ts';
import { type Exam, optionLetter, type Question } from '../../questions/exam.ts';
import { toMarkdown } from '../../questions/markdown.ts';
import { toText } from '../../questions/text.ts';
import { allOrNothing, type Answers, answersOf } from '../bank/answers.ts';
import { mapNodes } from '../bank/fields.ts';
import { changesAnswers, insertAt, patchText, replace } from '../bank/patching.ts';
import { plainText, type WriteContext, writeEach } from '../bank/writing.ts';
import { decodeText } from '../encoding.ts';
import type { Assets, PatchRequest, Written } from '../format.ts';
import { scanText2qti } from './read.ts';

function entry(opener: string, content: Content, writing: WriteContext): string {
  const writable = mapNodes(content, (node) => {
    if (node.type === 'math')
      return [{ type: 'paragraph', children: [{ type: 'inlineMath', value: node.value.replace(/\s+/g, ' ') }] }];
    const isLost = node.type === 'opaque' || (node.type === 'image' && node.url.startsWith('asset:'));
    return isLost ? [{ type: 'text', value: plainText({ type: 'root', children: [node] }, writing.lose) }] : undefined;
  });
  const markdown = toMarkdown(writable).trim();
  if (!markdown) throw new UserError('In text2qti no wording or option may be empty.');
  const margin = `${opener.padEnd(3)} `;
  return margin + markdown.replace(/\n(?=.)/g, `\n${' '.repeat(margin.length)}`);
}

function answerLines(answers: Answers, writing: WriteContext): string[] {
  if (answers.kind === 'boolean') return answers.value ? ['*a) True', 'b)  False'] : ['a)  True', '*b) False'];
  if (answers.kind === 'short') return answers.accepted.map(({ text }) => `*   ${text.replace(/\s+/g, ' ')}`);
  if (answers.kind === 'essay') return [...(answers.guide ? [entry('!', answers.guide, writing)] : []), '____'];
  if (answers.kind === 'numeric') {
    if (answers.answers.length > 1) writing.lose('text2qti takes one number, so only the first counts.');
    return answers.answers.slice(0, 1).map(({ value, tolerance }) => `=   ${value} +- ${tolerance}`);
  }
  if (answers.kind !== 'choice' || answers.options.length > 26)
    throw new UserError('text2qti has no such type of question.');
  return answers.options.flatMap((option, at) => {
    const [star, feedback] = [answers.correct.includes(at) ? '*' : '', answers.feedback[at]];
    const opener = answers.single ? `${star}${optionLetter(at).toLowerCase()})` : `[${star || ' '}]`;
    return [entry(opener, option, writing), ...(feedback ? [entry('...', feedback, writing)] : [])];
  });
}

function tailOf(question: Question, writing: WriteContext): string {
  const feedback = question.feedback ? [entry('...', question.feedback, writing)] : [];
  return [...feedback, ...answerLines(allOrNothing(answersOf(question, writing), writing), writing)]
    .map((line) => `\n${line}`)
    .join('');
}

function pointsLine({ marks }: Question, writing: WriteContext): string {
  if (marks === undefined) return '';
  if (marks > 0 && marks % 0.5 === 0) return `Points: ${marks}\n`;
  writing.lose(`text2qti holds only whole and half marks. Give it ${marks} after importing.`);
  return '';
}

/** text2qti numbers the questions itself, whatever is typed. */
function writeQuestion(question: Question, writing: WriteContext): string {
  const title = question.title ? `Title: ${question.title.replace(/\s+/g, ' ')}\n` : '';
  const number = `${/\d+/.exec(question.label)?.[0] ?? 1}.`;
  return title + pointsLine(question, writing) + entry(number, question.wording, writing) + tailOf(question, writing);
}

function quizFile(questions: string[], title: string): string {
  return `${[`Quiz title: ${title.replace(/\s+/g, ' ').trim() || 'Quiz'}`, ...questions].join('\n\n')}\n`;
}

export function writeText2qti(exam: Exam, assets: Assets): Written {
  const { runs, problems } = writeEach({ ...exam, intro: undefined }, assets, writeQuestion, ['sections', 'tags']);
  const note = (message: string): void => void problems.push({ where: exam.title, message });
  const intro =
    exam.intro && toText(exam.intro)
      ? [entry('Quiz description:', exam.intro, { assets, lose: note, advise: note })]
      : [];
  return { bytes: Buffer.from(quizFile([...intro, ...runs.flatMap(({ written }) => written)], exam.title)), problems };
}

export function patchText2qti(request: PatchRequest): Written {
  const text = decodeText(request.source.bytes);
  return patchText(request, text, {
    sites: scanText2qti(text, request.source.name).sites,
    edit({ head, points, end, tail, isInGroup }, change, writing) {
      const { after, fields } = change;
      const edits = fields.has('wording') ? [replace(head, entry(head.opener.trim(), after.wording, writing))] : [];
      if (fields.has('marks')) {
        if (isInGroup) writing.lose('The questions of a GROUP must all have the same marks.');
        edits.push(
          points
            ? replace(points, pointsLine(after, writing).trim())
            : insertAt(head.start, pointsLine(after, writing)),
        );
      }
      if (!changesAnswers(change) && !fields.has('feedback')) return edits;
      const upload = tail.find(({ opener }) => opener.startsWith('^'))?.opener;
      return [
        ...edits,
        replace({ start: head.end, end }, tailOf(after, writing).replace(/\n____$/, `\n${upload ?? '____'}`)),
      ];
    },
    editStem({ region, ...part }, stem, writing) {
      const [first, last] = [region[0]!, region.at(-1)!];
      const [opening, ...rest] = stem.children;
      const title = text.slice(first.start + first.opener.length, first.end).trim();
      const keepsTitle =
        first !== last &&
        first.kind === 'textTitle' &&
        rest.length > 0 &&
        toText({ ...stem, children: [opening!] }) === title;
      const span = { start: (keepsTitle ? region[1]! : first).start, end: last.end };
      const edits = [replace(span, entry('Text:', keepsTitle ? { ...stem, children: rest } : stem, writing))];
      return { site: { ...part, region, start: first.start, end: last.end }, edits };
    },
    add: writeQuestion,
    append: (questions) => insertAt(text.length, `\n\n${questions.join('\n\n')}\n`),
    alone: quizFile,
  });
}
