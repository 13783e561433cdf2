import { UserError } from '../../../platform/errors.ts';
import { budgetOf, costsOf, isMarkedByModel } from '../engine/budget.ts';
import type { Assignment } from '../engine/environment.ts';
import { PROBE_CALLS } from '../engine/probes.ts';
import type { Settings } from '../settings.ts';
import { kindNamed } from './index.ts';
import { type Kind, openItems, type Plan } from './kind.ts';

function callsOf({ kind, material }: Plan, item: Assignment, settings: Settings): ReturnType<Kind['calls']> {
  const costs = costsOf(item.task, isMarkedByModel(item.task.key), material.files.length > 0);
  return kindNamed(kind).calls(costs, item, settings);
}

const probeCalls = ({ kind, items }: Plan): number => kindNamed(kind).probes(items).length * PROBE_CALLS;

/** The models' tests are free if an earlier run finished some of the questions, since their replies are stored. */
const newProbeCalls = (plan: Plan): number => (plan.finished ? 0 : probeCalls(plan));

/** The calls that a question is expected to take, when no reply has to be drawn again. */
export function expectedCalls(plan: Plan, item: Assignment, settings: Settings): number {
  return Math.min(budgetOf(settings), callsOf(plan, item, settings).usual);
}

export function likelyCalls(plan: Plan, item: Assignment, settings: Settings): number {
  return Math.min(expectedCalls(plan, item, settings), callsOf(plan, item, settings).likely ?? Infinity);
}

/** Whether the run searches, and ends a question as soon as its answer is clear. */
export function stopsEarly({ kind }: Plan, { method }: Settings): boolean {
  return kind === 'harden' && method === 'verified';
}

/** The calls that belong to no one question. */
export function sharedCalls(plan: Plan, settings: Settings): number {
  return newProbeCalls(plan) + (kindNamed(plan.kind).sharedCalls?.(plan.material, settings) ?? 0);
}

export function plannedCalls(plan: Plan, settings: Settings): number {
  const calls = openItems(plan).reduce((total, item) => total + expectedCalls(plan, item, settings), 0);
  const shared = kindNamed(plan.kind).sharedCalls?.(plan.material, settings) ?? 0;
  return shared + Math.min(calls + newProbeCalls(plan), budgetOf(settings) * plan.items.length);
}

/** The model tests are shared out among the questions, so that the budget caps every call that a run makes. */
export function leastBudget(plan: Plan, settings: Settings): number {
  const tests = Math.ceil(probeCalls(plan) / Math.max(1, plan.items.length));
  return tests + plan.items.reduce((most, item) => Math.max(most, callsOf(plan, item, settings).least), 0);
}

export function requireEnoughBudget(plan: Plan, settings: Settings): void {
  const least = leastBudget(plan, settings);
  if (budgetOf(settings) < least) {
    throw new UserError(
      `A budget of ${budgetOf(settings)} calls a question is too small to reach a verdict: give at least ${least}.`,
    );
  }
}
