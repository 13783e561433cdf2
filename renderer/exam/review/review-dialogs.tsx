import { Text, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { MoveInfo, WordingView } from '../../../src/exam/hardening/views.ts';
import { toMarkdown } from '../../../src/documents/questions/markdown.ts';
import { MarkdownField } from '../../content/MarkdownField.tsx';
import { AssetOwner } from '../../content/Picture.tsx';
import { Prose } from '../../content/Prose.tsx';
import { KeyText, QuestionText } from '../../content/QuestionText.tsx';
import { call } from '../../core/api.ts';
import { queryClient } from '../../core/queries.ts';
import { ANSWER_HINTS } from '../../core/words.ts';
import { runDialog } from '../runs/RunDialog.tsx';
import { Choices } from '../../ui/Choices.tsx';
import { FormDialog } from '../../ui/dialogs.tsx';
import type { WordingPlace } from './marking.ts';
import { Sources } from './Sources.tsx';

/** The one move that works on text which the convener types in. */
const TYPED_CASE = 'context';

function guideOf({ key }: WordingView): string {
  return key.kind === 'open' ? toMarkdown(key.guide).trim() : '';
}

interface WordingProps {
  place: WordingPlace;
  wording: WordingView;
}

export function OwnWordingDialog({
  place,
  wording,
  onSaved,
}: WordingProps & { onSaved: (wordingId: string) => void }): ReactNode {
  const { examId, questionId } = place;
  const [markdown, setMarkdown] = useState(wording.markdown.trim());
  const [guide, setGuide] = useState<string>();
  const save = async (): Promise<ReactElement> => {
    const { wordingId } = await call('saveWording', {
      examId,
      questionId,
      basedOn: wording.id,
      markdown,
      guide: guide?.trim() || undefined,
    });
    await queryClient.invalidateQueries({ queryKey: ['getQuestion', { examId, questionId }] });
    onSaved(wordingId);
    return runDialog(examId, 'Saved. Measure your wording?', { kind: 'measure', questionId, wordingId });
  };
  return (
    <FormDialog
      title="Try my wording"
      size="46rem"
      action="Save"
      ready={markdown.trim() !== '' && markdown.trim() !== wording.markdown.trim()}
      onSubmit={save}
    >
      <Text c="dimmed">Yours is kept beside the others. It has no figures until it is measured.</Text>
      <AssetOwner value={{ examId }}>
        <MarkdownField focus label="Your wording" value={markdown} onChange={setMarkdown} />
        {wording.key.kind === 'open' && (
          <MarkdownField
            label="Answer key"
            description="Change it if your wording asks for something more."
            value={guide ?? guideOf(wording)}
            onChange={setGuide}
          />
        )}
      </AssetOwner>
    </FormDialog>
  );
}

export function KeyDialog({ place, wording }: WordingProps): ReactNode {
  const { key, options, type, stem, sources } = wording;
  const [guide, setGuide] = useState(guideOf(wording));
  const isShort = key.kind !== 'open' && key.kind !== 'unknown';
  const typed = guide.trim() !== '';
  const approve = (): Promise<unknown> => call('approveKey', { ...place, guide: typed ? guide : undefined });
  return (
    <FormDialog
      title="The answer key of this rewrite"
      size="46rem"
      action={isShort && !typed ? 'Approve as it is' : 'Save and approve'}
      ready={typed || isShort}
      onSubmit={approve}
    >
      <AssetOwner value={{ examId: place.examId }}>
        {stem && <Prose content={stem} />}
        <QuestionText wording={wording.wording} options={options} />
        <Sources sources={sources} />
        {isShort ? (
          <>
            <div>
              <p className="eyebrow">Its key now</p>
              <KeyText answerKey={key} options={options} />
            </div>
            <Textarea
              data-autofocus
              autosize
              label="The right answer, if that is wrong"
              description={ANSWER_HINTS[type]}
              value={guide}
              onChange={(event) => setGuide(event.currentTarget.value)}
            />
          </>
        ) : (
          <MarkdownField
            focus
            label="Answer key"
            description="Cover all that the rewrite asks."
            value={guide}
            onChange={setGuide}
          />
        )}
      </AssetOwner>
    </FormDialog>
  );
}

export function PasteAnswerDialog({ place }: { place: WordingPlace }): ReactNode {
  const { examId, questionId, wordingId } = place;
  const [answer, setAnswer] = useState('');
  const [source, setSource] = useState('');
  const mark = async (): Promise<ReactElement> =>
    runDialog(examId, 'Mark the pasted answer', {
      kind: 'mark',
      questionId,
      wordingId,
      answer,
      source: source.trim() || 'A chatbot',
    });
  return (
    <FormDialog
      title="Paste a chatbot’s answer"
      size="40rem"
      action="Mark it…"
      ready={answer.trim() !== ''}
      onSubmit={mark}
    >
      <Textarea
        data-autofocus
        label="Its answer"
        rows={8}
        value={answer}
        onChange={(event) => setAnswer(event.currentTarget.value)}
      />
      <TextInput
        label="Which chatbot"
        placeholder="Optional"
        maxLength={300}
        value={source}
        onChange={(event) => setSource(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

export function RedesignDialog({
  examId,
  questionId,
  moves,
}: {
  examId: string;
  questionId: string;
  moves: MoveInfo[];
}): ReactNode {
  const [redesign, setRedesign] = useState(moves.find(({ id }) => id !== TYPED_CASE)?.id ?? TYPED_CASE);
  const [material, setMaterial] = useState('');
  const takesMaterial = redesign === TYPED_CASE;
  const draft = async (): Promise<ReactElement> =>
    runDialog(examId, 'Draft the redesign', {
      kind: 'redesign',
      questionId,
      redesign,
      material: (takesMaterial && material.trim()) || undefined,
    });
  return (
    <FormDialog title="Redesign the question" size="46rem" action="Draft it…" onSubmit={draft}>
      <Text c="dimmed">Ask for one kind of rewrite. It comes with a key of its own.</Text>
      <Choices
        label="Kind of redesign"
        choices={moves.map(({ id, title, summary }) => ({ value: id, title, text: summary }))}
        value={redesign}
        across
        onChange={setRedesign}
      />
      {takesMaterial && (
        <Textarea
          label="The case or data"
          description="Leave it empty to have the model make some up."
          rows={6}
          value={material}
          onChange={(event) => setMaterial(event.currentTarget.value)}
        />
      )}
    </FormDialog>
  );
}
