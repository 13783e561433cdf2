/** What is compared of each table of a course, and how a verdict is stored. The course learns only which question it was. */
import { z } from 'zod';
import { type ScreenedTable, UNCHECKED } from '../course/gate.ts';
import { all, change, type Database, one } from '../platform/storage/database.ts';
import { parsed } from '../platform/storage/json.ts';
import { isOnlySubjectName } from './overlap.ts';
import type { Probe } from './probes.ts';
import { reasonFor } from './reasons.ts';

export interface Row {
  table: ScreenedTable;
  id: number;
  /** All of it that students may read. */
  text: string;
  /** Whether a match with the probe gives the exam away. */
  counts: (probe: Probe) => boolean;
}

interface Rule {
  /** SQL for the row's text. */
  text: string;
  /** `body` is a passage without its heading. By default every probe counts. */
  counts?: (probe: Probe, body: string) => boolean;
}

const lines = (...columns: string[]): string => `concat_ws(char(10), ${columns.join(', ')})`;
const isNoAnswer = ({ kind }: Probe): boolean => kind !== 'answer';
/** It says only what a shown passage does, so a match with a model answer tells the student nothing more. */
const GENERATED: Rule = { text: 'text', counts: isNoAnswer };

const RULES: Record<ScreenedTable, Rule> = {
  drafts: GENERATED,
  // With the questions that it answers: "B" gives nothing away, unless the question was the exam's.
  replies: {
    text: lines('(SELECT group_concat(text, char(10)) FROM questions WHERE reply_id = replies.id)', 'replies.text'),
  },
  intents: { text: 'reply' },
  entries: { text: lines('question', 'answer', 'topic', 'class', 'source') },
  // Students need the passage that a question rests on, and its absence would point to the exam.
  passages: {
    text: lines('source', `replace(heading, ' › ', char(10))`, 'text'),
    counts: (probe, body) => isNoAnswer(probe) || !(isOnlySubjectName(probe) || probe.isMaterial?.(body)),
  },
  public_questions: { text: `iif(by_staff, text, '')` },
  generated_replies: GENERATED,
  tuning_pairs: { text: lines('question', 'answer') },
};

/** `clauses` is the SQL from after WHERE. */
export function rowsOf(db: Database, table: ScreenedTable, clauses: string, ...values: unknown[]): Row[] {
  const { text, counts = () => true } = RULES[table];
  const sql = `SELECT id, ${text} AS text, ${table === 'passages' ? 'text' : `''`} AS body FROM ${table} WHERE ${clauses}`;
  return all<{ id: number; text: string; body: string }>(db, sql, ...values).map(({ body, ...row }) => ({
    ...row,
    table,
    counts: (probe) => counts(probe, body),
  }));
}

/** The ids of the exam questions in spite of which staff have released the row. */
export function waivedFor(db: Database, { table, id }: Row): string[] {
  if (table === 'tuning_pairs') return [];
  const row = one<{ released: string }>(db, `SELECT released FROM ${table} WHERE id = ?`, id);
  return parsed(z.array(z.string()), row?.released ?? '[]');
}

/** Hides the row until it has a new verdict. A tuned model stays in use meanwhile, since its replies are screened too. */
export function reopen(db: Database, { table, id }: Row): void {
  const hold = table === 'tuning_pairs' ? null : UNCHECKED;
  change(db, `UPDATE ${table} SET checked = 0, held = coalesce(held, ?) WHERE id = ?`, hold, id);
}

/** A hold outlives its exam: only staff lift it, by releasing the row or by editing it. */
export function saveVerdict(db: Database, row: Row, found: Probe[]): void {
  const { table, id, text } = row;
  const waived = waivedFor(db, row);
  const unwaived = found.filter((probe) => !waived.includes(probe.id));
  // It may have been edited meanwhile, and then awaits another comparison.
  const update = (assignment: string, values: object): void =>
    void change(db, `UPDATE ${table} SET checked = 1, ${assignment} WHERE id = :id AND ${RULES[table].text} = :text`, {
      ...values,
      id,
      text,
    });
  if (unwaived.length === 0) return update('held = nullif(held, :pending)', { pending: UNCHECKED });
  const reason = reasonFor(unwaived);
  if (table !== 'tuning_pairs') {
    const matched = JSON.stringify([...new Set([...waived, ...unwaived.map((probe) => probe.id)])].toSorted());
    return update('held = :reason, matched = :matched', { reason, matched });
  }
  // A tuned model may repeat what it learned. A pair that is still in the FAQ shares its entry's fate.
  update('held = iif((question, answer) IN (SELECT question, answer FROM shown_entries), held, :reason)', { reason });
}
