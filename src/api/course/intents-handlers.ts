import type { Courses } from '../../course/courses.ts';
import type { HandlersOf } from '../calls.ts';
import type { intentsInputs, IntentsOutputs } from './intents-contract.ts';

export function intentsHandlers(_courses: Courses): HandlersOf<typeof intentsInputs, IntentsOutputs> {
  return {};
}
