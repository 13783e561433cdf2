import { fromFile } from '../../../platform/models/built-in/locate.ts';
import { knownModel, listCatalogue } from '../../../platform/models/catalogue.ts';
import type { ModelSpec } from '../../../platform/models/model.ts';
import type { Effort } from '../../../platform/models/spec.ts';
import { type Database, one } from '../../../platform/storage/database.ts';
import { runIdOf } from '../../library/copy.ts';
import { plannedCalls } from '../kinds/cost.ts';
import type { Plan } from '../kinds/kind.ts';
import type { Estimate, Usage } from '../views.ts';
import { concurrencyFor } from './calls.ts';
import { hostsToAllow } from './consent.ts';
import { fingerprintOf } from './create.ts';
import { openForecast } from './forecast.ts';
import { costOf, isKnownToThink, usualCall } from '../stored-runs/replies.ts';
import type { RunRequest } from './request.ts';
import { loadRun } from '../stored-runs/store.ts';
import type { Work } from './work.ts';

/** Until a model has been timed here. A built-in model's time goes roughly with its size. */
const GUESS = { outputTokens: 100, serverMs: 3000, thinkingMsPerToken: 10, builtInMsPerGigabyte: 2000 };
const THINKING_GUESS: Record<Effort, number> = {
  none: 0,
  minimal: 100,
  low: 400,
  medium: 1000,
  high: 3000,
  xhigh: 5000,
};

/** Most services' models think unless they are told not to, so one that has never replied is taken to. */
function thinkingGuess(db: Database, spec: ModelSpec): number {
  if (spec.kind !== 'server') return 0;
  return THINKING_GUESS[spec.effort ?? (isKnownToThink(db, spec) === false ? 'none' : 'medium')];
}

export function outputTokensPerCall(db: Database, spec: ModelSpec): number {
  return usualCall(db, spec)?.outputTokens ?? GUESS.outputTokens + thinkingGuess(db, spec);
}

/** The total usage that this very run forecasts, if it has already begun. */
function foreseenByRun(db: Database, request: RunRequest, plan: Plan): Usage | null {
  const id = runIdOf(request.examId, fingerprintOf(db, request, plan));
  if (!one(db, 'SELECT 1 FROM runs WHERE id = ?', id)) return null;
  const { usage, left } = loadRun(db, id).progress;
  return (
    left && {
      calls: usage.calls + left.calls,
      inputTokens: usage.inputTokens + left.inputTokens,
      outputTokens: usage.outputTokens + left.outputTokens,
    }
  );
}

export async function estimate(db: Database, { request, plan, isDone }: Work): Promise<Estimate> {
  const { examId, models, settings, limits } = request;
  const foreseen = isDone ? { calls: 0, inputTokens: 0, outputTokens: 0 } : foreseenByRun(db, request, plan);
  const likely = foreseen ?? openForecast(plan, settings, outputTokensPerCall(db, models.answer)).left();
  const calls = isDone ? 0 : plannedCalls(plan, settings);
  const likelyCalls = Math.min(calls, likely.calls);
  const specs = Object.values(models).filter((spec) => spec !== undefined);
  // A mistyped name is better found now than once the run has been started.
  for (const { kind, name } of specs) if (kind === 'built-in' && !knownModel(name)) await fromFile(name);
  const known = listCatalogue().filter(({ name }) =>
    specs.some((spec) => spec.kind === 'built-in' && spec.name === name),
  );
  const gigabytes = (known.find(({ name }) => name === models.answer.name)?.downloadBytes ?? 3e9) / 1e9;
  const usual = usualCall(db, models.answer);
  const milliseconds =
    usual?.milliseconds ??
    (models.answer.kind === 'server'
      ? GUESS.serverMs + GUESS.thinkingMsPerToken * thinkingGuess(db, models.answer)
      : GUESS.builtInMsPerGigabyte * gigabytes);
  const isFree = specs.every(({ kind }) => kind === 'built-in');
  const cost = isFree ? 0 : limits.price ? costOf(likely, limits.price) : null;
  const { answer } = models;
  const isThinkingUnknown = answer.kind === 'server' && !answer.effort && isKnownToThink(db, answer) === null;
  const withoutThinking = { ...likely, outputTokens: likely.calls * GUESS.outputTokens };
  return {
    calls,
    likelyCalls,
    finished: isDone ? plan.items.length : (plan.finished?.length ?? 0),
    seconds: Math.round((likelyCalls * milliseconds) / 1000 / concurrencyFor(models.answer, limits)),
    timed: usual !== null,
    cost,
    costWithoutThinking: cost && isThinkingUnknown ? costOf(withoutThinking, limits.price) : null,
    costAtMostCalls: cost && (cost * calls) / Math.max(1, likelyCalls),
    hostsToAllow: hostsToAllow(db, examId, models),
    downloadBytes: known.reduce((total, entry) => total + (entry.downloaded ? 0 : entry.downloadBytes), 0),
  };
}
