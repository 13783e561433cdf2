/** Finding and confirming keys, by solving a question afresh: with its sources, and without any key. */
import { plainContent } from '../../../documents/questions/content.ts';
import { toText } from '../../../documents/questions/text.ts';
import { idOf } from '../../../platform/hash.ts';
import { keyOfAnswer } from '../../marking/key-of-answer.ts';
import { inContext } from '../context.ts';
import { readingsFor } from '../material/material.ts';
import { fullText, guideMessages, solveMessages, statedLength } from '../prompts.ts';
import { contentsOf } from '../task.ts';
import { ask } from './ask.ts';
import { DRAFTING_CALLS } from './budget.ts';
import type { Rewrite, Sample } from './environment.ts';
import { markAnswer } from './marker.ts';
import { type Quota, runAll, within } from './quota.ts';
import { ANSWER_ROOM } from './sample.ts';
import { imagesOf, replacedBy, type Subject, type KeyedWording } from './subject.ts';

/** A written solution seldom makes every last point of a guide. */
const AGREES = 0.75;
/** Two solutions that both agree confirm a key. After one miss it takes four of five. */
const SOLUTIONS = [2, 5];

type Solvable = Pick<KeyedWording, 'revision' | 'sources'>;

async function solve(
  subject: Subject,
  quota: Quota,
  { revision, sources }: Solvable,
  index: number,
): Promise<string | null> {
  const readings = readingsFor(subject.material, fullText(revision), sources);
  const sent = inContext(subject.task, revision);
  const images = imagesOf(subject.env, contentsOf(sent)).filter((image) => image !== null);
  const asked = await ask(subject, quota, {
    role: 'rewrite',
    step: 'solve',
    replaces: replacedBy(subject, revision),
    messages: solveMessages(sent, readings, images),
    temperature: subject.settings.temperature,
    room: ANSWER_ROOM + 2 * (statedLength(revision) ?? 0),
    identity: [subject.settings.seed, index],
    read: (text) => text,
  });
  return 'value' in asked ? asked.value : null;
}

/** By copy and paste there is only one solution. If an answer with the sources serves as that, `known` is its mark. */
export async function confirmKey(
  subject: Subject,
  quota: Quota,
  rewrite: Rewrite,
  known?: Sample['mark'],
): Promise<Pick<Rewrite, 'keyState' | 'keyEvidence'>> {
  const compare = async (part: Quota, index: number): Promise<{ value: number; reason: string } | null> => {
    if (known !== undefined) return known;
    const solution = await solve(subject, part, rewrite, index);
    const marked = solution === null ? null : await markAnswer(subject, part, rewrite, solution, ['solution', index]);
    return marked && 'value' in marked ? marked.value : null;
  };
  const how = `Solved afresh without the key${rewrite.sources.length > 0 ? ' and with the source' : ''}`;
  let keyEvidence = 'No fresh solution could be compared with the key.';
  for (const [allowed, count] of (subject.env.pasting ? [1] : SOLUTIONS).entries()) {
    const jobs = Array.from({ length: count }, (_, index) => (part: Quota) => compare(part, index));
    const marks = (await runAll(quota, 1, jobs)).filter((mark) => mark !== null);
    const misses = marks.filter(({ value }) => value < AGREES);
    const agreed = marks.length - misses.length;
    if (marks.length > 0)
      keyEvidence =
        `${how}, ${agreed} of ${marks.length} ${marks.length === 1 ? 'solution' : 'solutions'} agreed. ${misses[0]?.reason ?? ''}`.trim();
    if (agreed >= count - allowed) return { keyState: 'confirmed', keyEvidence };
    if (agreed === 0) break;
  }
  return { keyState: 'drafted', keyEvidence };
}

/** For a rewording that asks for more. The draft adds to the guide, and never replaces any of it. */
export async function withFurtherPoints(subject: Subject, quota: Quota, rewrite: Rewrite): Promise<Rewrite> {
  const { key, revision, keyState } = rewrite;
  if (key.kind !== 'open' || keyState !== 'original') return rewrite;
  const asked = await ask(subject, quota, {
    role: 'rewrite',
    step: 'guide',
    messages: guideMessages(fullText(subject.task.revision), toText(key.guide), fullText(revision)),
    temperature: 0,
    room: 500,
    identity: null,
    read: plainContent,
  });
  const extended = { ...rewrite, extendsKey: idOf(key), addedWork: { demands: ['make further points'], minutes: 3 } };
  if ('unscored' in asked) return { ...extended, keyState: 'stale' };
  const guide = { ...key.guide, children: [...key.guide.children, ...asked.value.children] };
  return { ...extended, key: { kind: 'open', guide }, keyState: 'drafted' };
}

/**
 * Drafts a key for a question that has none. Nothing is marked against it until the convener has judged it. By copy and
 * paste it is solved once, and the answer that the AI gave at the `sitting` is the second attempt.
 */
export function draftKey(subject: Subject, sitting?: string): Promise<boolean> {
  const { task, original } = subject;
  return within(subject.quota, DRAFTING_CALLS + 1, async (quota) => {
    const jobs = (subject.env.pasting ? [0] : [0, 1]).map(
      (index) => (part: Quota) => solve(subject, part, original, index),
    );
    const attempts = [...(await runAll(quota, 1, jobs)), sitting || null].filter((text) => text !== null);
    const keys = attempts.map((text) => keyOfAnswer(text, task.revision));
    const first = keys.findIndex((keyed) => keyed?.type === task.revision.type);
    const key = keys[first]?.key;
    if (!key) return false;

    const other = attempts[1 - first];
    const marked = other === undefined ? null : await markAnswer(subject, quota, { ...original, key }, other, 'draft');
    const doubt =
      !marked || 'unscored' in marked
        ? 'It could not be compared with a second attempt.'
        : marked.value.lacksMaterial
          ? 'The model seems to lack something that the question needs.'
          : marked.value.value < AGREES
            ? `A second attempt disagreed. ${marked.value.reason}`
            : null;
    subject.env.record.draftedKey(task, { key, doubt, attempts });
    return true;
  });
}
