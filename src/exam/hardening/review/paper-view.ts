import { exposureOf } from '../exposure/exposure.ts';
import type { PaperView } from '../views.ts';
import type { OpenExam } from './open-exam.ts';
import { entriesOf } from './rows.ts';
import { summaryOfPaper } from './summary.ts';

/** The single source of an exam's figures: the screens, the report, the spreadsheet and the JSON all show this. */
export function paperView(opened: OpenExam): PaperView {
  const entries = entriesOf(opened);
  const { all, shown } = opened.models();
  return {
    models: all,
    model: shown,
    rows: entries.map(({ row }) => row),
    summary: summaryOfPaper(opened, entries),
    exposure: exposureOf(opened, entries),
  };
}
