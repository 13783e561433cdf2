/** The convener's intents, and the messages that the chatbot missed. */
import type { Course } from '../../course.ts';
import { UserError } from '../../../platform/errors.ts';
import { readColumns } from '../../../documents/formats/columns.ts';
import type { Problem, SourceFile } from '../../../documents/formats/format.ts';
import { all, atomically, change, type Database, insert, one } from '../../../platform/storage/database.ts';
import { KEPT } from '../../faq/limits.ts';
import { LIMITS } from './limits.ts';
import { phraseOf, plainOf } from './text.ts';
import type { Intent, IntentsImported, MissedMessage } from './views.ts';

const MISSED_KEPT_A_PERSON = 50;
const MISSED_SHOWN = 200;

/** Labels that mean "none of these", here and in other chatbots' files. */
const NO_INTENT = new Set(['none of these', 'none', 'oos', 'out of scope']);

const COLUMNS = {
  text: { names: ['example', 'utterance', 'message', 'question', 'query', 'sentence', 'phrase', 'pattern'] },
  label: { names: ['intent', 'intent name', 'category', 'class', 'tag'] },
  reply: { names: ['response', 'answer'], optional: true },
};

/** Null stands for "none of these". */
type IntentId = number | null;

export function examplesOf(db: Database, id: IntentId): string[] {
  const sql = 'SELECT text FROM intent_examples WHERE intent_id IS ? ORDER BY id';
  return all<{ text: string }>(db, sql, id).map(({ text }) => text);
}

export function listIntents({ db }: Course): Intent[] {
  const rows = all<Omit<Intent, 'examples'>>(db, 'SELECT id, name, reply, held FROM intents ORDER BY id');
  return rows.map((row) => ({ ...row, examples: examplesOf(db, row.id) }));
}

function idNamed(db: Database, name: string): number | undefined {
  return one<{ id: number }>(db, 'SELECT id FROM intents WHERE plain = ?', plainOf(name))?.id;
}

function createIntent(db: Database, name: string): number {
  insert(db, 'intents', { name, plain: plainOf(name), reply: '' });
  return idNamed(db, name)!;
}

function addExamples(db: Database, id: IntentId, texts: readonly string[], from: 'file' | 'app'): void {
  const known = new Set(['', ...examplesOf(db, id).map(plainOf)]);
  for (const text of texts) {
    if (known.has(plainOf(text))) continue;
    known.add(plainOf(text));
    insert(db, 'intent_examples', {
      intent_id: id,
      text: text.replace(/\s+/g, ' ').trim(),
      imported: Number(from === 'file'),
    });
  }
}

/** Makes a change whole or not at all, and within the limits. */
function editing<Result>(db: Database, edit: () => Result): Result {
  return atomically(db, () => {
    const result = edit();
    for (const [table, what] of [
      ['intents', 'intents'],
      ['intent_examples', 'examples'],
    ] as const) {
      if (one<{ n: number }>(db, `SELECT count(*) AS n FROM ${table}`)!.n <= LIMITS[what]) continue;
      throw new UserError(
        `A course may have up to ${LIMITS[what].toLocaleString('en')} ${what}, and this would make more.`,
      );
    }
    return result;
  });
}

function requireIntent(db: Database, id: IntentId): void {
  if (id !== null && !one(db, 'SELECT 1 FROM intents WHERE id = ?', id))
    throw new UserError('That intent has been deleted.');
}

export function replaceExamples({ db }: Course, id: IntentId, texts: readonly string[]): void {
  const long = texts.findIndex((text) => text.length > LIMITS.example);
  if (long >= 0)
    throw new UserError(`Example ${long + 1} has more than ${LIMITS.example.toLocaleString('en')} characters.`);
  editing(db, () => {
    change(db, 'DELETE FROM intent_examples WHERE intent_id IS ?', id);
    addExamples(db, id, texts, 'app');
  });
}

export function saveIntent(
  course: Course,
  { id, name, reply, examples }: Omit<Intent, 'id' | 'held'> & { id?: number },
): number {
  const { db } = course;
  if (NO_INTENT.has(phraseOf(name)))
    throw new UserError(`“${name}” is kept for messages of no intent: choose another name.`);
  if (!examples.some((text) => text.trim())) throw new UserError('An intent needs at least one example.');
  return editing(db, () => {
    if ((idNamed(db, name) ?? id) !== id) throw new UserError(`There is already an intent called “${name}”.`);
    const saved = id ?? createIntent(db, name);
    requireIntent(db, saved);
    change(db, 'UPDATE intents SET name = ?, plain = ?, reply = ? WHERE id = ?', name, plainOf(name), reply, saved);
    replaceExamples(course, saved, examples);
    return saved;
  });
}

export function removeIntent({ db }: Course, id: number): void {
  change(db, 'DELETE FROM intents WHERE id = ?', id);
}

function readExamples(file: SourceFile): {
  rows: Record<keyof typeof COLUMNS | 'where', string>[];
  problems: Problem[];
} {
  const { rows, problems } = readColumns(file, COLUMNS, LIMITS.examples);
  const fitting = rows.filter(({ text, label, reply, where }) => {
    const [long] =
      Object.entries({ example: text, name: label, reply }).find(
        ([what, cell]) => cell.length > LIMITS[what as 'name'],
      ) ?? [];
    if (long)
      problems.push({
        where,
        message: `Its ${long} has more than ${LIMITS[long as 'name'].toLocaleString('en')} characters. It was left out.`,
      });
    return !long;
  });
  if (fitting.some(({ label }) => !NO_INTENT.has(phraseOf(label)))) return { rows: fitting, problems };
  const why = problems[0]
    ? `${problems[0].where}: ${problems[0].message}`
    : 'Give each row a text and the label of its intent.';
  throw new UserError(`${file.name} has no examples of any intent. ${why}`);
}

/** Adds a file's examples and replies. To `replace` drops those of earlier files first, but none saved in the app. */
export function importIntents({ db }: Course, file: SourceFile, mode: 'add' | 'replace' = 'add'): IntentsImported {
  const { rows, problems } = readExamples(file);
  return editing(db, () => {
    if (mode === 'replace') change(db, 'DELETE FROM intent_examples WHERE imported');
    const groups = Map.groupBy(rows, ({ label }) =>
      NO_INTENT.has(phraseOf(label)) ? null : (idNamed(db, label) ?? createIntent(db, label)),
    );
    for (const [id, group] of groups) {
      addExamples(
        db,
        id,
        group.map(({ text }) => text),
        'file',
      );
      const [first, ...others] = group.filter(({ reply }) => reply);
      if (!first) continue;
      const update = `UPDATE intents SET reply = iif(reply IN ('', imported_reply), :reply, reply), imported_reply = :reply
        WHERE id = :id RETURNING reply`;
      const now = one<{ reply: string }>(db, update, { reply: first.reply, id });
      if (now && now.reply !== first.reply)
        problems.push({
          where: first.where,
          message: `The reply of “${first.label}” ${KEPT} Empty it to import the file’s.`,
        });
      const other = others.find(({ reply }) => reply !== first.reply);
      if (other)
        problems.push({ where: other.where, message: `“${other.label}” has more than one reply. The first was kept.` });
    }
    change(db, 'DELETE FROM intents WHERE NOT EXISTS (SELECT 1 FROM intent_examples WHERE intent_id = intents.id)');
    return { intents: groups.size - Number(groups.has(null)), examples: rows.length, problems };
  });
}

/** Keeps each person's latest few, so that nobody can fill the list. The convener's own trials are not kept. */
export function noteMissed({ db }: Course, personId: string | null, message: string): void {
  const text = message.trim();
  if (personId === null || text === '' || text.length > LIMITS.example) return;
  atomically(db, () => {
    change(db, 'DELETE FROM missed_messages WHERE person_id = ? AND plain = ?', personId, plainOf(text));
    change(
      db,
      'INSERT INTO missed_messages (person_id, text, plain) SELECT id, ?, ? FROM people WHERE id = ?',
      text,
      plainOf(text),
      personId,
    );
    const older = 'SELECT id FROM missed_messages WHERE person_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?';
    change(db, `DELETE FROM missed_messages WHERE id IN (${older})`, personId, MISSED_KEPT_A_PERSON);
  });
}

/** The commonest first, then the latest. */
export function listMissed({ db }: Course): MissedMessage[] {
  const sql =
    'SELECT max(id) AS id, text, count(*) AS times FROM missed_messages GROUP BY plain ORDER BY times DESC, id DESC LIMIT ?';
  return all(db, sql, MISSED_SHOWN);
}

/** Takes a message off the list, and makes it an example if told of what. */
export function settleMissed({ db }: Course, id: number, exampleOf?: IntentId, edited?: string): void {
  editing(db, () => {
    const message = one<{ text: string; plain: string }>(
      db,
      'SELECT text, plain FROM missed_messages WHERE id = ?',
      id,
    );
    if (!message) throw new UserError('That message has been dealt with already.');
    change(db, 'DELETE FROM missed_messages WHERE plain = ?', message.plain);
    if (exampleOf === undefined) return;
    requireIntent(db, exampleOf);
    addExamples(db, exampleOf, [edited ?? message.text], 'app');
  });
}
