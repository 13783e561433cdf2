import Table from 'cli-table3';
import type { Problem } from '../documents/formats/format.ts';

/** Text from a file or a model must not be able to move the cursor or recolour the terminal. */
function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ');
}

export function print(text: string): void {
  console.log(inert(text));
}

export function note(text: string): void {
  console.error(inert(text));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function noteProblems(problems: readonly Problem[]): void {
  for (const { where, message } of problems) note(`${where}: ${message}`);
}

/** Doubts first, and nothing twice. */
export function noteReading(doubts: readonly Problem[], problems: readonly Problem[]): void {
  const said = new Set(doubts.map(({ where, message }) => where + message));
  noteProblems([...doubts, ...problems.filter(({ where, message }) => !said.has(where + message))]);
}

/** The last column takes whatever width is left, and wraps. */
export function table(head: string[], rows: string[][]): string {
  const cells = [head, ...rows].map((row) => row.map(inert));
  const widths = head
    .slice(0, -1)
    .map(
      (_, column) =>
        2 + cells.reduce((most, row) => Math.max(most, ...row[column]!.split('\n').map(({ length }) => length)), 0),
    );
  const rest = Math.min(process.stdout.columns || 100, 120) - widths.reduce((total, width) => total + width + 1, 2);
  const drawn = new Table({
    head,
    colWidths: [...widths, Math.max(26, rest)],
    wordWrap: true,
    style: { head: [], border: [] },
  });
  for (const row of cells.slice(1)) drawn.push(row);
  return drawn.toString();
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
