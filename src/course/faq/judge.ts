/** The course's use of the judge: the model that says whether one English text follows from another. */
import type { Course } from '../course.ts';
import type { EncoderProgress } from '../../platform/models/encoder/encoder.ts';
import type { Pair, Verdict } from '../../platform/models/encoder/judging.ts';
import { log } from '../../platform/storage/log.ts';
import { RecentResults } from './recent.ts';

const VERDICTS_KEPT = 5000;
const RETRY_MS = 60_000;
/** So many pairs are about half a second's work. */
const MOST_WAITING = 6;
/** Were the judge to start again as soon as it had caught up, it would take a core from the search throughout a rush. */
const RUSH_MS = 3000;

interface Judge {
  verdicts: RecentResults<Verdict>;
  waiting: number;
  rushEndsAt: number;
  isDownloading: boolean;
  failedAt: number;
  started?: Promise<void>;
}

const judge = (): Judge => ({
  verdicts: new RecentResults(VERDICTS_KEPT),
  waiting: 0,
  rushEndsAt: 0,
  isDownloading: false,
  failedAt: 0,
});

const isMissing = ({ isDownloading, failedAt }: Judge): boolean => isDownloading || Date.now() < failedAt + RETRY_MS;

/** Whether a waiting student can be given this verdict: it is remembered, or the judge is keeping up. */
export function canJudgeSoon(course: Course, pair: Pair): boolean {
  const state = course.part(judge);
  if (state.verdicts.has(JSON.stringify(pair))) return true;
  if (state.waiting >= MOST_WAITING) state.rushEndsAt = performance.now() + RUSH_MS;
  return !isMissing(state) && performance.now() >= state.rushEndsAt;
}

/** Waits its turn. Null while the model is being downloaded, or has just failed. */
export async function verdictOf(course: Course, pair: Pair): Promise<Verdict | null> {
  const [state, key] = [course.part(judge), JSON.stringify(pair)];
  if (isMissing(state) && !state.verdicts.has(key)) return null;
  try {
    return await state.verdicts.get(key, () => {
      state.waiting++;
      return course.encoders.judge(pair).finally(() => state.waiting--);
    });
  } catch (error) {
    state.failedAt = Date.now();
    if (course.db.open) log('a pair of texts was not judged', error);
    return null;
  }
}

/** Downloads and starts the model, so that no student waits for that. */
export function startJudge(course: Course, onProgress: (progress: EncoderProgress) => void): Promise<void> {
  const state = course.part(judge);
  const watch = {
    onProgress(progress: EncoderProgress): void {
      state.isDownloading = true;
      onProgress(progress);
    },
  };
  async function start(): Promise<void> {
    try {
      await course.encoders.judge(['Ready?', 'Yes.'], watch);
    } catch (error) {
      Object.assign(state, { failedAt: Date.now(), started: undefined });
      throw error;
    } finally {
      state.isDownloading = false;
    }
  }
  return (state.started ??= Promise.resolve().then(start));
}
