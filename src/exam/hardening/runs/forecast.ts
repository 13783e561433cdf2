import type { Reply, Step } from '../../../platform/models/model.ts';
import { likelyTokens, type Tokens } from '../../../platform/models/tokens.ts';
import { mean } from '../../../platform/stats.ts';
import { budgetOf, costsOf, isMarkedByModel } from '../engine/budget.ts';
import type { Assignment, ModelCall, Sample } from '../engine/environment.ts';
import { expectedCalls, likelyCalls, sharedCalls, stopsEarly } from '../kinds/cost.ts';
import { openItems, type Plan } from '../kinds/kind.ts';
import { READINGS_CHARACTERS } from '../material/material.ts';
import { inContext } from '../context.ts';
import { fullText } from '../prompts.ts';
import type { Settings } from '../settings.ts';
import type { Usage } from '../views.ts';

/** Calls of one sort are about the same size. */
const SORTS = ['confidence', 'withMaterial', 'other'] as const;
type Sort = (typeof SORTS)[number];
const WITH_MATERIAL = new Set<Step>(['open-book', 'propose', 'solve', 'anchors', 'case']);
const sortOf = (step: Step): Sort =>
  step === 'confidence' ? step : WITH_MATERIAL.has(step) ? 'withMaterial' : 'other';

const INSTRUCTION_TOKENS = 120;
/** A search on a model that is confident and right ends after about this many samples' worth of calls. */
const SURE_SEARCH = 25;
/**
 * The share of its budget that a search takes when the model is unsure, since every rewrite then looks as if it might
 * work.
 */
const WAVERING_SEARCH = 0.75;
const SURE = 0.9;
const SEARCH_WITH_MATERIAL = 0.3;
const RECENT_QUESTIONS = 24;

/** `calls` leaves out replies that were cut off or refused, so their tokens add to the price of a useful one. */
type Tally = Record<Sort, Usage>;
const emptyTally = (): Tally =>
  Object.fromEntries(SORTS.map((sort) => [sort, { calls: 0, inputTokens: 0, outputTokens: 0 }])) as Tally;

interface Question {
  /** Its calls, unless a search turns out otherwise. */
  calls: number;
  shares: Record<Sort, number>;
  promptTokens: Record<Sort, number>;
  made: Tally;
  /** The confidences and marks of the first look. */
  scores: number[];
  isFinished: boolean;
}

export interface Forecast {
  count(call: ModelCall, reply: Reply): void;
  sampled(questionId: string, sample: Sample): void;
  finished(questionId: string): void;
  /** What the run is likely still to use. */
  left(): Usage;
}

function questionOf(plan: Plan, item: Assignment, settings: Settings, materialTokens: number): Question {
  const { task } = item;
  const costs = costsOf(task, isMarkedByModel(task.key), materialTokens > 0);
  const most = expectedCalls(plan, item, settings);
  const searches = stopsEarly(plan, settings);
  const withMaterial = plan.kind === 'audit' ? costs.readings / most : SEARCH_WITH_MATERIAL;
  const confidence = (1 - withMaterial) / costs.sample;
  const prompt = INSTRUCTION_TOKENS + likelyTokens(fullText(inContext(task, task.revision)));
  return {
    calls: searches ? Math.min(most, costs.context + SURE_SEARCH * costs.sample) : likelyCalls(plan, item, settings),
    shares: { confidence, withMaterial, other: 1 - confidence - withMaterial },
    promptTokens: { confidence: prompt, withMaterial: prompt + materialTokens, other: prompt },
    made: emptyTally(),
    scores: [],
    isFinished: false,
  };
}

const total = (of: (sort: Sort) => number): number => SORTS.reduce((sum, sort) => sum + of(sort), 0);
const callsMade = ({ made }: Question): number => total((sort) => made[sort].calls);
const wavers = ({ scores }: Question): boolean => scores.length > 0 && mean(scores) < SURE;

/**
 * The tokens of a question's average call from now on. Each sort of call has a rate, learnt over all the questions, and
 * each question a factor, since one that is hard makes the model think for longer at every step.
 */
function tokensPerCall(questions: Question[], side: keyof Tokens, guess: number): (question: Question) => number {
  const sizeOf = (question: Question, sort: Sort): number => (side === 'inputTokens' ? question.promptTokens[sort] : 1);
  const begun = questions.filter((question) => callsMade(question) > 0);
  const used = (sort: Sort): number => begun.reduce((sum, { made }) => sum + made[sort][side], 0);
  const size = (sort: Sort): number => begun.reduce((sum, one) => sum + one.made[sort].calls * sizeOf(one, sort), 0);
  const overall = begun.length > 0 ? total(used) / total(size) : guess;
  const rates = Object.fromEntries(SORTS.map((sort) => [sort, size(sort) > 0 ? used(sort) / size(sort) : overall]));
  return (question) => {
    const { made, shares } = question;
    const usual = (sort: Sort): number => rates[sort]! * sizeOf(question, sort);
    const expected = total((sort) => made[sort].calls * usual(sort));
    const factor = expected > 0 ? total((sort) => made[sort][side]) / expected : 1;
    return factor * total((sort) => shares[sort] * usual(sort));
  };
}

/** Starts from the questions' lengths and `outputTokens` a call, and learns from each reply. */
export function openForecast(plan: Plan, settings: Settings, outputTokens: number): Forecast {
  const materialTokens = likelyTokens(
    plan.material.files
      .map(({ text }) => text.slice(0, READINGS_CHARACTERS))
      .join('\n')
      .slice(0, READINGS_CHARACTERS),
  );
  const byId = new Map(openItems(plan).map((item) => [item.task.id, questionOf(plan, item, settings, materialTokens)]));
  const questions = [...byId.values()];
  const searches = stopsEarly(plan, settings);
  const recent: Question[] = [];
  let sharedLeft = sharedCalls(plan, settings);

  function callsLeft(question: Question): number {
    const made = callsMade(question);
    if (question.isFinished) return 0;
    if (!searches) return Math.max(1, question.calls - made);
    const budget = budgetOf(settings);
    const usual = wavers(question) ? Math.max(question.calls, WAVERING_SEARCH * budget) : question.calls;
    const alike = recent.filter((other) => wavers(other) === wavers(question) && callsMade(other) > made);
    return Math.max(1, Math.min(budget, mean([Math.max(usual, 1.25 * made), ...alike.map(callsMade)])) - made);
  }

  return {
    count({ questionId, request }, reply) {
      const tally = byId.get(questionId ?? '')?.made[sortOf(request.step)];
      if (!tally) return void (sharedLeft = Math.max(0, sharedLeft - 1));
      tally.calls += Number(reply.finish === 'complete');
      tally.inputTokens += reply.inputTokens;
      tally.outputTokens += reply.outputTokens;
    },
    sampled(questionId, { purpose, confidence, mark }) {
      const least = Math.min(confidence ?? 1, mark?.value ?? 1);
      if (purpose === 'audit') byId.get(questionId)?.scores.push(least);
    },
    finished(questionId) {
      const question = byId.get(questionId)!;
      question.isFinished = true;
      if (recent.push(question) > RECENT_QUESTIONS) recent.shift();
    },
    left() {
      const [input, output] = [
        tokensPerCall(questions, 'inputTokens', 1),
        tokensPerCall(questions, 'outputTokens', outputTokens),
      ];
      // The tests and the reading of the material come first, so any of their calls still unmade were not needed.
      const shared = questions.some((question) => callsMade(question) > 0) ? 0 : sharedLeft;
      const left = {
        calls: shared,
        inputTokens: shared * (INSTRUCTION_TOKENS + (questions.length > 0 ? 0 : materialTokens)),
        outputTokens: shared * outputTokens,
      };
      for (const question of questions) {
        const calls = callsLeft(question);
        left.calls += calls;
        left.inputTokens += calls * input(question);
        left.outputTokens += calls * output(question);
      }
      return {
        calls: Math.round(left.calls),
        inputTokens: Math.round(left.inputTokens),
        outputTokens: Math.round(left.outputTokens),
      };
    },
  };
}
