import { examSummary, loadDraft } from '../library/store.ts';
import { formatById } from '../../documents/formats/registry.ts';
import { planView } from '../hardening/exposure/plan.ts';
import { type OpenExam, placedIn } from '../hardening/review/open-exam.ts';
import { questionView } from '../hardening/review/question-view.ts';
import { paperView } from '../hardening/review/paper-view.ts';
import { underWay } from '../hardening/review/rows.ts';
import { runView } from '../hardening/review/run-view.ts';
import { hasAnswers, isMeasuring, loadRuns } from '../hardening/stored-runs/store.ts';
import type { Report } from '../hardening/views.ts';
import { staleProblems } from './agreement.ts';
import { writeHandout } from './handout.ts';
import { writeMarkersSheet } from './markers-sheet.ts';
import { acceptedPaper } from './paper.ts';
import type { ExportRequest } from './request.ts';
import { underFileIds } from '../library/versions/file-ids.ts';
import { type ExportOutput, outputName, ownFormat, writeEdition, writeInPlace } from './write.ts';
import { writeChanged } from './changed.ts';

function reportOf(opened: OpenExam, onProgress: (text: string) => void): Report {
  const busy = underWay(opened);
  const runs = loadRuns(opened.db, opened.examId).filter((run) => isMeasuring(run) && hasAnswers(opened.db, run.id));
  return {
    title: examSummary(opened.db, opened.examId).title,
    date: new Date().toISOString().slice(0, 10),
    ...paperView(opened),
    plan: planView(opened),
    runs: runs.map(runView),
    questions: placedIn(opened).map(({ task }, at) => {
      if (at % 10 === 0) onProgress(`Gathering the evidence: question ${at + 1} of ${opened.questions.size}`);
      return questionView(opened, task.id, busy);
    }),
    problems: acceptedPaper(opened).problems,
  };
}

export async function exportExam(
  opened: OpenExam,
  { what, format, trackChanges }: Omit<ExportRequest, 'examId'>,
  onProgress: (text: string) => void = () => {},
): Promise<ExportOutput> {
  onProgress('Writing the file…');
  const draft = loadDraft(opened.db, opened.examId);
  const single = (suffix: string, extension: string, bytes: Uint8Array): ExportOutput => ({
    files: [{ name: outputName(draft, suffix, extension), bytes }],
    problems: [],
  });
  if (what === 'bundle')
    return single('with evidence', '.thistle', (await import('./bundle.ts')).writeBundle(opened.db, opened.examId));
  if (what === 'handout') return writeHandout(opened, formatById(format ?? 'docx'));
  if (what === 'follow-ups') {
    const as = formatById(format ?? 'docx');
    return writeMarkersSheet(opened, as, draft.assets, outputName(draft, 'oral follow-ups', as.extensions[0]!));
  }
  if (what === 'results')
    return single('results', '.csv', (await import('../report/csv.ts')).resultsCsv(reportOf(opened, onProgress)));
  if (what === 'report') {
    const { reportPdfs } = await import('../report/pdf.ts');
    const volumes = reportPdfs(reportOf(opened, onProgress), draft.assets, onProgress);
    const nameOf = (at: number): string =>
      outputName(draft, volumes.length > 1 ? `report ${at + 1} of ${volumes.length}` : 'report', '.pdf');
    return {
      files: volumes.map(({ bytes }, at) => ({ name: nameOf(at), bytes })),
      problems: volumes.flatMap(({ problems }) => problems),
    };
  }

  const paper = acceptedPaper(opened);
  const writing = {
    draft,
    exam: paper.exam,
    format: format && what !== 'in-place' ? formatById(format) : ownFormat(draft),
    trackChanges,
  };
  const { files, problems } = await underFileIds(writing, (asRead) =>
    what === 'in-place' ? writeInPlace(asRead) : what === 'changed' ? writeChanged(asRead) : writeEdition(asRead, what),
  );
  return { files, problems: [...paper.problems, ...staleProblems(draft.imported, paper.exam), ...problems] };
}
