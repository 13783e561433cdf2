import type { Material } from '../material/material.ts';
import type { Asker } from './ask.ts';
import { draftKey } from './keys.ts';
import type { Assignment, Environment, QuestionOutcome, Trust } from './environment.ts';
import { answerEarlierParts } from './sample.ts';
import { finish, reasonToSetAside, type Subject, subjectFor } from './subject.ts';

/** How many questions are under way at once, which bounds memory on a large bank. */
const AT_ONCE = 200;

/** A run under way, once its models have been tested. */
export interface Session {
  env: Environment;
  trust: Trust;
  material: Material;
  /** The calls that each question may make. */
  allowance: number;
}

/** For calls that are about the whole paper. */
export function paperAsker({ env, trust }: Session): Asker {
  return {
    env,
    priority: 0,
    isProbe: false,
    thinks: () => trust.thinks || env.models.rewrite.mayThink,
    onRedraw: () => undefined,
  };
}

export function subjectIn({ env, trust, material, allowance }: Session, item: Assignment): Subject {
  return subjectFor(item, env, trust, material, allowance);
}

export async function eachQuestion<Item extends Assignment>(
  session: Session,
  items: Item[],
  work: (subject: Subject, item: Item) => Promise<QuestionOutcome>,
): Promise<void> {
  // A cap or a deadline should find the questions with the most marks finished.
  const waiting = items.toSorted((a, b) => (b.task.marks ?? 1) - (a.task.marks ?? 1)).entries();
  const worker = async (): Promise<void> => {
    for (const [position, item] of waiting) {
      const subject = { ...subjectIn(session, item), priority: position };
      session.env.record.started(item.task);
      finish(subject, await work(subject, item));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** Readies a question to be answered. Gives the outcome of one that has to be set aside. */
export async function prepareOrSetAside(subject: Subject, draftsKey: boolean): Promise<QuestionOutcome | null> {
  const reason = reasonToSetAside(subject);
  if (reason) return { kind: 'set-aside', reason };
  // By copy and paste, each earlier part would take a round, and a key is drafted later, to be compared with the AI's
  // answer.
  if (subject.env.pasting) return null;
  await answerEarlierParts(subject);
  // Keys from a model that failed its confidence test would only waste the convener's time.
  if (draftsKey && subject.task.key.kind === 'unknown' && subject.trust.confidence) await draftKey(subject);
  return null;
}
