import { z } from 'zod';
import { type Sequence, UNLABELLED } from './hmm/baum-welch.ts';
import { namesOf } from './names.ts';

const [names, ids] = [z.array(z.string()), z.array(z.int())];

export const historySchema = z.object({
  topics: names,
  classes: names,
  students: z.array(z.object({ topics: ids, classes: ids })),
});

/** Who asked is no part of it. */
export type History = z.output<typeof historySchema>;

export interface Step {
  student: string;
  topic: string;
  class: string | null;
}

/** The steps are in time order, and students' may be interleaved. They are added to `earlier`, as other students. */
export function historyOf(steps: Iterable<Step>, earlier?: History): History {
  const [people, topics, classes] = [namesOf(), namesOf(earlier?.topics), namesOf(earlier?.classes)];
  const students: Sequence[] = [];
  for (const step of steps) {
    const student = (students[people.add(step.student)] ??= { topics: [], classes: [] });
    student.topics.push(topics.add(step.topic));
    student.classes.push(step.class ? classes.add(step.class) : UNLABELLED);
  }
  return { topics: topics.list, classes: classes.list, students: [...(earlier?.students ?? []), ...students] };
}
