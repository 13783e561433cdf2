import { randomUUID } from 'node:crypto';
import type { SourceFile } from '../../documents/formats/format.ts';
import type { GivenOutline } from '../../documents/questions/roles.ts';
import { UserError } from '../../platform/errors.ts';
import type { Database } from '../../platform/storage/database.ts';
import { corrected, correctedAgain, type Correction, correctionOf } from './corrections.ts';
import type { PreviewEdit } from './edit-schema.ts';
import { readDraft, readDraftOrWhole } from './read.ts';
import { type ExamDraft, outlinedExams } from './store.ts';
import { suspectProblems } from './suspects.ts';
import { withOutlineOf } from './versions/outline.ts';
import type { Preview } from './views.ts';

const KEPT = 3;
/** How many stored exams' outlines are tried on a new file. Each try reads that exam's file again. */
const OUTLINES_TRIED = 5;

interface State {
  draft: ExamDraft;
  corrections: Correction[];
  /** How many corrections the step that led here could not keep. */
  setAside: number;
}

/** Imports that are being checked, each with its earlier states for undo. They live in memory only. */
export type Previews = Map<string, State[]>;

function historyOf(previews: Previews, id: string): State[] {
  const history = previews.get(id);
  if (!history) throw new UserError('That import is no longer open. Drop the file in again.');
  return history;
}

export function previewDraft(previews: Previews, id: string): ExamDraft {
  return historyOf(previews, id).at(-1)!.draft;
}

export function previewView(previews: Previews, previewId: string): Preview {
  const history = historyOf(previews, previewId);
  const { draft, setAside } = history.at(-1)!;
  const { source, current, doubts = [], blocks = [] } = draft;
  const doubted = new Set(doubts.map(({ where, message }) => where + message));
  return {
    previewId,
    fileName: source!.file.name,
    solutionsName: source!.solutions?.name ?? null,
    format: source!.format,
    exam: current,
    blocks,
    doubts,
    problems: [...draft.problems, ...suspectProblems(draft)].filter(
      ({ where, message }) => !doubted.has(where + message),
    ),
    setAside,
    canUndo: history.length > 1,
  };
}

export function holdDraft(previews: Previews, draft: ExamDraft): string {
  const id = randomUUID();
  previews.set(id, [{ draft, corrections: [], setAside: 0 }]);
  for (const old of [...previews.keys()].slice(0, -KEPT)) previews.delete(old);
  return id;
}

/** A new version of an outlined paper opens with that outline, as a step that can be undone. */
export async function openPreview(
  db: Database,
  previews: Previews,
  file: SourceFile,
  solutions: SourceFile | null,
): Promise<Preview> {
  const read = await readDraftOrWhole(file, solutions);
  let outlined: ExamDraft | null = null;
  for (const examId of outlinedExams(db, read.source!.format, OUTLINES_TRIED))
    outlined ??= await withOutlineOf(db, examId, read);
  const id = holdDraft(previews, read);
  if (outlined) historyOf(previews, id).push({ draft: outlined, corrections: [], setAside: 0 });
  return previewView(previews, id);
}

/** Reads the file again with another outline or other solutions, as one step that can be undone. */
export async function reread(
  previews: Previews,
  id: string,
  change: { outline?: GivenOutline; solutions?: SourceFile },
): Promise<Preview> {
  const history = historyOf(previews, id);
  const before = history.at(-1)!;
  const { source, imported } = before.draft;
  const read = await readDraft(source!.file, change.solutions ?? source!.solutions, change.outline ?? imported.outline);
  if (history.at(-1) !== before) throw new UserError('The import changed while it was being read. Try that again.');
  const { current, kept } = correctedAgain(read.imported, before.corrections);
  history.push({ draft: { ...read, current }, corrections: kept, setAside: before.corrections.length - kept.length });
  return previewView(previews, id);
}

export async function editPreview(previews: Previews, id: string, edit: PreviewEdit): Promise<Preview> {
  const history = historyOf(previews, id);
  const { draft, corrections } = history.at(-1)!;
  const { imported, current } = draft;
  if (edit.kind === 'one-task') return reread(previews, id, { outline: { oneTask: true } });
  if (edit.kind === 'role') {
    const { oneTask: _, ...outline } = imported.outline ?? {};
    const roles = { ...outline.roles, ...Object.fromEntries(edit.blocks.map((name) => [name, edit.role])) };
    return reread(previews, id, { outline: { ...outline, roles } });
  }
  if (edit.kind !== 'undo') {
    history.push({
      draft: { ...draft, current: corrected(imported, current, edit) },
      corrections: [...corrections, correctionOf(current, edit)],
      setAside: 0,
    });
  } else if (history.length > 1) history.pop();
  return previewView(previews, id);
}
