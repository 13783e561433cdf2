import { Checkbox, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { objectiveOf, type Settings } from '../../src/exam/hardening/settings.ts';
import { BLOOM_LEVELS } from '../../src/documents/questions/bloom.ts';
import { BLOOM_NAMES, count } from '../core/words.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Amount, Pick } from '../ui/fields.tsx';
import { MoveChoices } from './MoveChoices.tsx';
import { METHOD_NAMES, OBJECTIVE_NAMES } from './names.ts';
import { VerbList } from './VerbList.tsx';

const METHOD_NOTES: Record<Settings['method'], string> = {
  verified: 'Tries each kind of rewrite, follows what works, and checks that it is fair.',
  paper: 'Rewords with Bloom’s verbs alone, as the paper did. It takes many more calls.',
  random: 'Tries rewrites at random, as a baseline.',
};

/** The other methods size their own rounds from the budget. */
const PAPER_ONLY = ['generations', 'elites', 'runs'];
const GENETIC: [field: keyof Settings['genetic'], label: string, min: number, max: number][] = [
  ['population', 'Rewrites in a generation', 2, 1000],
  ['generations', 'Generations', 0, 1000],
  ['genes', 'Moves and verbs in a rewrite', 1, 6],
  ['tournament', 'Tournament size', 1, 20],
  ['crossover', 'Crossover rate', 0, 1],
  ['mutation', 'Mutation rate', 0, 1],
  ['elites', 'Best kept unchanged', 0, 20],
  ['runs', 'Repeats of the search', 1, 20],
];

interface Props {
  settings: Settings;
  onChange: (settings: Settings) => void;
}

export function SearchSettings({ settings, onChange }: Props): ReactNode {
  const change = (fields: Partial<Settings>): void => onChange({ ...settings, ...fields });
  const { levels, genetic } = settings;
  // Left unnamed, it follows the method.
  const usualObjective = objectiveOf({ ...settings, objective: undefined });
  return (
    <>
      <div className="columns" style={{ '--column': '14rem' }}>
        <Pick
          label="Method"
          description={METHOD_NOTES[settings.method]}
          names={METHOD_NAMES}
          value={settings.method}
          onChange={(method) => change({ method })}
        />
        <Pick
          label="Try to lower"
          description="Only a confirmed fall in the mark counts as harder."
          names={OBJECTIVE_NAMES}
          value={objectiveOf(settings)}
          onChange={(objective) => change({ objective: objective === usualObjective ? undefined : objective })}
        />
      </div>
      {settings.method !== 'paper' && <MoveChoices chosen={settings.moves} onChange={(moves) => change({ moves })} />}
      <div className="columns" style={{ '--column': '9rem' }}>
        <Amount
          label="Calls a question"
          placeholder={settings.method === 'paper' ? 'All that it needs' : '200'}
          allowDecimal={false}
          min={1}
          max={100_000}
          value={settings.budget}
          onChange={(budget) => change({ budget })}
        />
        <Amount
          label="Seed"
          allowDecimal={false}
          max={2 ** 31}
          value={settings.seed}
          onChange={(seed = settings.seed) => change({ seed })}
        />
        <Amount
          label="Temperature"
          max={2}
          value={settings.temperature}
          onChange={(temperature = settings.temperature) => change({ temperature })}
        />
      </div>
      <div role="group" aria-label="Bloom levels that a rewrite may use">
        <Text fw={550} mb={8}>
          Bloom levels that a rewrite may use
        </Text>
        <Group>
          {BLOOM_LEVELS.map((level) => (
            <Checkbox
              key={level}
              size="xs"
              label={BLOOM_NAMES[level]}
              checked={levels.includes(level)}
              disabled={levels.length === 1 && levels.includes(level)}
              onChange={() =>
                change({ levels: BLOOM_LEVELS.filter((one) => levels.includes(one) !== (one === level)) })
              }
            />
          ))}
        </Group>
      </div>
      <Disclosure summary={`Verb list (${count(settings.verbs.length, 'verb')})`}>
        <VerbList verbs={settings.verbs} onChange={(verbs) => change({ verbs })} />
      </Disclosure>
      <Disclosure summary="Genetic algorithm">
        <div className="columns">
          {GENETIC.filter(([field]) => settings.method === 'paper' || !PAPER_ONLY.includes(field)).map(
            ([field, label, min, max]) => (
              <Amount
                key={field}
                label={label}
                min={min}
                max={max}
                allowDecimal={max === 1}
                value={genetic[field]}
                onChange={(value = genetic[field]) => change({ genetic: { ...genetic, [field]: value } })}
              />
            ),
          )}
        </div>
      </Disclosure>
    </>
  );
}
