import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDraft } from '../../../../src/exam/library/read.ts';
import { answerText, groundsOf, leadRouteOf, passVerdictOf } from '../../../../src/exam/hardening/exposure/answer.ts';
import { structureOf } from '../../../../src/exam/hardening/exposure/choices.ts';
import { fewestToSafeguard } from '../../../../src/exam/hardening/exposure/fewest.ts';
import { highOf, reaches, safeguarded, scoreOf, tallyOf } from '../../../../src/exam/hardening/exposure/tally.ts';
import { boundPoints } from '../../../../src/exam/hardening/stat-text.ts';
import { fall, summarise } from '../../../../src/exam/hardening/stats.ts';
import { statCode } from '../../../../src/exam/report/pieces.ts';
import { seededRandom } from '../../../../src/platform/random.ts';

const scoreFrom = (worth, marks) => {
  const stat = summarise(marks);
  if (!stat) return { worth, earned: 0, unmeasured: worth, up: 0, down: 0 };
  const { mean, low, high } = stat;
  return { worth, earned: worth * mean, unmeasured: 0, up: worth * (high - mean), down: worth * (mean - low) };
};
const all = (parts) => ({ take: parts.length, parts });
const [right, wrong] = [1, 0].map((mark) => Array(15).fill(mark));
const FACTS = { model: 'alpha', doubt: null, isMarked: true, total: 40, toPass: 16 };
const tallyFrom = (marks, take = 4) =>
  tallyOf(scoreOf({ take, parts: ['0', '1', '2', '3'] }, (id) => scoreFrom(10, marks[id])));

test.each([
  ['yes', [right, right, right, wrong], null],
  ['yes', [right, right, right, wrong], 'weak'],
  ['probably', [right, right, right, wrong], 'thin'],
  ['unknown', [right, right, right, wrong], 'demonstration'],
  ['probably', [right, [1, 1, 0], wrong, wrong], null],
  ['possibly', [right, [1, 0, 0], wrong, wrong], null],
  ['possibly', [right, [], wrong, wrong], null],
  ['no', [right, wrong, wrong, wrong], null],
  ['unknown', [wrong, wrong, wrong, wrong], 'weak'],
  ['unknown', [wrong, wrong, wrong, wrong], 'thin'],
  ['unknown', [wrong, wrong, wrong, wrong], 'recorded'],
  ['unknown', [[], [], [], []], null],
])('the answer is %s (case %#)', (verdict, marks, doubt) => {
  expect(passVerdictOf(tallyFrom(marks), { ...FACTS, doubt, isMarked: marks.flat().length > 0 })).toBe(verdict);
});

test('a no says how many marks are still needed, and a near miss never reads as a pass', () => {
  const tally = tallyFrom([right, wrong, wrong, wrong]);
  expect(groundsOf(tally, FACTS)).toEqual([
    'A student would still need 6 more marks.',
    'At the upper end of the interval they would need 2.5 more marks.',
  ]);
  expect(answerText({ ...tally, earned: 15.97, high: 17 }, 'pasted', FACTS)).toMatch(/^Possibly: .* earns 15.9 of/);
});

test('a student picks the questions that the AI does best', () => {
  expect(tallyFrom([wrong, right, wrong, right], 2)).toMatchObject({ earned: 20, high: 20 });
  expect(tallyFrom([wrong, right, wrong, []], 2)).toMatchObject({ earned: 10, unmeasured: 10, high: 20 });
});

test('only a closed-book quiz or a supervised paper leads with pasting', () => {
  const settings = ['supervised', 'online', 'take-home', undefined];
  expect(settings.map((setting) => leadRouteOf({ setting }, false))).toEqual([
    'pasted',
    'pasted',
    'uploaded',
    'uploaded',
  ]);
  expect(leadRouteOf({ setting: 'online' }, true)).toBe('uploaded');
});

test('a paper on which the AI truly earns the pass mark is seldom given a no', () => {
  const random = seededRandom(5);
  const verdicts = Array.from({ length: 2000 }, () => {
    const marks = [0.9, 0.4, 0.2, 0.1].map((rate) => Array.from({ length: 6 }, () => Number(random() < rate)));
    return passVerdictOf(tallyFrom(marks), FACTS);
  });
  expect(verdicts.filter((verdict) => verdict === 'no').length).toBeLessThan(0.025 * verdicts.length);
});

test('the suggested plan suffices, and no smaller one does', async () => {
  const question = fc.tuple(fc.integer({ min: 0, max: 12 }), fc.array(fc.constantFrom(0, 0.5, 1, 1), { maxLength: 9 }));
  const papers = fc.tuple(fc.array(question, { minLength: 1, maxLength: 8 }), fc.nat(8), fc.nat(8), fc.nat(99));
  const property = fc.asyncProperty(papers, async ([questions, cut, take, percent]) => {
    const scores = new Map(questions.map(([worth, marks], at) => [String(at), scoreFrom(worth || 1, marks)]));
    const ids = [...scores.keys()];
    const paper = all([...ids.slice(0, cut), { take: 1 + (take % 3), parts: ids.slice(cut) }]);
    const toPass = (scoreOf(paper, (id) => scores.get(id)).worth * (percent + 1)) / 100;
    const suffices = (chosen) =>
      !reaches(
        highOf(scoreOf(paper, (id) => (chosen.includes(id) ? safeguarded(scores.get(id)) : scores.get(id)))),
        toPass,
      );
    const sets = Array.from({ length: 2 ** ids.length }, (_, bits) => ids.filter((_id, at) => (bits >> at) & 1));
    const fewest = fewestToSafeguard(paper, scores, toPass);
    expect(suffices(fewest)).toBe(true);
    expect(fewest).toHaveLength(Math.min(...sets.filter(suffices).map(({ length }) => length)));
  });
  await fc.assert(property, { seed: 15, numRuns: 200 });
});

const questions = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, at) => `${from + at}. Explain idea ${from + at}. [10 marks]`).join('\n\n');
const sectioned = (cover, second) =>
  `${cover}\n\n## Section A\n\n${questions(1, 2)}\n\n## Section B\n\n${second}\n\n${questions(3, 6)}`;

test.each([
  [`Answer any TWO of the four questions.\n\n${questions(1, 4)}`, {}, 20],
  [`Answer three questions.\n\n${questions(1, 4)}`, {}, 30],
  [`Answer any 3.\n\n${questions(1, 4)}`, {}, 30],
  [`Answer all four questions. Choose one of the four options.\n\n${questions(1, 4)}`, {}, 40],
  [`Answer two of four.\n\n${questions(1, 4)}`, { paper: null }, 40],
  [`Bearbeiten Sie zwei Aufgaben.\n\n${questions(1, 4)}`, { paper: 2 }, 20],
  [sectioned('Two hours.', 'Answer two questions.'), {}, 40],
  [sectioned('Answer all of Section A, and one question from Section B.', ''), {}, 30],
  [sectioned('Answer one question from each section.', ''), {}, 20],
  [`${questions(1, 2)}\n\nOR\n\n${questions(3, 3)}`, {}, 20],
])('the marks that can be won follow the paper’s choices (case %#)', async (text, given, total) => {
  const { current } = await readDraft({ name: 'exam.md', bytes: Buffer.from(`# Exam\n\n${text}\n`) }, null);
  expect(scoreOf(structureOf(current, given).paper, () => scoreFrom(10, right)).worth).toBe(total);
});

test('a gain’s interval is never printed as reaching zero', () => {
  const gain = fall(right, [0, 0, 0, 0, ...Array(11).fill(1)]);
  expect(gain.low).toSatisfy((low) => low > 0 && low < 0.005);
  expect(statCode(gain, '')).toMatch(/\(0\.\d+ to 53, n = 15\)/);
  expect([0, -0.0004, 0.02].map(boundPoints)).toEqual(['0', '−0.04', '2']);
});
