import { Text } from '@mantine/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { CallableSpec } from '../../../src/platform/models/model.ts';
import { callStreaming } from '../../core/api.ts';
import { useDefaultModel, useModels } from '../../core/preferences.ts';
import { useCall } from '../../core/queries.ts';
import { CallablePicker } from '../../models/ModelPicker.tsx';
import { FormDialog } from '../../ui/dialogs.tsx';
import { Failure, Notice } from '../../ui/Notice.tsx';
import { Consent } from '../runs/Consent.tsx';
import { showPreview } from './opening.ts';

interface Props {
  previewId: string;
  usual: CallableSpec;
  /** The convener's chatbot, where that cannot do this. */
  chatbot: string | null;
}

function OutlineForm({ previewId, usual, chatbot }: Props): ReactNode {
  const [model, setModel] = useState<CallableSpec | null>(usual);
  const [allowedHost, setAllowedHost] = useState<string>();
  const { data, error } = useCall('getOutsideHost', { model: model ?? usual });
  const asking = useRef<AbortController>(null);
  useEffect(() => () => asking.current?.abort(), []);

  const ask = async (): Promise<void> => {
    asking.current = new AbortController();
    const watch = { signal: asking.current.signal, onText: (): void => undefined };
    showPreview(await callStreaming('proposeOutline', { previewId, model: model!, allowedHost }, watch));
  };
  const host = data?.host;
  const ready = model !== null && (host === null || (host !== undefined && host === allowedHost));
  return (
    <FormDialog title="Let the AI find the questions" size="40rem" action="Ask" ready={ready} onSubmit={ask}>
      <Text c="dimmed">
        The model reads the paper once, and says on which lines its questions and parts start. It changes no words, and
        you can undo it.
      </Text>
      {chatbot && (
        <Notice>
          This cannot be done by copy and paste, so {chatbot} is not offered. Choose a model for this one step, or
          correct the questions yourself in the preview.
        </Notice>
      )}
      <CallablePicker label="The AI that reads it" initial={usual} onChange={setModel} />
      <Failure error={error} />
      {host && (
        <Consent
          host={host}
          material={{ files: [], ownCase: null }}
          given={host === allowedHost}
          onChange={(given) => setAllowedHost(given ? host : undefined)}
        />
      )}
    </FormDialog>
  );
}

export function OutlineDialog({ previewId }: { previewId: string }): ReactNode {
  const models = useModels();
  const fallback = useDefaultModel();
  if (!models || !fallback) return null;
  const chosen = models.rewrite ?? models.answer;
  const [usual, chatbot] = chosen.kind === 'pasted' ? [fallback, chosen.name] : [chosen, null];
  return <OutlineForm previewId={previewId} usual={usual} chatbot={chatbot} />;
}
