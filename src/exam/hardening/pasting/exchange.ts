/** What passes between the convener and a run by copy and paste: the message that waits, and the reply to it. */
import { UserError } from '../../../platform/errors.ts';
import type { Reply } from '../../../platform/models/model.ts';
import { atomically, type Database } from '../../../platform/storage/database.ts';
import { splitConfidence } from '../read-reply.ts';
import { findReply, saveReply } from '../stored-runs/replies.ts';
import { loadRun, type Run } from '../stored-runs/store.ts';
import type { PasteView } from '../views.ts';
import { headingOf, partsOf } from './message.ts';
import { codesIn, readPasted } from './read-pasted.ts';
import { markAnswered, type Paste, pasteNamed, pastesOfRun, type PasteTask } from './store.ts';

const PURPOSES: Record<PasteTask['step'], string> = {
  answer: 'The AI sits the questions, with no notes or keys, as it would for a student.',
  'open-book': 'The AI answers with your notes, which shows whether someone who has them can reach the key.',
  solve: 'The AI works out the answers as an examiner, without being given them.',
  anchors: 'The AI reads your material, and lists the cases, data and conventions that only your students know.',
  case: 'The AI drafts a short case for you to teach, since there is no material for the questions to rest on.',
  propose: 'The AI rewrites each question.',
  rephrase: 'The AI rewords questions with other verbs.',
  guide: 'The AI extends the guides of questions that now ask for more.',
  check: 'The AI checks that each rewrite is fair.',
  'follow-up': 'The AI drafts questions for you to ask aloud.',
  mark: 'The AI marks the answers that no rule could.',
};

const isStored = (db: Database, run: Run, { key }: PasteTask): boolean => findReply(db, run.examId, key) !== undefined;

/**
 * The message that the run is waiting on. None once any of its tasks has a reply, perhaps from another run: the run
 * must then be replayed to get a new one.
 */
function waitingIn(db: Database, run: Run, pastes = pastesOfRun(db, run)): Paste | undefined {
  const last = pastes.at(-1);
  return run.state === 'paused' && !run.reason && !last?.tasks.some((task) => isStored(db, run, task))
    ? last
    : undefined;
}

export function pasteView(db: Database, run: Run, boxSize: number): PasteView | null {
  const pastes = pastesOfRun(db, run);
  const paste = waitingIn(db, run, pastes);
  if (!paste) return null;
  const { code, chat, tasks, left, pictures, text } = paste;
  const answered = pastes.filter((one) => one.answered);
  const askedBefore = new Set(answered.flatMap((one) => one.tasks.map(({ key }) => key)));
  return {
    code,
    chat,
    purposes: Object.entries(PURPOSES).flatMap(([step, purpose]) =>
      tasks.some((task) => task.step === step) ? purpose : [],
    ),
    number: answered.length + 1,
    left,
    tasks: tasks.length,
    isRemainder: tasks.every(({ key }) => askedBefore.has(key)),
    parts: partsOf(text, boxSize),
    pictures,
  };
}

function save(db: Database, run: Run, { key, step }: PasteTask, text: string, finish: Reply['finish']): void {
  const receipt = { examId: run.examId, key, runId: run.id, spec: run.models.answer, step, milliseconds: 0 };
  saveReply(db, receipt, { text, finish, thought: false, inputTokens: 0, outputTokens: 0 });
}

export interface PasteReceipt {
  taken: number;
  /** Tasks of the same message that still have no reply. */
  missing: number;
  /** Of those, how many the chatbot could not do for want of a picture. */
  unseen: number;
}

function take(db: Database, run: Run, { code, tasks }: Paste, pasted: string): PasteReceipt {
  const { replies, unseen } = readPasted(
    pasted,
    code,
    tasks.map(({ form }) => form),
  );
  const wanted = tasks.flatMap((task, index) => (isStored(db, run, task) ? [] : { task, text: replies[index] }));
  const given = wanted.flatMap(({ task, text }) => (text ? { task, text } : []));
  // A solution may become a key, so its "Confidence:" line is taken off.
  for (const { task, text } of given)
    save(db, run, task, task.step === 'solve' ? splitConfidence(text).answer : text, 'complete');
  if (given.length > 0) markAnswered(db, run.examId, code);
  return { taken: given.length, missing: wanted.length - given.length, unseen };
}

function whyNothing(
  waiting: Paste | undefined,
  known: Paste[],
  pasted: string,
  { missing, unseen }: PasteReceipt,
): string {
  const wanted = waiting ? ` The reply that is wanted has lines such as “BEGIN ${waiting.code}-1”.` : '';
  if (unseen > 0)
    return 'The chatbot could not see the pictures. Attach them, and send the message again in a new chat.';
  if (known.some(({ code }) => code === waiting?.code))
    return 'That reply was cut short before any task was finished. Copy the whole of it, or send the message again in a new chat.';
  if (known.length > 0)
    return `That is the reply to an earlier message, and Thistle already has ${missing > 0 ? 'all that is whole in it' : 'it'}.${wanted}`;
  if (codesIn(pasted).length > 0) return `That is the reply to another message.${wanted}`;
  if (waiting && pasted.includes(headingOf(waiting.code)))
    return 'That is Thistle’s own message. Send it to the chatbot, then copy the chatbot’s reply.';
  return `Thistle found no answers in that.${wanted} If the chatbot left those lines out, ask it to add them.`;
}

/** Stores whatever is whole and new. That includes the rest of an earlier reply, which the chatbot was told to continue. */
export function takeReply(db: Database, run: Run, pasted: string): PasteReceipt {
  return atomically(db, () => {
    const waiting = waitingIn(db, run);
    const known = codesIn(pasted)
      .flatMap((code) => pasteNamed(db, run.examId, code) ?? [])
      .filter(({ runId }) => loadRun(db, runId).models.answer.name === run.models.answer.name);
    const each = known.map((paste) => take(db, run, paste, pasted));
    const result = each.findLast(({ taken }) => taken > 0);
    if (!result)
      throw new UserError(whyNothing(waiting, known, pasted, each.at(-1) ?? { taken: 0, missing: 0, unseen: 0 }));
    return { ...result, taken: each.reduce((total, { taken }) => total + taken, 0) };
  });
}

/** For tasks that the chatbot will not do. Their questions go on without them, or are set aside. */
export function skipPaste(db: Database, run: Run, code: string): void {
  atomically(db, () => {
    const waiting = waitingIn(db, run);
    if (waiting?.code !== code) throw new UserError('That message is no longer waiting.');
    for (const task of waiting.tasks)
      save(db, run, task, `You went on without an answer from ${run.models.answer.name}.`, 'refused');
  });
}
