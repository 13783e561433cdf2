import { expect, test } from 'vitest';
import { RATES, TooFast } from '../../../src/course/site/limits.ts';
import { openDraw } from '../../../src/course/site/people/draw.ts';
import { bestTicket, rankOf } from '../../../src/course/site/ticket.ts';
import { one } from '../../../src/platform/storage/database.ts';
import { browserAt, PASSWORD } from '../../support/site.ts';
import { openSite, rawRequest } from './helpers.ts';

const PUBLIC = 'https://course.example';
const times = (count, act) => Promise.all(Array.from({ length: count }, (_, n) => act(n)));
async function inTurn(count, act) {
  const replies = [];
  for (let n = 0; n < count; n++) replies.push(await act(n));
  return replies;
}
const statuses = (replies) =>
  Object.fromEntries([...Map.groupBy(replies, ({ status }) => status)].map(([key, { length }]) => [key, length]));
/** As a proxy passes it on, after whatever the client claimed. */
const from = (address, claimed = '192.0.2.99') => ({
  headers: { Origin: PUBLIC, 'X-Forwarded-For': `${claimed}, ${address}` },
});

test('guessing a password is stopped, but not its owner, nor the class at the same address', async () => {
  const { url, registered } = await openSite({ reach: 'proxy', publicUrl: PUBLIC });
  const owner = await registered('owner', from('192.0.2.1'));
  await registered('classmate', from('192.0.2.1'));
  const logIn = (browser, username, password = PASSWORD) => browser.call('logIn', { username, password });

  for (const username of ['owner', 'nobody']) {
    const guesses = await inTurn(13, (n) =>
      logIn(browserAt(url, from('192.0.2.1', `192.0.2.${n}`)), username, `guess ${n}`),
    );
    expect(statuses(guesses)).toEqual({ 400: RATES.passwords.points, 429: 3 });
  }
  const refused = await logIn(browserAt(url, from('192.0.2.1')), 'owner');
  expect(refused.error).toMatch(/too many tries with this username\. Try again in \d minutes/);
  expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);

  expect((await logIn(owner, 'owner')).status).toBe(200);
  expect((await logIn(browserAt(url, from('192.0.2.2')), 'owner')).status).toBe(200);
  expect((await logIn(browserAt(url, from('192.0.2.1')), 'classmate')).status).toBe(200);
});

test('a script’s guesses take one place in the queue of checks, and do not lock out a new browser beside it', async () => {
  const { url, registered } = await openSite();
  await registered('owner');
  const logIn = (password, ticket?) => browserAt(url).call('logIn', { username: 'owner', password, ticket });
  expect(statuses(await times(100, (n) => logIn(`guess ${n}`)))[429]).toBeGreaterThanOrEqual(90);
  while ((await logIn('guess')).status !== 429);
  const { puzzle } = await logIn(PASSWORD);
  expect((await logIn(PASSWORD, await bestTicket(puzzle, 10))).status).toBe(200);
});

test('the draw takes one try a round: the best ticket, however many came first, and only once', async () => {
  const draw = openDraw(0);
  const taken = [];
  const round = Promise.withResolvers();
  const enter = (ticket, work = async () => {}) =>
    draw({ key: 'owner', ticket, refusal: new TooFast('Too many.', 1) }, () => (taken.push(ticket), work())).catch(
      (refusal) => refusal,
    );
  const { puzzle } = await enter(undefined);
  const ranked = await times(200, async (n) => ({ text: `${n}`, rank: await rankOf(puzzle, `${n}`) }));
  const [best, ...worse] = ranked.toSorted((a, b) => a.rank - b.rank).map(({ text }) => text);
  expect(await bestTicket(puzzle, 0, best)).toBe(best);

  void enter('first', () => round.promise);
  await expect.poll(() => taken).toEqual(['first']);
  const flood = Promise.all(worse.map((ticket) => enter(ticket)));
  const owner = enter(best);
  expect((await flood).filter((refusal) => refusal.puzzle === puzzle)).toHaveLength(199);
  round.resolve();
  await owner;
  expect(await enter(best)).toBeInstanceOf(TooFast);
  expect(taken).toEqual(['first', best]);
});

test('without a proxy, a forwarded address is not believed', async () => {
  const { url } = await openSite();
  const guess = (n) =>
    browserAt(url, { headers: { 'X-Forwarded-For': `192.0.2.${n}` } }).call('logIn', {
      username: 'nobody',
      password: 'x',
    });
  expect(statuses(await inTurn(11, guess))).toEqual({ 400: 10, 429: 1 });
});

test('wrong join codes keep nobody with the right one out', async () => {
  const { url, form } = await openSite();
  const register = (given) => browserAt(url).call('register', given);
  expect(statuses(await times(40, (n) => register(form('guesser', { code: `${n}` }))))).toEqual({ 400: 40 });
  expect(statuses(await times(4, (n) => register(form(`student${n}`))))).toEqual({ 200: 4 });
});

test('a class at one address asks at once and loses nothing, while one who floods is refused', async () => {
  const { course, member } = await openSite();
  const [flooder, ...students] = await times(201, () => member());
  const [flood, asked] = await Promise.all([
    times(30, (n) => flooder.call('ask', { text: `Flood ${n}` })),
    times(200, (n) => students[n].call('ask', { text: `Question ${n}` })),
  ]);
  expect(statuses(flood)).toEqual({ 200: RATES.questions.points, 429: 10 });
  expect(statuses(asked)).toEqual({ 200: 200 });
  expect(one(course.db, `SELECT count(DISTINCT text) AS n FROM questions WHERE text LIKE 'Question%'`).n).toBe(200);
});

test('what is too long or malformed is refused in words', async () => {
  const { url, member } = await openSite();
  const student = await member();
  expect(await student.call('ask', { text: 'x'.repeat(2001) })).toMatchObject({
    status: 400,
    error: expect.stringMatching(/2,000 characters/),
  });
  expect((await student.call('ask', { text: 7 })).error).toMatch(/^Check “text”/);
  expect((await student.call('ask', { text: 'x'.repeat(200_000) })).status).toBe(413);
  const headers = { 'Content-Type': 'application/json' };
  const chunked = { ...headers, 'Transfer-Encoding': 'chunked' };
  expect(
    (await rawRequest(`${url}api/logIn`, { method: 'POST', headers: chunked, body: ' '.repeat(140_000) })).status,
  ).toBe(413);
  const broken = await fetch(`${url}api/logIn`, { method: 'POST', headers, body: '{' });
  expect(await broken.json()).toEqual({ error: 'The request is not JSON.' });
});
