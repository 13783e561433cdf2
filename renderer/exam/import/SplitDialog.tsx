import { Radio, Stack, Text } from '@mantine/core';
import { Fragment, useState, type ReactNode } from 'react';
import { sentencesByLine } from '../../../src/platform/text/sentences.ts';
import { FormDialog } from '../../ui/dialogs.tsx';

interface Props {
  wording: string;
  onSplit: (at: number) => Promise<unknown>;
}

function sentenceStarts(wording: string): number[] {
  let end = 0;
  return sentencesByLine(wording).flatMap((sentence) => {
    end += sentence.length;
    return sentence.trim() ? end - sentence.length : [];
  });
}

export function SplitDialog({ wording, onSplit }: Props): ReactNode {
  const starts = sentenceStarts(wording);
  const [at, setAt] = useState(starts[1]);
  return (
    <FormDialog title="Split in two" action="Split" ready={at !== undefined} onSubmit={() => onSplit(at!)}>
      <Text c="dimmed">
        {at === undefined
          ? 'This question is a single sentence. Correct it first, and start a new line where it should split.'
          : 'Choose where the second question starts. It takes the options and the answer.'}
      </Text>
      <Stack gap="xs">
        {starts.map((start, index) => (
          <Fragment key={start}>
            {index > 0 && (
              <Radio
                name="split"
                label="The second question starts here"
                size="xs"
                c="dimmed"
                py={4}
                checked={start === at}
                onChange={() => setAt(start)}
              />
            )}
            <Text ff="var(--serif)" size="lg">
              {wording.slice(start, starts[index + 1])}
            </Text>
          </Fragment>
        ))}
      </Stack>
    </FormDialog>
  );
}
