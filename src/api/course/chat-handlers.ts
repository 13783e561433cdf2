import type { Courses } from '../../course/courses.ts';
import type { HandlersOf } from '../calls.ts';
import type { chatInputs, ChatOutputs } from './chat-contract.ts';

export function chatHandlers(_courses: Courses): HandlersOf<typeof chatInputs, ChatOutputs> {
  return {};
}
