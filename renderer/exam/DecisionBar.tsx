import { useStore } from '@mantine/store';
import type { ReactNode } from 'react';
import { lastStepIn, steps, undoLast } from '../core/undo.tsx';
import classes from './exam.module.css';
import { KeyButton } from './KeyButton.tsx';

/** The bar at the foot of a screen of decisions: the last step with its Undo button, and then the decision buttons. */
export function DecisionBar({ children }: { children?: ReactNode }): ReactNode {
  const step = lastStepIn(useStore(steps));
  return (
    <div className={classes.decisions} role="group" aria-label="Your decision">
      <div className={classes.lastStep}>
        {step && (
          <KeyButton letter="z" variant="subtle" size="compact-sm" flex="none" onClick={undoLast}>
            Undo
          </KeyButton>
        )}
        <span className="note" role="status">
          {step?.done}
        </span>
      </div>
      {children}
    </div>
  );
}
