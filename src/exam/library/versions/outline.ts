/** What the convener said of a paper's lines still holds when the file is edited, though the lines have moved. */
import { diffArrays } from 'diff';
import type { ReadBlock } from '../../../documents/formats/format.ts';
import type { GivenOutline } from '../../../documents/questions/roles.ts';
import { UserError } from '../../../platform/errors.ts';
import type { Database } from '../../../platform/storage/database.ts';
import { readDraft } from '../read.ts';
import { type ExamDraft, loadDraft } from '../store.ts';
import { type KnownQuestion, matchQuestions } from './match.ts';

/** Further apart than this, two files are not compared, since that takes the square of the time. */
const MOST_CHANGED_LINES = 2000;

/** Digits are ignored, so that a line still matches after the questions are renumbered. */
const withoutDigits = ({ text }: ReadBlock): string => text.replace(/\d+/g, '');

/** Pairs each new line with the line that it was. Null if under half of the lines can be paired. */
function formerLines(before: ReadBlock[], after: ReadBlock[]): Map<ReadBlock, ReadBlock> | null {
  const changes = diffArrays(before.map(withoutDigits), after.map(withoutDigits), {
    maxEditLength: MOST_CHANGED_LINES,
  });
  if (!changes) return null;
  const [former, inPlace] = [new Map<ReadBlock, ReadBlock>(), new Map<ReadBlock, ReadBlock>()];
  let [old, fresh] = [0, 0];
  for (const [at, { added, removed, count }] of changes.entries()) {
    const replaces = added && changes[at - 1]?.removed && changes[at - 1]?.count === count;
    for (let line = 0; line < count; line++) {
      if (!added && !removed) former.set(after[fresh + line]!, before[old + line]!);
      if (replaces) inPlace.set(after[fresh + line]!, before[old - count + line]!);
    }
    if (!added) old += count;
    if (!removed) fresh += count;
  }

  // The rest were moved, or edited, or both, and are matched by their words as questions are.
  const leftOf = (lines: ReadBlock[], matched: Set<ReadBlock>): KnownQuestion[] =>
    lines.flatMap((line, at) => (matched.has(line) ? [] : { id: String(at), text: withoutDigits(line), around: '' }));
  const moved = matchQuestions(leftOf(before, new Set(former.values())), leftOf(after, new Set(former.keys())));
  for (const [now, was] of moved) former.set(after[Number(now)]!, before[Number(was)]!);
  if (former.size < Math.max(before.length, after.length) / 2) return null;
  const taken = new Set(former.values());
  for (const [line, was] of inPlace) if (!former.has(line) && !taken.has(was)) former.set(line, was);
  return former;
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
