import { outsideHost } from '../../platform/models/servers.ts';
import { modelName } from '../../platform/models/spec.ts';
import type { Assets, Written } from '../../documents/formats/format.ts';
import { array, call, type Code, quote } from '../../documents/formats/pdf/typeset/code.ts';
import type { Setter } from '../../documents/formats/pdf/typeset/content.ts';
import { type Page, typeset } from '../../documents/formats/pdf/typeset/document.ts';
import type { Report, RunView } from '../hardening/views.ts';
import type { ModelSpec } from '../../platform/models/model.ts';
import { FIRST_PAGE_DEFINITIONS, firstPageCodes } from './first-page.ts';
import { decisionSummaryOf } from './decision.ts';
import { points } from '../hardening/stat-text.ts';
import { count } from '../../platform/text/counts.ts';
import { DEFINITIONS, factsCode, headingCode, listCode, statCode } from './pieces.ts';
import { isPasted } from '../hardening/stored-runs/store.ts';
import { objectiveOf } from '../hardening/settings.ts';
import { questionCodes } from './question.ts';

const LIMITS = [
  'The figures are for the models named here, on the dates given. A student’s AI may be stronger, and may be asked again, given hints or given the course notes. No question is shown to be safe from AI.',
  'Confidence is the model’s own estimate that its answer is right. An AI that is less sure may still earn the marks, so the mark is the figure to weigh.',
  'An open answer is marked by a model unless the convener marked it, and a model can mark wrongly.',
  'An interval covers the chance variation between samples. It does not cover a wrong key, a lenient marker or another model.',
  'A question that is supervised or followed up aloud is taken to earn the AI nothing. That has not been measured.',
  'No student has tried these rewrites. The fairness check, the Bloom levels and the added time are estimates, and the judgement is the convener’s.',
];
const HOW_TO_READ = {
  sampled:
    'A figure with an interval is a mean, followed by its 95% interval and the number of samples (n). Such figures come from fresh samples, never from those that the search chose on. A fall whose interval includes zero is not a measurable change.',
  pasted:
    'A figure by copy and paste is the mean of the few answers counted beside it, and has no interval. It includes the answer for which its rewrite was kept, which flatters the rewrite.',
  answers:
    'The answers shown, without the notes and with them, are those that the convener judged, or else the middle one by mark.',
};
const METHODS = {
  verified: 'Genetic search with fairness checks',
  paper: 'Genetic search, as in Elsayed (2023)',
  random: 'Random search',
};

function longDate(date: string | number, timeZone?: string): string {
  return new Date(date).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone });
}

function modelText(model: ModelSpec, recorded: boolean): string {
  if (recorded) return `${model.name} (recorded)`;
  if (model.kind === 'pasted') return `${model.name}, by copy and paste`;
  return model.kind === 'built-in'
    ? `${modelName(model)}, on the convener’s computer`
    : `${modelName(model)}, at ${outsideHost(model) ?? new URL(model.baseUrl).host}`;
}

function howToRead(runs: RunView[]): string {
  const sentences = [
    runs.some((run) => !isPasted(run)) && HOW_TO_READ.sampled,
    runs.some(isPasted) && HOW_TO_READ.pasted,
    HOW_TO_READ.answers,
  ];
  return sentences.filter(Boolean).join(' ');
}

function runCodes(
  { kind, state, startedAt, models, settings, usage, questions, cost, recorded }: RunView,
  setter: Setter,
): Code[] {
  const { method, moves, budget, seed, temperature, genetic, verbs, levels } = settings;
  const name = kind === 'harden' ? 'Hardening' : kind === 'audit' ? 'Audit' : 'Measurement';
  const searched = kind === 'harden';
  const pasted = isPasted({ models });
  const facts = factsCode(
    [
      ['Answered by', modelText(models.answer, recorded)],
      ['Rewritten by', searched && modelText(models.rewrite ?? models.answer, recorded)],
      ['Marked by', modelText(models.mark ?? models.answer, recorded)],
      [
        'Method',
        searched &&
          (pasted
            ? 'Rewrites were written and tried in rounds, and one was kept if the AI failed it'
            : `${METHODS[method]}, to lower the AI’s ${objectiveOf(settings)}${budget ? `; up to ${count(budget, 'call')} a question` : ''}`),
      ],
      [
        'Search',
        searched &&
          !pasted &&
          method !== 'random' &&
          `Population ${genetic.population}, ${method === 'paper' ? `up to ${count(genetic.generations, 'generation')}, ` : ''}${count(genetic.genes, 'gene')} a rewrite, crossover ${genetic.crossover}, mutation ${genetic.mutation}`,
      ],
      ['Moves', searched && (method === 'paper' ? 'verbs' : (moves?.join(', ') ?? 'All'))],
      [
        'Verbs',
        searched &&
          !pasted &&
          `${verbs.filter(({ level }) => levels.includes(level)).length}, from ${count(levels.length, 'level')} of Bloom’s taxonomy`,
      ],
      [
        'Sampling',
        pasted ? 'The chatbot’s own settings, which are not known' : `Temperature ${temperature}, seed ${seed}`,
      ],
      [
        'Extent',
        `${questions.done} of ${count(questions.total, 'question')}, ${count(usage.calls, pasted ? 'task' : 'call')}${cost === null ? '' : `, $${cost.toFixed(2)}`}`,
      ],
    ],
    setter,
  );
  return [
    call('kicker', quote(`${name}, ${longDate(startedAt)}${state === 'done' ? '' : ` (${state})`}`)),
    call('block', 'breakable: false', facts),
  ];
}

function overviewCode({ questions, plan }: Report, setter: Setter): Code {
  const cells = questions.flatMap((view, at) => {
    const { after, decision } = decisionSummaryOf(view);
    const { label, marks, original, rewrite } = view.row;
    const { safeguard } = plan.questions[at]!;
    const aided = (view.row.decision === 'accepted' ? rewrite : original)?.markWithReadings;
    return [
      setter.text(label),
      quote(marks?.toLocaleString('en-GB') ?? '–'),
      statCode(original?.mark),
      after ? statCode(rewrite?.mark) : '[]',
      aided ? statCode(aided) : '[]',
      quote(decision + (safeguard ? { supervise: '; supervised', oral: '; oral' }[safeguard] : '')),
    ];
  });
  const header = ['No.', 'Marks', 'Original', 'Rewrite', 'With the notes', 'Decision'];
  return call(
    'text',
    '9.5pt',
    call('figures', '(auto, auto, auto, auto, auto, 1fr)', array(header.map(quote)), ...cells),
  );
}

function summaryCodes(report: Report, setterAt: Parameters<Page['body']>[0]): Code[] {
  const { date, model, summary, exposure, runs, problems } = report;
  const setter = setterAt({ where: 'Summary' });
  const caveats = new Set(summary.caveats);
  const best =
    summary.aiShare &&
    `The figures are for a typical way of asking. With its best way on each question, the AI earns ${points(summary.aiShare.best)}% of the marks on the ${count(summary.aiShare.marked, 'question')} that could be marked, as first written.`;
  return [
    call('masthead', 'doc-title', quote(`Report for the exam board on answers by AI · ${longDate(date, 'UTC')}`)),
    ...firstPageCodes(report, setter),
    'pagebreak(weak: true)',
    headingCode('What the figures do not show'),
    listCode([...caveats, ...exposure.assumptions, ...(best ? [best] : []), ...LIMITS], setter),
    ...(problems.length > 0
      ? [
          headingCode('Still to be settled'),
          listCode(
            problems.map(({ where, message }) => `${where}: ${message}`),
            setter,
          ),
        ]
      : []),
    headingCode('Models and settings'),
    ...(runs.length > 0
      ? runs.flatMap((run) => runCodes(run, setter))
      : [quote('No model has been run on this exam.')]),
    headingCode('The questions at a glance'),
    call(
      'block',
      'sticky: true',
      call(
        'note',
        setter.text(
          `${model ? `These are the marks of ${model.name}. “With the notes” is for the wording that will be set. ` : ''}${howToRead(runs)}`,
        ),
      ),
    ),
    overviewCode(report, setter),
  ];
}

/** The compiler holds a whole document in memory, at nearly a megabyte for each question. */
const QUESTIONS_PER_VOLUME = 150;

/** One PDF, or for a large bank several volumes, of which the first has the summary. */
export function reportPdfs(report: Report, assets: Assets, onProgress: (text: string) => void = () => {}): Written[] {
  const caveats = new Set(report.summary.caveats);
  const length = Math.max(1, Math.ceil(report.questions.length / QUESTIONS_PER_VOLUME));
  return Array.from({ length }, (_, index) => {
    const volume = length > 1 ? `, volume ${index + 1} of ${length}` : '';
    const questions = report.questions.slice(index * QUESTIONS_PER_VOLUME, (index + 1) * QUESTIONS_PER_VOLUME);
    const body: Page['body'] = (setterAt) => [
      ...(index === 0
        ? summaryCodes(report, setterAt)
        : [call('masthead', 'doc-title', quote('Report for the exam board on answers by AI'))]),
      headingCode(`Question by question${volume}`),
      ...questions.flatMap((view, at) => [
        ...(at > 0 ? ['block(above: 2em, sticky: true, line(length: 100%, stroke: 0.8pt))'] : []),
        ...questionCodes(view, caveats, setterAt({ where: `Question ${view.row.label}`, questionId: view.row.id })),
      ]),
    ];
    onProgress(`Setting the pages${volume}…`);
    const runningHead = 'Confidential: holds exam questions and their answers';
    return typeset(
      { title: report.title, runningHead, definitions: DEFINITIONS + FIRST_PAGE_DEFINITIONS, body },
      assets,
    );
  });
}
