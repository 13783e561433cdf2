import { z } from 'zod';
import { pasteView, skipPaste, takeReply } from '../../exam/hardening/pasting/exchange.ts';
import { furtherRun } from '../../exam/hardening/pasting/further.ts';
import { hostsToAllow } from '../../exam/hardening/runs/consent.ts';
import { isPasted, loadRun, type Run } from '../../exam/hardening/stored-runs/store.ts';
import { furtherSchema } from '../../exam/hardening/settings.ts';
import type { PasteView } from '../../exam/hardening/views.ts';
import { UserError } from '../../platform/errors.ts';
import { whenUnlocked } from '../../platform/storage/write-lock.ts';
import { action, call, type Context } from '../calls.ts';
import { bringsExamText } from '../effects.ts';
import { chatBoxSchema } from '../preferences.ts';

const LONGEST_REPLY = 2_000_000;
const run = z.object({ runId: z.string() });

async function restingRun({ examDb, runner }: Context, runId: string): Promise<Run> {
  await runner.ended(runId);
  const found = loadRun(examDb, runId);
  if (!isPasted(found)) throw new UserError('That run calls its model itself, so there is nothing to paste.');
  return found;
}

/** Replays the run as far as its next message. Without consent it stays where it is, and `getPaste` says so. */
async function advance({ examDb, runner }: Context, { id, examId, models }: Run): Promise<void> {
  if (hostsToAllow(examDb, examId, models).length > 0) return;
  await runner.start(id);
  await runner.ended(id);
}

export const pastingCalls = {
  /** The message that waits. It is null once the run has ended, and while `hostsToAllow` names a chatbot. */
  getPaste: call(
    run.extend({ chatBox: chatBoxSchema }),
    async ({ runId, chatBox }, context): Promise<{ paste: PasteView | null; hostsToAllow: string[] }> => {
      const { examDb } = context;
      const found = await restingRun(context, runId);
      const hosts = hostsToAllow(examDb, found.examId, found.models);
      if (hosts.length > 0) return { paste: null, hostsToAllow: hosts };
      const paste = pasteView(examDb, found, chatBox);
      if (paste || found.state !== 'paused' || found.reason) return { paste, hostsToAllow: [] };
      await advance(context, found);
      context.screener.prompt();
      return { paste: pasteView(examDb, loadRun(examDb, runId), chatBox), hostsToAllow: [] };
    },
  ),
  /** Takes the chatbot's reply, however it was copied. Refuses one that holds nothing new. */
  givePaste: bringsExamText(
    call(run.extend({ reply: z.string().max(LONGEST_REPLY) }), async ({ runId, reply }, context) => {
      const found = await restingRun(context, runId);
      const taken = await whenUnlocked(context.examDb, () => takeReply(context.examDb, found, reply));
      await advance(context, found);
      return taken;
    }),
  ),
  /** Goes on without any reply to the waiting message. */
  skipPaste: bringsExamText(
    action(run.extend({ code: z.string() }), async ({ runId, code }, context) => {
      const found = await restingRun(context, runId);
      await whenUnlocked(context.examDb, () => skipPaste(context.examDb, found, code));
      await advance(context, found);
    }),
  ),
  /** Starts the run that adds a generation or a sitting to a finished one. */
  goFurther: bringsExamText(
    call(run.extend({ step: furtherSchema }), async ({ runId, step }, context) => {
      const found = await restingRun(context, runId);
      const next = await whenUnlocked(context.examDb, () => furtherRun(context.examDb, found, step));
      await advance(context, loadRun(context.examDb, next));
      return { runId: next };
    }),
  ),
};
