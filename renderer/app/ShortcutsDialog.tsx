import { Group, Kbd, Stack, Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { changePreferences, usePreferences } from '../core/preferences.ts';
import { Dialog } from '../ui/dialogs.tsx';

const MOD = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

const SHORTCUTS: Record<string, [keys: string, action: string][]> = {
  'Deciding, in Review': [
    ['A', 'Accept the rewrite'],
    ['R', 'Keep the original'],
    ['E', 'Try my wording'],
    ['G', 'Redesign the question'],
    ['F', 'Show the next rewrite'],
    ['M', 'Measure the rewrite on show'],
    ['D', 'Show or hide the changes'],
    ['J K', 'Next or previous question'],
    ['Z', 'Undo'],
  ],
  'The AI’s answers, in Review': [
    ['N P', 'Next or previous answer'],
    ['S', 'Switch side'],
    ['1 2 3', 'Right, partly right, wrong'],
    ['C', 'Write a note'],
    ['V', 'Paste a chatbot’s answer'],
  ],
  'In Answer keys': [
    ['Y N', 'It is right, or wrong'],
    ['E', 'Correct it'],
    ['J K', 'Next or previous key'],
    ['Z', 'Undo'],
  ],
  Anywhere: [
    [`${MOD} O`, 'Open an exam file'],
    [`${MOD} E`, 'Export'],
    [`${MOD} Z`, 'Undo'],
    [`${MOD} ,`, 'Settings'],
    ['?', 'This list'],
  ],
  'In Questions': [['/', 'Search']],
};

export function ShortcutsDialog(): ReactNode {
  const { letterKeys } = usePreferences();
  return (
    <Dialog title="Keyboard shortcuts" size="44rem">
      <div className="columns" style={{ '--column': '16rem', gap: '1.5rem 2.5rem' }}>
        {Object.entries(SHORTCUTS).map(([heading, shortcuts]) => (
          <Stack key={heading} gap={6}>
            <h3 className="eyebrow">{heading}</h3>
            {shortcuts.map(([keys, action]) => (
              <Group key={keys} gap={4}>
                <span style={{ flex: 1 }}>{action}</span>
                {keys.split(' ').map((key) => (
                  <Kbd key={key}>{key}</Kbd>
                ))}
              </Group>
            ))}
          </Stack>
        ))}
      </div>
      <Switch
        label="Use one-key shortcuts"
        checked={letterKeys}
        onChange={(event) => changePreferences({ letterKeys: event.currentTarget.checked })}
      />
    </Dialog>
  );
}
