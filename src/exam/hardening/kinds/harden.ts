import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { CASE_CALLS, draftCase, listAnchors, listingCalls } from '../engine/anchors.ts';
import { DRAFTING_CALLS, MIN_SPARE, verdictCalls } from '../engine/budget.ts';
import { FIRST_GENERATION_CHATS, hardenByPasting } from '../engine/generations.ts';
import { verbsAllowed } from '../engine/genes.ts';
import { hardenInCohorts, movesFor } from '../engine/harden.ts';
import { newQuota } from '../engine/quota.ts';
import { prepareOrSetAside, paperAsker, subjectIn } from '../engine/session.ts';
import { finish } from '../engine/subject.ts';
import type { Material } from '../material/material.ts';
import { anchor } from '../moves/anchor.ts';
import { movesIn } from '../moves/index.ts';
import { ownCase } from '../moves/own-case.ts';
import { verbs } from '../moves/verbs/index.ts';
import { findingsOf } from '../review/figures.ts';
import { questionIn } from '../review/open-exam.ts';
import { evidenceOf } from '../review/evidence.ts';
import { isGain } from '../states.ts';
import { MIN_SAMPLES } from '../verdict.ts';
import { assignerFor, questionIds, tasksIn } from './assigning.ts';
import { answeringProbes, askedOf, defineKind } from './kind.ts';

/** Of the calls that the budget has to spare, the most that reading the material may take. */
const LISTING_SHARE = 0.4;

export const harden = defineKind({
  name: 'harden',
  job: z.object({ kind: z.literal('harden'), questionIds }),
  plan(opened, job, settings) {
    if (settings.method === 'paper' && settings.moves?.some((id) => id !== verbs.id))
      throw new UserError('The paper’s method uses verbs alone. Choose another method for other moves.');
    if (movesIn(settings).includes(verbs) && verbsAllowed(settings).length === 0)
      throw new UserError('No verb in the list is at one of the chosen levels.');
    if (settings.genetic.elites >= settings.genetic.population)
      throw new UserError('There must be fewer elites than the population.');
    return tasksIn(opened, job.questionIds).map(assignerFor(opened));
  },
  // A changed key needs no new search, unless the question had no key then, or was skipped because of its marks against
  // the old one.
  identity: ({ task }, { kind }) => [
    askedOf(task),
    task.taskWords,
    kind === 'skipped' ? task.key : task.key.kind === 'unknown',
  ],
  // A gain stands unless its own source changed. Where there was none, the new text may offer something to rest on.
  outlivesMaterialEdit: (opened, questionId, runId) =>
    findingsOf(evidenceOf(opened, questionIn(opened, questionId).task)).some(
      ({ trial, rewrite }) => trial.run.id === runId && rewrite !== null && isGain(rewrite.comparison.verdict),
    ),
  usesMaterial: true,
  probes: (items) => [...answeringProbes(items), 'checking'],
  calls: (costs, { task }) => ({
    least:
      costs.context +
      verdictCalls(costs, MIN_SAMPLES) +
      MIN_SPARE +
      1 +
      costs.sample +
      (task.key.kind === 'unknown' ? DRAFTING_CALLS : 0),
    usual: Infinity,
  }),
  // The first round reads the material, or with none drafts a case.
  chats: (_items, material) => [
    ...(material.files.length === 0 || listingCalls(material) > 0 ? (['staff'] as const) : []),
    ...FIRST_GENERATION_CHATS,
  ],
  async run(session, items, spare) {
    const { settings } = session.env;
    const moves = movesFor(settings, session.trust);
    const asker = paperAsker(session);
    const listing = newQuota(
      moves.includes(anchor) ? Math.min(2 * listingCalls(session.material), Math.floor(spare * LISTING_SHARE)) : 0,
    );
    const material = listing.left > 0 ? await listAnchors(asker, listing, session.material) : session.material;
    const hasCase = material.files.some(({ kind }) => kind === 'case');
    const caseQuota = newQuota(moves.includes(ownCase) && spare > 2 * CASE_CALLS ? CASE_CALLS : 0);
    const allowance = session.allowance - Math.ceil((listing.spent + caseQuota.left) / items.length);

    const subjects = items.map((item) => subjectIn({ ...session, material, allowance }, item));
    const outcomes = await Promise.all(
      subjects.map((subject) => prepareOrSetAside(subject, settings.method !== 'paper')),
    );
    for (const [index, outcome] of outcomes.entries()) if (outcome) finish(subjects[index]!, outcome);
    let withCase: Promise<Material> | undefined = hasCase ? Promise.resolve(material) : undefined;
    const tasks = items.map(({ task }) => task);
    await (session.env.pasting ? hardenByPasting : hardenInCohorts)(
      subjects.filter((_, index) => !outcomes[index]),
      moves,
      () => (withCase ??= draftCase(asker, caseQuota, material, tasks)),
    );
  },
});
