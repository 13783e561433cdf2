/**
 * A run by copy and paste. It is replayed from its stored replies until every question is waiting for one that is not
 * stored. Those calls become the next message, and the run pauses. Nothing is held in memory between two pastes.
 */
import { setImmediate as settled } from 'node:timers/promises';
import { messageOf, UserError } from '../../../platform/errors.ts';
import { idOf } from '../../../platform/hash.ts';
import { change, type Database } from '../../../platform/storage/database.ts';
import { explained } from '../../../platform/storage/faults.ts';
import { log } from '../../../platform/storage/log.ts';
import type { ModelCall, Environment } from '../engine/environment.ts';
import { execute } from '../kinds/execute.ts';
import { chatsOf } from '../kinds/index.ts';
import { openItems, type Plan } from '../kinds/kind.ts';
import { listingCalls } from '../engine/anchors.ts';
import { startingProgress } from '../runs/create.ts';
import { loadPlan } from '../stored-runs/plan.ts';
import { release } from '../stored-runs/lease.ts';
import { pictureFinder } from '../runs/pictures.ts';
import { openJournal } from '../runs/recorder.ts';
import { findReply } from '../stored-runs/replies.ts';
import type { RunRequest } from '../runs/request.ts';
import type { Run } from '../stored-runs/store.ts';
import type { ChatKind } from '../views.ts';
import { chatOf, nextRound } from './gather.ts';
import { picturesOf, writeMessage } from './message.ts';
import { CODE_LENGTH } from './read-pasted.ts';
import { type PasteTask, savePaste } from './store.ts';

/** Past this a paper would take dozens of pastes, and each replay would hold the app up. */
const MOST_QUESTIONS = 200;
/** About what one message holds, for the forecast. */
const A_MESSAGE = { questions: 20, piecesOfMaterial: 4 };

export function requirePastable({ items, kind }: Plan, { models, settings }: RunRequest): void {
  if (items.length > MOST_QUESTIONS)
    throw new UserError(
      `Copy and paste takes up to ${MOST_QUESTIONS} questions at a time. Tick those that matter most, or use a service.`,
    );
  if (models.rewrite ?? models.mark)
    throw new UserError(
      'By copy and paste, the one chatbot also writes and marks. Untick the other models under Advanced settings.',
    );
  if (kind === 'harden' && settings.method !== 'verified')
    throw new UserError(
      'That method takes hundreds of rounds, too many to copy and paste. Choose the usual one under Advanced settings.',
    );
}

export function expectedPastes(plan: Plan): number {
  const reading =
    plan.kind === 'harden' || plan.kind === 'anchors'
      ? Math.ceil(listingCalls(plan.material) / A_MESSAGE.piecesOfMaterial)
      : 0;
  return (
    reading + (chatsOf(plan).length - Math.sign(reading)) * Math.ceil(openItems(plan).length / A_MESSAGE.questions)
  );
}

function taskOf({ key, request: { step, schema } }: ModelCall): PasteTask {
  const form = schema ? 'json' : chatOf(step) === 'staff' ? 'text' : 'answer';
  return { key, step: step as PasteTask['step'], form };
}

function saveNextMessage(db: Database, run: Run, waiting: ModelCall[], expected: ChatKind[]): void {
  const { chat, messages } = nextRound(waiting);
  const requests = messages[0]!.map(({ request }) => request);
  const tasks = messages[0]!.map(taskOf);
  const code = `T${idOf(tasks)
    .slice(0, CODE_LENGTH - 1)
    .toUpperCase()}`;
  // Consecutive expected chats of this kind all belong to this round, so the count of those left starts after them.
  const next = expected.findIndex((kind, index) => index > expected.indexOf(chat) && kind !== chat);
  const left = messages.length - 1 + (next < 0 ? 0 : expected.length - next);
  savePaste(db, run, code, {
    chat,
    tasks,
    text: writeMessage(code, chat, requests),
    pictures: picturesOf(requests),
    left,
  });
}

export async function workByPasting(db: Database, run: Run, owner: string): Promise<void> {
  const plan = loadPlan(db, run.id);
  const progress = startingProgress(plan, run.settings);
  const journal = openJournal(db, run, plan, progress);
  const [waiting, replayed] = [new Map<string, ModelCall>(), new Set<string>()];
  let expected: ChatKind[] = [];
  const { name } = run.models.answer;
  const model = { identity: `pasted ${name}`, name, mayThink: false };
  const env: Environment = {
    settings: run.settings,
    models: { answer: model, rewrite: model, mark: model },
    record: journal.record,
    image: pictureFinder(db, run.examId),
    pasting: { expect: (chats) => void (expected = chats) },
    call(call) {
      const reply = findReply(db, run.examId, call.key);
      if (!reply) return new Promise(() => waiting.set(call.key, call));
      replayed.add(call.key);
      return Promise.resolve(reply.finish === 'refused' ? { unsendable: reply.text } : reply);
    },
  };

  let reason: string | null = null;
  // The engine waits on nothing but its calls, so by the next turn of the event loop it has gone as far as it can.
  const finished = await Promise.race([execute(plan, env).then(() => true), settled(false)]).catch((error: unknown) => {
    log(`${run.kind} paused`, error);
    reason = messageOf(explained(error));
    return false;
  });
  progress.plannedCalls = progress.usage.calls = replayed.size;
  journal.flush(() => {
    if (waiting.size > 0) saveNextMessage(db, run, [...waiting.values()], expected);
    change(db, 'UPDATE runs SET progress = ? WHERE id = ?', JSON.stringify(progress), run.id);
    release(db, run.id, owner, finished ? 'done' : 'paused', reason);
  });
}
