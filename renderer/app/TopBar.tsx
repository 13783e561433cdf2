import { IconKeyboard, IconSettings } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useCall } from '../core/queries.ts';
import { navigate, paths } from '../core/routes.ts';
import { countToReview } from '../exam/exam-data.ts';
import { showDialog } from '../ui/dialogs.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { ActiveRuns } from './ActiveRuns.tsx';
import { useOpenExamId } from './commands.tsx';
import { ShortcutsDialog } from './ShortcutsDialog.tsx';
import classes from './TopBar.module.css';

function ExamTabs({ examId }: { examId: string }): ReactNode {
  const { data } = useCall('getExam', { examId });
  const [location] = useLocation();
  const toReview = countToReview(data?.rows);
  const tabs = [
    { name: 'Questions', href: paths.questions(examId) },
    { name: 'Runs', href: paths.runs(examId) },
    { name: 'Review', href: paths.review(examId), waiting: toReview },
    { name: 'Export', href: paths.export(examId) },
  ];
  const current = tabs.findLast((tab) => location.startsWith(tab.href));
  return (
    <>
      <div className={classes.trail}>
        <Link href={paths.exams}>Exams</Link>
        <span aria-hidden>/</span>
        <span className={classes.exam}>{data?.exam.title}</span>
      </div>
      <nav aria-label="This exam" className={classes.tabs}>
        {tabs.map((tab) => (
          <Link key={tab.name} href={tab.href} aria-current={tab === current ? 'page' : undefined}>
            {tab.name}
            {Boolean(tab.waiting) && <span className={classes.waiting}>{tab.waiting}</span>}
          </Link>
        ))}
      </nav>
    </>
  );
}

export function TopBar(): ReactNode {
  const examId = useOpenExamId();
  return (
    <header className={classes.bar}>
      <button type="button" className={classes.skip} onClick={() => document.getElementById('main')?.focus()}>
        Skip to the content
      </button>
      <Link href={paths.exams} className={classes.brand} aria-label="Thistle: all exams">
        <img src="./icon.svg" alt="" width={26} height={26} />
        Thistle
      </Link>
      {examId && <ExamTabs examId={examId} />}
      <div className={classes.tools}>
        <ActiveRuns />
        <IconButton label="Keyboard shortcuts" icon={IconKeyboard} onClick={() => showDialog(<ShortcutsDialog />)} />
        <IconButton label="Settings" icon={IconSettings} onClick={() => navigate(paths.settings)} />
      </div>
    </header>
  );
}
