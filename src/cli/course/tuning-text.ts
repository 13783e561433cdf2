import type {
  ComparisonView,
  JobView,
  RevealedQuestion,
  Scores,
  TuningView,
} from '../../course/chatbot/tuning/views.ts';
import type { Stat } from '../../platform/stats.ts';
import { table } from '../terminal.ts';
import { count } from '../../platform/text/counts.ts';

function statText({ mean, low, high }: Stat, scale = 1, digits = 2): string {
  const [value, from, to] = [mean, low, high].map((each) => (each * scale).toFixed(digits));
  return `${value} (${from} to ${to})`;
}

export function tuningText({ title, state, curve, lossChange, withdrawn, ...counts }: TuningView): string {
  const rows = curve.map(({ step, training, heldOut }) => [`${step}`, training?.toFixed(3) ?? '', heldOut.toFixed(3)]);
  return [
    `${title}: ${state}, at step ${counts.step} of ${counts.steps}, on ${count(counts.trainingPairs, 'pair')}.`,
    rows.length > 0 && table(['Step', 'Training loss', 'Held-out loss'], rows),
    lossChange && `Change in held-out loss: ${statText(lossChange)}, n = ${lossChange.n}. Below zero is better.`,
    withdrawn && `It does not answer students. ${withdrawn}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function comparisonText({ id, state, models, questions, rated, fuzzyLessFixed }: ComparisonView): string {
  if (!fuzzyLessFixed) return `Comparison ${id} is ${state}.`;
  const row = (name: string, { bleu, f1, rating }: Scores): string[] => [
    name,
    statText(bleu, 100, 1),
    statText(f1, 100, 1),
    rating ? statText(rating, 1, 1) : 'not rated',
  ];
  const rows = models.flatMap(({ title, fixed, fuzzy, tunedLessBase, fuzzyLessFixed: difference }) => [
    row(title, fixed),
    ...(tunedLessBase ? [row('  less untuned', tunedLessBase)] : []),
    row('  with fuzzy sampling', fuzzy),
    row('  fuzzy less fixed', difference),
  ]);
  return [
    `Comparison ${id}: ${count(questions, 'held-out question')}, ${rated} rated, with 95% intervals.`,
    table(['Model', 'BLEU', 'BERTScore F1', 'Rating of 10'], [...rows, row('All: fuzzy less fixed', fuzzyLessFixed)]),
  ].join('\n');
}

export function answersText(questions: RevealedQuestion[]): string {
  const tables = questions.map(({ question, reference, answers }) =>
    table(
      ['Question', question],
      [['Your answer', reference], ...answers.map(({ model, sampling, text }) => [`${model}, ${sampling}`, text])],
    ),
  );
  return tables.join('\n');
}

export function jobsText(tunings: TuningView[], comparisons: JobView[]): string {
  const rows = [...tunings, ...comparisons.map((job) => ({ ...job, title: 'Comparison', withdrawn: null }))]
    .sort((a, b) => a.id - b.id)
    .map(({ id, title, state, reason, withdrawn }) => [`${id}`, title, state, withdrawn ?? reason ?? '']);
  return rows.length > 0 ? table(['No.', 'What', 'State', 'Note'], rows) : 'Nothing has been tuned yet.';
}
