/**
 * Measuring by copy and paste, where the AI gives one answer to a wording at each sitting. Chats always go in the order
 * alone, sources, staff, so concurrent questions share their rounds.
 */
import { passagesIdOf, readingsFor } from '../material/material.ts';
import { fullText } from '../prompts.ts';
import { FAILING_MARK } from '../verdict.ts';
import type { ChatKind, Fairness } from '../views.ts';
import { keyedWordingOf } from './search.ts';
import { noVerdictOutcome } from './confirm.ts';
import { confirmKey, draftKey } from './keys.ts';
import type { KeptRewrite, QuestionOutcome, Rewrite, Sample } from './environment.ts';
import { drawSample } from './sample.ts';
import type { Subject, KeyedWording } from './subject.ts';
import { check, type Vetted } from './vetting.ts';

/** The chats that trying a rewrite takes. */
export const TRIAL_CHATS: ChatKind[] = ['alone', 'sources', 'staff'];

/** The answer at one sitting, with its mark if a rule can give one. */
export function answerAt(subject: Subject, wording: KeyedWording, index: number, readings?: string): Promise<Sample> {
  return drawSample(subject, subject.quota, { wording, purpose: 'audit', index, readings, wants: 'confidence' });
}

/** The same answer, marked by the model where no rule can. */
export function markedAt(subject: Subject, wording: KeyedWording, index: number, readings?: string): Promise<Sample> {
  return drawSample(subject, subject.quota, { wording, purpose: 'audit', index, readings, wants: 'both' });
}

const readingsOf = ({ material }: Subject, { revision, sources }: KeyedWording): string | undefined =>
  readingsFor(material, fullText(revision), sources) ?? undefined;

export async function draftKeyAfter(subject: Subject, sitting: Sample): Promise<void> {
  if (subject.task.key.kind === 'unknown' && sitting.answer) await draftKey(subject, sitting.answer);
}

export async function auditByPasting(subject: Subject): Promise<QuestionOutcome> {
  const { original, settings } = subject;
  const first = await answerAt(subject, original, 0);
  if (!first.answer) return noVerdictOutcome(subject);
  const readings = readingsOf(subject, original);
  await Promise.all([
    draftKeyAfter(subject, first),
    markedAt(subject, original, 0),
    readings && markedAt(subject, original, 0, readings),
  ]);
  for (const index of (settings.further ?? []).keys()) {
    subject.env.pasting?.expect(['alone']);
    await markedAt(subject, original, index + 1);
  }
  return { kind: 'audited' };
}

/** Checks a rewrite and confirms its key. An anchored one's answer with the sources is also its fresh solution. */
async function vetByPasting(subject: Subject, rewrite: Rewrite, known?: Fairness): Promise<Vetted> {
  const { quota } = subject;
  const wording = keyedWordingOf(rewrite);
  const readings = rewrite.sources.length > 0 ? readingsOf(subject, wording) : undefined;
  const confirming = async (keyed: Rewrite): Promise<Partial<Rewrite>> => {
    const aided = readings ? await markedAt(subject, keyedWordingOf(keyed), 0, readings) : undefined;
    return keyed.keyState === 'drafted' ? confirmKey(subject, quota, keyed, aided?.mark) : {};
  };
  const [vetted, confirmed] = await Promise.all([
    known ? { rewrite, fairness: known } : check(subject, quota, rewrite),
    confirming(rewrite),
  ]);
  // The check may have added points to the guide, which are a new key.
  const state = vetted.rewrite.key === rewrite.key ? confirmed : await confirming(vetted.rewrite);
  return { ...vetted, rewrite: { ...vetted.rewrite, ...state } };
}

/** A rewrite's first sitting. One that a rule shows the AI to have passed is not worth vetting. */
export async function tryOut(subject: Subject, rewrite: Rewrite): Promise<{ sample: Sample; vetted: Vetted | null }> {
  const first = await answerAt(subject, keyedWordingOf(rewrite), 0);
  if (!first.answer || (first.mark?.value ?? 0) >= FAILING_MARK) return { sample: first, vetted: null };
  const [vetted] = await Promise.all([vetByPasting(subject, rewrite), markedAt(subject, keyedWordingOf(rewrite), 0)]);
  return { sample: await markedAt(subject, keyedWordingOf(vetted.rewrite), 0), vetted };
}

export function satOutcome({ material }: Subject, rewrite: Rewrite): QuestionOutcome {
  return { kind: 'sat', wordingId: keyedWordingOf(rewrite).id, passagesId: passagesIdOf(material, rewrite.sources) };
}

export async function measureByPasting(
  subject: Subject,
  challenger: KeptRewrite,
  known?: Fairness,
): Promise<QuestionOutcome> {
  const keyed: Rewrite = challenger.keyState === 'stale' ? { ...challenger, key: { kind: 'unknown' } } : challenger;
  const [before, after, { rewrite, fairness }] = await Promise.all([
    markedAt(subject, subject.original, 0),
    markedAt(subject, keyedWordingOf(keyed), 0),
    vetByPasting(subject, keyed, known),
  ]);
  if (!before.answer || !after.answer) return noVerdictOutcome(subject);
  await markedAt(subject, keyedWordingOf(rewrite), 0);
  const kept = keyed === challenger ? rewrite : challenger;
  subject.env.record.rewrite(subject.task, { ...kept, origin: challenger.origin, fairness });
  return satOutcome(subject, challenger);
}
