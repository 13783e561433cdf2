/** Why a text is held. A course stores an exam's id in place of its title, so that an erased exam leaves no name behind. */
import { MATCHES_AN_EXAM, UNCHECKED } from '../platform/storage/course-schema/gate.ts';
import { type Database, one } from '../platform/storage/database.ts';
import type { Probe } from './probes.ts';

const PLACES_NAMED = 3;

export const examTag = (examId: string): string => `<exam ${examId}>`;

export function reasonFor(probes: Probe[]): string {
  const places = Array.from(
    Map.groupBy(probes, ({ place }) => place),
    ([place, its]) => (its.every(({ kind }) => kind === 'answer') ? `the answer to ${place}` : place),
  );
  const named =
    places.length > PLACES_NAMED
      ? [...places.slice(0, PLACES_NAMED - 1), `${places.length - PLACES_NAMED + 1} more`]
      : places;
  return `It matches ${new Intl.ListFormat('en-GB').format(named)}.`;
}

/** A stored reason, as the convener reads it. */
export function withTitles(examDb: Database | null, reason: string): string {
  if (!examDb && reason.includes('<exam ')) return MATCHES_AN_EXAM;
  return reason.replace(/<exam ([^>]+)>/g, (_, id: string) => {
    const exam = one<{ title: string }>(examDb!, 'SELECT title FROM exams WHERE id = ?', id);
    return exam ? `“${exam.title}”` : 'an exam that has been erased';
  });
}

/** A row as the convener is shown it. One that `isPending` is hidden only until it has its verdict. */
export function explained<Row extends { held: string | null }>(
  examDb: Database | null,
  row: Row,
): Row & { isPending: boolean } {
  return { ...row, held: row.held && withTitles(examDb, row.held), isPending: row.held === UNCHECKED };
}
