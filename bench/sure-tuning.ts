// Fits the judged weights in src/course/faq/sure.ts, on tuning data only.
import { consider } from '../src/course/chatbot/choose.ts';
import { history } from '../src/course/chatbot/conversation.ts';
import { weighFaq } from '../src/course/faq/search.ts';
import { chanceOf, type Evidence, type Offer, SURE } from '../src/course/faq/sure.ts';
import { sum } from '../src/platform/stats.ts';
import { begin, coursesIn, labelled, TUNING_COURSES, withCourse } from './courses.ts';
import { helpDeskSets, percent, rememberingEncoders, withFaq } from './faq-sets.ts';

const FEATURES: Record<Offer['kind'], (keyof Evidence)[]> = {
  ready: [
    'base',
    'meaning',
    'lead',
    'swap',
    'unheld',
    'narrower',
    'yesOrNo',
    'otherWord',
    'subjectOnly',
    'rest',
    'answering',
    'follows',
    'agrees',
  ],
  passage: ['base', 'lead', 'coverage', 'sentenceCoverage', 'answering'],
  last: ['base', 'held', 'answering'],
};
/** The help desk has near twins but no answers for the judges to read, so it counts for less than a course. */
const HELP_DESK_WEIGHT = 0.3;
const RIDGE = 0.05;

interface Case {
  set: string;
  kind: Offer['kind'];
  evidence: Evidence;
  isRight: boolean;
}

/** Logistic regression by coordinate descent. */
function fit(cases: Case[], names: (keyof Evidence)[]): Evidence {
  const rows = cases.map(({ set, evidence, isRight }) => ({
    isRight,
    values: names.map((name) => evidence[name] ?? Number(name === 'base')),
    weight: set === 'help desk' ? HELP_DESK_WEIGHT : 1,
    score: 0,
  }));
  const weights = names.map(() => 0);
  for (let step = 0; step < 2000 * names.length; step++) {
    const at = step % names.length;
    let [slope, curve] = [-RIDGE * weights[at]!, RIDGE];
    for (const { values, isRight, weight, score } of rows) {
      slope += weight * (Number(isRight) - 1 / (1 + Math.exp(-score))) * values[at]!;
      curve += (weight * values[at]! ** 2) / 4;
    }
    weights[at]! += slope / curve;
    for (const row of rows) row.score += (slope / curve) * row.values[at]!;
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]!.toFixed(2))]));
}

const encoders = rememberingEncoders();
const cases: Case[] = [];
for (const set of coursesIn(TUNING_COURSES)) {
  await withCourse(set, encoders, async (course) => {
    for (const { after, text, fact } of labelled(set, 'questions')) {
      await begin(course, after!);
      for (const { kind, judged, text: reply } of (await consider(course, text!, history(course, null).turns)).choices)
        if (judged) cases.push({ set, kind, evidence: judged, isRight: fact !== '' && reply.includes(fact!) });
    }
  });
}
for (const { entries, queries } of helpDeskSets().slice(0, 1)) {
  await withFaq(entries, encoders, async (course) => {
    for (const { query, entry } of queries) {
      const { matches, judged } = await weighFaq(course, query);
      if (judged)
        cases.push({ set: 'help desk', kind: 'ready', evidence: judged, isRight: matches[0]!.question === entry });
    }
  });
}
await encoders.close();

for (const [kind, some] of Map.groupBy(cases, (its) => its.kind)) {
  const weights = fit(some, FEATURES[kind]);
  console.log(`${kind}: ${JSON.stringify(weights)}`);
  for (const [set, its] of Map.groupBy(some, (one) => one.set)) {
    const rightIn = (all: Case[]): number => sum(all.map(({ isRight }) => Number(isRight)));
    const given = its.filter(({ evidence }) => chanceOf(evidence, weights) >= SURE);
    console.log(
      `  ${set}, of ${its.length}: ${percent(rightIn(given), given.length)} right, at ${percent(rightIn(given), rightIn(its))} of the right ones`,
    );
  }
}
