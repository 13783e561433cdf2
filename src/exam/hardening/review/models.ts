/** The models that have sat an exam, and the one whose figures are shown. Figures of two are never mixed. */
import { idOf } from '../../../platform/hash.ts';
import { modelName } from '../../../platform/models/spec.ts';
import { change, type Database, one } from '../../../platform/storage/database.ts';
import { hasAnswers, isMeasuring, loadRuns, type Run } from '../stored-runs/store.ts';
import type { ModelChoice } from '../views.ts';

export interface Models {
  /** Newest first. */
  all: ModelChoice[];
  shown: ModelChoice | null;
}

export const modelIdOf = ({ models }: Pick<Run, 'models'>): string => idOf(models.answer);

function choiceOf(run: Run, among: Run[]): ModelChoice {
  const { answer } = run.models;
  const name = modelName(answer);
  const hasNamesake = among.some((other) => other !== run && modelName(other.models.answer) === name);
  const where = run.recorded ? 'recorded' : answer.kind === 'server' ? new URL(answer.baseUrl).host : answer.kind;
  return { id: modelIdOf(run), name: hasNamesake ? `${name} (${where})` : name };
}

export function loadModels(db: Database, examId: string): Models {
  const measuring = loadRuns(db, examId).filter(isMeasuring);
  const answered = measuring.filter(({ id }) => hasAnswers(db, id));
  // With no answer from any model, there may still be reasons to show for setting questions aside.
  const runs = answered.length > 0 ? answered : measuring.filter(({ progress }) => progress.questions.done > 0);
  const newest = [...Map.groupBy(runs, modelIdOf).values()].map(([run]) => run!);
  const all = newest.map((run) => choiceOf(run, newest));
  const chosen = one<{ id: string | null }>(db, 'SELECT shown_model AS id FROM exams WHERE id = ?', examId)?.id;
  const usual = runs.find(({ kind }) => kind !== 'measure') ?? runs[0];
  const named = (wanted: string | null | undefined): ModelChoice | undefined => all.find(({ id }) => id === wanted);
  return { all, shown: named(chosen) ?? named(usual && modelIdOf(usual)) ?? null };
}

export function showModel(db: Database, examId: string, modelId: string): void {
  change(db, 'UPDATE exams SET shown_model = ? WHERE id = ?', modelId, examId);
}
