import type { Content } from '../../questions/content.ts';
import { type Exam, type Group, type Item, optionLetter, type Question } from '../../questions/exam.ts';
import { formatKey } from '../answer-text.ts';
import { fieldsIn } from '../bank/fields.ts';
import type { Edition, Problem, Written } from '../format.ts';
import type { Originals } from '../html/originals.ts';
import { feedbackBlocks, keyBlocks } from '../paper/compose.ts';
import { optionsShown } from '../paper/layout.ts';
import { matchingTable, scrambled } from '../paper/matching.ts';
import { printedNumbers } from '../paper/printed-numbers.ts';
import { isPassage, ownToken } from '../../questions/labels.ts';
import { problemWith } from '../problems.ts';
import { environment, escapeText, guarded, type Writer, toLatex } from './markup.ts';
import { FEEDBACK_HEADING } from './question.ts';
import { studentText } from './secrets.ts';
import { LEVEL_COMMANDS } from './vocabulary.ts';

/** The answers that stand in a question's own blanks, if its key is of that kind. */
export function blankAnswers(question: Question): string[] {
  const { key, wording } = question;
  const fields = fieldsIn(wording).filter(({ format, value }) => format === 'latex' || /^\[blank \d+\]$/.test(value));
  const lines = ['blanks', 'short', 'numeric', 'boolean'].includes(key.kind) ? formatKey(question).split('\n') : [];
  return lines.length === fields.length ? lines.map(escapeText) : [];
}

export function wordingBlocks(question: Question): Content['children'] {
  const { children } = question.wording;
  return question.type === 'matching' ? [...children, matchingTable(question)] : children;
}

export function wordingMarkup(question: Question, writer: Writer): string {
  return guarded(
    toLatex({ type: 'root', children: wordingBlocks(question) }, { ...writer, answers: blankAnswers(question) }),
  );
}

export function correctOptions({ key }: Question): number[] {
  return key.kind === 'choice' ? key.correct : key.kind === 'boolean' ? [Number(!key.value)] : [];
}

export function choicesMarkup(question: Question, writer: Writer, listName?: string): string {
  const [{ type }, correct] = [question, correctOptions(question)];
  const lines = optionsShown(question).map(
    (option, at) => `\\${correct.includes(at) ? 'CorrectChoice' : 'choice'} ${guarded(toLatex(option, writer))}`,
  );
  const name = listName ?? (type === 'multiple-answer' ? 'checkboxes' : 'choices');
  return lines.length > 0 && !(type === 'true-false' && blankAnswers(question).length > 0)
    ? environment(name, lines.join('\n'))
    : '';
}

/** What goes inside the solution: any key that the choices and blanks do not show, then the feedback. */
export function solutionMarkup(question: Question, writer: Writer, hasChoices = true): string {
  const { key, feedback } = question;
  const isShown =
    (hasChoices && (key.kind === 'choice' || key.kind === 'boolean')) || blankAnswers(question).length > 0;
  const answer =
    key.kind === 'open'
      ? toLatex(key.guide, writer)
      : isShown
        ? ''
        : formatKey(question).split('\n').map(escapeText).join('\n\n');
  const notes = feedback ? toLatex(feedback, writer) : '';
  return guarded([answer, notes && !isShown && `\\textbf{${FEEDBACK_HEADING}}`, notes].filter(Boolean).join('\n\n'));
}

/** Options for a class that has no list of choices. */
export function listedOptions({ options = [], type }: Question, writer: Writer): string {
  const lines = options.map((option, at) => `\\item[${optionLetter(at)}.] ${toLatex(option, writer)}`);
  return lines.length > 0 && type !== 'matching' ? environment('enumerate', lines.join('\n')) : '';
}

/** The key and feedback for a paper that has no environment for solutions. */
export function labelledAnswer(question: Question, writer: Writer): string {
  const manner = { level: 0, explicit: false };
  const blocks = [...keyBlocks(question, manner), ...feedbackBlocks(question.feedback, manner)];
  return toLatex({ type: 'root', children: blocks.map(({ node }) => node) }, writer);
}

export function marksMarkup(marks: number | undefined): string {
  return marks === undefined ? '' : `[${marks % 1 === 0.5 ? `${Math.floor(marks) || ''}\\half` : marks}]`;
}

/** Empty where the rest of the question shows its type. */
export function typeComment(question: Question): string {
  const { type, key, wording } = question;
  const isPlain =
    type === 'essay'
      ? fieldsIn(wording).length === 0
      : type === 'multiple-choice' && !(key.kind === 'choice' && key.correct.length > 1);
  return isPlain ? '' : `% Type: ${type}`;
}

export function writerFor(item: Question | Group, problems: Problem[], originals: Originals = new Map()): Writer {
  return { originals, answers: [], lose: (message) => void problems.push(problemWith(item, message)) };
}

const COUNTER_STYLES: Record<string, string> = { 1: 'arabic', a: 'alph', A: 'Alph', i: 'roman', I: 'Roman' };

/** For parts that are not counted as the class counts them: (a), and then i. */
function counterStyle({ items: [first] }: Group, level: number): string {
  const [counter, usual] =
    [
      ['partno', 'a'],
      ['subpart', 'i'],
    ][level - 1] ?? [];
  const token = first?.label.endsWith(')') ? ownToken(first.label) : '';
  const style = counter && token !== usual && COUNTER_STYLES[token];
  return style ? `\\renewcommand{\\the${counter}}{\\${style}{${counter}}}\n` : '';
}

export function itemMarkup(item: Question | Group, level: number, problems: Problem[], originals?: Originals): string {
  const writer = writerFor(item, problems, originals);
  const marks = item.kind === 'group' && item.items.some((part) => part.marks !== undefined) ? undefined : item.marks;
  const head = `${item.alternative ? 'OR\n\n' : ''}\\${LEVEL_COMMANDS[level]}${marksMarkup(marks)}`;
  if (item.kind === 'group') {
    const inner = Math.min(level + 1, LEVEL_COMMANDS.length - 1);
    const parts = item.items.map((part) => itemMarkup(part, inner, problems, originals)).join('\n\n');
    return `${head} ${guarded(toLatex(item.stem, writer))}\n${inner > level ? environment(`${LEVEL_COMMANDS[inner]}s`, counterStyle(item, inner) + parts) : parts}`;
  }
  const question = scrambled(item);
  if (question.optionFeedback?.some(Boolean)) writer.lose('The feedback on its options is left out.');
  if (marks !== undefined && (marks * 2) % 1 !== 0) writer.lose('The exam class adds up only whole and half marks.');
  const solution = solutionMarkup(question, writer);
  const lines = [typeComment(question), choicesMarkup(question, writer), solution && environment('solution', solution)];
  return [`${head} ${wordingMarkup(question, writer)}`, ...lines.filter(Boolean)].join('\n');
}

function preamble(body: string, title: string): string {
  const packages = Object.entries({
    graphicx: /\\includegraphics/,
    tikz: /\\begin\{tikzpicture|\\tikz\b/,
    circuitikz: /\{circuitikz/,
    cancel: /\\[bx]?cancel/,
    bm: /\\bm\b/,
    xcolor: /\\(?:text)?color/,
  });
  return [
    '\\documentclass[11pt,a4paper,answers]{exam}',
    '\\usepackage{iftex}',
    '\\ifPDFTeX\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\else\\usepackage{fontspec}\\fi',
    '\\usepackage{amsmath,amssymb}',
    ...packages.flatMap(([name, use]) => (use.test(body) ? `\\usepackage{${name}}` : [])),
    ...(/\\(?:ce|pu)\{/.test(body) ? ['\\usepackage[version=4]{mhchem}'] : []),
    // Formulas from the web write < and > so.
    ...(/\\[lg]t\b/.test(body) ? ['\\providecommand{\\lt}{<}\\providecommand{\\gt}{>}'] : []),
    '\\marksnotpoints',
    `\\title{${escapeText(title)}}`,
    '\\author{}',
    '\\date{}',
  ].join('\n');
}

/** pdfLaTeX stops at a character that its fonts lack. */
export function unusualCharacters(markup: string, where: string): Problem[] {
  const found = [...new Set(markup.match(/[^\0-\u017f–—‘’“”…•€™→←↑↓]/gu))];
  const message = `pdfLaTeX may not know ${found.slice(0, 8).join(' ')}. Compile with LuaLaTeX, and a font that has ${found.length > 1 ? 'them' : 'it'}.`;
  return found.length > 0 ? [{ where, message }] : [];
}

export function writeLatex(exam: Exam, edition: Edition): Written {
  const problems: Problem[] = [];
  const prose = (content: Content | undefined, where: string): string =>
    content
      ? toLatex(content, {
          originals: new Map(),
          answers: [],
          lose: (message) => void problems.push({ where, message }),
        })
      : '';
  const blocks: string[] = [];
  const numbers = printedNumbers(exam);
  let [run, count, shown]: [string[], number, string] = [[], 0, ''];
  const endRun = (): void => {
    if (run.length > 0) blocks.push(environment('questions', run.join('\n\n')));
    [run, count, shown] = [[], 0, ''];
  };
  const add = (item: Item, depth: number): void => {
    if (item.kind === 'group' && isPassage(item as Item)) {
      endRun();
      blocks.push(prose(item.stem, `Questions ${item.label}`));
      return item.items.forEach((inner) => add(inner, depth));
    }
    if (item.kind !== 'section') {
      // It must print the number that every other export does.
      const [, prefix = '', digits] = /^(.*?)(\d*)\.$/.exec(numbers.get(item)!)!;
      const format = prefix && prefix + (digits ? '\\arabic{question}' : '');
      if (format !== shown) run.push(`\\renewcommand{\\thequestion}{${format || '\\arabic{question}'}}`);
      if (digits && Number(digits) !== count + 1) run.push(`\\setcounter{question}{${Number(digits) - 1}}`);
      [count, shown] = [digits ? Number(digits) : count + 1, format];
      return void run.push(itemMarkup(item, 0, problems));
    }
    endRun();
    blocks.push(
      item.title && `\\${depth > 0 ? 'sub' : ''}section*{${escapeText(item.title)}}`,
      prose(item.intro, item.title),
    );
    for (const inner of item.items) add(inner, depth + 1);
  };
  for (const item of exam.items) add(item, 0);
  endRun();
  const body = ['\\maketitle', prose(exam.intro, 'Instructions'), ...blocks].filter(Boolean).join('\n\n');
  const guide = `${preamble(body, exam.title)}\n\n${environment('document', body)}\n`;
  const text = edition === 'student' ? studentText(guide) : guide;
  return { bytes: new TextEncoder().encode(text), problems: [...problems, ...unusualCharacters(text, exam.title)] };
}
