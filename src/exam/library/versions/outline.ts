/** What the convener said of a paper's lines still holds when the file is edited, though the lines have moved. */
import { diffArrays } from 'diff';
import type { ReadBlock } from '../../../documents/formats/format.ts';
import type { GivenOutline } from '../../../documents/questions/roles.ts';
import { UserError } from '../../../platform/errors.ts';
import type { Database } from '../../../platform/storage/database.ts';
import { readDraft } from '../read.ts';
import { type ExamDraft, loadDraft } from '../store.ts';

/** Further apart than this, two files are not compared, since that takes the square of the time. */
const MOST_CHANGED_LINES = 2000;

/** Digits are ignored, so that a line still matches after the questions are renumbered. */
const withoutDigits = ({ text }: ReadBlock): string => text.replace(/\d+/g, '');

/**
 * Maps each new line to the old one: one with the same text, or the one in its position where as many lines were
 * replaced as removed. Null if under half are the same.
 */
function formerLines(before: ReadBlock[], after: ReadBlock[]): Map<ReadBlock, ReadBlock> | null {
  const changes = diffArrays(before.map(withoutDigits), after.map(withoutDigits), {
    maxEditLength: MOST_CHANGED_LINES,
  });
  const former = new Map<ReadBlock, ReadBlock>();
  let [old, fresh, same] = [0, 0, 0];
  for (const [at, { added, removed, count }] of (changes ?? []).entries()) {
    const previous = changes![at - 1];
    const isSame = !added && !removed;
    const from = isSame ? old : added && previous?.removed && previous.count === count ? old - count : null;
    if (from !== null) for (let line = 0; line < count; line++) former.set(after[fresh + line]!, before[from + line]!);
    if (!added) old += count;
    if (!removed) fresh += count;
    if (isSame) same += count;
  }
  return same >= Math.max(before.length, after.length) / 2 ? former : null;
}

function movedOutline(outline: GivenOutline, lines: ReadBlock[], former: Map<ReadBlock, ReadBlock>): GivenOutline {
  if (!outline.roles) return outline;
  const roles = lines.flatMap((line) => {
    const was = former.get(line);
    // A complete outline allows no question that it does not name, so a new line is named as it was read.
    const role = was ? outline.roles![was.name] : outline.complete && line.role !== 'text' ? line.role : undefined;
    return role ? [[line.name, role] as const] : [];
  });
  return { ...outline, roles: Object.fromEntries(roles) };
}

/** The file read again with the stored exam's outline. Null if that has none, or is another paper. */
export async function withOutlineOf(db: Database, examId: string, draft: ExamDraft): Promise<ExamDraft | null> {
  const { source, imported } = loadDraft(db, examId);
  if (!imported.outline || !source || !draft.source || !draft.blocks) return null;
  try {
    const { blocks = [] } = await readDraft(source.file, null, imported.outline);
    const former = formerLines(blocks, draft.blocks);
    if (!former) return null;
    const outline = movedOutline(imported.outline, draft.blocks, former);
    return { ...(await readDraft(draft.source.file, draft.source.solutions, outline)), settled: draft.settled };
  } catch (error) {
    // The outline may leave the new file with no question, and it is then read without.
    if (error instanceof UserError) return null;
    throw error;
  }
}
