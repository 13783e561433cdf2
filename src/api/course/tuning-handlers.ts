import type { Courses } from '../../course/courses.ts';
import type { HandlersOf } from '../calls.ts';
import type { tuningInputs, TuningOutputs } from './tuning-contract.ts';

export function tuningHandlers(_courses: Courses): HandlersOf<typeof tuningInputs, TuningOutputs> {
  return {};
}
