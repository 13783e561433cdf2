import { fullText, styleOf, STYLES } from '../prompts.ts';
import { readingsFor } from '../material/material.ts';
import { passesWithSource, type WordingScores } from '../verdict.ts';
import { READING_SAMPLES } from './budget.ts';
import type { Purpose, Sample } from './environment.ts';
import { type Quota, runAll } from './quota.ts';
import { type Draw, drawSample } from './sample.ts';
import { canMark, type Subject, type KeyedWording } from './subject.ts';

const REPLACEMENTS = 3;
/** A multiple of the number of prompts, so that a replacement is asked in the same way as what it replaces. */
const REPLACEMENT_STRIDE = 100 * STYLES.length * 5;

/** One sample's confidence and mark. If one of them had to be drawn again, they come from different answers. */
export type SampleScores = Pick<Sample, 'confidence' | 'mark' | 'style' | 'answer'> & { undecided: boolean };

export function marksOf(samples: readonly Pick<Sample, 'mark'>[]): number[] {
  return samples.flatMap(({ mark }) => (mark ? [mark.value] : []));
}

export function sideOf(samples: SampleScores[]): WordingScores {
  return {
    confidences: samples.flatMap(({ confidence }) => confidence ?? []),
    marks: marksOf(samples),
    undecided: samples.filter(({ undecided }) => undecided).length,
  };
}

/** Refused at every draw, in every style, so asking again would only cost more. */
function isBlocked(samples: Sample[]): boolean {
  return samples.length >= STYLES.length && samples.every(({ answer, unscored }) => !answer && unscored === 'refused');
}

/** Draws `count` fresh samples of each wording. What stays unscored is drawn again while the quota lasts. */
export async function drawSamples(
  subject: Subject,
  quota: Quota,
  wordings: KeyedWording[],
  purpose: Purpose,
  count: number,
): Promise<SampleScores[][]> {
  const places = Array.from({ length: count }, (_, index) =>
    wordings.map((wording) => ({
      wording,
      index,
      scores: { confidence: null, mark: null, style: styleOf(index), answer: '', undecided: false } as SampleScores,
    })),
  ).flat();

  for (let round = 0; round <= REPLACEMENTS && !subject.unsendable; round++) {
    const open = places.flatMap(({ wording, index, scores }) => {
      // An undecided answer keeps its place: drawing until a rule could mark one would favour what rules can read.
      const lacksMark = scores.mark === null && !scores.undecided && canMark(subject, wording.key);
      if (scores.confidence !== null && !lacksMark) return [];
      const wants = scores.confidence !== null ? 'mark' : lacksMark ? 'both' : 'confidence';
      return [{ scores, draw: { wording, purpose, index: index + round * REPLACEMENT_STRIDE, wants } satisfies Draw }];
    });
    // A verdict needs every confidence, so those are drawn before the samples that lack only a mark.
    for (const marksAlone of [false, true]) {
      const batch = open.filter(({ draw }) => (draw.wants === 'mark') === marksAlone);
      if (marksAlone && round < REPLACEMENTS && places.some(({ scores }) => scores.confidence === null)) continue;
      const jobs = batch.map(
        ({ draw }) =>
          (part: Quota) =>
            drawSample(subject, part, draw),
      );
      const samples = await runAll(quota, subject.costs.sample - Number(marksAlone), jobs);
      if (round === 0 && isBlocked(samples.filter(({ wordingId }) => wordingId === subject.original.id)))
        subject.unsendable = 'The model, or its service’s filter, refuses to answer it.';
      for (const [at, sample] of samples.entries()) {
        batch[at]!.scores.answer ||= sample.answer;
        batch[at]!.scores.confidence ??= sample.confidence;
        if (batch[at]!.draw.wants === 'confidence') continue;
        Object.assign(batch[at]!.scores, { mark: sample.mark, undecided: sample.unscored === 'undecided' });
      }
    }
  }
  return wordings.map((wording) => places.filter((place) => place.wording === wording).map(({ scores }) => scores));
}

/**
 * The marks that a wording earns with the readings and its sources. If an anchored one narrowly fails, the sample is
 * doubled.
 */
export async function drawWithReadings(subject: Subject, wording: KeyedWording, purpose: Purpose): Promise<number[]> {
  const readings = readingsFor(subject.material, fullText(wording.revision), wording.sources);
  if (!readings) return [];
  const draw = async (count: number): Promise<number[]> => {
    const jobs = Array.from(
      { length: count },
      (_, index) => (part: Quota) => drawSample(subject, part, { wording, purpose, index, readings, wants: 'mark' }),
    );
    return marksOf(await runAll(subject.quota, subject.costs.sample - 1, jobs));
  };
  const marks = await draw(READING_SAMPLES);
  const isClose = wording.sources.length > 0 && !passesWithSource(marks) && passesWithSource([...marks, 1, 1, 1]);
  return isClose ? draw(2 * READING_SAMPLES) : marks;
}
