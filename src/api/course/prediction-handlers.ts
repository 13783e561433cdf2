import type { Courses } from '../../course/courses.ts';
import type { HandlersOf } from '../calls.ts';
import type { predictionInputs, PredictionOutputs } from './prediction-contract.ts';

export function predictionHandlers(_courses: Courses): HandlersOf<typeof predictionInputs, PredictionOutputs> {
  return {};
}
