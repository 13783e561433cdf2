import { questionsNamed } from '../../hardening/stat-text.ts';
import { count } from '../../../platform/text/counts.ts';
import type { VersionChanges } from '../views.ts';

/** What a new version does, as the convener is told it in the app and on the command line. */
export function describeChanges(changes: VersionChanges): string[] {
  const { unchanged, edited, rekeyed, added, removed, reopened, overruled } = changes;
  const line = (what: string, labels: string[], effect: string): string | false =>
    labels.length > 0 && `${what}: ${questionsNamed(labels)}.${effect}`;
  return [
    unchanged > 0 && `Unchanged: ${count(unchanged, 'question')}. Figures and decisions are kept.`,
    changes.isFrontChanged && 'The front of the paper has changed. Measure again any question that this bears on.',
    line('The file already has your accepted rewrite', changes.broughtBack, ''),
    line('Edited', edited, ' Rewrites are kept, and need measuring again.'),
    line('To accept again', reopened, ' The rewrite that you accepted is not exported until then.'),
    line('New key', rekeyed, ' The stored answers are marked again, and your verdicts stay.'),
    line('New', added, ''),
    line('No longer in the file', removed, ' Put one back, and its figures and decision return.'),
    line('Changed both here and in the file', overruled, ' The file replaces your edit.'),
  ].filter((sentence) => sentence !== false);
}
