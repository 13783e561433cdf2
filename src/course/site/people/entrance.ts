/** The ways in: registering, logging in and one-time links, each with its guard against guessing. */
import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse, serialize } from 'hono/utils/cookie';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { UserError } from '../../../platform/errors.ts';
import { idOf } from '../../../platform/hash.ts';
import { atomically, type Database } from '../../../platform/storage/database.ts';
import { RATES, type Spend, TooFast } from '../limits.ts';
import type { Person } from '../views.ts';
import type { Auth, Exchange } from './auth.ts';
import { openDraw } from './draw.ts';
import { acceptInvitation, invitedBy } from './invitations.ts';
import { isSameCode, joinCode } from './join-code.ts';
import * as people from './people.ts';

/** Past so many wrong codes in a minute, everybody at that address waits a little, but is not refused. */
const WRONG_CODES = { points: 30, duration: 60 };
const CODE_DELAY_MS = 2000;
const YEAR_SECONDS = 365 * 86_400;

export interface Visitor extends Exchange {
  address: string;
}

interface Credentials {
  username: string;
  password: string;
}

type Try = Credentials & { ticket?: string };

export interface Entrance {
  register(given: Try & { code: string; name: string; group: string }, visitor: Visitor): Promise<void>;
  logIn(given: Try, visitor: Visitor): Promise<void>;
  accept(given: Credentials & { token: string }, visitor: Visitor): Promise<void>;
  changePassword(person: Person, given: { current: string; password: string }, visitor: Visitor): Promise<void>;
}

function requireDifferent({ username, password }: Credentials): void {
  if (password.toLowerCase() === username) throw new UserError('Choose a password that is not your username.');
}

export function openEntrance(db: Database, auth: Auth, spend: Spend, site: URL): Entrance {
  const wrongCodes = new RateLimiterMemory(WRONG_CODES);
  const browserCookie = `${auth.cookiePrefix}.browser`;
  const draw = openDraw();
  /** The usernames with a try under way. Each has only one, so that nobody can crowd the queue of checks. */
  const beingTried = new Set<string>();
  const markOf = (id: string): string => createHmac('sha256', auth.secret).update(`browser ${id}`).digest('hex');
  let lastCheckMs = 100;

  /** A browser that has been let in has tries of its own, which a classmate's guessing cannot use up. */
  function rememberBrowser(visitor: Visitor, id: string): void {
    const attributes = { maxAge: YEAR_SECONDS, path: site.pathname, secure: site.protocol === 'https:' };
    visitor.setCookies([serialize(browserCookie, markOf(id), { ...attributes, httpOnly: true, sameSite: 'Strict' })]);
  }

  function isRemembered({ headers }: Visitor, id: string): boolean {
    return idOf(parse(headers.get('Cookie') ?? '')[browserCookie] ?? '') === idOf(markOf(id));
  }

  async function spendTry(visitor: Visitor, id: string): Promise<void> {
    if (isRemembered(visitor, id)) return spend('passwords', id);
    await spend('passwords', `${id} ${visitor.address}`);
    await spend('passwordsAnywhere', id);
  }

  /** Others can use up these limits, so a try that is past one is not simply refused: it goes to the draw. */
  function withinOrDrawn<Result>(
    limit: Promise<void>,
    entry: { key: string; ticket: string | undefined },
    work: () => Promise<Result>,
  ): Promise<Result> {
    return limit.then(work, (refusal: unknown) =>
      refusal instanceof TooFast ? draw({ ...entry, refusal }, work) : Promise.reject(refusal),
    );
  }

  async function checkPassword({ username, password }: Credentials, visitor: Visitor): Promise<void> {
    const refusal = new UserError('That username and password do not match.');
    const person = people.findPerson(db, 'username', username);
    const hash = person && people.passwordHashOf(db, person.id);
    if (!person || !hash) {
      // It takes as long as a check, without keeping real people's checks waiting.
      await sleep(lastCheckMs);
      throw refusal;
    }
    const started = performance.now();
    const isRight = await auth.logIn(visitor, { username, password });
    lastCheckMs = performance.now() - started;
    if (!isRight) throw refusal;
    if (people.passwordHashOf(db, person.id) !== hash) {
      // It was reset while the old one was being checked.
      people.endSessions(db, person.id);
      throw refusal;
    }
    rememberBrowser(visitor, person.id);
  }

  async function admit(visitor: Visitor, id: string): Promise<void> {
    await auth.startSession(visitor, id);
    rememberBrowser(visitor, id);
  }

  async function requireCode(typed: string, { address }: Visitor): Promise<string> {
    if ((await wrongCodes.get(address))?.remainingPoints === 0) await sleep(CODE_DELAY_MS);
    const code = joinCode(db);
    if (code === null) throw new UserError('This course is not taking new people. Ask your teacher.');
    if (isSameCode(typed, code)) return code;
    await wrongCodes.penalty(address);
    throw new UserError('That is not this course’s join code. Check it, or ask your teacher for the current one.');
  }

  return {
    async register({ code, name, group, username, password, ticket }, visitor) {
      const current = await requireCode(code, visitor);
      requireDifferent({ username, password });
      people.requireFreeUsername(db, username);
      const key = `${current} ${visitor.address}`;
      const hash = await withinOrDrawn(spend('registrations', key), { key, ticket }, () => auth.hash(password));
      const id = atomically(db, () => {
        const id = people.createPerson(db, { name, group, role: 'student' });
        people.setUsername(db, id, username);
        people.setPasswordHash(db, id, hash);
        return id;
      });
      await admit(visitor, id);
    },

    async logIn({ ticket, ...given }, visitor) {
      // Made-up usernames share 65,536 counters, so that they cannot fill the memory.
      const id =
        people.findPerson(db, 'username', given.username)?.id ?? idOf([auth.secret, given.username]).slice(0, 4);
      const key = given.username;
      const attempt = (limit: Promise<void>): Promise<void> =>
        withinOrDrawn(limit, { key, ticket }, () => checkPassword(given, visitor));
      if (isRemembered(visitor, id)) return attempt(spendTry(visitor, id));
      if (beingTried.has(key)) return attempt(Promise.reject(new TooFast(RATES.passwords.problem, 1)));
      beingTried.add(key);
      await attempt(spendTry(visitor, id)).finally(() => beingTried.delete(key));
    },

    async accept({ token, username, password }, visitor) {
      const person = invitedBy(db, token);
      await spend('passwords', token);
      requireDifferent({ username: person.username ?? username, password });
      await admit(visitor, acceptInvitation(db, token, username, await auth.hash(password)));
    },

    async changePassword({ id, username }, { current, password }, visitor) {
      await spend('passwords', `change ${id}`);
      requireDifferent({ username: username ?? '', password });
      const hash = people.passwordHashOf(db, id);
      const chosen = hash && (await auth.verify({ hash, password: current })) && (await auth.hash(password));
      if (!chosen || people.passwordHashOf(db, id) !== hash) throw new UserError('That is not your current password.');
      people.setPasswordHash(db, id, chosen);
      await admit(visitor, id);
    },
  };
}
