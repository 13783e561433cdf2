/** Whether a gain that was found on one model holds on another. */
import { count } from '../../../platform/text/counts.ts';
import { isWorthReviewing } from '../states.ts';
import type { CarryOver, ModelChoice } from '../views.ts';
import type { Evidence } from './evidence.ts';
import type { Finding } from './figures.ts';
import { modelIdOf } from './models.ts';

export interface Transfer {
  fromId: string;
  toId: string;
  carried: boolean;
  /** The second model gave too few answers to confirm it. */
  thin: boolean;
}

/** For the accepted wording, or else the one that was measured last. `findings` are newest first. */
export function transfersOf({ accepted }: Evidence, findings: Finding[]): Transfer[] {
  const compared = findings.filter(({ rewrite, state }) => rewrite && state !== 'failed');
  const wording = accepted ?? compared[0]?.rewrite?.wording;
  const about = compared.filter(({ rewrite }) => rewrite?.wording === wording);
  const byModel = Map.groupBy(about, ({ trial }) => modelIdOf(trial.run));
  const fromId = about.length > 0 ? modelIdOf(about.at(-1)!.trial.run) : '';
  const first = byModel.get(fromId)?.[0];
  if (!first || !isWorthReviewing(first.state)) return [];
  byModel.delete(fromId);
  return [...byModel].map(([toId, [later]]) => ({
    fromId,
    toId,
    // A fall in the mark has not carried over if only the confidence now falls.
    carried: isWorthReviewing(later!.state) && (later!.state !== 'less-sure' || first.state === 'less-sure'),
    thin: later!.state === 'promising',
  }));
}

export function carryOverOf(transfers: Transfer[], models: ModelChoice[]): CarryOver[] {
  const nameOf = (wanted: string): string => models.find(({ id }) => id === wanted)?.name ?? 'another model';
  return [...Map.groupBy(transfers, ({ fromId, toId }) => `${fromId} ${toId}`).values()].map((pair) => {
    const [from, to] = [nameOf(pair[0]!.fromId), nameOf(pair[0]!.toId)];
    const carried = pair.filter((one) => one.carried).length;
    const how = pair.some(({ thin }) => thin) ? 'seemed to carry over, on too few answers to confirm' : 'carried over';
    const sentence = `Of ${count(pair.length, 'gain')} found on ${from} and measured again on ${to}, ${carried} ${how}.`;
    return { from, to, measured: pair.length, carried, sentence };
  });
}
