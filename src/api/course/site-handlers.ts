import type { Courses } from '../../course/courses.ts';
import type { HandlersOf } from '../calls.ts';
import type { siteInputs, SiteOutputs } from './site-contract.ts';

export function siteHandlers(_courses: Courses): HandlersOf<typeof siteInputs, SiteOutputs> {
  return {};
}
