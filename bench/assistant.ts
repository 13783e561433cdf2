// The whole assistant, on a folder of labelled courses. Usage: assistant [FOLDER] [--errors]
// Without a folder it takes the courses that it was tuned on. With BENCH_CACHE set, answers are not timed.
import { parseArgs } from 'node:util';
import { listDisagreements } from '../src/course/chatbot/disagreements.ts';
import { supportedPart } from '../src/course/chatbot/support.ts';
import { listPassages } from '../src/course/faq/notes.ts';
import { openEncoders } from '../src/platform/models/encoder/encoder.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { begin, coursesIn, labelled, say, TUNING_COURSES, withCourse } from './courses.ts';
import { rememberingEncoders, shareOf } from './faq-sets.ts';

const { values, positionals } = parseArgs({ options: { errors: { type: 'boolean' } }, allowPositionals: true });
const isTimed = !process.env.BENCH_CACHE;
const encoders = isTimed ? openEncoders(forkChild) : rememberingEncoders();
const outcomes: Record<string, boolean[]> = {};
const record = (measure: string, outcome: boolean): unknown => (outcomes[measure] ??= []).push(outcome);
const times: number[] = [];

for (const folder of coursesIn(positionals[0] ?? TUNING_COURSES)) {
  await withCourse(folder, encoders, async (course) => {
    for (const { kind, after, text, fact } of labelled(folder, 'questions')) {
      await begin(course, after!);
      const start = performance.now();
      const { source, reply } = await say(course, text!);
      times.push(performance.now() - start);
      const isAnswered = source !== 'none';
      const isRight = fact ? isAnswered && reply.includes(fact) : !isAnswered;
      if (kind === 'uncovered') {
        record('uncovered: given a ready-made reply', source === 'faq' || source === 'intent');
        record('uncovered: given a passage', source === 'notes');
      } else {
        record(`${kind}: right`, isRight);
        record(`${kind}: wrong`, isAnswered && !isRight);
      }
      if (values.errors && !isRight)
        console.log(`${kind}: ${after} → ${text}${isAnswered ? ` [${source}] ${reply.slice(0, 50)}` : ''}`);
    }
    const passages = listPassages(course, {}).items;
    for (const { heading, claim, supported } of labelled(folder, 'claims')) {
      const passage = `${heading}\n${passages.find((its) => its.heading === heading)!.text}`;
      const isShown = (await supportedPart(course, { question: '', passage }, claim!, true)) !== '';
      record(`${supported === 'yes' ? 'supported' : 'unsupported'} claims: shown`, isShown);
      if (values.errors && isShown !== (supported === 'yes'))
        console.log(`${isShown ? 'Shown' : 'Not shown'}: ${claim}`);
    }
    for (const { intent, question } of await listDisagreements(course))
      console.log(`“${intent}” is taken to disagree with “${question}”`);
  });
}
await encoders.close();

for (const [measure, all] of Object.entries(outcomes)) console.log(`${measure}: ${shareOf(all)}`);
const at = (share: number): string => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)]!.toFixed(0);
if (isTimed) console.log(`An answer takes a median of ${at(0.5)} ms, and ${at(0.95)} ms at the 95th percentile.`);
