import type { Courses } from '../../course/courses.ts';
import type { Database } from '../../storage/database.ts';
import type { HandlersOf } from '../calls.ts';
import type { faqInputs, FaqOutputs } from './faq-contract.ts';

export function faqHandlers(_courses: Courses, _examDb: Database): HandlersOf<typeof faqInputs, FaqOutputs> {
  return {};
}
