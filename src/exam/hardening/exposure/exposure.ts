/** How much of the paper, as a whole, is open to a student with an AI. */
import { sum } from '../../../platform/stats.ts';
import type { OpenExam } from '../review/open-exam.ts';
import { isSmall } from '../review/phrases.ts';
import { entriesOf, type RowEntry } from '../review/rows.ts';
import { isDemonstration, isPasted, type Run } from '../stored-runs/store.ts';
import { questionsNamed } from '../stat-text.ts';
import { count, listed } from '../../../platform/text/counts.ts';
import type { Bar, QuestionChoice, Demands, Exposure, ModelChoice, Route, MarkTally } from '../views.ts';
import {
  answerText,
  type ModelDoubt,
  type PassFacts,
  groundsOf,
  leadRouteOf,
  otherRouteText,
  sittingText,
  tallyText,
  passVerdictOf,
} from './answer.ts';
import { structureOf } from './choices.ts';
import { servedButMissing } from './handouts.ts';
import { asAccepted, asWritten, cannotBeUploaded, type Replacing, scoresOf } from './scores.ts';
import { loadSitting, type Sitting } from './sitting.ts';
import { type Part, scoreOf, tallyOf } from './tally.ts';

/** The lowest in common use, so that assuming it never flatters the paper. */
const ASSUMED_PASS_MARK = 40;
const HOW_STUDENTS_MET_IT = { reading: 'handed out', 'in-class': 'seen in class only', case: 'to be taught' };
/** As many as fit on the report's first page. */
const FILES_NAMED = 6;
const ROUTES: Route[] = ['pasted', 'uploaded'];

/** The paper's rules, and what one model's marks are weighed against. */
export interface PassTerms extends PassFacts {
  sitting: Sitting;
  passMark: number;
  lead: Route;
  paper: Part;
  choices: QuestionChoice[];
}

function doubtOf(runs: Run[]): ModelDoubt | null {
  if (runs.some(isDemonstration)) return 'demonstration';
  if (runs.some(isPasted)) return 'thin';
  if (runs.length === 0 || runs.some(isSmall)) return 'weak';
  return runs.some(({ recorded }) => recorded) ? 'recorded' : null;
}

export function passTermsOf(opened: OpenExam, entries: RowEntry[], model = opened.models().shown): PassTerms {
  const sitting = loadSitting(opened.db, opened.examId);
  const { paper, choices } = structureOf(opened.exam, sitting.choices);
  const scores = scoresOf(opened, entries, 'pasted', asWritten);
  const total = scoreOf(paper, (id) => scores.get(id)!).worth;
  const passMark = sitting.passMark ?? ASSUMED_PASS_MARK;
  return {
    sitting,
    passMark,
    paper,
    choices,
    total,
    toPass: (total * passMark) / 100,
    lead: leadRouteOf(sitting, opened.material().openBook),
    model: model ? `the AI (${model.name})` : 'the AI',
    isMarked: entries.some(({ row }) => row.original?.mark ?? row.rewrite?.mark),
    doubt: doubtOf([...new Set(entries.flatMap(({ runId }) => runId ?? []))].map(opened.runOf)),
  };
}

function tallyFor(
  opened: OpenExam,
  entries: RowEntry[],
  { paper }: PassTerms,
  route: Route,
  replacing: Replacing,
): MarkTally {
  const scores = scoresOf(opened, entries, route, replacing);
  return tallyOf(scoreOf(paper, (id) => scores.get(id)!));
}

export function barOf(route: Route, stage: Bar['stage'], tally: MarkTally, terms: PassTerms): Bar {
  return { route, stage, ...tally, text: tallyText(tally, stage, terms) };
}

function demandsOf(opened: OpenExam, changed: RowEntry[]): Demands {
  const resting = changed.flatMap(({ row, wording }) =>
    [...new Set(wording!.sources.map(({ file }) => file))].map((file) => ({ file, label: row.label })),
  );
  const material = [...Map.groupBy(resting, ({ file }) => file)].map(([file, uses]) => ({
    file,
    kind: opened.material().files.find(({ name }) => name === file)?.kind ?? 'reading',
    questions: uses.map(({ label }) => label),
  }));
  const minutes = Math.ceil(sum(changed.map(({ wording }) => wording!.addedWork.minutes)));
  const files = material
    .slice(0, FILES_NAMED)
    .map(({ file, kind, questions }) => `${file} (${HOW_STUDENTS_MET_IT[kind]}): ${questionsNamed(questions)}.`);
  const more = material.length - files.length;
  const sentences = [
    changed.length > 0 &&
      (minutes > 0
        ? `The ${count(changed.length, 'changed question adds', 'changed questions add')} about ${count(minutes, 'minute')} of work, by a model’s rough guess.`
        : `No added work was found in the ${count(changed.length, 'changed question')}.`),
    files.length > 0 &&
      'The paper now rests on this material. Give it to any student who was absent or has adjustments.',
    ...files,
    more > 0 && `And ${count(more, 'more file')}, named with the questions that rest on them.`,
  ];
  return { minutes, material, sentences: sentences.filter((sentence) => sentence !== false) };
}

/**
 * The verdict on another model. It is always given, so that the choice of which model to show cannot hide one that does
 * better.
 */
function answerOn(opened: OpenExam, model: ModelChoice): string {
  const entries = entriesOf(opened, model);
  const terms = passTermsOf(opened, entries, model);
  return answerText(tallyFor(opened, entries, terms, terms.lead, asAccepted(opened)), terms.lead, terms);
}

function assumptionsOf(opened: OpenExam, entries: RowEntry[], changed: RowEntry[], { choices }: PassTerms): string[] {
  const labelsOf = (some: RowEntry[]): string => questionsNamed(some.map(({ row }) => row.label));
  const inClass = changed.filter(({ wording }) => cannotBeUploaded(opened, wording));
  const waiting = entries.filter((entry) => entry.row.decision === 'accepted' && !changed.includes(entry));
  const unmeasured = changed.filter(({ row }) => !row.rewrite?.mark);
  const unweighed = entries.filter(({ row }) => row.marks === null).length;
  const missing = servedButMissing(opened);
  const optional = choices.filter(({ answer, of }) => answer < of);
  return [
    optional.length > 0 &&
      `Students are taken to pick what the AI does best (${optional.map(({ title, answer, of }) => `${title}: ${answer} of ${of}`).join('; ')}).`,
    unweighed > 0 &&
      `${count(unweighed, 'question states no marks, and counts', 'questions state no marks, and each counts')} as one.`,
    unmeasured.length > 0 && `The rewrite of ${labelsOf(unmeasured)} has no mark on this model.`,
    waiting.length > 0 && `The accepted rewrite of ${labelsOf(waiting)} cannot go out yet, so the original is counted.`,
    inClass.length > 0 &&
      `For ${labelsOf(inClass)}, an upload is taken to add nothing, as the source was only seen in class. A student’s own notes could change that.`,
    opened.material().files.length === 0 &&
      'No course material has been added, so what an upload would add is unmeasured.',
    missing.length > 0 &&
      `Course Q&A hands out ${missing.length > 3 ? count(missing.length, 'file') : listed(missing)}, which the AI was not given, so an upload may earn more.`,
  ].filter((sentence) => sentence !== false);
}

export function exposureOf(opened: OpenExam, entries: RowEntry[], replacing = asAccepted(opened)): Exposure {
  const terms = passTermsOf(opened, entries);
  const { sitting, passMark, lead, total, toPass, choices, doubt } = terms;
  const { openBook } = opened.material();
  const { all, shown } = opened.models();
  const changed = entries.filter(replacing);
  const bars = [lead, ...ROUTES.filter((route) => route !== lead)].flatMap((route) => [
    barOf(route, 'before', tallyFor(opened, entries, terms, route, asWritten), terms),
    ...(changed.length > 0 ? [barOf(route, 'after', tallyFor(opened, entries, terms, route, replacing), terms)] : []),
  ]);
  const now = (wanted: Route): Bar => bars.findLast(({ route }) => route === wanted)!;
  const verdict = passVerdictOf(now(lead), terms);
  const withUpload = passVerdictOf(now('uploaded'), terms);
  // Where pasting alone earns as much, saying that it took an upload would understate the risk.
  const isPastingEnough =
    verdict === passVerdictOf(now('pasted'), terms) && now('pasted').earned >= Math.max(now(lead).earned, toPass);
  const way = isPastingEnough ? 'pasted' : lead;
  const undone = changed.filter(({ row }) => row.undoneByUpload).map(({ row }) => row.label);
  const notes = [
    ...groundsOf(now(lead), terms),
    !['yes', 'probably', withUpload].includes(verdict) &&
      withUpload !== 'unknown' &&
      otherRouteText(now('uploaded'), 'uploaded', terms),
    undone.length > 0 && `Uploading the notes undoes the gain on ${questionsNamed(undone)}.`,
    sitting.setting === 'supervised' && 'The paper is supervised, so this needs a student to reach an AI unseen.',
  ];
  return {
    model: shown?.name ?? null,
    verdict,
    answer: shown ? answerText(now(way), way, terms) : 'Not known: no AI has sat this paper.',
    notes: shown ? notes.filter((note) => note !== false) : [],
    otherModels: all.filter((model) => model !== shown).map((model) => answerOn(opened, model)),
    assumptions: assumptionsOf(opened, entries, changed, terms),
    sitting: {
      setting: sitting.setting ?? null,
      openBook,
      passMark,
      choices,
      text: sittingText(sitting, openBook, passMark),
    },
    lead,
    total,
    toPass,
    stillNeeded: Math.max(0, toPass - now(lead).earned),
    thin: doubt === 'thin',
    bars,
    demands: demandsOf(opened, changed),
  };
}
