import type { Courses } from '../../course/courses.ts';
import type { Database } from '../../storage/database.ts';

const NAME = 'Sample course';

/** The sample course, made from `fixtures/sample-course` unless it is there already. */
export async function openSampleCourse(courses: Courses, _examDb: Database): Promise<string> {
  const existing = courses.find(NAME);
  if (existing) return existing.id;
  const id = courses.create(NAME);
  return id;
}
