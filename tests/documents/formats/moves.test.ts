import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isRefusal } from '../../../src/documents/formats/problems.ts';
import { formatById } from '../../../src/documents/formats/registry.ts';
import { plainContent } from '../../../src/documents/questions/content.ts';
import { mapQuestions, questionsOf } from '../../../src/documents/questions/exam.ts';
import { writeEdition, writeInPlace } from '../../../src/exam/export/write.ts';
import { readDraft } from '../../../src/exam/library/read.ts';
import { fileOf } from './banks/helpers.ts';
import { everythingIn, expectStudentPaper, expectWrittenBack, moved, MOVES } from './moves.ts';

// In every source, WhyN is feedback on the Nth question, and OldN is in its key or in the right option.
const KEYED = `1. Which is a tree?
A. Ant
B. Old1
C. Cat
Answer: B
Feedback: Why1 it is.

2. A mill has one weir.

(a) Define a weir. [2 marks]
Model answer: Old2 dam.

(b) Give its height. [1 mark]
Answer: 42
Feedback: Why3 it is.

3. Name the river.
Accepted answer: Old4

4. Is it deep?
Answer: True
Feedback: Why5 it is.
`;
const KEYLESS = KEYED.replace(/^(?:Answer|Feedback|Model|Accepted).*\n/gm, '');
const LIST = '1. B. Why1 it is.\n2(a) Old2 dam.\n2(b) 42\n3. Old4\n4. True\n';
const TERSE = KEYED.replace('Answer: B\nFeedback: Why1', 'Answer: B. Why1').replace(
  /Model answer.*\n([^]*)Answer: 42\n.*/,
  '$1Answer:\n(a) Old2 dam.\n(b) 42',
);
const RESPONDUS = KEYED.replace('B. Old1', '*B. Old1\n@ Why1 this one.').replace('Answer: B\n', '');
const LATEX = String.raw`\documentclass[answers]{exam}\begin{document}\begin{questions}
\question Which is a tree? \begin{choices}\choice Ant \CorrectChoice Old1 \choice Cat\end{choices}
\begin{solution}Why1 it is.\end{solution}
\question A mill has one weir.
\begin{parts}\part[2] Define a weir. \begin{solution}Old2 dam.\end{solution}
\part[1] Give its height. \answerline[42] \begin{solution}Why3 it is.\end{solution}\end{parts}
\question Name the river: \fillin[Old4].
\question Is it deep? \answerline[True]
\end{questions}\end{document}`;
const ARTICLE = String.raw`\documentclass{article}\newtheorem{problem}{Problem}\begin{document}
\begin{problem}Which is a tree? \begin{enumerate}\item[A.] Ant \item[B.] \textbf{Old1} \item[C.] Cat\end{enumerate}\end{problem}
\begin{problem}A mill has one weir.
\begin{enumerate}[(a)]\item (2 points) Define a weir. \begin{solution}Old2 dam.\end{solution}
\item (1 point) Give its height. \begin{solution}Old3 metres.\end{solution}\end{enumerate}\end{problem}
\begin{problem}Name the river.\end{problem}
\begin{solution}Old4 flows here.\end{solution}
\end{document}`;
const GIFT = `Which is a tree?{~Ant#Why1 not =Old1#Why1 ~Cat ####Why1}\n\nDefine a weir.{}\n
Give its height.{#=42:1#Why3 ~#Why3}\n\nName the river.{=Old4#Why4}\n\nIs it deep?{T#Why5#Why5}\n`;
const field = (name, text) => `<${name}><text>${text}</text></${name}>`;
const answer = (share, text, n) =>
  `<answer fraction="${share}"><text>${text}</text>${field('feedback', `Why${n}`)}</answer>`;
const MOODLE = `<quiz>${[
  ['multichoice', answer(0, 'Ant', 1) + answer(100, 'Old1', 1) + field('incorrectfeedback', 'Why1')],
  ['essay', field('graderinfo', 'Old2')],
  ['numerical', answer(100, 42, 3) + answer(0, '*', 3)],
  ['shortanswer', answer(100, 'Old4', 4) + answer(0, 'Why4', 4)],
  ['truefalse', answer(100, 'true', 5) + answer(0, 'false', 5)],
]
  .map(
    ([type, answers], at) =>
      `<question type="${type}">${field('questiontext', 'Which?')}${answers}${field('hint', `Why${at + 1}`)}</question>`,
  )
  .join('\n')}</quiz>`;
const material = (text) => `<material><mattext>${text}</mattext></material>`;
const part = (n) =>
  `<item ident="i${n}" parent_stimulus_item_ident="p"><presentation>${material('Which?')}<response_lid ident="r"><render_choice>` +
  `<response_label ident="a">${material('Ant')}</response_label><response_label ident="b">${material(`Old${n}`)}</response_label>` +
  '</render_choice></response_lid></presentation><resprocessing><respcondition><conditionvar><varequal respident="r">b</varequal>' +
  `</conditionvar><setvar>100</setvar></respcondition></resprocessing><itemfeedback ident="correct_fb">${material(`Why${n}`)}</itemfeedback></item>`;
const CANVAS = `<questestinterop><item ident="p"><presentation>${material('A poem.')}</presentation></item>${part(1)}${part(2)}</questestinterop>`;
const CSV = 'Question,A,B,Answer,Solution\nWhich?,Ant,Old1,B,Why1\nDefine it.,,,,Old2 dam.\nHow high?,,,42,Why3\n';
const JSON_LIST = JSON.stringify([
  { question: 'Which?', options: ['Ant', 'Old1'], answer: 1, explanation: 'Why1' },
  { question: 'Define it.', answer: 'Old2 dam.' },
  { question: 'How high?', answer: 42, solution: 'Why3' },
]);

const typed = (name, text) => async () => fileOf(name, text);
const converted =
  (id, text = KEYED, edition = 'guide') =>
  async () => {
    const format = formatById(id);
    const { imported } = await readDraft(fileOf('paper.txt', text), null);
    return fileOf(`exam${format.extensions[0]}`, (await format.write(imported, new Map(), edition)).bytes);
  };
const ONLY_CHOICES = '1. Which is a tree?\nA. Ant\n*B. Old1\n\n2. Which flies?\n*A. Old2\nB. Cat\nC. Dog\n';
const [paper, wordPaper] = [typed('paper.txt', KEYLESS), converted('docx', KEYLESS, 'student')];

/** Sources that hold every change. */
const WHOLE = {
  ...Object.fromEntries(
    ['docx', 'markdown', 'text', 'latex', 'notebook', 'moodle', 'qti12', 'qti21', 'csv', 'xlsx', 'json'].map((id) => [
      id,
      [converted(id)],
    ]),
  ),
  'a paper with no keys': [paper],
  'reasons after keys, and one answer for two parts': [typed('paper.txt', TERSE)],
  'stars and feedback on options': [typed('paper.md', RESPONDUS)],
  'an answer list': [typed('paper.txt', `${KEYLESS}\nAnswers\n\n${LIST}`)],
  'typed LaTeX': [typed('paper.tex', LATEX)],
  'LaTeX of another class': [typed('paper.tex', ARTICLE)],
  'typed GIFT': [typed('bank.gift', GIFT)],
  'Moodle with hints': [typed('bank.xml', MOODLE)],
  'Canvas with a stimulus': [typed('bank.xml', CANVAS)],
  'typed CSV': [typed('bank.csv', CSV)],
  'typed JSON': [typed('bank.json', JSON_LIST)],
  'solutions as a list': [paper, typed('key.txt', LIST)],
  'solutions as a table': [paper, typed('key.csv', 'No,Answer\n1,B\n2a,Old2 dam.\n2b,42\n3,Old4\n4,True\n')],
  'solutions as a copy': [paper, typed('key.md', KEYED)],
  'solutions in Word': [wordPaper, converted('docx')],
  'solutions in LaTeX': [converted('latex', KEYLESS, 'student'), converted('latex')],
  'solutions that repeat the keys': [typed('paper.txt', KEYED), typed('key.txt', LIST)],
};
/** Sources that must refuse some. */
const LIMITED = {
  gift: [converted('gift')],
  blackboard: [converted('blackboard')],
  text2qti: [converted('text2qti')],
  aiken: [converted('aiken', ONLY_CHOICES)],
};

const plan = fc.record({
  names: fc.array(fc.constantFrom(...Object.keys(MOVES)), { minLength: 1, maxLength: 2 }),
  seed: fc.integer({ min: 0, max: 29 }),
});
const draftOf = async ([source, solutions]) => readDraft(await source(), (await solutions?.()) ?? null);

test.each(Object.entries({ ...WHOLE, ...LIMITED }))(
  'any move is written back: %s',
  async (name, sources) => {
    const draft = await draftOf(sources);
    const ids = questionsOf(draft.imported).map(({ id }) => id);
    let written = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(plan, { minLength: 6, maxLength: 6 }), async (plans) => {
        const exam = moved(draft.imported, plans);
        const { files, changed, refused, problems } = await expectWrittenBack(draft, exam);
        if (name in WHOLE) expect(problems.filter(isRefusal)).toEqual([]);
        written += changed.length;
        const [before, after] = [[draft.source.file, draft.source.solutions ?? []].flat(), files].map((some) =>
          some.map(everythingIn).join(),
        );
        questionsOf(exam).forEach(({ id, key, options }, at) => {
          const [why, old] = [`Why${at + 1}`, `Old${at + 1}`];
          expect(after.includes(why), why).toBe(before.includes(why) && !changed.includes(id));
          if (!refused.includes(id) && !JSON.stringify([key, options]).includes(old)) expect(after).not.toContain(old);
        });
        if (files[1] || name.includes('no keys'))
          expect(everythingIn(files[0])).toMatch(name.includes('repeat') ? /./ : /^(?![^]*(?:Secret\d|Why\d))/);
        if (formatById(draft.source.format).kind === 'paper') {
          const student = await expectStudentPaper(draft, exam);
          expect(everythingIn(student.files[0])).not.toMatch(/Why\d|Old[24]/);
        }
      }),
      { seed: 1, numRuns: 20 },
    );
    expect(written).toBeGreaterThan(ids.length);
  },
  60_000,
);

describe('feedback', () => {
  const reworded = (exam) =>
    mapQuestions(exam, (question) => (question.id === 'q1' ? MOVES.wording(question, 1) : question));

  test('for the old question is left out of a new marking guide too, and that is said', async () => {
    const draft = await draftOf(WHOLE.text);
    const writing = { draft, exam: reworded(draft.current), format: formatById('markdown'), trackChanges: false };
    const { files, problems } = await writeEdition(writing, 'guide');
    expect(everythingIn(files[0]).match(/Why\d/g)).toEqual(['Why3', 'Why5']);
    expect(problems).toMatchObject([{ questionId: 'q1', message: expect.stringContaining('taken out') }]);
  });

  test('stays when the convener only corrected the question, and a new one is written', async () => {
    const draft = await draftOf(WHOLE.moodle);
    const current = reworded(draft.current);
    expect(everythingIn((await expectWrittenBack({ ...draft, current }, current)).files[0])).toContain('Why1');
    const exam = mapQuestions(current, (question) => ({ ...question, feedback: plainContent('Fresh.') }));
    expect(everythingIn((await expectWrittenBack(draft, exam)).files[0])).toContain('Fresh.');
  });
});

test('a stem stays as it was, in the solutions too, when one of its parts cannot be changed', async () => {
  const source = LATEX.replace(String.raw`\answerline[42]`, String.raw`$h = \fillin[42]$`);
  const draft = await draftOf([typed('paper.tex', source), typed('key.txt', LIST)]);
  const still = { names: ['none'], seed: 0 };
  const change = { names: ['essay'], seed: 1 };
  const { files, refused } = await expectWrittenBack(
    draft,
    moved(draft.imported, [still, change, change, change, still, still]),
  );
  expect(refused).toEqual(['q2a', 'q2b']);
  expect(files.map(everythingIn)).toEqual([source, LIST]);
});

test('one LaTeX solution for all the parts goes when every part has a new key, and is reported until then', async () => {
  const source = String.raw`\begin{questions}\question A mill. \begin{parts}\part Why? \part How? \end{parts}
\begin{solution}Old1\end{solution}\end{questions}`;
  const draft = await draftOf([typed('paper.tex', source)]);
  const [still, change] = ['none', 'key'].map((name) => ({ names: [name], seed: 0 }));
  const one = await expectWrittenBack(draft, moved(draft.imported, [still, change, still]));
  expect(one.problems).toMatchObject([{ questionId: 'q1', message: expect.stringContaining('still answers the old') }]);
  const both = await expectWrittenBack(draft, moved(draft.imported, [change]));
  expect([everythingIn(both.files[0]).includes('Old1'), both.problems]).toEqual([false, []]);
});

test('a new stem leaves the title in its heading, and its parts stay parts', async () => {
  const source = '## Question 1: Weirs\n\nA stall sells pies.\n\na. Find the revenue.\n\nb. Find the best price.\n';
  const draft = await draftOf([typed('paper.md', source)]);
  const exam = moved(draft.imported, [{ names: ['none'], seed: 2 }]);
  const { files, problems } = await writeInPlace({ draft, exam, format: formatById('markdown'), trackChanges: false });
  expect(problems).toEqual([]);
  expect(everythingIn(files[0])).toMatch(
    /^## Question 1: Weirs\n\nMill 102[^]*102\?\n\na\. Find the revenue\.\n\nb\. Find/,
  );
});
