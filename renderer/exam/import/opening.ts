import { createStore } from '@mantine/store';
import { createElement } from 'react';
import type { PreviewEdit } from '../../../src/exam/library/edit-schema.ts';
import type { Preview } from '../../../src/exam/library/views.ts';
import { call } from '../../core/api.ts';
import { callInBackground } from '../../core/background.tsx';
import { chooseFile, encode } from '../../core/files.ts';
import { perform, queryClient } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { showDialog } from '../../ui/dialogs.tsx';
import { PairDialog } from './PairDialog.tsx';

export interface PendingImport {
  /** New for each attempt, so that the same file is read again. */
  id: string;
  file: File;
  solutions?: File;
}

/** `versionOf` is the exam that the convener asked to update. */
export const importing = createStore<{ arrival: PendingImport | null; versionOf?: string }>({ arrival: null });

export function beginImport(file: File, solutions?: File, versionOf?: string): void {
  importing.setState({ arrival: { id: crypto.randomUUID(), file, solutions }, versionOf });
  navigate(paths.import());
}

export function showPreview(preview: Preview): Preview {
  void queryClient.invalidateQueries({ queryKey: ['previewVersion'] });
  return queryClient.setQueryData<Preview>(['getPreview', { previewId: preview.previewId }], preview)!;
}

export async function editPreview(previewId: string, edit: PreviewEdit): Promise<Preview> {
  return showPreview(await call('editPreview', { previewId, edit }));
}

export function showExam({ examId }: { examId: string }): void {
  navigate(paths.questions(examId));
}

const wordsInName = ({ name }: File): string[] =>
  name
    .toLowerCase()
    .replace(/\.\w+$/, '')
    .split(/[^\p{L}\p{N}]+/u);

/** Solutions are usually named as the paper is, with a word or two more. Any other pair is the convener's to sort. */
function openPair(files: [File, File]): void {
  const [shorter, longer] = files.toSorted((a, b) => wordsInName(a).length - wordsInName(b).length) as [File, File];
  const added = new Set(wordsInName(longer)).difference(new Set(wordsInName(shorter)));
  const isExtended = wordsInName(shorter).every((word) => wordsInName(longer).includes(word));
  if (isExtended && added.values().some((word) => /\p{L}{2}/u.test(word))) beginImport(shorter, longer);
  else showDialog(createElement(PairDialog, { files: [shorter, longer], onChoose: beginImport }));
}

async function openBundle(file: File): Promise<void> {
  const opened = await callInBackground(`Opening ${file.name}`, 'openBundle', { file: await encode(file) });
  if (opened) showExam(opened);
}

/** An exam, an exam with its solutions, or a colleague's Thistle file. */
export async function openFiles([file, second, ...others]: File[]): Promise<void> {
  if (!file) return;
  if (others.length > 0) throw new Error('Drop one exam at a time, with its solutions file if it has one.');
  if (second) openPair([file, second]);
  else if (/\.thistle$/i.test(file.name)) await openBundle(file);
  else beginImport(file);
}

export function chooseExam(): void {
  void perform(async () => {
    const file = await chooseFile();
    if (file) await openFiles([file]);
  });
}

export function chooseVersion(examId: string): void {
  void perform(async () => {
    const file = await chooseFile();
    if (file) beginImport(file, undefined, examId);
  });
}

/** Straight to the rewrites that came with the sample. */
export function openRecordedRun(): void {
  void perform(async () => navigate(paths.review((await call('importSample', {})).examId)));
}

export function openSample(): void {
  void perform(async () => showExam(await call('importSample', {})));
}
