import { resolve } from 'node:path';
import { type OpenCore, openCore } from '../api/core.ts';
import { UserError } from '../platform/errors.ts';
import { writeHandout } from '../exam/export/handout.ts';
import { materialView } from '../exam/hardening/review/material-view.ts';
import { type ExamDraft, loadDraft, settleSuspects } from '../exam/library/store.ts';
import { fileIdsOf } from '../exam/library/versions/file-ids.ts';
import { requireSettled, suspectProblems, suspectsOf } from '../exam/library/suspects.ts';
import { wordingsToMeasure } from '../exam/hardening/kinds/measure.ts';
import { evidenceOf } from '../exam/hardening/review/evidence.ts';
import { type OpenExam, openExam, questionIn } from '../exam/hardening/review/open-exam.ts';
import { unmarkedIn } from '../exam/hardening/review/figures.ts';
import { whyWithheld } from '../exam/hardening/review/withheld.ts';
import { findingsOfRun } from '../exam/hardening/review/run-view.ts';
import type { RunRequest } from '../exam/hardening/runs/request.ts';
import type { Run } from '../exam/hardening/stored-runs/store.ts';
import { openExamWithServed } from '../holdback/served.ts';
import { useEnvironmentKeyFor } from '../platform/models/keys.ts';
import { forkChild } from '../platform/processes/spawn.ts';
import { questionsOf } from '../documents/questions/exam.ts';
import { readInput } from './input.ts';
import { readMaterial, storeMaterial } from './material.ts';
import { modelsFrom, otherModel, requestFrom, type RunOptions } from './options.ts';
import { type Destination, destinationOf, editionOf, writeFiles } from './output.ts';
import { describePaper, paperResults, storeSitting } from './paper.ts';
import { resultsOf } from './results.ts';
import { describeResults } from './results-text.ts';
import { verdictsFrom } from './settling.ts';
import { storeExam } from './stored-exam.ts';
import { note, noteProblems, noteReading, print, printJson } from './terminal.ts';
import { count } from '../platform/text/counts.ts';
import { describeEstimate, followRun, requireDone } from './follow-run.ts';
import { unreviewedGains, writeGains } from './write-gains.ts';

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

/** Writes the drafted case if that was asked for, and otherwise says that there is one. */
async function offerCase(core: OpenCore, examId: string, handout: Destination | null): Promise<void> {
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

    const run = await followRun(core, request, options);
    requireDone(run);
    if (awaitsMarks(openExam(core.db, examId), run))
      requireDone(await followRun(core, { ...request, job: { kind: 'remark' } }, options));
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
        ? await followRun(
            core,
            { ...request, job: { kind: 'remeasure', runId: run.id }, models: roles, limits },
            options,
          )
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
        `Thistle drafted ${count(results.summary.keysToJudge, 'missing key')}. Judge them in the app, and the AI’s answers get their marks.`,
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
