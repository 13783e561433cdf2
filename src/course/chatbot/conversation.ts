/** Each person's conversation. A `personId` of null is the convener, whose trials count nowhere. */
import { z } from 'zod';
import type { Course } from '../course.ts';
import { UserError } from '../../platform/errors.ts';
import { recordQuestion, sendToTeacher, settleQuestion } from '../faq/asking.ts';
import type { QuestionState } from '../faq/views.ts';
import { all, atomically, change, insert, one } from '../../platform/storage/database.ts';
import { parsed } from '../../platform/storage/json.ts';
import type { EarlierTurn } from './choose.ts';
import { noteMissed } from './intents/store.ts';
import { type Outcome, respond } from './respond.ts';
import { hostOf, loadChatSettings } from './settings.ts';
import {
  type Answer,
  type ChatSettings,
  type ChatView,
  type ChatWatch,
  MAX_MESSAGE_LENGTH,
  type Turn,
} from './views.ts';

const TURNS_KEPT = 200;
const TURNS_LOOKED_BACK = 6;

const citationSchema = z.object({ title: z.string(), text: z.string() });

type Row = Omit<EarlierTurn, 'citation' | 'teacher'> & { citation: string | null; state: QuestionState | null };

const TEACHER: Record<QuestionState, Turn['teacher']> = {
  answered: 'offered',
  unsure: 'offered',
  waiting: 'waiting',
  replied: 'replied',
  dismissed: null,
};

function earlierTurns({ db }: Course, personId: string | null, most: number): EarlierTurn[] {
  const rows = all<Row>(
    db,
    `SELECT turn.id, turn.text, question, turn.reply, source, citation, fault, turn.entry_id AS entryId, passage_id AS passageId,
       iif(state = 'replied' AND shown_replies.id IS NULL, 'waiting', state) AS state
     FROM shown_chat_turns turn LEFT JOIN questions ON questions.id = question_id
     LEFT JOIN shown_replies ON shown_replies.id = reply_id
     WHERE turn.person_id IS ? ORDER BY turn.id DESC LIMIT ?`,
    personId,
    most,
  );
  return rows.toReversed().map(({ state, citation, fault, ...turn }) => ({
    ...turn,
    citation: citation === null ? null : parsed(citationSchema, citation),
    fault: personId === null ? fault : null,
    teacher: state && TEACHER[state],
  }));
}

function lastTurns(course: Course, personId: string | null, most: number): Turn[] {
  return earlierTurns(course, personId, most).map(({ entryId: _entry, passageId: _passage, ...turn }) => turn);
}

function saveTurn(course: Course, personId: string | null, text: string, outcome: Outcome): void {
  const { question, reply, source, citation, fault, found, entryId = null, passageId = null } = outcome;
  let questionId: number | null = null;
  if (found && personId !== null) {
    questionId = recordQuestion(course, { personId, text: question.slice(-MAX_MESSAGE_LENGTH), isPrivate: true });
    settleQuestion(course, questionId, found, source === 'none' ? null : { entryId });
    if (source === 'none' && !fault) noteMissed(course, personId, question);
  }
  insert(course.db, 'main.chat_turns', {
    person_id: personId,
    text,
    question,
    reply,
    source,
    citation: citation && JSON.stringify(citation),
    fault,
    question_id: questionId,
    entry_id: entryId,
    passage_id: passageId,
  });
  const older = 'SELECT id FROM chat_turns WHERE person_id IS ? ORDER BY id DESC LIMIT -1 OFFSET ?';
  change(course.db, `DELETE FROM main.chat_turns WHERE id IN (${older})`, personId, TURNS_KEPT);
}

export function checkedMessage(message: string): string {
  const text = message.trim();
  if (text === '') throw new UserError('The message is empty: type a question.');
  if (text.length <= MAX_MESSAGE_LENGTH) return text;
  throw new UserError(`A message may have up to ${MAX_MESSAGE_LENGTH.toLocaleString('en')} characters: shorten it.`);
}

/** A message that is stopped leaves nothing behind. `settings` stand in for the course's own. */
export async function converse(
  course: Course,
  { personId, text: message, settings }: { personId: string | null; text: string; settings?: ChatSettings },
  { signal = new AbortController().signal, onText = (): void => {} }: Partial<ChatWatch> = {},
): Promise<Turn> {
  const text = checkedMessage(message);
  const turns = earlierTurns(course, personId, TURNS_LOOKED_BACK);
  const asking = { person: personId, signal, onText, settings: () => settings ?? loadChatSettings(course) };
  let saved: Turn | undefined;
  await respond(course, text, turns, asking, (outcome) =>
    atomically(course.db, () => {
      saveTurn(course, personId, text, outcome);
      [saved] = lastTurns(course, personId, 1);
    }),
  );
  return saved!;
}

/** What a student would get for a first message. Nothing is kept. */
export async function tryMessage(course: Course, text: string): Promise<Answer> {
  const asking = {
    person: null,
    signal: new AbortController().signal,
    onText() {},
    settings: () => loadChatSettings(course),
  };
  const { question, reply, source, citation, fault } = await respond(course, checkedMessage(text), [], asking);
  return { question, reply, source, citation, fault };
}

export function history(course: Course, personId: string | null): ChatView {
  const { model } = loadChatSettings(course);
  return { turns: lastTurns(course, personId, TURNS_KEPT), generates: model !== null, host: hostOf(model) };
}

/** Erases its questions too, but for those that were sent to the teacher. */
export function clearHistory({ db }: Course, personId: string | null): void {
  atomically(db, () => {
    const asked = 'SELECT question_id FROM chat_turns WHERE person_id IS ?';
    change(db, `DELETE FROM questions WHERE id IN (${asked}) AND state IN ('answered', 'unsure')`, personId);
    change(db, 'DELETE FROM missed_messages WHERE person_id = ?', personId);
    change(db, 'DELETE FROM main.chat_turns WHERE person_id IS ?', personId);
  });
}

/** What is said to the assistant is private, until its asker sends it on as a question for the class. */
export function passToTeacher(course: Course, personId: string, turnId: number, isPrivate = false): void {
  const sql = 'SELECT question_id AS id FROM chat_turns WHERE id = ? AND person_id = ? AND question_id IS NOT NULL';
  const question = one<{ id: number }>(course.db, sql, turnId, personId);
  if (!question) throw new UserError('That question is no longer in your conversation: ask it again.');
  atomically(course.db, () => {
    const choose = `UPDATE questions SET private = ? WHERE id = ? AND state IN ('answered', 'unsure')`;
    change(course.db, choose, Number(isPrivate), question.id);
    sendToTeacher(course, personId, question.id);
  });
}

/** Why the model failed, unless it has written a reply since. For the convener only. */
export function lastFault({ db }: Course): string | null {
  const sql = `SELECT fault FROM chat_turns WHERE source = 'model' OR fault IS NOT NULL ORDER BY id DESC LIMIT 1`;
  return one<Pick<Turn, 'fault'>>(db, sql)?.fault ?? null;
}

export function forgetFaults({ db }: Course): void {
  change(db, 'UPDATE chat_turns SET fault = NULL WHERE fault IS NOT NULL');
}
