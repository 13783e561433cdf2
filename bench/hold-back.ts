// Both errors of the hold-back. Half of each public set is the exam, and the other half is teaching on the same subject.
// With “speed”, how quickly a save answers while a large course is being screened.
import { matcherOf } from '../src/holdback/matcher.ts';
import { type Probe, sentencesToFind } from '../src/holdback/probes.ts';
import { percent, publicText, rememberingEncoders, rowsOf } from './faq-sets.ts';
import { EXAMS, mohlerRows } from './public-exams.ts';

interface Item {
  id: string;
  question: string;
  answer: string;
}

if (process.argv.includes('speed')) {
  await (await import('./hold-back-speed.ts')).measureSpeed();
  process.exit(0);
}

const SWAPS = Object.entries({
  'what is': "what's",
  'what are': 'tell me',
  'how many': 'what number of',
  'how much': 'what amount',
  'of the following': 'of these',
  main: 'chief',
  each: 'every',
  buys: 'purchases',
  used: 'employed',
  difference: 'distinction',
  advantage: 'benefit',
  function: 'routine',
  has: 'owns',
  if: 'given that',
});

/** By rule: synonyms, every seventh word lost, and the last sentence first. */
function reworded(text: string): string {
  const swapped = SWAPS.reduce((now, [from, to]) => now.replace(new RegExp(`\\b${from}\\b`, 'gi'), to), text);
  const sentences = swapped
    .split(' ')
    .filter((_, at, words) => at % 7 !== 6 || at === words.length - 1)
    .join(' ')
    .split(/(?<=[.?]) +/);
  return [sentences.at(-1), ...sentences.slice(0, -1)].join(' ');
}

const solutions = new Map(
  publicText('gsm8k/test_sample.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ id, solution }) => [id, solution]),
);
const SETS: Record<string, Item[]> = {
  mohler: EXAMS.mohler().map(({ id, text, answer }) => ({ id: id!, question: text!, answer: answer! })),
  gsm8k: EXAMS.gsm8k().map(({ id, text }) => ({ id, question: text, answer: solutions.get(id) })),
  mmlu: EXAMS.mmlu().map(({ id, text, options }) => ({
    id,
    question: text,
    answer: options.find((its: { correct: boolean }) => its.correct).text,
  })),
};

const encoders = rememberingEncoders();
const listing = process.argv.includes('--errors');

async function report(name: string, exam: Item[], trials: Record<string, string[]>): Promise<void> {
  const probes = exam.flatMap(({ id, ...texts }) =>
    (['question', 'answer'] as const).map((kind): Probe => ({ id, kind, place: id, text: texts[kind] })),
  );
  const sentences = probes.flatMap((probe) =>
    probe.kind === 'question' ? sentencesToFind(probe.text).map((text) => ({ ...probe, text, isSentence: true })) : [],
  );
  const { match } = matcherOf([...probes, ...sentences], encoders);
  for (const [trial, texts] of Object.entries(trials)) {
    let held = 0;
    for (const text of texts) {
      const [found] = await match(text);
      held += Number(found !== undefined);
      if (listing && trial.startsWith('other') === Boolean(found))
        console.log(`    ${JSON.stringify([text.slice(0, 200), found?.text.slice(0, 120)])}`);
    }
    console.log(`${name}, ${trial}: ${percent(held, texts.length)} of ${texts.length} held`);
  }
}

for (const [name, items] of Object.entries(SETS)) {
  const [exam, others] = [0, 1].map((parity) => items.filter((_, at) => at % 2 === parity)) as [Item[], Item[]];
  const inPassage = (text: string): string =>
    `We went through this in the last lecture. ${text} Try it before you read on, and bring your working to the lab.`;
  await report(name, exam, {
    'the question in a passage': exam.map(({ question }) => inPassage(question)),
    'the question reworded by rule': exam.map(({ question }) => reworded(question)),
    ...(name !== 'mmlu' && { 'the model answer in a passage': exam.map(({ answer }) => inPassage(answer)) }),
    'other questions with their answers': others.map(({ question, answer }) => `${question}\n${answer}`),
    ...(name === 'mohler' && {
      'other questions’ student answers': mohlerRows('answers')
        .filter((row, at) => at % 4 === 0 && others.some(({ id }) => id === row.question_id))
        .map((row) => row.student_answer!),
    }),
  });
}

const groups = [
  ...Map.groupBy(
    rowsOf(publicText('advising/questions.csv')).filter((row) => row.split === 'train'),
    (row) => row.label,
  ).values(),
];
const asked = groups.map(([first]) => ({ id: first!.label!, question: first!.template!, answer: '' }));
await report('advising', asked, {
  'the question reworded by people': groups.flatMap((group) => group[1]?.template ?? []),
});
await encoders.close();
