import { useWindowEvent } from '@mantine/hooks';
import { usePreferences } from './preferences.ts';

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
}

/** One-key shortcuts, which rest while the convener types and while a dialog or a menu is open. */
export function useLetterKeys(actions: Record<string, (() => void) | undefined>): void {
  const { letterKeys } = usePreferences();
  useWindowEvent('keydown', (event) => {
    if (!letterKeys || event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
    const key = event.key.toLowerCase();
    const action = actions[key];
    // Holding a key down may browse, but must never decide a row of questions unseen.
    const held = event.repeat && key !== 'j' && key !== 'k';
    if (!action || held || document.querySelector('[role=dialog], [role=menu]')) return;
    event.preventDefault();
    action();
  });
}
