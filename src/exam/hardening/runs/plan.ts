import { UserError } from '../../../platform/errors.ts';
import type { Assignment } from '../engine/environment.ts';
import { requireEnoughBudget } from '../kinds/cost.ts';
import { kindNamed } from '../kinds/index.ts';
import type { Plan } from '../kinds/kind.ts';
import { type Material, NO_MATERIAL } from '../material/material.ts';
import { requirePastable } from '../pasting/rounds.ts';
import type { OpenExam } from '../review/open-exam.ts';
import type { RunRequest } from './request.ts';
import { isPasted } from '../stored-runs/store.ts';

function only(material: Material, names: string[] | undefined): Material {
  const files = material.files.filter(({ name, kind }) => kind === 'case' || (names?.includes(name) ?? true));
  const kept = new Set(files.map(({ name }) => name));
  return { ...material, files, anchors: material.anchors.filter(({ file }) => kept.has(file)) };
}

/** The published method sends a part without its label. */
function unlabelled({ task: { partLabels: _, ...task }, ...item }: Assignment): Assignment {
  return { ...item, task };
}

export function planFor(opened: OpenExam, request: RunRequest): Plan {
  const { job, readings, settings } = request;
  const kind = kindNamed(job.kind);
  const items = kind.plan(opened, job, settings);
  const plan = {
    kind: kind.name,
    items: settings.method === 'paper' ? items.map(unlabelled) : items,
    material: kind.usesMaterial ? only(opened.material(), readings) : NO_MATERIAL,
  };
  if (plan.items.length === 0 && !kind.sharedCalls) throw new UserError('There are no questions to work on.');
  if (isPasted(request)) requirePastable(plan, request);
  requireEnoughBudget(plan, settings);
  return plan;
}
