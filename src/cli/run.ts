import { resolve } from 'node:path';
import { openCore } from '../api/core.ts';
import { UserError } from '../platform/errors.ts';
import { writeHandout } from '../exam/export/handout.ts';
import { materialView } from '../exam/hardening/review/material-view.ts';
import { readingNames } from '../exam/hardening/material/store.ts';
import { type ExamDraft, loadDraft, settleSuspects } from '../exam/library/store.ts';
import { fileIdsOf } from '../exam/library/versions/file-ids.ts';
import { requireSettled, suspectProblems, suspectsOf } from '../exam/library/suspects.ts';
import { acceptedBeforeProblems, type ChosenRewrite, paperWith } from '../exam/export/paper.ts';
import type { Problem } from '../documents/formats/format.ts';
import { wordingsToMeasure } from '../exam/hardening/kinds/measure.ts';
import { evidenceOf, type OpenExam, openExam, questionIn } from '../exam/hardening/review/open-exam.ts';
import { unmarkedIn } from '../exam/hardening/review/figures.ts';
import { whyWithheld } from '../exam/hardening/review/withheld.ts';
import { findingsOfRun, runView } from '../exam/hardening/review/run-view.ts';
import type { RunRequest } from '../exam/hardening/runs/request.ts';
import { isDemonstration, loadRun, type Run } from '../exam/hardening/stored-runs/store.ts';
import { isGain } from '../exam/hardening/states.ts';
import type { Estimate } from '../exam/hardening/views.ts';
import { openExamWithServed } from '../holdback/served.ts';
import { useEnvironmentKeyFor } from '../platform/models/keys.ts';
import { forkChild } from '../platform/processes/spawn.ts';
import { questionsOf } from '../documents/questions/exam.ts';
import { askConsent } from './consent.ts';
import { readInput } from './input.ts';
import { readMaterial, storeMaterial } from './material.ts';
import { modelsFrom, otherModel, requestFrom, type RunOptions } from './options.ts';
import { type Destination, destinationOf, editionOf, writeFiles, writeOutput } from './output.ts';
import { describePaper, paperResults, storeSitting } from './paper.ts';
import { progressBar, runProgress } from './progress.ts';
import { describeResults, resultsOf, rewritesIn } from './results.ts';
import { interrupted } from './serve.ts';
import { verdictsFrom } from './settling.ts';
import { storeExam } from './stored-exam.ts';
import { counted, duration, note, noteProblems, noteReading, print, printJson } from './terminal.ts';

type Core = ReturnType<typeof openCore>;

function chosenIds({ imported, current }: ExamDraft, names: string[]): string[] {
  const [questions, fileIds] = [questionsOf(current), fileIdsOf(imported)];
  return names.flatMap((name) => {
    const found = questions.filter(
      ({ id, label }) => (fileIds.get(id) ?? id) === name || label === name || label.startsWith(`${name}(`),
    );
    if (found.length === 0) throw new UserError(`The exam has no question “${name}”.`);
    return found.map(({ id }) => id);
  });
}

function describeEstimate(estimate: Estimate): string {
  const { calls, likelyCalls, seconds, timed, cost, costWithoutThinking, costAtMostCalls, downloadBytes } = estimate;
  if (calls === 0) return 'All of this has been done before, so it takes no call.';
  const parts = [
    `About ${counted(likelyCalls, 'call')}`,
    `${timed ? 'about' : 'very roughly'} ${duration(seconds)}`,
    cost === null ? 'cost unknown (see --price)' : cost === 0 ? 'no cost' : `about $${cost.toFixed(2)}`,
    downloadBytes > 0 && `after a download of ${Math.round(downloadBytes / 1e6)} MB`,
  ];
  return [
    `${parts.filter(Boolean).join(', ')}.`,
    estimate.finished > 0 && `That leaves out ${counted(estimate.finished, 'question')} that an earlier run finished.`,
    costWithoutThinking !== null &&
      `That allows for thinking: a model that does none would cost about $${costWithoutThinking.toFixed(2)}.`,
    calls > 1.25 * likelyCalls &&
      `If the AI wavers, the search may take up to ${counted(calls, 'call')}${costAtMostCalls ? `, about $${costAtMostCalls.toFixed(2)}` : ''}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Starts or resumes a run, and follows it until it ends or pauses. */
async function follow(core: Core, request: RunRequest, options: RunOptions): Promise<Run> {
  const estimate = await core.handlers.estimateRun(request);
  const names = readingNames(core.db, request.examId);
  const what = names.length > 0 ? `the exam and its course material (${names.join(', ')})` : 'the exam';
  for (const host of estimate.hostsToAllow) {
    await askConsent(what, host, options.allowHost);
    await core.handlers.allowHost({ examId: request.examId, host });
  }
  note(describeEstimate(estimate));

  const { runId } = await core.handlers.startRun(request);
  const bar = progressBar();
  const stopWatching = core.subscribe(() => bar.show(runProgress(runView(loadRun(core.db, runId)))));
  await Promise.race([core.runner.ended(runId), interrupted()]);
  // A second interruption gives up on the replies that are on their way.
  await Promise.race([core.runner.leave(runId), interrupted()]);
  await core.runner.leave(runId, true);
  stopWatching();
  bar.clear();
  await core.screener.screenAll();
  return loadRun(core.db, runId);
}

function requireDone({ state, reason, progress: { questions } }: Run): void {
  if (state === 'done') return;
  if (state === 'running')
    throw new UserError('Another Thistle window or command has taken this run over, and goes on with it.');
  const kept =
    questions.done > 0
      ? ` ${questions.done} of ${counted(questions.total, 'question')} are finished, and can be reviewed in the app.`
      : '';
  throw new UserError(`${reason ?? 'Paused. The same command goes on from here.'}${kept}`);
}

/** Whether the run has answers that its marker could mark against a key that is newer than they are. */
function awaitsMarks(opened: OpenExam, run: Run): boolean {
  return (
    run.trust?.marking === true &&
    findingsOfRun(opened, run.id).some(({ evidence: { task }, finding }) => {
      // A run's own findings include answers that no longer count, which no marking run would take.
      const evidence = evidenceOf(opened, questionIn(opened, task.id).task);
      return unmarkedIn(evidence).some(({ id }) => finding.trial.run.id !== run.id || evidence.marks.has(id));
    })
  );
}

/** Scripts know a question by the id that `convert` gives it. */
function withFileIds(document: object, { imported }: ExamDraft): unknown {
  const ids = fileIdsOf(imported);
  return JSON.parse(JSON.stringify(document), (name, value: unknown) =>
    (name === 'id' || name === 'questionId') && typeof value === 'string' ? (ids.get(value) ?? value) : value,
  );
}

/**
 * The gains that await review. Nobody has read them, so they count only if a model that passed its tests has measured
 * and checked them.
 */
function unreviewedGains(opened: OpenExam, run: Run): ChosenRewrite[] {
  // A decision made in the app outranks the figures.
  const undecided = findingsOfRun(opened, run.id).filter(
    ({ evidence }) => !evidence.accepted && !evidence.acceptedBefore && !evidence.rejected,
  );
  return rewritesIn(undecided.filter(({ finding }) => isGain(finding.state))).filter(
    ({ wording }) => wording.fairness.status === 'fair' && !isDemonstration(run),
  );
}

async function writeGains(
  core: Core,
  run: Run,
  draft: ExamDraft,
  destination: Destination,
  options: RunOptions,
): Promise<Problem[]> {
  const opened = openExam(core.db, run.examId);
  const accepted = findingsOfRun(opened, run.id).flatMap(({ evidence }) =>
    evidence.accepted ? [{ evidence, wording: evidence.accepted }] : [],
  );
  const gains = unreviewedGains(opened, run);
  // A rewrite that was not withheld has a problem only if it may give away another answer. Nobody has reviewed it, so
  // it is left out.
  const whole = paperWith(opened, [...accepted, ...gains]);
  const unread = new Set(gains.map(({ evidence }) => evidence.task.id)).intersection(new Set(whole.changedIds));
  const leaks = whole.problems.filter(({ questionId = '' }) => unread.has(questionId));
  const safe = gains.filter(({ evidence }) => !leaks.some(({ questionId }) => questionId === evidence.task.id));
  const paper = leaks.length > 0 ? paperWith(opened, [...accepted, ...safe]) : whole;
  const { problems } = await writeOutput(draft, paper.exam, destination, options);
  const [kept, found] = [accepted, gains].map(
    (changes) => changes.filter(({ evidence }) => paper.changedIds.includes(evidence.task.id)).length,
  ) as [number, number];
  if (kept > 0) note(`It holds ${counted(kept, 'wording')} that you accepted in the app.`);
  if (found > 0)
    note(
      `It holds ${counted(found, 'rewrite')} with a confirmed gain. Nobody has reviewed them: open the app to do so.`,
    );
  else if (kept === 0)
    note(
      gains.length > 0
        ? 'Its questions are unchanged: each gain waits for you, as told below.'
        : 'Its questions are unchanged, as there is no confirmed, checked gain to write. The rewrites that nobody has reviewed are in the app.',
    );
  const waiting = acceptedBeforeProblems(findingsOfRun(opened, run.id).map(({ evidence }) => evidence));
  const left = leaks.map((leak) => ({ ...leak, message: `It is left as it was. ${leak.message}` }));
  return [...waiting, ...left, ...paper.problems, ...problems];
}

/** Writes the drafted case if that was asked for, and otherwise says that there is one. */
async function offerCase(core: Core, examId: string, handout: Destination | null): Promise<void> {
  const opened = openExam(core.db, examId);
  const { ownCase } = materialView(opened);
  if (ownCase && handout) await writeFiles((await writeHandout(opened, handout.format)).files, handout);
  else if (handout) note('No case was drafted, so there is no handout to write.');
  if (ownCase && !ownCase.taught && ownCase.questions.length > 0)
    note(
      'Some rewrites rest on a case that Thistle drafted. Read it (--handout FILE), and add --case-taught if you will teach it.',
    );
}

export async function runCommand(kind: 'audit' | 'harden', file: string, options: RunOptions): Promise<void> {
  const draft = await readInput(file, options);
  const destination = destinationOf(file, draft, options);
  const handout = options.handout
    ? destinationOf(file, draft, { ...options, out: options.handout, to: undefined })
    : null;
  if (handout && destination && resolve(handout.path) === resolve(destination.path))
    throw new UserError('The handout goes to students, so it needs a file of its own.');
  const material = await readMaterial(options, draft);
  const jobIn = (exam: ExamDraft): RunRequest['job'] =>
    options.questions ? { kind, questionIds: chosenIds(exam, options.questions) } : { kind };
  if (options.baseUrl) useEnvironmentKeyFor(options.baseUrl);
  noteReading(draft.doubts ?? [], draft.problems);

  const core = openCore({ dataDir: options.data, spawn: forkChild });
  try {
    const models = modelsFrom(options, (await core.handlers.getPreferences({})).models);
    const second = otherModel(options, 'remeasure');
    const checked = requestFrom(options, { examId: '', job: jobIn(draft), models });
    const examId = await storeExam(core.db, draft, file);
    settleSuspects(core.db, examId, verdictsFrom(loadDraft(core.db, examId), options));
    const stored = loadDraft(core.db, examId);
    noteProblems(suspectProblems(stored));
    if (destination && editionOf(destination, options) === 'student')
      requireSettled(suspectsOf(stored, stored.current));
    storeMaterial(core.db, examId, material, options);
    storeSitting(openExam(core.db, examId), options);
    // Done before the run, so that --case-taught cannot confirm a case that this run is about to draft.
    if (options.caseTaught) await core.handlers.setCaseTaught({ examId, taught: true });
    await core.screener.screenAll();
    const request = { ...checked, examId, job: jobIn(stored), readings: [...material.keys()] };
    if (options.estimate) {
      const estimate = await core.handlers.estimateRun(request);
      return options.json ? printJson(estimate) : print(describeEstimate(estimate));
    }

    const run = await follow(core, request, options);
    requireDone(run);
    if (awaitsMarks(openExam(core.db, examId), run))
      requireDone(await follow(core, { ...request, job: { kind: 'remark' } }, options));
    const results = resultsOf(openExam(core.db, examId), run);
    // The marker stays the same, so that only the answering model differs between the two measurements.
    const roles = second && { answer: second, mark: models.mark ?? models.answer };
    const { maxCost } = request.limits;
    const limits = {
      ...request.limits,
      maxCost: maxCost && Math.max(1e-9, Number((maxCost - (run.progress.cost ?? 0)).toPrecision(3))),
    };
    const again =
      roles && wordingsToMeasure(openExam(core.db, examId), run.id).length > 0
        ? await follow(core, { ...request, job: { kind: 'remeasure', runId: run.id }, models: roles, limits }, options)
        : null;
    if (again) requireDone(again);
    const remeasured = again && resultsOf(openExam(core.db, examId), again);

    if (!options.json) print(describeResults(results, kind === 'audit'));
    if (!options.json && remeasured)
      print(`\nMeasured again on ${second?.name}:\n\n${describeResults(remeasured, false)}`);
    const opened = openExamWithServed(core.db, core.courses, examId);
    const fit = unreviewedGains(opened, run).filter(
      ({ evidence, wording }) => !whyWithheld(opened, evidence.task, wording),
    );
    const paper = paperResults(opened, fit);
    if (!options.json) print(`\n${describePaper(paper)}`);
    const problems = destination ? await writeGains(core, run, stored, destination, options) : [];
    noteProblems(problems);
    if (kind === 'harden') await offerCase(core, examId, handout);
    if (results.summary.keysToJudge > 0)
      note(
        `Thistle drafted ${counted(results.summary.keysToJudge, 'missing key')}. Judge them in the app, and the AI’s answers get their marks.`,
      );
    if (options.json)
      printJson(
        withFileIds(
          {
            ...results,
            ...(remeasured && { remeasured }),
            paper,
            reviewed: false,
            problems: [...stored.problems, ...suspectProblems(stored), ...problems],
          },
          stored,
        ),
      );
  } finally {
    await core.close();
  }
}
