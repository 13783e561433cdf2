/*
 * All that the student site can be asked, and by whom. A call is `POST api/NAME` with its input as JSON, and answers
 * `{ value }`, or `{ error }` with a sentence for the reader.
 */
import { z } from 'zod';
import type { Call, InputOf, OutputOf } from '../../platform/call.ts';
import { UserError } from '../../platform/errors.ts';
import { MATCHES_AN_EXAM } from '../../platform/storage/course-schema/gate.ts';
import type { StreamWatch } from '../../platform/streamed.ts';
import { clearHistory, converse, history, passToTeacher } from '../chatbot/conversation.ts';
import { type Course, courseName } from '../course.ts';
import { ask, listOwnQuestions, listPublicQuestions, sendToTeacher } from '../faq/asking.ts';
import { listEntries, listTopics } from '../faq/entries.ts';
import { dismissInput, replyInput } from '../faq/limits.ts';
import { listReplies, releaseReply, reply, sentReply, withdrawReply } from '../faq/replies.ts';
import { suggestQuestions } from '../faq/search.ts';
import type { SentReply } from '../faq/views.ts';
import { countWaiting, dismiss, listWaiting } from '../faq/waiting.ts';
import { hasExams, untilScreened } from '../gate.ts';
import { suggestNext } from '../prediction/suggest.ts';
import type { Spend } from './limits.ts';
import type { Auth } from './people/auth.ts';
import type { Entrance, Visitor } from './people/entrance.ts';
import * as fields from './people/fields.ts';
import { invitedBy, invitePerson, resetPerson } from './people/invitations.ts';
import * as people from './people/people.ts';
import { watchVisits } from './people/visits.ts';
import { pausedUntil, requireNoSitting } from './sittings.ts';
import { type Person, type Role, ROLES } from './views.ts';

export type Caller = Role | 'anonymous';

const PAGE_SIZE = 20;
/** A teacher waits so long to be told whether a reply is held. After that, the list of replies says. */
const VERDICT_MS = 15_000;

const ANYBODY = ['anonymous', ...ROLES] as const;
const MEMBERS = ROLES;
const TEACHERS = ['teacher', 'admin'] as const;
const ADMINS = ['admin'] as const;

const none = z.object({});
const id = z.int().nonnegative();
const person = z.object({ personId: z.string().max(100) });
/** For the draw that decides whose try is taken, when there are too many. */
const ticket = z.string().max(100).optional();
const token = z.string().max(200);
/** The features say, in their own words, when a text is too long. */
const text = z.string();
const page = z.object({ offset: z.int().min(0).default(0) });
const search = page.extend({ search: z.string().max(200, 'Search for a few words at a time.').default('') });

export interface Me extends Person {
  /** Replies since this are new. */
  repliesSeenAt: number;
  newReplies: number;
  /** Questions that wait for a teacher; 0 for a student. */
  waiting: number;
}

/** What a handler works with: the site's own parts, and who is calling. */
export interface Context<Who = Person | undefined> {
  /** In a call that a student may make, this holds only what has passed the gate. */
  course: Course;
  auth: Auth;
  entrance: Entrance;
  spend: Spend;
  visitor: Visitor;
  me: Who;
}

/** A handler returns one of these to have its reply streamed. */
export type Streamed<Value> = (watch: StreamWatch) => Promise<Value>;

/** `me` can be missing only where anybody may call. */
type ContextOf<Allowed extends Caller> = Context<'anonymous' extends Allowed ? Person | undefined : Person>;

function callBy<Allowed extends Caller, Schema extends z.ZodType, Result>(
  roles: readonly Allowed[],
  input: Schema,
  handle: (input: z.output<Schema>, context: ContextOf<Allowed>) => Result,
): Call<Schema, ContextOf<Allowed>, Result> & { roles: readonly Caller[] } {
  return { roles, input, handle };
}

function requireOther(me: Person, personId: string, deed: string): void {
  if (me.id === personId) throw new UserError(`You cannot ${deed}. Ask the convener or another administrator.`);
}

function withNews(course: Course, me: Person): Me {
  const waiting = me.role === 'student' ? 0 : countWaiting(course);
  return { ...me, waiting, ...people.repliesTo(course.db, me.id) };
}

/** Only the convener is told which question of which exam it matches. */
function forTeacher(sent: SentReply): SentReply {
  return { ...sent, held: sent.held === null || sent.isPending ? sent.held : MATCHES_AN_EXAM };
}

async function spendQuestion(course: Course, spend: Spend, { id }: Person): Promise<void> {
  requireNoSitting(course);
  await spend('questions', id);
  await spend('questionsInADay', id);
  course.part(watchVisits).note(id);
}

export const calls = {
  /** An open page repeats this. `isActive` says that somebody is using it, which counts as time online. */
  whoAmI: callBy(ANYBODY, z.object({ isActive: z.boolean().default(false) }), ({ isActive }, { course, me }) => {
    if (me && isActive) course.part(watchVisits).note(me.id);
    return { course: courseName(course), me: me ? withNews(course, me) : null, pausedUntil: pausedUntil(course) };
  }),
  /** It takes no role: whoever registers is a student. */
  register: callBy(
    ANYBODY,
    z.object({
      code: z.string().max(100),
      name: fields.name,
      group: fields.group.default(''),
      username: fields.newUsername,
      password: fields.newPassword,
      ticket,
    }),
    (input, { entrance, visitor }) => entrance.register(input, visitor),
  ),
  logIn: callBy(
    ANYBODY,
    z.object({ username: fields.typedUsername, password: fields.typedPassword, ticket }),
    (input, { entrance, visitor }) => entrance.logIn(input, visitor),
  ),
  readInvitation: callBy(ANYBODY, z.object({ token }), ({ token }, { course }) => {
    const { name, role, username } = invitedBy(course.db, token);
    return { name, role, username };
  }),
  acceptInvitation: callBy(
    ANYBODY,
    z.object({ token, username: fields.newUsername, password: fields.newPassword }),
    (input, { entrance, visitor }) => entrance.accept(input, visitor),
  ),
  logOut: callBy(MEMBERS, none, (_, { auth, visitor }) => auth.logOut(visitor)),
  changePassword: callBy(
    MEMBERS,
    z.object({ current: fields.typedPassword, password: fields.newPassword }),
    (input, { entrance, me, visitor }) => entrance.changePassword(me, input, visitor),
  ),

  similarQuestions: callBy(MEMBERS, z.object({ text: text.max(300) }), ({ text }, { course }) =>
    pausedUntil(course) === null ? suggestQuestions(course, text) : [],
  ),
  ask: callBy(
    MEMBERS,
    z.object({ text, isPrivate: z.boolean().default(false) }),
    async (input, { course, spend, me }) => {
      await spendQuestion(course, spend, me);
      return ask(course, { ...input, personId: me.id });
    },
  ),
  sendToTeacher: callBy(MEMBERS, z.object({ questionId: id }), ({ questionId }, { course, me }) =>
    sendToTeacher(course, me.id, questionId),
  ),
  askNext: callBy(MEMBERS, none, (_, { course, me }) => suggestNext(course, me.id)),
  myQuestions: callBy(MEMBERS, page, ({ offset }, { course, me }) =>
    listOwnQuestions(course, me.id, { offset, limit: PAGE_SIZE }),
  ),
  markRepliesSeen: callBy(MEMBERS, z.object({ upTo: z.int() }), ({ upTo }, { course, me }) =>
    people.markRepliesSeen(course.db, me.id, Math.min(upTo, Date.now())),
  ),
  listTopics: callBy(MEMBERS, none, (_, { course }) => listTopics(course)),
  listFaq: callBy(MEMBERS, search.extend({ topic: z.string().max(300).optional() }), (input, { course }) =>
    listEntries(course, { ...input, show: 'visible', limit: PAGE_SIZE }),
  ),
  listQuestions: callBy(MEMBERS, search, (input, { course }) =>
    listPublicQuestions(course, { ...input, limit: PAGE_SIZE }),
  ),

  /** Its reply is streamed, as lines of JSON. */
  chat: callBy(MEMBERS, z.object({ text }), async ({ text }, { course, spend, me }) => {
    await spendQuestion(course, spend, me);
    return (watch: StreamWatch) => converse(course, { personId: me.id, text }, watch);
  }),
  chatHistory: callBy(MEMBERS, none, (_, { course, me }) => history(course, me.id)),
  clearChat: callBy(MEMBERS, none, (_, { course, me }) => clearHistory(course, me.id)),
  passChatToTeacher: callBy(
    MEMBERS,
    z.object({ turnId: id, isPrivate: z.boolean().default(false) }),
    ({ turnId, isPrivate }, { course, me }) => passToTeacher(course, me.id, turnId, isPrivate),
  ),

  listWaiting: callBy(TEACHERS, none, (_, { course }) => listWaiting(course)),
  reply: callBy(TEACHERS, replyInput, async (input, { course }) => {
    const { replyId } = reply(course, input);
    await untilScreened(course, () => sentReply(course, replyId).isPending, AbortSignal.timeout(VERDICT_MS));
    return forTeacher(sentReply(course, replyId));
  }),
  /** Without `canScreen`, this machine has no exams to compare replies with. */
  listReplies: callBy(TEACHERS, z.object({ limit: z.int().min(1).default(PAGE_SIZE) }), (paging, { course }) => {
    const { items, total } = listReplies(course, paging);
    return { items: items.map(forTeacher), total, canScreen: hasExams(course.db) };
  }),
  releaseReply: callBy(TEACHERS, z.object({ id }), ({ id }, { course }) => releaseReply(course, id)),
  withdrawReply: callBy(TEACHERS, z.object({ id }), ({ id }, { course }) => withdrawReply(course, id)),
  dismiss: callBy(TEACHERS, dismissInput, ({ questionIds }, { course }) => dismiss(course, questionIds)),

  listPeople: callBy(ADMINS, none, (_, { course }) => people.listPeople(course.db)),
  invitePerson: callBy(ADMINS, fields.details, (details, { course }) => ({ token: invitePerson(course.db, details) })),
  editPerson: callBy(ADMINS, person.extend(fields.details.shape), ({ personId, ...details }, { course, me }) => {
    if (details.role !== me.role) requireOther(me, personId, 'change your own role');
    people.editPerson(course.db, personId, details);
  }),
  resetPerson: callBy(ADMINS, person, ({ personId }, { course, me }) => {
    requireOther(me, personId, 'reset your own account');
    return { token: resetPerson(course.db, personId) };
  }),
  deletePerson: callBy(ADMINS, person, ({ personId }, { course, me }) => {
    requireOther(me, personId, 'delete your own account');
    return people.removePerson(course, personId);
  }),
};

type Sent<Result> = Result extends Streamed<infer Value> ? Value : Result extends void ? null : Result;

export type CallName = keyof typeof calls;
export type Input<Name extends CallName> = InputOf<(typeof calls)[Name]>;
export type Outputs = { [Name in CallName]: Sent<OutputOf<(typeof calls)[Name]>> };
