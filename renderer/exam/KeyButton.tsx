import { Button, type ButtonProps } from '@mantine/core';
import { useStore } from '@mantine/store';
import type { ComponentProps, ReactNode } from 'react';
import { useLetterKeys } from '../core/keys.ts';
import { usePreferences } from '../core/preferences.ts';
import classes from './exam.module.css';
import { justDecided } from './just-decided.ts';

type Props = ButtonProps &
  Pick<ComponentProps<'button'>, 'aria-pressed'> & {
    letter: string | null;
    /** Its key does nothing just now. The hint keeps its room, or the button would move from under a click. */
    isIdle?: boolean;
    onClick: () => void;
    decides?: boolean;
  };

/** A button that shows its keyboard shortcut, and responds to it. */
export function KeyButton({ letter, isIdle, decides, onClick, ...button }: Props): ReactNode {
  const shown = usePreferences().letterKeys && letter;
  const live = !isIdle && shown;
  const resting = useStore(justDecided).resting && decides;
  const press = (): void => {
    if (!(decides && justDecided.getState().resting)) onClick();
  };
  useLetterKeys(live && !button.disabled ? { [live]: press } : {});
  const hint = shown && (
    <kbd className={classes.key} style={isIdle ? { visibility: 'hidden' } : undefined} aria-hidden>
      {shown.toUpperCase()}
    </kbd>
  );
  return (
    <Button
      variant="default"
      aria-keyshortcuts={live || undefined}
      rightSection={hint || undefined}
      aria-disabled={resting || undefined}
      onClick={press}
      {...button}
    />
  );
}
