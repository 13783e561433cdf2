/** The exam as a whole, as the app and the board's report show it. */
import { exposureOf } from '../exam/hardening/exposure/exposure.ts';
import { planView } from '../exam/hardening/exposure/plan.ts';
import { asAccepted, type Replacing } from '../exam/hardening/exposure/scores.ts';
import { loadSitting, saveSitting, sittingSchema } from '../exam/hardening/exposure/sitting.ts';
import { structureOf, WHOLE_PAPER } from '../exam/hardening/exposure/choices.ts';
import type { OpenExam } from '../exam/hardening/review/open-exam.ts';
import { paperView } from '../exam/hardening/review/paper-view.ts';
import { entriesOf } from '../exam/hardening/review/rows.ts';
import { NO_INTERVALS, ROUTE_NAMES, STAGE_NAMES } from '../exam/hardening/stat-text.ts';
import { count } from '../platform/text/counts.ts';
import type { Exposure, PaperView, PlanView } from '../exam/hardening/views.ts';
import type { ChosenRewrite } from '../exam/export/paper.ts';
import { UserError } from '../platform/errors.ts';
import type { RunOptions } from './options.ts';

const BAR_WIDTH = 40;

export interface PaperResults extends PaperView {
  plan: PlanView;
  /** As it would be if the run's gains that nobody has reviewed were accepted too. */
  withGains?: { gains: number; exposure: Exposure; plan: PlanView };
}

/** Stores --sat, --pass-mark and --choose. Those that are not given keep their stored values. */
export function storeSitting({ db, examId, exam }: OpenExam, { sat, passMark, choose = [] }: RunOptions): void {
  const was = loadSitting(db, examId);
  const offered = structureOf(exam, was.choices).choices;
  const choices = choose.map((given) => {
    const [, name, answer] = /^(?:(.*)=)?(\d+)$/.exec(given.trim()) ?? [];
    const isNamed = (title: string): boolean =>
      `${title} `.toLowerCase().replace(/[:.]/, ' ').startsWith(`${name?.trim().toLowerCase()} `);
    const choice = offered.find(({ id, title }) => (name ? title === name || isNamed(title) : id === WHOLE_PAPER));
    if (!choice || !(Number(answer) >= 1 && Number(answer) <= choice.of)) {
      const places =
        offered.map(({ title, of }) => `“${title}” has ${of}`).join(', ') || 'This exam has only one question';
      throw new UserError(
        `--choose takes how many questions students answer, as in 3 or "Section B=2", not “${given}”. ${places}.`,
      );
    }
    return [choice.id, Number(answer)] as const;
  });
  const sitting = sittingSchema.safeParse({
    setting: sat ?? was.setting,
    passMark: passMark ?? was.passMark,
    choices: { ...was.choices, ...Object.fromEntries(choices) },
  });
  if (!sitting.success) throw new UserError('--pass-mark takes a percentage, such as 40.');
  saveSitting(db, examId, sitting.data);
}

export function paperResults(opened: OpenExam, gains: ChosenRewrite[] = []): PaperResults {
  const paper = { ...paperView(opened), plan: planView(opened) };
  const [accepted, entries] = [asAccepted(opened), entriesOf(opened)];
  const proposed = new Map(gains.map(({ evidence, wording }) => [evidence.task.id, wording.id]));
  const gainOf: Replacing = ({ row, wording }) => (proposed.get(row.id) === wording?.id ? wording : null);
  const counted = entries.filter(gainOf).length;
  if (counted === 0) return paper;
  const replacing: Replacing = (entry) => accepted(entry) ?? gainOf(entry);
  return {
    ...paper,
    withGains: { gains: counted, exposure: exposureOf(opened, entries, replacing), plan: planView(opened, replacing) },
  };
}

function picture({ bars, total, toPass }: Exposure): string[] {
  const cells = (marks: number): number => Math.round((BAR_WIDTH * marks) / total);
  return [...Map.groupBy(bars, ({ route }) => route)].flatMap(([route, own]) => [
    ROUTE_NAMES[route],
    ...own.map(({ stage, earned, unmeasured, text }) => {
      const drawn = '#'
        .repeat(cells(earned))
        .padEnd(cells(earned + unmeasured), '?')
        .padEnd(BAR_WIDTH, '.');
      return `  ${STAGE_NAMES[stage].padEnd(17)}${drawn.slice(0, cells(toPass))}|${drawn.slice(cells(toPass))}  ${text}`;
    }),
  ]);
}

export function describePaper(paper: PaperResults): string {
  const { exposure, plan } = paper.withGains ?? paper;
  const { answer, notes, otherModels, assumptions, sitting, demands } = exposure;
  const opening = paper.withGains
    ? [
        `As it stands: ${paper.exposure.answer}`,
        `If you accept the ${count(paper.withGains.gains, 'confirmed gain')}: ${answer}`,
      ]
    : [answer];
  return [
    ['Could a student pass with an AI alone?', ...opening, ...notes],
    exposure.model && exposure.total > 0
      ? [
          ...picture(exposure),
          `Marks: # earned, ? unmeasured, | the pass mark. ${exposure.thin ? NO_INTERVALS : 'In brackets are 95% intervals.'}`,
        ]
      : [],
    [
      `${sitting.text}.${sitting.setting ? '' : ' Say with --sat and --pass-mark.'}`,
      ...assumptions,
      ...paper.summary.carryOver.map(({ sentence }) => sentence),
      ...otherModels.map((other) => `Another model’s answer. ${other}`),
      ...plan.sentences,
      ...demands.sentences,
    ],
  ]
    .flatMap((lines) => lines.join('\n') || [])
    .join('\n\n');
}
