import { Group, Menu, Stack, Text, Title } from '@mantine/core';
import { IconDots, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { MaterialView } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { count, dotted, MATERIAL_NAMES } from '../../core/words.ts';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Pick } from '../../ui/fields.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { changeMaterial } from './changing.ts';
import classes from './material.module.css';

type Files = MaterialView['files'];
type Kind = Files[number]['kind'];

const KIND_NAMES: Record<Kind, string> = { reading: MATERIAL_NAMES.reading, 'in-class': MATERIAL_NAMES['in-class'] };

function RemoveDialog({ examId, files }: { examId: string; files: Files }): ReactNode {
  const remove = async (): Promise<void> => {
    for (const { name } of files) await call('removeReading', { examId, name });
  };
  const what = files.length === 1 ? `“${files[0]!.name}”` : `all ${files.length} files`;
  return (
    <FormDialog title={`Remove ${what}?`} action="Remove" focusAction onSubmit={remove}>
      <Text>Any rewrite that rests on what you remove goes out of date. Your own files are not touched.</Text>
    </FormDialog>
  );
}

/** Its children are the buttons that add more files. */
export function FileList({
  examId,
  files,
  children,
}: {
  examId: string;
  files: Files;
  children: ReactNode;
}): ReactNode {
  const setKind = (chosen: Files, kind: Kind): void =>
    changeMaterial(examId, { files: files.map((file) => (chosen.includes(file) ? { ...file, kind } : file)) }, () =>
      Promise.all(chosen.map(({ name }) => call('setReadingKind', { examId, name, inClass: kind === 'in-class' }))),
    );
  const remove = (chosen: Files): void => showDialog(<RemoveDialog examId={examId} files={chosen} />);
  return (
    <Stack component="section" aria-label="Files" className="card" gap="sm">
      <Group justify="space-between">
        <Title order={2} size="h3">
          {count(files.length, 'file')}
        </Title>
        {files.length > 1 && (
          <Menu>
            <Menu.Target>
              <IconButton label="More for all the files" icon={IconDots} />
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => setKind(files, 'reading')}>All were handed out</Menu.Item>
              <Menu.Item onClick={() => setKind(files, 'in-class')}>All were seen in class only</Menu.Item>
              <Menu.Item c="var(--bad)" onClick={() => remove(files)}>
                Remove them all…
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        )}
      </Group>
      {children}
      <ul className={classes.files}>
        {files.map((file) => (
          <li key={file.name}>
            <b>{file.name}</b>
            <IconButton label={`Remove ${file.name}`} icon={IconX} onClick={() => remove([file])} />
            <Group gap="0 0.625rem">
              <Pick
                size="xs"
                aria-label={`How students met ${file.name}`}
                names={KIND_NAMES}
                value={file.kind}
                onChange={(kind) => setKind([file], kind)}
              />
              <span className="note">{dotted(count(file.words, 'word'), !file.listed && 'not read yet')}</span>
            </Group>
          </li>
        ))}
      </ul>
      <p className="note">
        A student can give an AI whatever was handed out, but not what was only seen in class. Nothing here reaches the
        student site.
      </p>
    </Stack>
  );
}
