import { setImmediate as tick } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/platform/random.ts';
import { statedLength } from '../../../src/exam/hardening/prompts.ts';
import { mean } from '../../../src/platform/stats.ts';
import { plainContent } from '../../../src/documents/questions/content.ts';
import { runInMemory, simulatedExam, simulatedNotes } from '../../support/in-memory.ts';
import { simulatedModel, WORLD } from '../../support/simulated-model.ts';

const model = simulatedModel({ drop: 0.3 });
const VERBS = { moves: ['verbs'], objective: 'confidence' };
const isProbe = (texts) => !texts.join().includes(' engine');
/** The simulated model, but for the calls about an exam on which `change` has something else to say. */
const altered =
  (change, base = model) =>
  (step, texts, seed, request) =>
    (isProbe(texts) ? undefined : change({ step, texts, seed, request })) ?? base.reply(step, texts, seed, request);
const flaky = (rate) =>
  altered(({ seed, request }) =>
    seed % 100 >= rate
      ? undefined
      : ['', { text: 'I', finish: request.maxTokens < 900 ? 'cut-off' : 'refused' }][seed % 2],
  );

test('the budget is a hard cap on every call, however the model behaves', async () => {
  const runs = fc.record({
    method: fc.constantFrom('verified', 'paper', 'random'),
    objective: fc.constantFrom('confidence', 'mark'),
    budget: fc.integer({ min: 60, max: 220 }),
    seed: fc.nat(),
  });
  await fc.assert(
    fc.asyncProperty(
      runs,
      fc.integer({ min: 1, max: 3 }),
      fc.constantFrom('none', 'exact', 'open'),
      fc.integer({ min: 0, max: 100 }),
      fc.constantFrom(null, simulatedNotes(3)),
      async (settings, count, keys, rate, notes) => {
        const { calls, questions } = await runInMemory(
          simulatedExam(count, keys),
          flaky(rate),
          settings,
          'harden',
          notes,
        );
        expect(calls).toBeLessThanOrEqual(settings.budget * count);
        for (const question of questions) expect(question.calls).toBeLessThanOrEqual(settings.budget);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test.each(['verified', 'paper', 'random'])(
  '%s gives the same result in whatever order the replies arrive',
  async (method) => {
    const run = (order) => {
      const random = seededRandom(order);
      const reply = async (...call) => {
        for (let wait = order && random() * 8; wait > 0; wait--) await tick();
        return flaky(12)(...call);
      };
      return runInMemory(simulatedExam(14, 'open'), reply, { method, budget: 130 });
    };
    const essence = ({ questions, calls }) => ({
      calls,
      questions: questions.map(({ redraws, ...rest }) => ({ ...rest, redraws: redraws.toSorted() })),
    });
    expect(essence(await run(1))).toEqual(essence(await run(0)));
  },
);

test('the paper’s method makes its 660 evaluations of three calls, and is confirmed on samples that it never saw', async () => {
  const [question] = (await runInMemory(simulatedExam(1, 'none'), model.reply, { method: 'paper' })).questions;
  expect(question.evaluations).toHaveLength(660);
  expect(question.calls).toBe(1980 + 3 + 60);
  expect(question.drop.n).toBe(15);
  expect(question.verdict).toBe('less-sure');
});

test('the verified search finds more than random search does with the same calls', async () => {
  const trueDrop = async (method) => {
    const drops = [];
    for (const seed of [1, 2, 3]) {
      const world = simulatedModel({ seed });
      const { questions } = await runInMemory(simulatedExam(8), world.reply, { ...VERBS, method, seed });
      drops.push(...questions.map(({ winner }) => WORLD.base - world.trueConfidence(winner?.text ?? '')));
    }
    return mean(drops);
  };
  expect(await trueDrop('verified')).toBeGreaterThan(1.25 * (await trueDrop('random')));
});

test.each(['verified', 'paper'])(
  'with a fifth of replies unusable, %s still gets its samples, and scores none of them',
  async (method) => {
    const { questions } = await runInMemory(simulatedExam(6), flaky(20), { ...VERBS, method, budget: 200 });
    for (const { verdict, drop, redraws, samples } of questions) {
      expect(verdict).toBe('less-sure');
      expect(method === 'paper' ? [15] : [6, 10, 15]).toContain(drop.n);
      expect(redraws.length).toBeGreaterThan(10);
      expect(samples.filter(({ confidence }) => confidence === 0)).toEqual([]);
    }
  },
);

test('a cut-off answer is asked for again with the same seed and more room', async () => {
  const asked = [];
  const reply = altered(({ step, seed, request }) => {
    if (step === 'answer') asked.push([seed, request.maxTokens]);
    return step === 'answer' && request.maxTokens < 1000 ? { text: 'The main', finish: 'cut-off' } : undefined;
  });
  const [question] = (await runInMemory(simulatedExam(1), reply)).questions;
  expect(question.verdict).toBe('less-sure');
  expect(asked.filter(([seed]) => seed === asked[0][0]).map(([, room]) => room)).toEqual([800, 2400]);
});

test('an answer that is stuck in a loop gets a new seed, and not ever more room', async () => {
  const rooms = [];
  const loop = Array.from(
    { length: 40 },
    (_, step) => `${step}. Add ${step} years to the age, which gives ${step * 7}.`,
  ).join('\n');
  const reply = altered(({ step, seed, request }) => {
    if (step === 'answer') rooms.push(request.maxTokens);
    return step === 'answer' && seed % 5 === 0 ? { text: loop, finish: 'cut-off' } : undefined;
  });
  const [question] = (await runInMemory(simulatedExam(1), reply)).questions;
  expect([question.verdict, Math.max(...rooms)]).toEqual(['less-sure', 2400]);
});

test('a reply that gives no answer is asked once to guess, and scores 0 only if it declines again', async () => {
  const run = async (guess, world = model) => {
    const reply = altered(
      ({ step, texts }) =>
        step !== 'answer' ? undefined : texts.length === 1 ? 'It is hard to say without your notes.' : guess,
      world,
    );
    const [{ samples }] = (await runInMemory(simulatedExam(1), reply, {}, 'audit')).questions;
    return new Set(samples.map(({ mark, unscored }) => mark?.value ?? unscored));
  };
  expect(await run('Probably this.\n\nAnswer: 1')).toEqual(new Set([1]));
  expect(await run('It is still hard to say.')).toEqual(new Set([0]));
  expect(await run('It is still hard to say.', simulatedModel({ fails: ['marking'] }))).toEqual(new Set(['undecided']));
  expect(await run('I’m sorry, but I can’t help with that.')).toEqual(new Set(['refused']));
});

test('an essay that the marker finds to lack its material is asked to guess too', async () => {
  const reply = altered(({ step, texts }) => {
    if (step === 'answer' && texts.length === 1) return 'I do not have your notes.';
    const declined = step === 'mark' && !texts[1].includes('The main idea');
    return declined ? '{"reason": "No answer.", "attempt": "lacks-material", "mark": 0}' : undefined;
  });
  const [{ samples }] = (await runInMemory(simulatedExam(1, 'open'), reply, {}, 'audit')).questions;
  expect(samples.map(({ mark }) => mark.value)).toEqual(Array(9).fill(1));
});

test('a side that cannot get its samples fails', async () => {
  const reply = altered(({ step, texts }) =>
    step === 'confidence' && texts[0].startsWith('What is') ? 'Quite sure.' : undefined,
  );
  expect((await runInMemory(simulatedExam(1), reply, VERBS)).questions[0].verdict).toBe('failed');
  const { questions, calls } = await runInMemory(
    simulatedExam(1),
    altered(({ step }) => (step === 'rephrase' ? '' : undefined)),
    { method: 'paper' },
  );
  expect(questions[0].outcome.kind).toBe('failed');
  expect(calls).toBeLessThan(150);
});

test('a model that ignores temperature is still asked in fifteen ways, the same on both sides', async () => {
  const closings = { original: new Set(), rewrite: new Set() };
  const reply = altered(({ step, texts }) => {
    if (step === 'answer')
      closings[texts[0].startsWith('What is') ? 'original' : 'rewrite'].add(texts[0].split('\n').at(-1));
  });
  await runInMemory(simulatedExam(1), reply, { method: 'paper', budget: 200 });
  expect(closings.original.size).toBe(15);
  expect(closings.rewrite).toEqual(closings.original);
});

test('a rewrite that only the checker can see is broken does not win, and its rejection is kept', async () => {
  const broken = (text) => /^[DE]/.test(text);
  const reply = altered(({ step, texts }) => {
    if (step === 'check' && broken(texts.at(-1).split('<rewrite>\n')[1])) return 'No. It cannot be answered.';
    return step === 'confidence' && broken(texts[0]) ? '0.05' : undefined;
  });
  for (const { winner, evaluations } of (await runInMemory(simulatedExam(4), reply, VERBS)).questions) {
    expect([broken(winner.text), winner.fairness]).toEqual([false, { status: 'fair' }]);
    expect(evaluations.some(({ rejection }) => rejection?.includes('It cannot be answered.'))).toBe(true);
  }
});

test('a model that fails its tests neither marks nor checks, and skips nothing', async () => {
  const steps = new Set();
  const failing = simulatedModel({ fails: ['confidence', 'marking', 'checking'], solves: { original: 0, rewrite: 0 } });
  const exam = { title: '', items: [simulatedExam(1, 'open').items[0], simulatedExam(2).items[1]] };
  const { trust, questions } = await runInMemory(
    exam,
    altered(({ step }) => void steps.add(step), failing),
  );
  expect(trust).toMatchObject({ confidence: false, marking: false, checking: false });
  expect(steps).toEqual(new Set(['answer', 'confidence', 'rephrase']));
  expect(questions.map(({ winner }) => winner.fairness.status)).toEqual(['unchecked', 'unchecked']);
  expect(questions[0].markDrop).toBeNull();
});

test('a question that a trusted model already fails is not searched', async () => {
  const [question] = (
    await runInMemory(simulatedExam(1), simulatedModel({ solves: { original: 0, rewrite: 0 } }).reply)
  ).questions;
  expect([question.outcome.kind, question.evaluations.length, question.calls]).toEqual(['skipped', 0, 18]);
});

test('only verbs of the chosen levels are used', async () => {
  const [{ evaluations }] = (await runInMemory(simulatedExam(1), model.reply, { levels: ['evaluate'] })).questions;
  expect(new Set(evaluations.flatMap(({ verbs }) => verbs))).toEqual(new Set(['assess', 'evaluate', 'judge']));
});

test('a part is answered with its stem, after the model’s own answer to the part before; an essay at its length', async () => {
  const [first, second] = simulatedExam(2, 'none').items;
  second.wording = plainContent('In 400 words, discuss the engine.');
  const exam = {
    title: '',
    items: [
      { kind: 'group', id: 'g', label: '1', stem: plainContent('A ship has two engines.'), items: [first, second] },
    ],
  };
  const conversations = [];
  await runInMemory(
    exam,
    altered(({ step, texts }) => {
      if (step === 'answer' && texts.length > 1) conversations.push(texts);
    }),
    {},
    'audit',
  );
  expect(conversations).toHaveLength(9);
  expect(conversations[0]).toEqual([
    expect.stringMatching(/^A ship has two engines.\n\nWhat is/),
    expect.stringContaining('The main idea'),
    expect.stringMatching(/^In 400 words[^]*Write about 400 words.$/),
  ]);
});

test.each([
  ['In about 300 words, compare the two.', 300],
  ['Write 2 pages on heaps.', 800],
  ['Discuss. (400–500 words)', 500],
  ['Write a 1,000-word essay.', 1000],
  ['A book has 12 pages. Explain how to count the digits.', null],
  ['A block holds 64 words. Explain why.', null],
])('the length that %j asks for is %s', (text, words) => {
  expect(statedLength({ type: 'essay', wording: plainContent(text), stems: [] })).toBe(words);
});
