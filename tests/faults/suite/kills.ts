import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { loadDraft } from '../../../src/exam/library/store.ts';
import { questionsOf } from '../../../src/documents/questions/exam.ts';
import { toText } from '../../../src/documents/questions/text.ts';
import { seededRandom } from '../../../src/platform/random.ts';
import { inBackupFolder, backupsOf, withFile } from '../../../src/platform/storage/backups/folder.ts';
import { EXAM_SCHEMA } from '../../../src/platform/storage/exam-schema.ts';
import { startSimulatedServer } from '../../support/simulated-server.ts';
import { CONCURRENCY, SHORT_SAMPLE, withApp } from './app.ts';
import { bulkyPaperOf, PAPER_QUESTIONS, paperOf, ROWS_A_STEP, wordingOf } from './scripts.ts';

const value = (db, sql) => db.prepare(sql).pluck().get();

function startVictim(...args) {
  const env = { ...process.env, NODE_COMPILE_CACHE: join(tmpdir(), 'thistle-faults-compiled') };
  const child = spawn(process.execPath, [join(import.meta.dirname, 'victim.ts'), ...args.map(String)], { env });
  const killed = Promise.all([once(child, 'close'), text(child.stderr)]).then(([[, signal], stderr]) =>
    assert.equal(signal, 'SIGKILL', stderr),
  );
  return { child, killed };
}

/** Kills the victim at a random point of the next few steps, however fast the machine is. Gives the last step done. */
async function killAtWork(activity, folder, from, random) {
  const { child, killed } = startVictim(activity, folder, from);
  const done = [];
  createInterface(child.stdout).on('line', (line) => {
    if (done.push({ step: Number(line), at: performance.now() }) === 2)
      setTimeout(() => child.kill('SIGKILL'), 3 * random() * (done[1].at - done[0].at));
  });
  await killed;
  return done.at(-1).step;
}

/** The database and every backup are sound. */
function checkStore(folder, alsoEach = (_db) => {}) {
  const path = join(folder, 'exams.db');
  for (const file of [path, ...backupsOf(path).map(({ id }) => inBackupFolder(path, id))]) {
    withFile(file, (db) => {
      assert.equal(value(db, 'PRAGMA integrity_check'), 'ok', file);
      assert.deepEqual(db.pragma('foreign_key_check'), [], file);
      alsoEach(db);
    });
  }
}

const withSample = (folder) => withApp(folder, ({ importText }) => importText(SHORT_SAMPLE));

/** Each sets up its folder, and gives a function that kills once and checks what is left. */
const ACTIVITIES = {
  async import(folder, random) {
    const acknowledged = [];
    return async (turn) => {
      const from = turn * 1e4;
      for (let step = await killAtWork('import', folder, from, random); step >= from; step--) acknowledged.push(step);
      checkStore(folder);
      await withApp(folder, async ({ core, call }) => {
        const exams = new Map((await call('listExams')).map(({ title, id }) => [Number(title.slice(6)), id]));
        for (const step of acknowledged) assert.ok(exams.has(step), `Paper ${step} is lost`);
        for (const [step, id] of [...exams].filter(([step]) => step >= from)) {
          const { source, current } = loadDraft(core.db, id);
          assert.equal(String(source.file.bytes), paperOf(step));
          assert.equal(questionsOf(current).length, PAPER_QUESTIONS);
        }
      });
    };
  },

  async run(folder, random, onEnd) {
    let onRequest = () => {};
    const server = await startSimulatedServer({ intercept: () => onRequest() });
    onEnd(() => server.close());
    const harden = (dataDir) => withApp(dataDir, (app) => app.harden(server.baseUrl));
    const unbroken = await harden(join(folder, 'unbroken'));
    const calls = server.requests.length;
    return async (turn) => {
      const dataDir = join(folder, String(turn));
      const { child, killed } = startVictim('run', dataDir, server.baseUrl);
      const [killAt, delay] = [1 + Math.floor(random() * calls), 5 * random()];
      server.requests.length = 0;
      onRequest = () => {
        if (server.requests.length === killAt) setTimeout(() => child.kill('SIGKILL'), delay);
      };
      await killed;
      checkStore(dataDir);
      const resumed = await harden(dataDir);
      assert.deepEqual([resumed.run.state, resumed.results], ['done', unbroken.results]);
      assert.ok(server.requests.length <= calls + CONCURRENCY, 'More than the calls in flight were paid for twice');
    };
  },

  async review(folder, random) {
    return async (turn) => {
      const dataDir = join(folder, String(turn));
      const examId = await withSample(dataDir);
      const last = await killAtWork('review', dataDir, 1, random);
      checkStore(dataDir);
      const { rewrites, acceptedId } = await withApp(dataDir, ({ call }) =>
        call('getQuestion', { examId, questionId: 'q1' }),
      );
      const saved = new Map(rewrites.map((wording) => [toText(wording.wording), wording]));
      // The step under way may have been stored, though nobody had been told.
      const steps = saved.size === last ? last : last + 1;
      assert.equal(saved.size, steps);
      for (let step = 1; step <= steps; step++)
        assert.equal(toText(saved.get(wordingOf(step)).key.guide), `Guide ${step}`);
      assert.ok(
        [last, last + 1].some((step) => saved.get(wordingOf(step))?.id === acceptedId),
        'A decision is lost',
      );
    };
  },

  async export(folder, random) {
    return async () => {
      await killAtWork('export', folder, 0, random);
      const written = readFileSync(join(folder, 'out.txt'), 'utf8');
      assert.ok(
        [0, 1].some((step) => written === bulkyPaperOf(step)),
        'The export is half written',
      );
      for (const name of readdirSync(folder)) if (name !== 'out.txt') rmSync(join(folder, name), { recursive: true });
    };
  },

  async migration(folder, random) {
    await withSample(folder);
    const path = join(folder, 'exams.db');
    const stepOf = (db) => value(db, 'PRAGMA user_version') - EXAM_SCHEMA.migrations.length;
    let reached = 0;
    return async () => {
      const last = await killAtWork('migration', folder, reached + 1, random);
      const steps = [];
      checkStore(folder, (db) => {
        const step = stepOf(db);
        steps.push(step);
        const tables = value(db, `SELECT group_concat(name) FROM sqlite_schema WHERE name LIKE 'step%'`);
        assert.deepEqual(
          [tables, value(db, 'SELECT title FROM exams')],
          step ? [`step_${step}`, `Step ${step}`] : [null, 'Exam'],
        );
        if (step) assert.equal(value(db, `SELECT count(*) FROM step_${step}`), ROWS_A_STEP);
      });
      reached = withFile(path, stepOf);
      assert.ok(reached === last || reached === last + 1);
      assert.ok(steps.includes(reached - 1), 'The last migration has no backup from before it');
    };
  },

  async restore(folder, random) {
    const EXAMS = 30;
    await withApp(folder, async ({ importText }) => {
      for (let step = 0; step < EXAMS; step++) await importText(paperOf(step));
    });
    return async () => {
      await killAtWork('restore', folder, 0, random);
      checkStore(folder, (db) =>
        assert.equal(value(db, 'SELECT count(*) FROM exams JOIN files ON exam_id = id'), EXAMS),
      );
    };
  },
};

export const KILLED_ACTIVITIES = Object.keys(ACTIVITIES);

/** Gives what was found wrong after each kill that did harm. */
export async function killRepeatedly(activity, kills, seed) {
  const folder = mkdtempSync(join(tmpdir(), 'thistle-kills-'));
  const endings = [() => rm(folder, { recursive: true })];
  const harm = [];
  try {
    const killOnce = await ACTIVITIES[activity](folder, seededRandom(seed), (ending) => endings.push(ending));
    for (let turn = 1; turn <= kills; turn++)
      await killOnce(turn).catch((error) => harm.push(`${activity}, kill ${turn}: ${error.message}`));
  } finally {
    for (const ending of endings) await ending();
  }
  return harm;
}
