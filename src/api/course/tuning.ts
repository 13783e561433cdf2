import { z } from 'zod';
import { startComparison } from '../../course/chatbot/tuning/compare.ts';
import { getJob, stopJob } from '../../course/chatbot/tuning/jobs.ts';
import { resumeJob, tuningOverview } from '../../course/chatbot/tuning/overview.ts';
import { readPairs } from '../../course/chatbot/tuning/pairs.ts';
import { nextToRate, rate, reveal, revealedQuestions } from '../../course/chatbot/tuning/rating.ts';
import { comparisonView } from '../../course/chatbot/tuning/scores.ts';
import { comparisonRequest, tuningRequest } from '../../course/chatbot/tuning/settings.ts';
import { removeJob } from '../../course/chatbot/tuning/store.ts';
import { startTuning } from '../../course/chatbot/tuning/tune.ts';
import { ratingSchema } from '../../course/chatbot/tuning/stored.ts';
import { action, call } from '../calls.ts';
import { course, file, fileOf } from '../fields.ts';

const job = course.extend({ id: z.int() });

export const tuningCalls = {
  getTuning: call(course, ({ courseId }, { courses }) => tuningOverview(courses.get(courseId))),
  /** `wasDone` when this very tuning had been finished before. */
  startTuning: call(
    course.extend({ ...tuningRequest.shape, file: file.optional() }),
    async ({ courseId, file, ...request }, { courses, screener }) => {
      const course = courses.get(courseId);
      await screener.screen(course);
      const read = file && (await screener.withoutExamMatches(course, readPairs(fileOf(file))));
      const { id } = startTuning(course, request, read);
      return { id, wasDone: getJob(course, id).state === 'done', problems: read?.problems ?? [] };
    },
  ),
  startComparison: call(course.extend(comparisonRequest.shape), ({ courseId, ...request }, { courses }) => ({
    id: startComparison(courses.get(courseId), request).id,
  })),
  stopTuningJob: action(job, ({ courseId, id }, { courses }) => stopJob(courses.get(courseId), id)),
  resumeTuningJob: action(job, ({ courseId, id }, { courses }) => resumeJob(courses.get(courseId), id)),
  deleteTuningJob: action(job, ({ courseId, id }, { courses }) => removeJob(courses.get(courseId), id)),
  getComparison: call(job, ({ courseId, id }, { courses }) => comparisonView(courses.get(courseId), id)),
  getQuestionToRate: call(job, ({ courseId, id }, { courses }) => nextToRate(courses.get(courseId), id)),
  rateAnswer: action(
    job.extend({ key: z.string(), rating: ratingSchema }),
    ({ courseId, id, key, rating }, { courses }) => rate(courses.get(courseId), id, key, rating),
  ),
  revealComparison: action(job, ({ courseId, id }, { courses }) => reveal(courses.get(courseId), id)),
  listComparedAnswers: call(job, ({ courseId, id }, { courses }) => revealedQuestions(courses.get(courseId), id)),
};
