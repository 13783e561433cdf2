import type { ReactNode } from 'react';
import type { Limits } from '../../../src/exam/hardening/settings.ts';
import type { Estimate } from '../../../src/exam/hardening/views.ts';
import { capitalised, dollars, duration } from '../../core/words.ts';
import { Fact } from '../../ui/Figure.tsx';
import { EstimateCard } from './EstimateCard.tsx';

/** The calls and cost if no question's search ends early. */
function mostOf({ calls, likelyCalls, costAtMostCalls }: Estimate): string | undefined {
  if (calls <= 1.25 * likelyCalls) return undefined;
  return `Up to ${calls.toLocaleString('en-GB')}${costAtMostCalls ? ` (${dollars(costAtMostCalls)})` : ''} if the AI wavers.`;
}

export function Forecast({
  estimate,
  paid,
  limits: { price },
}: {
  estimate: Estimate | undefined;
  paid: boolean;
  limits: Limits;
}): ReactNode {
  const unpriced = paid ? { value: 'Not known', note: 'Give a price below.' } : { value: 'Free' };
  const cost =
    paid && price && estimate && estimate.cost !== null
      ? {
          value: capitalised(dollars(estimate.cost)),
          note:
            estimate.costWithoutThinking === null
              ? `Estimated at $${price.input} and $${price.output} a million tokens.`
              : `Or ${dollars(estimate.costWithoutThinking)}, if this model does not think first.`,
        }
      : unpriced;
  return (
    <EstimateCard>
      <Fact
        label="Calls to the model"
        value={estimate ? `About ${estimate.likelyCalls.toLocaleString('en-GB')}` : '…'}
        note={estimate && mostOf(estimate)}
      />
      <Fact
        label="Time"
        value={estimate ? capitalised(duration(estimate.seconds)) : '…'}
        note={estimate?.timed === false ? 'A guess, until it is timed.' : undefined}
      />
      <Fact label="Cost" {...cost} />
    </EstimateCard>
  );
}
