import { type ChosenRewrite, examWith } from '../exam/export/paper.ts';
import { describeQuestions } from '../documents/formats/json/describe.ts';
import type { OpenExam } from '../exam/hardening/review/open-exam.ts';
import { summaryOf } from '../exam/hardening/review/phrases.ts';
import { modelIdOf } from '../exam/hardening/review/models.ts';
import { rejectionsIn } from '../exam/hardening/review/question-view.ts';
import { bloomOf, entryOf } from '../exam/hardening/review/rows.ts';
import { findingsOfRun, type RunFinding, runView } from '../exam/hardening/review/run-view.ts';
import { aiShareOf, gainsByChance } from '../exam/hardening/review/summary.ts';
import type { Run } from '../exam/hardening/stored-runs/store.ts';
import { changedStem } from '../exam/hardening/task.ts';
import { sum } from '../platform/stats.ts';
import { isGain } from '../exam/hardening/states.ts';
import type { Figures, PaperSummary, QuestionState, RunView, Source, Stat, Verdict } from '../exam/hardening/views.ts';
import type { BloomLevel } from '../documents/questions/bloom.ts';
import { keyText } from '../exam/hardening/prompts.ts';
import { keyDraftsIn } from '../exam/hardening/review/key-drafts.ts';
import { materialView } from '../exam/hardening/review/material-view.ts';
import { toText } from '../documents/questions/text.ts';

type Measure = { text: string; bloom: BloomLevel; confidence: Stat | null } & Partial<
  Record<'mark' | 'bestMark' | 'markWithReadings', Stat>
> & { undecided?: number; model?: string };

export interface QuestionResult {
  id: string;
  label: string;
  original: Measure;
  state: QuestionState;
  summary: string;
  demonstration: boolean;
  flags: string[];
  verdict?: Verdict;
  rewrite?: (Measure & RewriteDetails) | null;
  /** For a question with no key. Nothing is marked against it until the convener has judged it. */
  draftedKey?: { key: string; doubt: string | null };
  rejections?: { text: string; moves: string[]; verbs: string[]; reason: string }[];
}

interface RewriteDetails {
  /** The first of `moves`, in the order in which they were applied. */
  move: string | null;
  moves: string[];
  sources: Source[];
  options?: string[];
  verbs: string[];
  /** Whether a model that passed its test has found it fair. */
  checked: boolean;
  fairness: string;
  drop: Stat | null;
  markDrop: Stat | null;
  addedWork: { demands: string[]; minutes: number };
  keyState: string;
  keyEvidence: string | null;
  key: string | null;
}

export interface ResultsDocument extends Pick<
  RunView,
  'usage' | 'redraws' | 'demonstration' | 'caveats' | 'cost' | 'models'
> {
  questions: QuestionResult[];
  summary: Pick<PaperSummary, 'aiShare' | 'tested' | 'gains' | 'gainsByChance' | 'addedMinutes' | 'keysToJudge'>;
  case?: { text: string; taught: boolean };
}

const VERDICTS: Partial<Record<QuestionState, Verdict>> = {
  harder: 'harder',
  'less-sure': 'less-sure',
  unchanged: 'unchanged',
  skipped: 'unchanged',
};

function measureOf(text: string, bloom: BloomLevel, figures: Figures | null): Measure {
  const { confidence = null, undecided, ...marks } = figures ?? {};
  return {
    text,
    bloom,
    confidence,
    ...Object.fromEntries(Object.entries(marks).filter(([, stat]) => stat !== null)),
    ...(undecided ? { undecided } : {}),
  };
}

export function rewritesIn(findings: RunFinding[]): ChosenRewrite[] {
  return findings.flatMap(({ evidence, finding }) =>
    finding.rewrite ? [{ evidence, wording: finding.rewrite.wording }] : [],
  );
}

export function resultsOf(opened: OpenExam, run: Run): ResultsDocument {
  const findings = findingsOfRun(opened, run.id);
  const { usage, redraws, demonstration, caveats, cost, models } = runView(run);
  const textsIn = (changes: ChosenRewrite[]): Map<string, string> =>
    new Map(describeQuestions(examWith(opened, changes)).map(({ id, text }) => [id, text]));
  // A rewrite that changes a stem is described by itself, or the other parts' texts would show its stem.
  const changesStem = ({ evidence, wording }: ChosenRewrite): boolean =>
    changedStem(evidence.task.revision, wording.revision) !== null;
  const [before, after] = [textsIn([]), textsIn(rewritesIn(findings).filter((change) => !changesStem(change)))];
  for (const change of rewritesIn(findings).filter(changesStem))
    after.set(change.evidence.task.id, textsIn([change]).get(change.evidence.task.id)!);
  const drafts = new Map(
    keyDraftsIn(opened).map(({ questionId, typed, doubt }) => [questionId, { key: typed, doubt }]),
  );
  const { ownCase } = materialView(opened);
  const questions = findings.map(({ evidence, finding }): QuestionResult => {
    const { id, label } = evidence.task;
    const { row } = entryOf(opened.questions.get(id)!, evidence, modelIdOf(run));
    const { state, rewrite } = finding;
    const result = {
      id,
      label,
      original: measureOf(before.get(id)!, row.bloom, finding.original),
      state,
      summary: summaryOf(finding),
      demonstration,
      flags: row.flags,
      ...(drafts.has(id) && { draftedKey: drafts.get(id) }),
    };
    if (run.kind === 'audit') return result;
    return {
      ...result,
      verdict: VERDICTS[state] ?? 'failed',
      rewrite: rewrite && {
        ...measureOf(after.get(id)!, bloomOf(rewrite.wording), rewrite.figures),
        move: rewrite.wording.moves[0] ?? null,
        moves: rewrite.wording.moves,
        sources: rewrite.wording.sources,
        ...(rewrite.wording.revision.options.length > 0 && { options: rewrite.wording.revision.options.map(toText) }),
        verbs: rewrite.wording.verbs,
        checked: rewrite.wording.fairness.status === 'fair',
        fairness: rewrite.wording.fairness.status,
        drop: rewrite.comparison.drop,
        markDrop: rewrite.comparison.markDrop,
        addedWork: rewrite.wording.addedWork,
        keyState: rewrite.wording.keyState,
        keyEvidence: rewrite.wording.keyEvidence,
        key: keyText(rewrite.wording),
      },
      rejections: rejectionsIn(opened, finding.trial.run.id, id),
    };
  });

  const gains = questions.filter(({ state }) => isGain(state));
  const tested = questions.filter(({ rewrite, verdict }) => rewrite && verdict !== 'failed').length;
  const aiShare = aiShareOf(
    findings.map(({ evidence, finding }) => ({
      marks: evidence.task.marks,
      original: finding.original,
      ...(isGain(finding.state) && { replacement: finding.rewrite?.figures }),
    })),
  );
  const addedMinutes = sum(gains.map(({ rewrite }) => rewrite?.addedWork.minutes ?? 0));
  return {
    questions,
    summary: {
      aiShare,
      tested,
      gains: gains.length,
      gainsByChance: gainsByChance(tested),
      addedMinutes,
      keysToJudge: drafts.size,
    },
    ...(ownCase && run.kind === 'harden' && { case: { text: ownCase.markdown, taught: ownCase.taught } }),
    usage,
    redraws,
    cost,
    models,
    demonstration,
    caveats,
  };
}
