import { idOf } from '../../../platform/hash.ts';
import { markByRule } from '../../marking/mark.ts';
import { inContext } from '../context.ts';
import { fullText, guideText, markMessages } from '../prompts.ts';
import { MARK_SHAPE, readMark } from '../read-reply.ts';
import { ask, type AskResult, SHORT_ROOM } from './ask.ts';
import type { Sample } from './environment.ts';
import type { Quota } from './quota.ts';
import type { Subject, KeyedWording } from './subject.ts';

type Keyed = Pick<KeyedWording, 'revision' | 'key'>;
export type Marking = NonNullable<Sample['mark']> & { lacksMaterial?: boolean };

/** The mark, where a rule is certain of it. */
export function ruleMark({ key, revision }: Keyed, answer: string): Marking | 'ask' | 'unreadable' {
  if (key.kind === 'unknown') return 'ask';
  const ruling = markByRule(answer, key, revision);
  if (ruling.kind !== 'marked') return ruling.kind;
  const { kind: _, ...mark } = ruling;
  return { ...mark, by: 'exact', guideId: idOf(key) };
}

/** By rule where that is certain, else by a marker that has passed its test, else not at all. */
export async function markAnswer(
  subject: Subject,
  quota: Quota,
  wording: Keyed,
  answer: string,
  identity: unknown,
): Promise<AskResult<Marking>> {
  const byRule = ruleMark(wording, answer);
  if (typeof byRule !== 'string') return { value: byRule };
  if (wording.key.kind === 'unknown' || !subject.trust.marking) return { unscored: 'undecided' };
  const asked = await ask(subject, quota, {
    role: 'mark',
    step: 'mark',
    messages: markMessages(fullText(inContext(subject.task, wording.revision)), guideText(wording), answer),
    schema: MARK_SHAPE,
    temperature: 0,
    room: SHORT_ROOM,
    identity,
    read: readMark,
  });
  if ('unscored' in asked) return asked;
  const { value, reason, attempt } = asked.value;
  // A refusal does not show that the model is unable to answer, so it gets no mark.
  if (attempt === 'refused') return { unscored: 'refused' };
  const lacksMaterial = attempt === 'lacks-material';
  return {
    value: { value: lacksMaterial ? 0 : value, reason, by: 'model', guideId: idOf(wording.key), lacksMaterial },
  };
}
