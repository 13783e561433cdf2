import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { costsOf, isMarkedByModel, MAX_SAMPLES, MIN_SPARE, samplesPerSide, verdictCalls } from '../engine/budget.ts';
import { EARLY_CHECKS, confirm } from '../engine/confirm.ts';
import type { KeptRewrite, Assignment, QuestionOutcome } from '../engine/environment.ts';
import { within } from '../engine/quota.ts';
import { prepareOrSetAside, eachQuestion } from '../engine/session.ts';
import { measureByPasting, TRIAL_CHATS } from '../engine/sittings.ts';
import type { Subject } from '../engine/subject.ts';
import { vet } from '../engine/vetting.ts';
import { type OpenExam, questionIn } from '../review/open-exam.ts';
import { evidenceOf, keptRewriteOf, type StoredRewrite, wordingIn } from '../review/evidence.ts';
import { findingsOfRun } from '../review/run-view.ts';
import { loadRun } from '../stored-runs/store.ts';
import type { Task } from '../task.ts';
import { MIN_SAMPLES } from '../verdict.ts';
import { assignerFor, tasksIn } from './assigning.ts';
import { answeringProbes, askedOf, defineKind } from './kind.ts';

type Item = Assignment & { challenger: KeptRewrite };

/** A model does not check the convener's own wording for fairness. */
const needsCheck = ({ origin, fairness }: KeptRewrite): boolean => fairness.status === 'unchecked' && origin !== 'own';

async function measureOne(subject: Subject, { challenger }: Item): Promise<QuestionOutcome> {
  const setAside = await prepareOrSetAside(subject, false);
  if (setAside) return setAside;
  const { task, trust, material, quota } = subject;
  const known = needsCheck(challenger) ? undefined : challenger.fairness;
  if (subject.env.pasting) return measureByPasting(subject, challenger, known);
  if (isMarkedByModel(challenger.key) && trust.marking) subject.costs = costsOf(task, true, material.files.length > 0);
  const spare = Math.max(2, quota.left - verdictCalls(subject.costs, MIN_SAMPLES) - MIN_SPARE);
  const { rewrite, fairness } = await within(quota, spare, (part) => vet(subject, part, challenger, known));
  subject.env.record.rewrite(task, { ...rewrite, origin: challenger.origin, fairness });
  const most = samplesPerSide(quota.left, subject.costs, 0.9);
  return (await confirm(subject, rewrite, { most, isSequential: true })).outcome;
}

/** "Try my wording": any of a question's rewrites, against the original. */
export const measure = defineKind({
  name: 'measure',
  job: z.object({ kind: z.literal('measure'), questionId: z.string(), wordingId: z.string() }),
  plan(opened, { questionId, wordingId }): Item[] {
    const { task } = questionIn(opened, questionId);
    return [
      { ...assignerFor(opened)(task), challenger: keptRewriteOf(wordingIn(evidenceOf(opened, task), wordingId)) },
    ];
  },
  identity: ({ task, challenger }) => [askedOf(task), challenger.revision, challenger.key, challenger.keyState],
  usesMaterial: true,
  probes: (items) => [
    ...answeringProbes(items),
    ...(items.some(({ challenger }) => needsCheck(challenger)) ? (['checking'] as const) : []),
  ],
  calls: (costs) => ({
    least: costs.context + verdictCalls(costs, MIN_SAMPLES) + MIN_SPARE,
    usual: costs.context + verdictCalls(costs, MAX_SAMPLES),
    likely: costs.context + verdictCalls(costs, EARLY_CHECKS[0]!),
  }),
  chats: () => ['alone', ...TRIAL_CHATS],
  run: (session, items) => eachQuestion(session, items, measureOne),
});

/**
 * Each accepted rewrite. Given a run, only those of its questions, and its winner where the convener has not decided.
 */
export function wordingsToMeasure(
  opened: OpenExam,
  runId: string | undefined,
): { task: Task; wording: StoredRewrite }[] {
  const trials = new Map(
    (runId ? findingsOfRun(opened, runId) : []).map(({ evidence, finding }) => [
      evidence.task.id,
      finding.trial.run.id,
    ]),
  );
  return tasksIn(opened).flatMap((task) => {
    const evidence = evidenceOf(opened, task);
    const trial = evidence.trials.find(({ run }) => run.id === trials.get(task.id));
    if (evidence.rejected || (runId && !trial)) return [];
    if (evidence.accepted) return { task, wording: evidence.accepted };
    const outcome = trial?.outcome;
    const hasWinner = outcome?.kind === 'compared' || outcome?.kind === 'sat';
    return hasWinner ? { task, wording: wordingIn(evidence, outcome.wordingId) } : [];
  });
}

/** Measures the paper's rewrites again, on the answering model that is given now. */
export const remeasure = defineKind({
  ...measure,
  job: z.object({ kind: z.literal('remeasure'), runId: z.string().optional() }),
  plan(opened, { runId }): Item[] {
    if (runId && loadRun(opened.db, runId).examId !== opened.examId)
      throw new UserError('That run belongs to another exam.');
    const wordings = wordingsToMeasure(opened, runId);
    if (wordings.length === 0)
      throw new UserError(runId ? 'That run has no rewrites to measure again.' : 'Accept at least one rewrite first.');
    const assign = assignerFor(opened);
    return wordings.map(({ task, wording }) => ({ ...assign(task), challenger: keptRewriteOf(wording) }));
  },
});
