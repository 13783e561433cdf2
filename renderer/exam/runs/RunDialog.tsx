import { Button, Group, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import type { Job } from '../../../src/api/contract.ts';
import type { ModelRoles } from '../../../src/exam/hardening/settings.ts';
import { call } from '../../core/api.ts';
import { changePreferences, useModels, usePreferences, withAnswering } from '../../core/preferences.ts';
import { useCall } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { count, modelName, size } from '../../core/words.ts';
import { whereItRuns } from '../../models/address.ts';
import { ModelPicker } from '../../models/ModelPicker.tsx';
import { OtherModels } from '../../settings/OtherModels.tsx';
import { SearchSettings } from '../../settings/SearchSettings.tsx';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { Failure, Notice } from '../../ui/Notice.tsx';
import { PasteForecast } from '../pasting/PasteForecast.tsx';
import { LimitFields } from './LimitFields.tsx';
import { isCapEnforceable, usesService } from './limits.ts';
import { MaterialLead } from './MaterialLead.tsx';
import { Consent } from './Consent.tsx';
import { Forecast } from './Forecast.tsx';

const PURPOSES: Record<Job['kind'], string> = {
  audit: 'The AI answers each question several times, prompted as students would, and is marked. Nothing is rewritten.',
  harden:
    'Thistle looks for fair rewrites, then measures the best against the original on fresh answers. Nothing changes until you accept it.',
  measure: 'The AI answers this rewrite and the original afresh, and the two are compared.',
  remeasure:
    'The model answers the rewrites and their originals, to show whether the gains carry over. Where you have accepted a rewrite, it takes that one.',
  'follow-ups': 'The model drafts two or three short questions to ask aloud, with what to listen for.',
  redesign: 'The model drafts a rewrite and its key, which you can then measure.',
  mark: 'The answer is marked against this wording’s key.',
  remark: 'Answers that the AI has already given are marked against their keys. It is asked for no new ones.',
  anchors: 'The model reads each new file once, and lists its running cases, data, findings and conventions.',
  keys: 'The model works out each question that has no key. No draft counts until you approve it.',
  giveaways: 'The model checks whether any accepted rewrite gives away the answer to another question.',
};

const PASTED_PURPOSES: Partial<typeof PURPOSES> = {
  audit: 'The AI answers each question once, and is marked. Nothing is rewritten.',
  harden:
    'The AI sits the paper, rewrites each question, then sits the rewrites alone and with your notes. Nothing changes until you accept it.',
};

/** Starting one of these opens the Runs screen. The rest are short, and show their progress where they were started. */
const WATCHED = new Set<Job['kind']>(['audit', 'harden', 'remeasure']);

interface Props {
  examId: string;
  title: string;
  job: Job;
  /** For a second opinion, the model that gave the first. */
  otherThan?: ModelRoles['answer'];
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function RunForm({ examId, title, job, otherThan, usual }: Props & { usual: ModelRoles }): ReactNode {
  const preferences = usePreferences();
  const secondOpinion = otherThan !== undefined;
  const startsBlank = isSame(otherThan, usual.answer);
  const [models, setModels] = useState(usual);
  const [settings, setSettings] = useState(preferences.settings);
  const [typedLimits, setLimits] = useState(
    startsBlank ? { ...preferences.limits, price: undefined } : preferences.limits,
  );
  const [picking, setPicking] = useState(secondOpinion);
  const [chosen, setChosen] = useState(!startsBlank);
  const [allowed, setAllowed] = useState<string[]>([]);

  const material = useCall('getMaterial', { examId });
  const paid = usesService(models);
  const pasted = models.answer.kind === 'pasted';
  const request = useMemo(() => {
    const limits = paid ? typedLimits : { ...typedLimits, price: undefined, maxCost: undefined };
    return { examId, job, models, settings, limits, afresh: true };
  }, [examId, job, models, settings, typedLimits, paid]);
  const [estimated] = useDebouncedValue(request, 200);
  const {
    data: estimate,
    error,
    isPlaceholderData,
  } = useCall('estimateRun', estimated, { placeholderData: keepPreviousData, gcTime: 0 });
  const hosts = estimate?.hostsToAllow ?? [];
  const current = estimate !== undefined && !error && !isPlaceholderData && estimated === request;

  const start = async (): Promise<void> => {
    for (const host of hosts) await call('allowHost', { examId, host });
    const { runId } = await call('startRun', request);
    // A cap and a deadline belong to one run, and a second opinion is not the usual model.
    const { price, concurrency } = typedLimits;
    if (!secondOpinion) changePreferences({ models, settings, limits: { price, concurrency } });
    if (pasted || WATCHED.has(job.kind)) navigate(paths.runs(examId, runId));
  };

  const ready = current && chosen && isCapEnforceable(request.limits) && hosts.every((host) => allowed.includes(host));
  return (
    <FormDialog title={title} size="40rem" action="Start" ready={ready} focusAction onSubmit={start}>
      <Text c="dimmed">{(pasted && PASTED_PURPOSES[job.kind]) || PURPOSES[job.kind]}</Text>
      {job.kind === 'harden' && settings.method !== 'paper' && material.data && (
        <MaterialLead examId={examId} material={material.data} />
      )}
      {picking ? (
        <ModelPicker
          label="The AI that answers"
          initial={startsBlank ? { ...models.answer, name: '' } : models.answer}
          onChange={(answer) => {
            setChosen(answer !== null && !isSame(answer, otherThan));
            // A price belongs to the model that it was given for.
            if (answer?.name !== models.answer.name) setLimits({ ...typedLimits, price: undefined });
            if (answer) setModels(withAnswering(models, answer));
          }}
        />
      ) : (
        <Group justify="space-between" wrap="nowrap">
          <Text>
            Answered by <b>{modelName(models.answer)}</b>, {whereItRuns(models.answer)}.
            {models.rewrite && ` Rewritten by ${modelName(models.rewrite)}, ${whereItRuns(models.rewrite)}.`}
            {models.mark && ` Marked by ${modelName(models.mark)}, ${whereItRuns(models.mark)}.`}
          </Text>
          <Button size="xs" variant="default" flex="none" onClick={() => setPicking(true)}>
            Change the model
          </Button>
        </Group>
      )}
      {error ? (
        <Failure error={error} />
      ) : (
        chosen &&
        (estimate?.calls === 0 ? (
          <Notice tone="good">This has been done already, and nothing has changed since. It costs nothing.</Notice>
        ) : pasted ? (
          <PasteForecast pastes={estimate?.pastes} />
        ) : (
          <Forecast estimate={estimate} paid={paid} limits={typedLimits} />
        ))
      )}
      {estimate && estimate.finished > 0 && estimate.calls > 0 && chosen && (
        <Notice>
          {count(estimate.finished, 'question is', 'questions are')} finished and unchanged, and will take no call.
        </Notice>
      )}
      {estimate?.repeats && chosen && (
        <Notice>This has been run before. It runs again with a new seed, and the earlier results are kept.</Notice>
      )}
      {estimate && estimate.downloadBytes > 0 && chosen && (
        <Notice>The model is downloaded first, once: {size(estimate.downloadBytes)}.</Notice>
      )}
      <Failure error={material.error} />
      {hosts.map(
        (host) =>
          material.data && (
            <Consent
              key={host}
              host={pasted ? models.answer.name : host}
              pasted={pasted}
              material={material.data}
              given={allowed.includes(host)}
              onChange={(given) => setAllowed(given ? [...allowed, host] : allowed.filter((other) => other !== host))}
            />
          ),
      )}
      <Stack gap="xs">
        {!pasted && (
          <Disclosure summary={paid ? 'Price, spending cap and deadline' : 'Deadline'}>
            <LimitFields limits={typedLimits} paid={paid} onChange={setLimits} />
          </Disclosure>
        )}
        <Disclosure summary="Advanced settings">
          <SearchSettings settings={settings} onChange={setSettings} />
          <OtherModels models={models} onChange={setModels} />
        </Disclosure>
      </Stack>
    </FormDialog>
  );
}

function RunDialog(props: Props): ReactNode {
  const usual = useModels();
  return usual && <RunForm {...props} usual={usual} />;
}

/** Every call to a model starts here, so none is made without its estimate and the convener's consent. */
export function runDialog(examId: string, title: string, job: Job): ReactElement {
  return <RunDialog examId={examId} title={title} job={job} />;
}

export function proposeRun(examId: string, title: string, job: Job, otherThan?: Props['otherThan']): void {
  showDialog(<RunDialog examId={examId} title={title} job={job} otherThan={otherThan} />);
}
