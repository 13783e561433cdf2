import { z } from 'zod';
import type { Assignment } from '../engine/environment.ts';
import { posedText } from '../prompts.ts';
import { type OpenExam, placedIn, questionIn } from '../review/open-exam.ts';
import { neighboursIn } from '../review/neighbours.ts';
import type { Task } from '../task.ts';

const NEIGHBOURS = 4;
const LONGEST_NEIGHBOUR = 1200;

/** Left out, every question. */
export const questionIds = z.array(z.string()).optional();
export const typedText = z.string().trim().min(1).max(200_000);

export function tasksIn(opened: OpenExam, ids?: string[]): Task[] {
  const wanted = ids && new Set(ids.map((id) => questionIn(opened, id).task));
  return placedIn(opened).flatMap(({ task }) => ((wanted?.has(task) ?? true) ? task : []));
}

/** Returns a function that adds to a task what a move needs to know of the paper around it. */
export function assignerFor(opened: OpenExam): (task: Task) => Assignment {
  const placed = placedIn(opened);
  const alike = neighboursIn(tasksIn(opened));
  const families = Map.groupBy(placed, ({ groupId }) => groupId);
  const citing = Map.groupBy(
    placed.flatMap(({ task, citedIds = [] }) => citedIds.map((id) => ({ id, task }))),
    ({ id }) => id,
  );
  return (task) => {
    const { groupId, stemChange } = questionIn(opened, task.id);
    const parts = groupId ? families.get(groupId)!.map((part) => part.task) : [];
    const others = new Set([
      ...parts.slice(parts.indexOf(task) + 1),
      ...(citing.get(task.id) ?? []).map((one) => one.task),
      ...alike(task, task.revision),
    ]);
    return {
      task,
      neighbours: [...others]
        .slice(0, NEIGHBOURS)
        .map(({ revision }) => posedText(revision).slice(0, LONGEST_NEIGHBOUR)),
      stemIsFree: groupId !== null && !stemChange,
    };
  };
}
