import { Button, Stack, Text, TextInput } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { useStore } from '@mantine/store';
import { IconArrowBackUp } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { ReadBlock } from '../../../src/documents/formats/format.ts';
import { questionsOf } from '../../../src/documents/questions/exam.ts';
import type { BlockRole } from '../../../src/documents/questions/roles.ts';
import type { Preview } from '../../../src/exam/library/views.ts';
import { AssetOwner } from '../../content/Picture.tsx';
import { call } from '../../core/api.ts';
import { chooseFile, encode } from '../../core/files.ts';
import { perform, useCall, useTask } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { reportFailure } from '../../core/toasts.ts';
import { offerUndo, useOwnUndo } from '../../core/undo.tsx';
import { count, dotted } from '../../core/words.ts';
import { useVisibleRows } from '../../ui/long-lists.ts';
import { Failure, Notice } from '../../ui/Notice.tsx';
import { Problems } from '../../ui/Problems.tsx';
import { Heading } from '../../ui/states.tsx';
import shared from '../exam.module.css';
import { CourseField } from '../library/exam-dialogs.tsx';
import { Doubts } from './Doubts.tsx';
import classes from './import.module.css';
import { editPreview, importing, showPreview } from './opening.ts';
import { ReadItem } from './ReadItem.tsx';
import { rowsOf } from './rows.ts';
import { ROLE_NAMES, SourceLines } from './SourceLines.tsx';

/**
 * After one line is given a role, an offer to give it to the lines that look the same. It lapses with the next step.
 */
interface Offer {
  after: ReadBlock[];
  role: BlockRole;
  blocks: string[];
}

function Solutions({ preview, keyless }: { preview: Preview; keyless: number }): ReactNode {
  const { previewId, solutionsName } = preview;
  const add = async (): Promise<void> => {
    const file = await chooseFile();
    if (file) showPreview(await call('addSolutions', { previewId, solutions: await encode(file) }));
  };
  return (
    <div>
      <Text fw={550} mb={4}>
        Solutions
      </Text>
      <Button variant="default" fullWidth onClick={() => void perform(add)}>
        {solutionsName ? 'Change the solutions file…' : 'Add a solutions file…'}
      </Button>
      <p className="note">
        {solutionsName && `From ${solutionsName}. `}
        {keyless === 0
          ? 'Every question has an answer.'
          : `${count(keyless, 'question has', 'questions have')} no answer. Thistle can draft answers later.`}
      </p>
    </div>
  );
}

async function update(previewId: string, examId: string, names: Record<'title' | 'course', string>): Promise<void> {
  const { formerId } = await call('confirmVersion', { previewId, examId });
  await call('updateExam', { examId, ...names });
  navigate(paths.questions(examId), { replace: true });
  offerUndo({ done: 'Updated the exam', revert: () => call('confirmVersion', { previewId: formerId, examId }) });
}

export function ImportPreview({ preview }: { preview: Preview }): ReactNode {
  const { previewId, fileName, exam, blocks, doubts, problems, setAside, canUndo } = preview;
  const [typed, setTyped, forgetTyped] = useSessionStorage<{ title?: string; course?: string }>({
    key: `import ${previewId}`,
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const earlier = useCall('previewVersion', { previewId, examId: useStore(importing).versionOf }, { gcTime: 0 });
  const [isSeparate, setSeparate] = useState(false);
  const version = isSeparate ? null : earlier.data;
  const { title = version?.exam.title ?? (exam.title || fileName), course = version?.exam.course ?? '' } = typed;
  const [offer, setOffer] = useState<Offer>();
  const questions = useMemo(() => questionsOf(exam), [exam]);
  const rows = useMemo(() => rowsOf(exam, blocks), [exam, blocks]);
  const doubted = useMemo(() => new Set(doubts.map(({ block }) => block)), [doubts]);
  const warnings = useMemo(() => Map.groupBy(problems, ({ questionId }) => questionId), [problems]);
  const owner = useMemo(() => ({ previewId }), [previewId]);
  const format = useCall('listFormats', {}).data?.find(({ id }) => id === preview.format)?.name;
  const { listRef, rowRef, indexes, above, below, scrollTo } = useVisibleRows(rows.length, 160);

  const undo = (): void => void perform(() => editPreview(previewId, { kind: 'undo' }));
  useOwnUndo(undo);
  const giveRole = (line: ReadBlock, role: BlockRole): void =>
    void perform(async () => {
      const { blocks: after } = await editPreview(previewId, { kind: 'role', blocks: [line.name], role });
      const alike = after.filter((other) => other.look === line.look && other.role === line.role);
      setOffer({ after, role, blocks: alike.map(({ name }) => name).filter((name) => name !== line.name) });
    });
  const confirm = useTask(async () => {
    if (version) return update(previewId, version.exam.id, { title, course });
    const { examId } = await call('confirmImport', { previewId, title, course: course.trim() });
    navigate(paths.questions(examId), { replace: true });
    forgetTyped();
  });

  return (
    <>
      <Stack className={`page ${classes.screen}`} gap="md">
        <Heading
          title="Check what was read"
          about={`${dotted(fileName, format, count(questions.length, 'question'))}. Your file is never changed.`}
        />
        <Failure error={earlier.error} />
        {earlier.data && (
          <Notice
            tone={version ? 'accent' : 'neutral'}
            title={`${version ? 'A new version of' : 'A separate exam from'} “${earlier.data.exam.title}”`}
            action={
              <Button size="xs" variant="default" onClick={() => setSeparate(!isSeparate)}>
                {version ? 'Make it a separate exam' : 'Update that one instead'}
              </Button>
            }
          >
            <ul>
              {(version?.sentences ?? ['It starts with no figures or decisions.']).map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ul>
          </Notice>
        )}
        <div className="card columns" style={{ '--column': '15rem' }}>
          <TextInput
            label="Exam title"
            value={title}
            maxLength={300}
            onChange={(event) => setTyped({ ...typed, title: event.currentTarget.value })}
          />
          <CourseField value={course} onChange={(value) => setTyped({ ...typed, course: value })} />
          <Solutions preview={preview} keyless={questions.filter(({ key }) => key.kind === 'unknown').length} />
        </div>
        <Doubts
          preview={preview}
          onShow={(block) => scrollTo(rows.findIndex(({ lines }) => lines.some(({ name }) => name === block)))}
        />
        <Problems title={`${count(problems.length, 'thing')} to check`} problems={problems} />
        <div className={`card ${classes.sheet}`} data-with-source={blocks.length > 0 || undefined}>
          {blocks.length > 0 && (
            <div className={`${classes.row} ${classes.head}`} aria-hidden>
              <p className="eyebrow">In your file</p>
              <p className="eyebrow">As Thistle read it</p>
            </div>
          )}
          <AssetOwner value={owner}>
            <div ref={listRef} style={{ paddingTop: above, paddingBottom: below }}>
              {indexes.map((index) => {
                const { key, lines, item, note } = rows[index]!;
                return (
                  <div key={key} ref={rowRef} data-index={index} className={classes.row}>
                    {lines.length > 0 ? <SourceLines lines={lines} doubted={doubted} onRole={giveRole} /> : <div />}
                    {item ? (
                      <ReadItem
                        previewId={previewId}
                        item={item}
                        isFirst={item === questions[0]}
                        warnings={warnings.get(item.id)?.map(({ message }) => message) ?? []}
                      />
                    ) : (
                      <p className="note">{note}</p>
                    )}
                  </div>
                );
              })}
            </div>
          </AssetOwner>
        </div>
      </Stack>
      <div className={shared.decisions} role="group" aria-label="Your decision">
        <div className={shared.lastStep}>
          <Button
            variant="subtle"
            size="compact-sm"
            flex="none"
            leftSection={<IconArrowBackUp size={16} />}
            disabled={!canUndo}
            onClick={undo}
          >
            Undo
          </Button>
          {offer?.after === blocks && offer.blocks.length > 0 && (
            <Button
              variant="light"
              size="compact-sm"
              flex="none"
              onClick={() =>
                void perform(() => editPreview(previewId, { kind: 'role', blocks: offer.blocks, role: offer.role }))
              }
            >
              {ROLE_NAMES[offer.role]} starts on {count(offer.blocks.length, 'line')} like it too
            </Button>
          )}
          <span className="note" role="status">
            {setAside > 0 &&
              `${count(setAside, 'correction was', 'corrections were')} for text that now reads differently. Undo restores ${setAside > 1 ? 'them' : 'it'}.`}
          </span>
        </div>
        <Button variant="default" onClick={() => navigate(paths.exams)}>
          Cancel
        </Button>
        <Button
          disabled={!title.trim() || questions.length === 0 || earlier.isPending}
          loading={confirm.isPending}
          onClick={() => confirm.mutate(undefined, { onError: reportFailure })}
        >
          {version ? 'Update the exam' : `Import ${count(questions.length, 'question')}`}
        </Button>
      </div>
    </>
  );
}
