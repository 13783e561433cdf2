import { mean } from '../../../platform/stats.ts';
import { STYLES } from '../prompts.ts';
import { FAILING_MARK } from '../verdict.ts';
import { AUDIT_SAMPLES } from './budget.ts';
import { type Search, searchCallsLeft } from './search.ts';
import { measureOriginal } from './confirm.ts';
import { drawSamples, marksOf, type SampleScores } from './measurement.ts';
import { within } from './quota.ts';
import { canMark, finish } from './subject.ts';

/**
 * The first samples of the original: one in each style of prompt. A search on confidence alone takes two, to save its
 * calls.
 */
export const FIRST_SAMPLES = STYLES.length;

/** The mean mark is low, and is under half in every style of prompt. */
function alreadyFails(samples: SampleScores[]): boolean {
  const byStyle = STYLES.map((style) => marksOf(samples.filter((sample) => sample.style === style)));
  return mean(marksOf(samples)) <= 0.25 && byStyle.every((marks) => marks.length > 1 && mean(marks) < FAILING_MARK);
}

/** Estimates cheaply how many of a question's marks the AI earns. Null if it already fails the question. */
async function marksExposed(search: Search): Promise<number | null> {
  const { subject } = search;
  const marks = subject.task.marks ?? 1;
  const look = async (count: number): Promise<SampleScores[]> => {
    // Under a small budget, these samples would leave no calls for the search.
    if (searchCallsLeft(search) < 2 * count * subject.costs.sample) return [];
    const [samples = []] = await within(subject.quota, (count + 2) * subject.costs.sample, (quota) =>
      drawSamples(subject, quota, [subject.original], 'audit', count),
    );
    return samples;
  };

  const samples = subject.trust.confidence
    ? await look(subject.settings.objective === 'confidence' ? 2 : FIRST_SAMPLES)
    : [];
  const confidences = samples.flatMap(({ confidence }) => confidence ?? []);
  if (confidences.length === 0) return marks;
  const mark = marksOf(samples).length > 0 ? mean(marksOf(samples)) : null;
  search.baseline = { mark, confidences, answer: samples.find(({ answer }) => answer)?.answer ?? null };
  const typical = mark ?? mean(confidences);
  const mayFail = canMark(subject, subject.task.key) && typical < FAILING_MARK;
  return mayFail && alreadyFails(await look(AUDIT_SAMPLES)) ? null : marks * typical;
}

/** Finishes the questions that the AI already fails, and returns the others, most exposed marks first. */
export async function triage(searches: Search[]): Promise<Search[]> {
  const exposures = await Promise.all(
    searches.map(async (search) => {
      const exposure = await marksExposed(search);
      if (exposure === null) finish(search.subject, await measureOriginal(search.subject, AUDIT_SAMPLES, 'skipped'));
      return exposure === null ? [] : [{ search, exposure }];
    }),
  );
  return exposures
    .flat()
    .toSorted((a, b) => b.exposure - a.exposure)
    .map(({ search }) => search);
}
