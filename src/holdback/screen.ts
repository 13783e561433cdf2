/**
 * Compares a course with the stored exams. Words are quick to compare and the sentence model is slow, so nothing waits
 * for the model but the rows that words leave in doubt, and those are hidden while they do.
 */
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Course } from '../course/course.ts';
import { SCREENED_TABLES, type ScreenedTable, setHasExams } from '../course/gate.ts';
import { all, atomically, change, type Database, insert } from '../platform/storage/database.ts';
import { parsed } from '../platform/storage/json.ts';
import { areSame, comparedVersions, type ExamVersions, examVersions } from './exam-versions.ts';
import { type Matcher, matcherOf } from './matcher.ts';
import { overlapFinder } from './overlap.ts';
import { type Probe, probesOf } from './probes.ts';
import { reopen, type Row, rowsOf, saveVerdict, waivedFor } from './verdicts.ts';

/** Each is about a tenth of a second's work, which is how long a reply waits behind a large import. */
const ROWS_AT_ONCE = { byWords: 100, byModel: 4 };
const LOOK_AGAIN_MS = 100;
/** Reading a long exam is slow, and a run changes it all the time. A new row always meets it as it is. */
const REREAD_MS = 2000;

/** New rows are taken in this order, from those that somebody is waiting for. */
const ORDER: [table: ScreenedTable, condition: string][] = [
  ['drafts', 'TRUE'],
  ['replies', 'TRUE'],
  ['entries', 'EXISTS (SELECT 1 FROM replies WHERE entry_id = entries.id)'],
  ...SCREENED_TABLES.map((table): [ScreenedTable, string] => [table, 'TRUE']),
];

interface Exams {
  versions: ExamVersions;
  probes: Map<string, Probe[]>;
  matcher: Matcher;
}

/** The ids of the rows that wait for the model. */
type Doubts = Map<ScreenedTable, Set<number>>;

/** Kept between calls, so that a reply is screened without reading the exams again. */
let lastRead: (Exams & Pick<Course, 'encoders'>) | undefined;

function readExams(examDb: Database, encoders: Course['encoders']): Exams {
  return examDb.transaction(() => {
    const versions = examVersions(examDb);
    if (lastRead?.encoders === encoders && areSame(lastRead.versions, versions)) return lastRead;
    const kept = (id: string): Probe[] | undefined =>
      lastRead?.versions.get(id) === versions.get(id) ? lastRead?.probes.get(id) : undefined;
    const probes = new Map(versions.keys().map((id) => [id, kept(id) ?? probesOf(examDb, id)]));
    return (lastRead = { versions, probes, encoders, matcher: matcherOf([...probes.values()].flat(), encoders) });
  })();
}

const allProbes = ({ probes }: Exams): Probe[] => [...probes.values()].flat();

function comparedHashes(db: Database): Set<string | undefined> {
  const rows = all<{ probes: string }>(db, 'SELECT probes FROM compared_exams');
  return new Set(rows.flatMap(({ probes }) => parsed(z.array(z.string()), probes)));
}

/** Even over another process's newer record, since the rows that were passed here have met only these exams. */
function saveCompared(db: Database, { versions, probes }: Exams): void {
  if (areSame(versions, comparedVersions(db))) return;
  atomically(db, () => {
    change(db, 'DELETE FROM compared_exams');
    for (const [id, version] of versions) {
      const hashes = JSON.stringify(probes.get(id)!.map(({ hash }) => hash));
      insert(db, 'compared_exams', { exam_id: id, mark: version, probes: hashes });
    }
  });
}

/**
 * Reopens each row with a verdict that shares words with an exam text which it has not met, a few rows at each step.
 * Held rows count too, or releasing one would pass it for an exam that came later.
 */
function* recheck(db: Database, exams: Exams, earlier: Exams): Generator<void> {
  const met = comparedHashes(db).intersection(new Set(allProbes(earlier).map(({ hash }) => hash)));
  const unmet = allProbes(exams).filter(({ hash }) => !met.has(hash));
  const find = overlapFinder(unmet);
  const isSuspect = (row: Row): boolean => {
    const { matched, doubts } = find(row.text, row.counts);
    return [...matched, ...doubts.map(({ probe }) => probe)].some(({ id }) => !waivedFor(db, row).includes(id));
  };
  const batch = `checked = 1 AND id > ? ORDER BY id LIMIT ${ROWS_AT_ONCE.byWords}`;
  for (const table of unmet.length > 0 ? SCREENED_TABLES : []) {
    for (let rows = rowsOf(db, table, batch, 0); rows.length > 0; rows = rowsOf(db, table, batch, rows.at(-1)!.id)) {
      const suspects = rows.filter(isSuspect);
      if (suspects.length > 0) atomically(db, () => suspects.forEach((row) => reopen(db, row)));
      yield;
    }
  }
  saveCompared(db, exams);
}

/** The most urgent of the rows with no verdict that are ready for this stage. */
function nextRows(db: Database, doubts: Doubts, stage: keyof typeof ROWS_AT_ONCE): Row[] {
  for (const [table, condition] of ORDER) {
    // A pair's verdict depends on its entry's.
    if (table === 'tuning_pairs' && rowsOf(db, 'entries', 'checked = 0 LIMIT 1').length > 0) continue;
    const isReady = `id ${stage === 'byWords' ? 'NOT' : ''} IN (SELECT value FROM json_each(?))`;
    const clauses = `checked = 0 AND ${condition} AND ${isReady} ORDER BY id DESC LIMIT ${ROWS_AT_ONCE[stage]}`;
    const rows = rowsOf(db, table, clauses, JSON.stringify([...doubts.get(table)!]));
    if (rows.length > 0) return rows;
  }
  return [];
}

/** Gives each row its verdict, or adds it to the doubts. One written before any exam was stored is on show until now. */
function judgeByWords(db: Database, { matcher }: Exams, doubts: Doubts, rows: Row[]): void {
  const found = rows.map((row) => ({ row, ...matcher.byWords(row.text, row.counts) }));
  atomically(db, () => {
    for (const { row, matched, doubts: its } of found) {
      if (its.length === 0) saveVerdict(db, row, matched);
      else {
        reopen(db, row);
        doubts.get(row.table)!.add(row.id);
      }
    }
  });
}

/** The rows stay in doubt if the exams are read anew while the model reads. */
async function judgeByModel(db: Database, examsNow: () => Exams, doubts: Doubts, rows: Row[]): Promise<void> {
  const exams = examsNow();
  const found = await Promise.all(rows.map((row) => exams.matcher.match(row.text, row.counts)));
  if (examsNow() !== exams) return;
  atomically(db, () => rows.forEach((row, at) => saveVerdict(db, row, found[at]!)));
  for (const { table, id } of rows) doubts.get(table)!.delete(id);
}

/** Compares what is new in the course with every exam text, and the rest with the exam texts that are new. */
export async function screenCourse(
  { db, encoders }: Pick<Course, 'db' | 'encoders'>,
  examDb: Database | null,
): Promise<void> {
  const hasExams = examDb !== null && examVersions(examDb).size > 0;
  setHasExams(db, hasExams);
  if (!hasExams) return;

  const doubts: Doubts = new Map(SCREENED_TABLES.map((table) => [table, new Set()]));
  let [exams, readAt] = [readExams(examDb, encoders), Date.now()];
  let [steps, rechecked] = [recheck(db, exams, exams), exams];
  let judging: Promise<void> | undefined;
  for (;;) {
    const newRows = nextRows(db, doubts, 'byWords');
    const hadNewRows = newRows.length > 0;
    if (hadNewRows || Date.now() >= readAt + REREAD_MS) [exams, readAt] = [readExams(examDb, encoders), Date.now()];
    if (hadNewRows) judgeByWords(db, exams, doubts, newRows);
    const isRechecked = steps.next().done;
    const doubtful = judging ? [] : nextRows(db, doubts, 'byModel');
    if (doubtful.length > 0) {
      // One that fails is left in place, to be awaited below.
      judging = judgeByModel(db, () => exams, doubts, doubtful).then(() => (judging = undefined));
      judging.catch(() => {});
    }
    if (isRechecked && !hadNewRows && !judging) return saveCompared(db, rechecked);
    if (isRechecked && exams !== rechecked) [steps, rechecked] = [recheck(db, exams, rechecked), exams];
    else if (isRechecked && !hadNewRows) await Promise.race([judging, sleep(LOOK_AGAIN_MS)]);
    await nextTurn();
  }
}
