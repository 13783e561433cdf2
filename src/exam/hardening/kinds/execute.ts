import { budgetOf } from '../engine/budget.ts';
import type { Environment } from '../engine/environment.ts';
import { testModels } from '../engine/probes.ts';
import { leastBudget } from './cost.ts';
import { chatsOf, kindNamed } from './index.ts';
import { openItems, type Plan } from './kind.ts';

/** Carries a plan out from its start. Replies that are stored come back at once, so this is also how a run resumes. */
export async function execute(plan: Plan, env: Environment): Promise<void> {
  const { items, material } = plan;
  const kind = kindNamed(plan.kind);
  const { trust, calls } = await testModels(env, env.pasting ? [] : kind.probes(items));
  env.record.trust({ ...trust });
  // Testing a chatbot would take extra pastes, so it is assumed to pass. The run's caveats say so.
  if (env.pasting) Object.assign(trust, { confidence: true, marking: true, checking: true, sight: true });
  env.pasting?.expect(chatsOf(plan));
  const budget = budgetOf(env.settings);
  const allowance = budget - Math.ceil(calls / Math.max(1, items.length));
  const open = openItems(plan);
  if (open.length === 0 && items.length > 0) return;
  await kind.run({ env, trust, material, allowance }, open, (budget - leastBudget(plan, env.settings)) * open.length);
}
