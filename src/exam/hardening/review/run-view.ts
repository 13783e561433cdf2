import { toText } from '../../../documents/questions/text.ts';
import { all, type Database } from '../../../platform/storage/database.ts';
import { runIdOf } from '../../library/copy.ts';
import { loadKey, loadRevision } from '../revisions.ts';
import { isRemovable } from '../stored-runs/remove.ts';
import { costOf } from '../stored-runs/replies.ts';
import { isDemonstration, type Run } from '../stored-runs/store.ts';
import { infoOf } from '../moves/index.ts';
import { questionsNamed } from '../stat-text.ts';
import { count } from '../../../platform/text/counts.ts';
import { basisOf } from '../task.ts';
import type { RunDetail, RunResult, RunView } from '../views.ts';
import type { OpenExam } from './open-exam.ts';
import { evidenceOf, type Evidence } from './evidence.ts';
import { type Finding, findingOf, findingsOf, standingOf } from './figures.ts';
import { modelIdOf } from './models.ts';
import { runCaveats, summaryOf } from './phrases.ts';

const FEW = 3;

export function runView(run: Run): RunView {
  const { promptVersion: _version, fingerprint: _fingerprint, trust: _trust, progress, ...shown } = run;
  const { notices: _notices, checkpoint: _checkpoint, left, ...counts } = progress;
  const live = run.state === 'running';
  const plannedCalls = Math.max(progress.plannedCalls, progress.usage.calls);
  return {
    ...shown,
    ...counts,
    plannedCalls,
    likely: left && {
      calls: Math.min(plannedCalls, progress.usage.calls + left.calls),
      cost: progress.cost === null ? null : progress.cost + costOf(left, run.limits.price),
    },
    preparation: live ? progress.preparation : null,
    secondsLeft: live ? progress.secondsLeft : null,
    demonstration: isDemonstration(run),
    caveats: runCaveats(run),
  };
}

interface QuestionOfRun {
  id: string;
  label: string;
  wordingId: string;
  guideId: string;
  state: 'waiting' | 'working' | 'done';
  finishedBy: string | null;
  stamp: number;
}

function questionsOfRun(db: Database, runId: string): QuestionOfRun[] {
  const sql = `SELECT question_id AS id, label, wording_id AS wordingId, guide_id AS guideId, state,
    finished_by AS finishedBy, stamp
    FROM run_questions JOIN stamps USING (exam_id, question_id) WHERE run_id = ? ORDER BY run_questions.rowid`;
  return all(db, sql, runId);
}

/** What tells a run from others of its kind: the questions that it was for. */
export function scopeOf(db: Database, { id, progress: { questions } }: Run): string {
  if (questions.total > FEW) return count(questions.total, 'question');
  return questions.total === 0 ? '' : questionsNamed(questionsOfRun(db, id).map(({ label }) => label));
}

export interface RunFinding {
  evidence: Evidence;
  finding: Finding;
}

/**
 * What the run found, on the wording that it was given. If that is still the question's wording, marks are against the
 * present key.
 */
function findingIn(opened: OpenExam, runId: string, question: QuestionOfRun): RunFinding {
  const { db, examId } = opened;
  const { id, label, wordingId, guideId, finishedBy } = question;
  const holderId = finishedBy ? runIdOf(examId, finishedBy) : runId;
  const now = opened.questions.get(id)?.task;
  const task =
    now && basisOf(now) === wordingId
      ? { ...now, context: undefined }
      : {
          id,
          label,
          marks: now?.marks ?? null,
          revision: loadRevision(db, examId, wordingId),
          key: loadKey(db, examId, guideId),
        };
  const evidence = evidenceOf(opened, task);
  return {
    evidence,
    finding: findingOf(
      evidence,
      evidence.trials.find(({ run }) => run.id === holderId)!,
    ),
  };
}

export function findingsOfRun(opened: OpenExam, runId: string): RunFinding[] {
  return questionsOfRun(opened.db, runId).map((question) => findingIn(opened, runId, question));
}

/** A marking run draws no answers, so it shows how the question stands on the model whose answers it marked. */
function shownFinding({ evidence, finding }: RunFinding): Finding {
  const { run } = finding.trial;
  if (run.kind !== 'remark' || finding.state !== 'untested') return finding;
  const findings = findingsOf(evidence);
  const marked = findings.find(({ trial }) =>
    trial.samples.some(({ id }) => evidence.marks.get(id)?.some(({ runId }) => runId === run.id)),
  );
  return (marked && standingOf(evidence, findings, modelIdOf(marked.trial.run)).main) ?? finding;
}

function resultOf(found: RunFinding): RunResult {
  const [{ task }, finding] = [found.evidence, shownFinding(found)];
  const { state, original, rewrite } = finding;
  return {
    questionId: task.id,
    label: task.label,
    state,
    summary: summaryOf(finding),
    demonstration: isDemonstration(finding.trial.run),
    original,
    rewrite: rewrite?.figures
      ? {
          ...rewrite.figures,
          text: toText(rewrite.wording.revision.wording),
          moves: rewrite.wording.moves.map(infoOf),
          verbs: rewrite.wording.verbs,
        }
      : null,
  };
}

const resultCache = new WeakMap<OpenExam['questions'], Map<string, { stamp: number; result: RunResult }>>();

function resultsOf(opened: OpenExam, run: Run): RunResult[] {
  if (!resultCache.has(opened.questions)) resultCache.set(opened.questions, new Map());
  const cache = resultCache.get(opened.questions)!;
  return questionsOfRun(opened.db, run.id).map((question) => {
    const key = `${run.id} ${question.id}`;
    if (cache.get(key)?.stamp !== question.stamp)
      cache.set(key, { stamp: question.stamp, result: resultOf(findingIn(opened, run.id, question)) });
    const { result } = cache.get(key)!;
    if (question.state === 'done' || run.state !== 'running') return result;
    return {
      ...result,
      state: question.state,
      summary: question.state === 'waiting' ? 'Waiting its turn.' : 'Being worked on.',
    };
  });
}

function searchPlots(db: Database, run: Run): Pick<RunDetail, 'generations' | 'verbs' | 'moves'> {
  const scored = 'FROM evaluations WHERE run_id = ? AND score IS NOT NULL AND rejection IS NULL';
  const byGeneration = `SELECT generation, avg(best) AS best, avg(mean) AS mean, sum(n) AS n FROM (
    SELECT generation, min(min(score)) OVER (PARTITION BY question_id ORDER BY generation) AS best,
      avg(score) AS mean, count(*) AS n ${scored} GROUP BY question_id, generation
  ) GROUP BY generation ORDER BY generation`;
  const byVerb = `SELECT verb.value AS verb, avg(deviation) AS effect, count(*) AS n FROM (
    SELECT verbs, score - avg(score) OVER (PARTITION BY question_id) AS deviation ${scored}
  ), json_each(verbs) AS verb GROUP BY verb.value ORDER BY effect`;
  // A move is judged by the rewrites that it made alone, against all the run's rewrites.
  const byMove = `SELECT moves ->> 0 AS id, count(*) AS tried, count(rejection) AS rejected, avg(kept - usual) AS effect FROM (
    SELECT moves, rejection, iif(rejection IS NULL, score, NULL) AS kept,
      avg(iif(rejection IS NULL, score, NULL)) OVER () AS usual FROM evaluations WHERE run_id = ?
  ) WHERE json_array_length(moves) = 1 GROUP BY 1 ORDER BY effect NULLS LAST`;
  const levels = new Map(run.settings.verbs.map(({ verb, level }) => [verb, level]));
  return {
    generations: all(db, byGeneration, run.id),
    moves: all<Omit<RunDetail['moves'][number], 'title' | 'summary'>>(db, byMove, run.id).map((row) => ({
      ...infoOf(row.id),
      ...row,
    })),
    verbs: all<{ verb: string; effect: number; n: number }>(db, byVerb, run.id).map((row) => ({
      ...row,
      level: levels.get(row.verb)!,
    })),
  };
}

export function runDetail(opened: OpenExam, run: Run): RunDetail {
  return {
    run: runView(run),
    ...searchPlots(opened.db, run),
    results: resultsOf(opened, run),
    removable: isRemovable(opened.db, run),
  };
}
