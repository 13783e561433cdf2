import { z } from 'zod';
import type { CourseSummary } from '../../course/courses.ts';
import { course, name, none } from '../calls.ts';
import { chatInputs, type ChatOutputs } from './chat-contract.ts';
import { faqInputs, type FaqOutputs } from './faq-contract.ts';
import { intentsInputs, type IntentsOutputs } from './intents-contract.ts';
import { predictionInputs, type PredictionOutputs } from './prediction-contract.ts';
import { siteInputs, type SiteOutputs } from './site-contract.ts';
import { tuningInputs, type TuningOutputs } from './tuning-contract.ts';

export const courseInputs = {
  listCourses: none,
  createCourse: z.object({ name }),
  nameCourse: course.extend({ name }),
  deleteCourse: course,
  openSampleCourse: none,
  ...faqInputs,
  ...predictionInputs,
  ...siteInputs,
  ...intentsInputs,
  ...chatInputs,
  ...tuningInputs,
};

export interface CourseOutputs
  extends FaqOutputs, PredictionOutputs, SiteOutputs, IntentsOutputs, ChatOutputs, TuningOutputs {
  listCourses: CourseSummary[];
  createCourse: { courseId: string };
  nameCourse: null;
  deleteCourse: null;
  openSampleCourse: { courseId: string };
}
