import { Button, type ButtonProps } from '@mantine/core';
import { useStore } from '@mantine/store';
import type { ComponentProps, ReactNode } from 'react';
import { useLetterKeys } from '../core/keys.ts';
import { usePreferences } from '../core/preferences.ts';
import classes from './exam.module.css';
import { justDecided } from './just-decided.ts';

type Props = ButtonProps &
  Pick<ComponentProps<'button'>, 'aria-pressed'> & { letter: string | null; onClick: () => void; decides?: boolean };

/** A button that shows its keyboard shortcut, and responds to it. */
export function KeyButton({ letter, decides, onClick, ...button }: Props): ReactNode {
  const live = usePreferences().letterKeys && letter;
  const resting = useStore(justDecided).resting && decides;
  const press = (): void => {
    if (!(decides && justDecided.getState().resting)) onClick();
  };
  useLetterKeys(live && !button.disabled ? { [live]: press } : {});
  const hint = live && (
    <kbd className={classes.key} aria-hidden>
      {live.toUpperCase()}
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
