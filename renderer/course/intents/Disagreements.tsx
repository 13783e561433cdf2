import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Markdown } from '../../content/Markdown.tsx';
import { useCall } from '../../core/queries.ts';
import { Notice } from '../../ui/Notice.tsx';

/** Shown beside both the FAQ and the intents, since an edit to either can cause one or settle it. */
export function Disagreements({ courseId }: { courseId: string }): ReactNode {
  const { data = [] } = useCall('listDisagreements', { courseId });
  return Array.from(
    Map.groupBy(data, ({ intent }) => intent),
    ([intent, its]) => (
      <Notice key={intent} tone="warn" title={`The intent “${intent}” disagrees with the FAQ`}>
        <div>Students get the FAQ’s answer, and not the intent’s reply, until you correct one of them.</div>
        <SimpleGrid cols={{ base: 1, sm: 2 }} mt="xs" spacing="lg">
          <div>
            <b>The intent’s reply</b>
            <Markdown small text={its[0]!.reply} />
          </div>
          <Stack gap="xs">
            {its.map(({ question, answer }) => (
              <div key={question + answer}>
                <b>
                  The FAQ: <bdi>{question}</bdi>
                </b>
                <Markdown small text={answer} />
              </div>
            ))}
          </Stack>
        </SimpleGrid>
      </Notice>
    ),
  );
}
