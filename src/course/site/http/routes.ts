import { type Context, Hono } from 'hono';
import type { z } from 'zod';
import type { Course } from '../../course.ts';
import { UserError } from '../../../platform/errors.ts';
import { causeOf } from '../../../platform/storage/faults.ts';
import { log, traceOf } from '../../../platform/storage/log.ts';
import { streamedResponse } from '../../../platform/streamed.ts';
import { type CallName, calls, type Context as CallContext, type Streamed } from '../contract.ts';
import { createLimits, TooFast } from '../limits.ts';
import { openAuth } from '../people/auth.ts';
import { openEntrance, type Visitor } from '../people/entrance.ts';
import { findPerson } from '../people/people.ts';
import type { SiteSettings } from '../settings.ts';
import { addressOf, ownPagesOnly, smallBodiesOnly, STRICT_HEADERS } from './guards.ts';
import { pages } from './pages.ts';

type AnyHandler = (input: unknown, context: CallContext) => unknown;

/** An unforeseen error may quote a student or name a path, so its message is neither shown nor logged. */
function wordsFor(error: unknown): string {
  if (error instanceof UserError) return error.message;
  log('a call to the site failed', error);
  console.error(`A call to the student site failed: ${causeOf(error) ?? traceOf(error)}`);
  return 'Something went wrong on the site. Try again, and if it recurs, tell your teacher.';
}

async function inputOf(c: Context, schema: z.ZodType): Promise<unknown> {
  const body = await c.req.json<unknown>().catch(() => {
    throw new UserError('The request is not JSON.');
  });
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const { message, path } = parsed.error.issues[0]!;
  // Our own messages are sentences, and zod's are not.
  throw new UserError(message.endsWith('.') ? message : `Check “${path.join(' › ') || 'the request'}”. ${message}.`);
}

/** A call that students may make is given `forStudents`, whoever makes it. */
export function siteRoutes(course: Course, forStudents: Course, reach: SiteSettings['reach'], site: URL): Hono {
  const spend = createLimits();
  const auth = openAuth(course, site);
  const entrance = openEntrance(course.db, auth, spend, site);

  async function answer(name: CallName, c: Context): Promise<Response> {
    c.header('Cache-Control', 'no-store');
    const visitor: Visitor = {
      headers: c.req.raw.headers,
      address: addressOf(c, reach),
      setCookies: (cookies) => cookies.forEach((cookie) => c.header('Set-Cookie', cookie, { append: true })),
    };
    // The body comes first, so that one sent slowly cannot outlast the session that it began under.
    await c.req.text();
    const id = await auth.identify(visitor);
    const me = id === undefined ? undefined : findPerson(course.db, 'id', id);
    const { roles, input, handle } = calls[name];
    if (!roles.includes(me?.role ?? 'anonymous')) {
      return me ? c.json({ error: 'Your account may not do that.' }, 403) : c.json({ error: 'Please log in.' }, 401);
    }
    if (me) await spend('calls', me.id);
    const context = { course: roles.includes('student') ? forStudents : course, auth, entrance, spend, visitor, me };
    const value = await (handle as AnyHandler)(await inputOf(c, input), context);
    if (typeof value !== 'function') return c.json({ value: value ?? null });
    const stream = streamedResponse(value as Streamed<unknown>, wordsFor);
    return c.newResponse(stream.body, stream);
  }

  const app = new Hono().use(STRICT_HEADERS, ownPagesOnly(reach, site), smallBodiesOnly);
  for (const name of Object.keys(calls) as CallName[]) app.post(`/api/${name}`, (c) => answer(name, c));
  return app
    .get('*', pages())
    .notFound((c) => c.json({ error: 'There is nothing at that address.' }, 404))
    .onError((error, c) => {
      if (error instanceof TooFast)
        return c.json({ error: error.message, puzzle: error.puzzle }, 429, { 'Retry-After': `${error.seconds}` });
      // A phone that loses its signal halfway through a request is no fault of the site's.
      if (c.req.raw.signal.aborted) return c.body(null, 400);
      return c.json({ error: wordsFor(error) }, error instanceof UserError ? 400 : 500);
    });
}
