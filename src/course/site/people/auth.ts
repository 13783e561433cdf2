/** Passwords and sessions, by better-auth. Its HTTP handler is never mounted: the site calls it as functions. */
import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';
import { betterAuth } from 'better-auth';
import { createAuthEndpoint, isAPIError } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { hashPassword, verifyPassword } from 'better-auth/crypto';
import { username } from 'better-auth/plugins/username';
import { z } from 'zod';
import { type Course, loadSetting, saveSetting } from '../../course.ts';
import { idOf } from '../../../platform/hash.ts';
import { createQueue } from '../../../platform/models/queue.ts';
import { atomically, change, type Database, one } from '../../../platform/storage/database.ts';
import { MAX_PASSWORD, MAX_USERNAME } from './fields.ts';

const SESSION_DAYS = 30;
const REMEMBER_MS = 5 * 60_000;
/** Node has four threads for such work, and checking a session needs one too. */
const HASHES_AT_ONCE = 2;

/** A request's headers, and the way to give cookies with its reply. */
export interface Exchange {
  headers: Headers;
  setCookies(cookies: string[]): void;
}

export interface Auth {
  /** Signs this course's cookies. */
  secret: string;
  /** Begins their names, since browsers share cookies between the ports of one host. */
  cookiePrefix: string;
  hash(password: string): Promise<string>;
  verify(given: { password: string; hash: string }): Promise<boolean>;
  /** The id of the person whose session the request holds. */
  identify(exchange: Exchange): Promise<string | undefined>;
  /** Whether the password was right. */
  logIn(exchange: Exchange, given: { username: string; password: string }): Promise<boolean>;
  /** For somebody who has just chosen their password. */
  startSession(exchange: Exchange, personId: string): Promise<void>;
  logOut(exchange: Exchange): Promise<void>;
}

function secretOf(db: Database): string {
  return atomically(db, () => {
    const secret = loadSetting(db, 'site-secret', z.string().default(randomBytes(32).toString('base64url')));
    saveSetting(db, 'site-secret', secret);
    return secret;
  });
}

/**
 * The library's own sign-up holds a transaction open while it hashes, which on our one connection would make a class
 * queue, and take other people's questions with it if it failed. So the site writes the person, and then calls this.
 */
const startSession = createAuthEndpoint.serverOnly(
  { method: 'POST', body: z.object({ personId: z.string() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const session = await internalAdapter.createSession(call.body.personId);
    await setSessionCookie(call, { session, user: (await internalAdapter.findUserById(session.userId))! });
  },
);

export function openAuth({ db, folder }: Course, site: URL): Auth {
  // These would overrule the options below.
  for (const name of Object.keys(process.env)) if (name.startsWith('BETTER_AUTH_')) delete process.env[name];
  change(db, 'DELETE FROM sessions WHERE expiresAt < ?', new Date().toISOString());

  const queue = createQueue(HASHES_AT_ONCE, new AbortController().signal);
  // New passwords and checks take turns, so that no amount of either keeps the other waiting.
  const places = { served: 0, hash: 0, verify: 0 };
  function inTurn<Result>(kind: 'hash' | 'verify', work: () => Promise<Result>): Promise<Result> {
    const place = (places[kind] = Math.max(places[kind], places.served) + 1);
    return queue.run(place, () => {
      places.served = place;
      return work();
    });
  }
  const hash: Auth['hash'] = (password) => inTurn('hash', () => hashPassword(password));
  const verify: Auth['verify'] = (given) => inTurn('verify', () => verifyPassword(given));
  const secret = secretOf(db);
  const cookiePrefix = `thistle-${basename(folder).slice(0, 8)}`;

  const { api } = betterAuth({
    database: db,
    secret,
    baseURL: site.origin,
    telemetry: { enabled: false },
    logger: { level: 'error' },
    user: { modelName: 'people' },
    account: { modelName: 'credentials' },
    verification: { modelName: 'verifications' },
    session: { modelName: 'sessions', expiresIn: SESSION_DAYS * 86_400 },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      maxPasswordLength: MAX_PASSWORD,
      password: { hash, verify },
    },
    databaseHooks: { session: { create: { before: async () => ({ data: { ipAddress: null, userAgent: null } }) } } },
    advanced: {
      cookiePrefix,
      defaultCookieAttributes: { sameSite: 'strict', path: site.pathname },
      // It would hold a column that Thistle never fills, such as the email address, to be required.
      database: { validateSchema: false },
    },
    plugins: [
      username({
        displayUsername: false,
        minUsernameLength: 1,
        maxUsernameLength: MAX_USERNAME,
        usernameValidator: () => true,
      }),
      { id: 'thistle', endpoints: { startSession } },
    ],
  });

  async function through<Value>(
    exchange: Exchange,
    call: (given: { headers: Headers; returnHeaders: true }) => Promise<{ headers: Headers; response: Value }>,
  ): Promise<Value> {
    const { headers, response } = await call({ headers: exchange.headers, returnHeaders: true });
    exchange.setCookies(headers.getSetCookie());
    return response;
  }

  // Reading a cookie through the library costs as much as all the rest of a call, so which session it names is
  // remembered for a while. Whether that session still stands is never remembered.
  let read = { until: 0, sessions: new Map<string, string>() };
  async function identify(exchange: Exchange): Promise<string | undefined> {
    if (Date.now() > read.until) read = { until: Date.now() + REMEMBER_MS, sessions: new Map() };
    const cookies = idOf(exchange.headers.get('Cookie'));
    const id = read.sessions.get(cookies) ?? (await through(exchange, (given) => api.getSession(given)))?.session.id;
    if (id === undefined) return undefined;
    read.sessions.set(cookies, id);
    const sql = 'SELECT userId FROM sessions WHERE id = ? AND expiresAt > ?';
    return one<{ userId: string }>(db, sql, id, new Date().toISOString())?.userId;
  }

  return {
    secret,
    cookiePrefix,
    hash,
    verify,
    identify,
    logIn: (exchange, body) =>
      through(exchange, (given) => api.signInUsername({ ...given, body })).then(
        () => true,
        (error: unknown) => {
          if (isAPIError(error) && error.statusCode < 500) return false;
          throw error;
        },
      ),
    startSession: (exchange, personId) =>
      through(exchange, (given) => api.startSession({ ...given, body: { personId } })),
    async logOut(exchange) {
      await through(exchange, (given) => api.signOut(given));
    },
  };
}
