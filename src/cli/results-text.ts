import { meanPercent } from '../exam/hardening/review/phrases.ts';
import type { Stat } from '../exam/hardening/views.ts';
import { optionLetter } from '../documents/questions/exam.ts';
import { table } from './terminal.ts';
import { count } from '../platform/text/counts.ts';
import type { QuestionResult, ResultsDocument } from './results.ts';

function cell(stat: Stat | null | undefined): string {
  return stat
    ? `${meanPercent(stat).padStart(4)} (${Math.round(stat.low * 100)}–${Math.round(stat.high * 100)}) n=${stat.n}`
    : '   –';
}

function resultTable({ questions }: ResultsDocument, isAudit: boolean): string {
  if (isAudit) {
    const rows = questions.map(({ label, original, summary }) => [
      label,
      cell(original.confidence),
      cell(original.mark),
      cell(original.bestMark),
      summary,
    ]);
    return table(['Q', 'AI’s confidence', 'Typical mark', 'Best prompt’s mark', 'Result'], rows);
  }
  const rows = questions.map(({ label, original, rewrite, summary }) => {
    const sides = rewrite ? [original, rewrite] : [original];
    const column = (name: 'confidence' | 'mark'): string => sides.map((side) => cell(side[name])).join('\n');
    return [label, rewrite ? 'original\nrewrite' : 'original', column('confidence'), column('mark'), summary];
  });
  return table(['Q', 'Wording', 'AI’s confidence', 'AI’s mark', 'Result'], rows);
}

function rewriteNotes({ label, original, rewrite, flags }: QuestionResult): string[] {
  // Only the paragraphs that differ, since the code and tables are the same on both sides.
  const apart = (text: string, other: string): string =>
    text
      .split('\n\n')
      .filter((paragraph) => !other.split('\n\n').includes(paragraph))
      .join('\n')
      .replaceAll('\n', '\n            ') || '(nothing)';
  const flagged = flags.map((flag) => `Question ${label}: ${flag}`);
  if (!rewrite) return flagged;
  const { moves, verbs, checked, addedWork, sources, options = [], key, keyState } = rewrite;
  const details = [
    ...(keyState === 'original' ? [] : options).map(
      (option, index) => `\n            ${optionLetter(index)}. ${option}`,
    ),
    ...(keyState === 'original' ? [] : [`\n  key       ${key?.replace(/\s+/g, ' ')} (${keyState})`]),
    ...sources.map(({ file, quote }) => `\n  source    ${file}: “${quote.replace(/\s+/g, ' ')}”`),
  ];
  const about = [
    [...moves.filter((move) => move !== 'verbs'), ...verbs].join(', '),
    !checked && 'unchecked',
    addedWork.demands.length > 0 && `asks for more: ${addedWork.demands.join(', ')}`,
  ];
  return [
    `Question ${label} (${about.filter(Boolean).join('; ')})\n  original  ${apart(original.text, rewrite.text)}\n  rewrite   ${apart(rewrite.text, original.text)}${details.join('')}`,
    ...flagged,
  ];
}

export function describeResults(results: ResultsDocument, isAudit: boolean): string {
  const { summary, usage, redraws, cost } = results;
  const share = summary.aiShare;
  const totals = [
    'In brackets are 95% intervals, and n is the number of fresh answers.',
    share &&
      `The AI earns ${cell(share.before).trim()} of the marks on the ${count(share.marked, 'question')} that could be marked, and ${Math.round(share.best * 100)}% with its best prompts.`,
    share?.after && `With the confirmed rewrites it earns ${cell(share.after).trim()}.`,
    !isAudit &&
      `${count(summary.gains, 'gain')} among ${count(summary.tested, 'rewrite')} tested; up to ${summary.gainsByChance} would be expected by chance.`,
    summary.addedMinutes > 0 && `They add roughly ${count(summary.addedMinutes, 'minute')} of work for students.`,
    `${count(usage.calls, 'call')}${cost === null ? '' : `, $${cost.toFixed(2)}`}. Drawn again: ${redraws.unreadable} unreadable, ${redraws.refused} refused, ${redraws.cutOff} cut off.`,
    ...results.caveats,
  ];
  return [
    ...results.questions.flatMap(rewriteNotes),
    resultTable(results, isAudit),
    totals.filter(Boolean).join('\n'),
  ].join('\n\n');
}
