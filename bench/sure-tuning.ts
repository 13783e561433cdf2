// Fits the English weights in src/course/faq/sure.ts, on tuning data only.
import { basename } from 'node:path';
import { consider } from '../src/course/chatbot/choose.ts';
import { history } from '../src/course/chatbot/conversation.ts';
import { weighFaq } from '../src/course/faq/search.ts';
import type { Course } from '../src/course/course.ts';
import { type Evidence, modelEvidence, type Offer, wordEvidence } from '../src/course/faq/evidence.ts';
import { chanceOf, SURE, type Weighed } from '../src/course/faq/sure.ts';
import { sum } from '../src/platform/stats.ts';
import { begin, coursesIn, labelled, TUNING_COURSES, withCourse } from './courses.ts';
import { helpDeskSets, percent, rememberingEncoders, withFaq } from './faq-sets.ts';

const FEATURES: Record<string, Record<Offer['kind'], (keyof Evidence)[]>> = {
  QUICK: {
    ready: ['base', 'meaning', 'margin', 'elsewhere', 'swap', 'inText', 'otherQuestionWord', 'subjectOnly', 'yesOrNo'],
    detail: ['base', 'meaning', 'margin', 'held', 'inText'],
    passage: ['base', 'held', 'lead'],
    last: ['base', 'inText', 'lacking'],
  },
  JUDGED: {
    ready: [
      'base',
      'meaning',
      'margin',
      'elsewhere',
      'held',
      'swap',
      'otherQuestionWord',
      'rest',
      'nearestSentence',
      'follows',
      'contradicts',
      'contradictsTitle',
    ],
    detail: [
      'base',
      'meaning',
      'margin',
      'held',
      'lacking',
      'inText',
      'narrower',
      'yesOrNo',
      'otherQuestionWord',
      'nearestSentence',
      'follows',
      'contradicts',
    ],
    passage: ['base', 'lead', 'held', 'yesOrNo', 'nearestSentence', 'follows'],
    last: ['base', 'lacking', 'nearestSentence', 'follows'],
  },
};
/** The help desk is no course, so its many rows count for less. */
const HELP_DESK_WEIGHT = 0.5;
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

async function record(course: Course, set: string, { input }: Weighed, isRight: boolean): Promise<void> {
  if (!input || typeof input.offer.evidence === 'boolean') return;
  const { question, offer } = input;
  const evidence = {
    ...input.offer.evidence,
    ...wordEvidence(question, offer),
    ...(await modelEvidence(course, question, offer)),
  };
  cases.push({ set: basename(set), kind: offer.kind, evidence, isRight });
}

for (const set of coursesIn(TUNING_COURSES)) {
  await withCourse(set, encoders, async (course) => {
    for (const { after, text, fact } of labelled(set, 'questions')) {
      await begin(course, after!);
      for (const choice of (await consider(course, text!, history(course, null).turns)).choices)
        await record(course, set, choice, fact !== '' && choice.text.includes(fact!));
    }
  });
}
for (const { entries, queries, answers } of helpDeskSets()) {
  const ask = async (course: Course): Promise<void> => {
    for (const { query, entry } of queries) {
      const weighed = await weighFaq(course, query);
      await record(course, 'help desk', weighed, weighed.matches[0]?.question === entry);
    }
  };
  await withFaq(entries, encoders, ask, answers);
}
await encoders.close();

for (const [name, features] of Object.entries(FEATURES)) {
  for (const [kind, some] of Map.groupBy(cases, (its) => its.kind)) {
    console.log(`${name} ${kind}: ${JSON.stringify(fit(some, features[kind]))}`);
    // Each set is scored by weights that were fitted on the others.
    for (const [set, its] of Map.groupBy(some, (one) => one.set)) {
      const weights = fit(
        some.filter((other) => other.set !== set),
        features[kind],
      );
      const rightIn = (all: Case[]): number => sum(all.map(({ isRight }) => Number(isRight)));
      const given = its.filter(({ evidence }) => chanceOf(evidence, weights) >= SURE);
      console.log(
        `  ${set}, of ${its.length}: ${percent(rightIn(given), given.length)} right, at ${percent(rightIn(given), rightIn(its))} of the right ones`,
      );
    }
  }
}
