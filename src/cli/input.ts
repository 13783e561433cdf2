import { readPaperFile } from '../documents/formats/source-file.ts';
import { readDraft, readDraftOrWhole } from '../exam/library/read.ts';
import type { ExamDraft } from '../exam/library/store.ts';
import type { RunOptions } from './options.ts';
import { verdictsFrom } from './settling.ts';

/** With `--ask-outline`, a paper whose reading is in doubt is read again as the model outlines it. */
async function readAsAsked(path: string, options: RunOptions): Promise<ExamDraft> {
  const file = await readPaperFile(path);
  const solutions = options.solutions ? await readPaperFile(options.solutions) : null;
  if (options.oneTask) return readDraft(file, solutions, { oneTask: true });
  if (!options.askOutline) return readDraft(file, solutions);
  const draft = await readDraftOrWhole(file, solutions);
  if (!draft.doubts?.length || !draft.blocks) return draft;
  const outline = await (await import('./outline.ts')).outlineFor(draft, options);
  return readDraft(file, solutions, outline);
}

export async function readInput(path: string, options: RunOptions): Promise<ExamDraft> {
  const draft = await readAsAsked(path, options);
  return { ...draft, settled: verdictsFrom(draft, options) };
}
