import { z } from 'zod';
import { tryMessage } from '../../course/chatbot/conversation.ts';
import { listDisagreements } from '../../course/chatbot/disagreements.ts';
import { classifyIntent } from '../../course/chatbot/intents/classify.ts';
import { LIMITS, PAPER_MINUTES } from '../../course/chatbot/intents/limits.ts';
import {
  importIntents,
  removeIntent,
  replaceExamples,
  saveIntent,
  settleMissed,
} from '../../course/chatbot/intents/store.ts';
import { editAndTrain, intentsView, trainerOf } from '../../course/chatbot/intents/trainer.ts';
import type { Course } from '../../course/course.ts';
import { isPending, reasonHeld } from '../../course/gate.ts';
import { explained } from '../../holdback/reasons.ts';
import { pausedUntil } from '../../course/site/sittings.ts';
import { action, call } from '../calls.ts';
import { course, file, fileOf, name } from '../fields.ts';

const id = z.number().int();
const message = z.string().trim().min(1).max(LIMITS.example);
const examples = z.array(z.string());

function edit<Result>(course: Course, change: (course: Course) => Result): Result {
  return editAndTrain(course, () => change(course));
}

export const intentCalls = {
  getIntents: call(course, ({ courseId }, { courses, examDb }) => {
    const view = intentsView(courses.get(courseId));
    return { ...view, intents: view.intents.map((intent) => explained(examDb, intent)) };
  }),
  saveIntent: call(
    course.extend({ id: id.optional(), name, reply: z.string().trim().max(LIMITS.reply), examples }),
    async ({ courseId, ...intent }, { courses, examDb, screener }) => {
      const course = courses.get(courseId);
      const id = edit(course, () => saveIntent(course, intent));
      await screener.screenNew(course, () => isPending(course, 'intents', id));
      return explained(examDb, { id, held: reasonHeld(course, 'intents', id) });
    },
  ),
  removeIntent: action(course.extend({ id }), ({ courseId, id }, { courses }) =>
    edit(courses.get(courseId), (course) => removeIntent(course, id)),
  ),
  saveNoneOfThese: action(course.extend({ examples }), ({ courseId, examples }, { courses }) =>
    edit(courses.get(courseId), (course) => replaceExamples(course, null, examples)),
  ),
  importIntents: call(course.extend({ file }), ({ courseId, file }, { courses }) =>
    edit(courses.get(courseId), (course) => importIntents(course, fileOf(file))),
  ),
  /** With `exampleOf`, the message, or `text` in its place, becomes an example of that intent or, for null, of "none of these". */
  settleMissedMessage: action(
    course.extend({ id, exampleOf: id.nullable().optional(), text: message.optional() }),
    ({ courseId, id, exampleOf, text }, { courses }) =>
      edit(courses.get(courseId), (course) => settleMissed(course, id, exampleOf, text)),
  ),
  tryMessage: call(course.extend({ text: message }), async ({ courseId, text }, { courses }) => {
    const course = courses.get(courseId);
    const [answer, intent] = [await tryMessage(course, text), await classifyIntent(course, text)];
    return { ...answer, nearest: intent?.best ?? null, isPaused: pausedUntil(course) !== null };
  }),
  listDisagreements: call(course, ({ courseId }, { courses }) => listDisagreements(courses.get(courseId))),
  /** With `minutes`, by the paper's method too. */
  trainIntents: action(
    course.extend({ minutes: z.number().min(PAPER_MINUTES.min).max(PAPER_MINUTES.max).optional() }),
    ({ courseId, minutes }, { courses }) => trainerOf(courses.get(courseId)).start(minutes),
  ),
  stopTrainingIntents: action(course, ({ courseId }, { courses }) => trainerOf(courses.get(courseId)).close()),
};
