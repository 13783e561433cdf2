import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openCoreForApp } from '../../../src/api/maintenance/recovery.ts';
import { listEntries, saveEntry } from '../../../src/course/faq/entries.ts';
import { forkChild } from '../../../src/platform/processes/spawn.ts';
import { isDue } from '../../../src/platform/storage/backups/back-up.ts';
import { noteTime, READINGS } from '../../../src/platform/storage/backups/clock.ts';
import { listBackups } from '../../../src/platform/storage/backups/index.ts';
import { restore } from '../../../src/platform/storage/backups/restore.ts';
import { expired } from '../../../src/platform/storage/backups/retention.ts';
import { inBackupFolder, makeBackup, backupsOf } from '../../../src/platform/storage/backups/folder.ts';
import { EXAM_SCHEMA } from '../../../src/platform/storage/exam-schema.ts';
import { SHORT_SAMPLE, withApp } from '../../faults/suite/app.ts';
import { thistle } from '../../support/cli.ts';
import { openApp, scratchFolder, simulatedServer } from '../../support/core.ts';
import { scratchCourse } from '../../support/course.ts';
import { damage, filesHolding } from '../../support/files.ts';

const HOUR = 3600 * 1000;
const DAY = 24 * HOUR;
const titles = async (call) => (await call('listExams')).map(({ title }) => title).toSorted();
const create = (call, title) => call('createExam', { title, course: '' });
const restoreLatest = (db) => restore({ path: db.name, schema: EXAM_SCHEMA, backupId: listBackups(db.name)[0].id });

/** A data folder that is closed, with the exam “Kept” in a backup. */
async function backedUpFolder() {
  const dataDir = scratchFolder();
  await withApp(dataDir, async ({ core, call }) => {
    await create(call, 'Kept');
    makeBackup(core.db, 'manual');
  });
  return { dataDir, path: join(dataDir, 'exams.db') };
}

test('of hourly backups, the latest, a week of days and a month of weeks are kept', () => {
  const after = (hours, bytes) => {
    let kept = [{ reason: 'manual', madeAt: 0, bytes }];
    for (let now = HOUR; now <= hours * HOUR; now += HOUR) {
      kept.unshift({ reason: 'automatic', madeAt: now, bytes });
      const gone = expired(kept, now);
      kept = kept.filter((backup) => !gone.includes(backup));
    }
    return kept.map(({ madeAt }) => hours - madeAt / HOUR);
  };
  expect(after(70 * 24 - 1, 1e6)).toEqual([0, 1, 2, 24, 48, 72, 96, 120, 144, 168, 336, 504, 1679]);
  expect(after(100 * 24, 5e8)).toEqual([0, 1, 2, 25]);
  expect(expired([{ reason: 'automatic', madeAt: 0, bytes: 1 }], 999 * DAY)).toEqual([]);
});

test('a minute after the launch, the exams and each open course are backed up, and expired exams erased', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const { core, call, importText, dataDir } = openApp();
  const course = core.courses.get(core.courses.create('Biology'));
  await importText('1. Name the zyzzyva.');
  await create(call, 'Kept');
  core.db.prepare(`UPDATE exams SET deleted_at = ? WHERE title = 'Exam'`).run(Date.now() - 8 * DAY);
  expect(readdirSync(dataDir)).not.toContain('backups');
  for (let reading = 1; reading < READINGS; reading++) noteTime(core.db.name);

  vi.advanceTimersByTime(60_000);
  vi.useRealTimers();
  const reasons = () => [core.db, course.db].map(({ name }) => listBackups(name).map(({ reason }) => reason));
  await expect.poll(reasons, { timeout: 60_000 }).toEqual([['automatic'], ['automatic']]);
  expect(filesHolding(dataDir, 'zyzzyva')).toEqual([]);

  const isDueIn = (hours) => {
    vi.setSystemTime(vi.getRealSystemTime() + hours * HOUR);
    return isDue(core.db.name);
  };
  expect(isDueIn(2), 'with nothing changed').toBe(false);
  await sleep(20);
  await create(call, 'Later');
  expect([isDueIn(0), isDueIn(2)]).toEqual([false, true]);
});

test('the command line restores under an open app, which shows the old exam, and the restore can be undone', async () => {
  const { call, importText, dataDir } = openApp();
  const examId = await importText('1. Define a heap.');
  const reword = (wording) => call('saveItem', { examId, itemId: 'q1', edit: { wording } });
  const wording = async () => (await call('getExam', { examId })).rows[0].text;
  await call('backUpNow');
  await reword('Define a trie.');
  expect(await wording()).toBe('Define a trie.');

  const { stdout, stderr } = await thistle(['backup', 'restore', 'latest', '--data', dataDir]);
  expect(stdout, stderr).toContain('Restored the backup of');
  // This gives the exam the same version number as the edit that has gone.
  await reword('Define a graph.');
  expect(await wording()).toBe('Define a graph.');

  const { backups } = await call('listBackups');
  expect(backups.map(({ reason }) => reason)).toEqual(['before-restore', 'manual']);
  await call('restoreBackup', { backupId: backups[0].id });
  expect(await wording()).toBe('Define a trie.');
});

test('a restore waits for a write that is under way, and keeps it in the backup of what it replaces', async () => {
  const { core, call } = openApp((await backedUpFolder()).dataDir);
  core.db.exec(`BEGIN IMMEDIATE; UPDATE exams SET title = 'Renamed'`);
  const restoring = restoreLatest(core.db);
  await sleep(300);
  core.db.exec('COMMIT');
  await restoring;
  expect(await titles(call)).toEqual(['Kept']);
  await restoreLatest(core.db);
  expect(await titles(call)).toEqual(['Renamed']);
});

test('a run that has a backup restored under it stops, and resumes to the figures of an unbroken run', async () => {
  const app = openApp();
  let meddle = true;
  const server = await simulatedServer({
    async intercept() {
      if (meddle && server.requests.length === 20) makeBackup(app.core.db, 'manual');
      if (meddle && server.requests.length === 40) await restoreLatest(app.core.db);
    },
  });
  const examId = await app.importText(SHORT_SAMPLE);
  await expect(app.run(examId, { kind: 'harden' }, server)).rejects.toThrow('A backup was restored');
  meddle = false;
  expect(await app.call('listRuns', { examId })).toMatchObject([{ state: 'paused' }]);
  const other = openApp();
  const unbroken = await other.run(await other.importText(SHORT_SAMPLE), { kind: 'harden' }, server);
  expect((await app.run(examId, { kind: 'harden' }, server)).results).toEqual(unbroken.results);
});

test('a restored course forgets what it held in memory, in every process', async () => {
  const { core, call, dataDir } = openApp();
  const courseId = core.courses.create('Biology');
  const elsewhere = scratchCourse(dataDir);
  await call('backUpNow', { courseId });
  saveEntry(elsewhere, { question: 'What is a cell?', answer: 'A unit.' });
  const memory = () => ({ close: vi.fn() });
  const before = elsewhere.part(memory);
  await call('restoreBackup', { courseId, backupId: (await call('listBackups', { courseId })).backups[0].id });
  expect(listEntries(elsewhere, {}).total).toBe(0);
  expect(elsewhere.part(memory)).not.toBe(before);
  expect(before.close).toHaveBeenCalledOnce();
  expect((await call('listBackups')).backups, 'of the exams').toEqual([]);
});

test.each([
  ['header', 0, 100],
  ['schema', 100, 4000],
  ['tables', 4096, 40_000],
])('with its %s damaged, the app names the way back, restores, and keeps the damaged file', async (_, from, length) => {
  const { dataDir, path } = await backedUpFolder();
  damage(path, from, length);
  const core = openCoreForApp({ dataDir, spawn: forkChild });
  onTestFinished(() => core.close());
  const call = async (name, input = {}) => core.handlers[name](input);
  await expect(call('listExams')).rejects.toThrow(/restore a backup|malformed/);
  await expect(call('backUpNow')).rejects.toThrow('restore a backup');
  expect(await call('getDiagnostics')).toMatch(/cannot be read: SqliteError SQLITE_/);

  await call('restoreBackup', { backupId: (await call('listBackups')).backups[0].id });
  expect(await titles(call)).toEqual(['Kept']);
  expect(backupsOf(path).map(({ reason }) => reason)).toEqual(['damaged', 'manual']);
});

test('a damaged, emptied or unknown backup is refused, and changes nothing', async () => {
  const { dataDir, path } = await backedUpFolder();
  const { core, call } = openApp(dataDir);
  await create(call, 'Later');
  const backup = inBackupFolder(path, listBackups(path)[0].id);
  damage(backup, 4096, 40_000);
  await expect(restoreLatest(core.db)).rejects.toThrow('That backup is damaged');
  truncateSync(backup);
  await expect(restoreLatest(core.db)).rejects.toThrow('That backup is damaged');
  await expect(call('restoreBackup', { backupId: '../exams.db' })).rejects.toThrow('no longer here');
  expect(await titles(call)).toEqual(['Kept', 'Later']);
});

test('a damaged course hides no other, and can be restored', async () => {
  const dataDir = scratchFolder();
  const [courseId, path] = await withApp(dataDir, ({ core: { courses } }) => {
    const [id] = ['Biology', 'Physics'].map((name) => courses.create(name));
    makeBackup(courses.get(id).db, 'manual');
    return [id, courses.get(id).db.name];
  });
  damage(path, 0, 100);
  const { core, call } = openApp(dataDir);
  const names = async () => (await call('listCourses')).map(({ name }) => name);
  expect(await names()).toEqual(['Physics', expect.stringContaining('Unreadable course')]);
  expect(() => core.courses.get(courseId)).toThrow('restore a backup');
  await call('restoreBackup', { courseId, backupId: listBackups(path)[0].id });
  expect(await names()).toEqual(['Biology', 'Physics']);
});
