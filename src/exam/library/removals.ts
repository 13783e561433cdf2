import { randomUUID } from 'node:crypto';
import { UserError } from '../../platform/errors.ts';
import { type Item, mapQuestions } from '../../documents/questions/exam.ts';
import type { Database } from '../../platform/storage/database.ts';
import { editExam } from './store.ts';

const KEPT = 200;

/** The path to a question: each section or stem above it (without its items), and its index among its siblings. */
type Trail = { item: Item; index: number }[];

/** Questions that have been removed, for undo. They live in memory only. */
export type Removals = Map<string, { examId: string; trail: Trail }>;

function trailTo(items: Item[], id: string): Trail {
  for (const [index, item] of items.entries()) {
    if (item.kind === 'question') {
      if (item.id === id) return [{ item, index }];
      continue;
    }
    const below = trailTo(item.items, id);
    if (below.length > 0) return [{ item: { ...item, items: [] }, index }, ...below];
  }
  return [];
}

/** A stem or section that went with its last question comes back with it. */
function withTrail<T extends Item>(items: T[], [step, ...below]: Trail): T[] {
  if (!step) return items;
  const isThere = items.some(({ id }) => id === step.item.id);
  return (isThere ? items : items.toSpliced(step.index, 0, step.item as T)).map((item) =>
    item.id === step.item.id && item.kind !== 'question'
      ? { ...item, items: withTrail<Item>(item.items, below) }
      : item,
  );
}

/** Returns the id by which it can be undone. Its evidence stays in the store. */
export function removeQuestion(db: Database, removals: Removals, examId: string, questionId: string): string {
  const id = randomUUID();
  editExam(db, examId, (exam) => {
    removals.set(id, { examId, trail: trailTo(exam.items, questionId) });
    return mapQuestions(exam, (question) => (question.id === questionId ? null : question));
  });
  for (const old of [...removals.keys()].slice(0, -KEPT)) removals.delete(old);
  return id;
}

export function undoRemoval(db: Database, removals: Removals, id: string): void {
  const removal = removals.get(id);
  if (!removal) throw new UserError('That can no longer be undone. Import the file again, or restore a backup.');
  editExam(db, removal.examId, (exam) => ({ ...exam, items: withTrail(exam.items, removal.trail) }));
  removals.delete(id);
}
