import { Button, Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Exposure } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { Choices, type Choice } from '../../ui/Choices.tsx';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { Amount } from '../../ui/fields.tsx';
import { Notice } from '../../ui/Notice.tsx';

interface Props {
  examId: string;
  sitting: Exposure['sitting'];
}

const SETTINGS: Choice<NonNullable<Props['sitting']['setting']>>[] = [
  { value: 'supervised', title: 'Supervised', text: 'In a hall or a lab, with someone watching.' },
  { value: 'online', title: 'A timed online quiz', text: 'Unwatched, with time to paste a question.' },
  { value: 'take-home', title: 'Taken home', text: 'With time to upload the notes too.' },
];

function SittingDialog({ examId, sitting }: Props): ReactNode {
  const [setting, setSetting] = useState(sitting.setting ?? 'take-home');
  const [openBook, setOpenBook] = useState(sitting.openBook);
  const [passMark, setPassMark] = useState<number | undefined>(sitting.passMark);
  const [choices, setChoices] = useState(Object.fromEntries(sitting.choices.map(({ id, answer }) => [id, answer])));
  const save = (): Promise<unknown> => {
    // "All" is stored as no limit, so that it still holds when a question is added.
    const given = sitting.choices.map(({ id, of }) => [id, choices[id]! < of ? choices[id]! : null] as const);
    return call('setSitting', { examId, setting, openBook, passMark, choices: Object.fromEntries(given) });
  };
  return (
    <FormDialog title="How is the paper sat?" action="Save" ready={passMark !== undefined} onSubmit={save}>
      <Choices label="How it is sat" choices={SETTINGS} value={setting} onChange={setSetting} />
      <Checkbox
        label="Open book: students may use what was handed out"
        checked={openBook}
        onChange={(event) => setOpenBook(event.currentTarget.checked)}
      />
      <Amount
        label="Pass mark"
        w="8rem"
        suffix="%"
        hideControls
        min={1}
        max={100}
        value={passMark}
        onChange={setPassMark}
      />
      {sitting.choices.length > 0 && (
        <Disclosure summary="A choice of questions" startOpen={sitting.choices.some(({ answer, of }) => answer < of)}>
          {sitting.choices.map(({ id, title, of }) => (
            <Amount
              key={id}
              label={title}
              description={`How many of its ${of} do students answer?`}
              allowDecimal={false}
              min={1}
              max={of}
              value={choices[id]}
              onChange={(answer) => setChoices({ ...choices, [id]: answer ?? of })}
            />
          ))}
        </Disclosure>
      )}
    </FormDialog>
  );
}

/** Asks how the paper is sat, or once that is known, shows it. */
export function SittingLine(props: Props): ReactNode {
  const ask = (): void => showDialog(<SittingDialog {...props} />);
  if (props.sitting.setting)
    return (
      <p className="note">
        {props.sitting.text}.{' '}
        <Button variant="subtle" size="compact-xs" aria-label="Change how it is sat" onClick={ask}>
          Change…
        </Button>
      </p>
    );
  const action = (
    <Button size="xs" variant="default" onClick={ask}>
      Say how it is sat…
    </Button>
  );
  return (
    <Notice tone="accent" action={action}>
      <b>How is this paper sat?</b> Until you say, Thistle assumes that students can upload the notes, and pass at{' '}
      {props.sitting.passMark}%.
    </Notice>
  );
}
