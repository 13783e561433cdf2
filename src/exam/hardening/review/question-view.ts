import { toMarkdown } from '../../../documents/questions/markdown.ts';
import { all } from '../../../platform/storage/database.ts';
import { fileNamed } from '../material/material.ts';
import { passageAround } from '../material/quotes.ts';
import { infoOf, redesignsFor } from '../moves/index.ts';
import { objectiveOf, settingsSchema } from '../settings.ts';
import { withFrontOf } from '../context.ts';
import { firstContextOf } from '../stored-runs/plan.ts';
import { contextIdOf, type Task } from '../task.ts';
import { parsed, textsSchema } from '../stored.ts';
import { changedStem } from '../task.ts';
import { isPasted, noRedraws } from '../stored-runs/store.ts';
import type { AnswerView, QuestionView, WordingView } from '../views.ts';
import { type OpenExam, questionIn } from './open-exam.ts';
import { evidenceOf, type Evidence, type StoredWording } from './evidence.ts';
import { answersIn, type Finding, findingsOf, type Standing, standingOf } from './figures.ts';
import { hasKeyDraft } from './key-drafts.ts';
import { runCaveats, summaryOf } from './phrases.ts';
import { bloomOf, entryOf, rowOf, underWay } from './rows.ts';
import { whyWithheld } from './withheld.ts';

const DEFAULTS = settingsSchema.parse({});
const PLACES: Partial<Record<StoredWording['origin'], number>> = { winner: 2, finalist: 3 };

function answersTo(evidence: Evidence, wording: StoredWording, finding: Finding | null): AnswerView[] {
  const trials = [...evidence.trials.filter(({ run }) => run.kind === 'mark'), ...(finding ? [finding.trial] : [])];
  const answers = trials.flatMap((trial) => answersIn(evidence, trial, wording));
  return answers
    .filter(({ id }, index) => answers.findIndex((other) => other.id === id) === index)
    .map(({ chosen: _chosen, undecided: _undecided, ...answer }) => answer);
}

function wordingView(
  opened: OpenExam,
  evidence: Evidence,
  wording: StoredWording,
  finding: Finding | null,
): Omit<WordingView, 'elsewhere'> {
  const { id, origin, revision, verbs, fairness, key, keyState, keyEvidence, addedWork } = wording;
  const comparison = origin !== 'original' && finding?.rewrite?.comparison;
  const isOriginal = origin === 'original';
  return {
    id,
    origin,
    outOfDate: wording.outOfDate,
    moves: wording.moves.map(infoOf),
    sources: wording.sources.map((source) => {
      const file = fileNamed(opened.material(), source.file);
      return { ...source, kind: file?.kind ?? null, current: passageAround(file?.text ?? '', source.quote) !== null };
    }),
    stem: changedStem(evidence.task.revision, revision),
    type: revision.type,
    wording: revision.wording,
    options: revision.options.length > 0 ? revision.options : null,
    markdown: toMarkdown(revision.wording),
    verbs,
    bloom: bloomOf(wording),
    fairness,
    key,
    keyState,
    keyEvidence,
    withheld: isOriginal ? null : whyWithheld(opened, evidence.task, wording),
    addedWork,
    figures: (isOriginal ? finding?.original : finding?.rewrite?.figures) ?? null,
    comparison: comparison ? { ...comparison, summary: summaryOf(finding) } : null,
    answers: answersTo(evidence, wording, finding),
  };
}

export function rejectionsIn({ db }: OpenExam, runId: string, questionId: string): QuestionView['rejections'] {
  const sql =
    'SELECT text, moves, verbs, rejection FROM evaluations WHERE run_id = ? AND question_id = ? AND rejection IS NOT NULL ORDER BY position';
  const rows = all<Record<'text' | 'moves' | 'verbs' | 'rejection', string>>(db, sql, runId, questionId);
  return rows.map(({ text, moves, verbs, rejection }) => ({
    text,
    moves: parsed(textsSchema, moves),
    verbs: parsed(textsSchema, verbs),
    reason: rejection,
  }));
}

function caveatsOf({ db }: OpenExam, task: Task, { main, findings }: Standing): string[] {
  if (!main) return [];
  const { run } = main.trial;
  const sent = firstContextOf(db, run.id);
  const compared = findings.filter(({ rewrite }) => rewrite !== null);
  const tries = new Set(compared.map(({ rewrite }) => rewrite!.wording.id)).size;
  return [
    ...runCaveats(run),
    sent !== null &&
      contextIdOf(withFrontOf(task, sent)) !== contextIdOf(task) &&
      'It was measured before the front of the paper was changed.',
    run.kind === 'harden' &&
      !isPasted(run) &&
      objectiveOf(run.settings) === 'mark' &&
      !main.original?.mark &&
      'With no mark to lower, the search lowered the confidence instead.',
    tries > 1 &&
      `${tries} rewrites of this question have been measured. The more are tried, the likelier that one shows a gain by chance.`,
  ].filter((caveat) => caveat !== false);
}

export function questionView(opened: OpenExam, questionId: string, busy = underWay(opened)): QuestionView {
  const placed = questionIn(opened, questionId);
  const { question, task, stemIds } = placed;
  const evidence = evidenceOf(opened, task);
  const { all, shown } = opened.models();
  const findings = findingsOf(evidence);
  const standing = standingOf(evidence, findings, shown?.id);
  const others = all.flatMap((model) =>
    model === shown ? [] : { model, ...standingOf(evidence, findings, model.id) },
  );
  const row = rowOf(opened, entryOf(placed, evidence, shown?.id), busy);
  const search = standing.findings.find(({ trial }) => trial.run.kind === 'harden');
  const first = row.acceptedBeforeId ?? search?.rewrite?.wording.id ?? row.rewriteId;
  const place = (wording: StoredWording): number =>
    wording.id === first ? 0 : (PLACES[wording.origin] ?? 1) + (wording.outOfDate ? 3 : 0);
  const rewriteView = (wording: StoredWording): WordingView => {
    const view = wordingView(opened, evidence, wording, standing.findingFor(wording));
    // Only the row's summary says when Course Q&A hands out the source.
    if (view.comparison && wording.id === row.rewriteId && row.undoneByUpload) view.comparison.summary = row.summary;
    const elsewhere = others.flatMap((other) => {
      const finding = other.findingFor(wording);
      return finding ? { model: other.model, summary: summaryOf(finding) } : [];
    });
    return { ...view, elsewhere };
  };
  const original = wordingView(
    opened,
    evidence,
    { ...evidence.original, bloom: question.bloom ?? null },
    standing.main,
  );
  return {
    row,
    question,
    stems: task.revision.stems.map((content, index) => ({
      id: stemIds[index]!,
      content,
      markdown: toMarkdown(content),
    })),
    original: { ...original, elsewhere: [] },
    rewrites: evidence.rewrites.toSorted((a, b) => place(a) - place(b)).map(rewriteView),
    acceptedId: evidence.accepted?.id ?? null,
    rejections: search ? rejectionsIn(opened, search.trial.run.id, questionId) : [],
    redraws: standing.main?.trial.redraws ?? noRedraws(),
    hasKeyDraft: hasKeyDraft(opened, placed),
    redesigns: redesignsFor({ task, material: opened.material(), settings: DEFAULTS }).map(({ id }) => infoOf(id)),
    caveats: caveatsOf(opened, task, standing),
  };
}
