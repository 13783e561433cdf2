// scripts/store-database.ts makes the stored files.
import { randomUUID } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listOwnQuestions } from '../../../src/course/faq/asking.ts';
import { listEntries } from '../../../src/course/faq/entries.ts';
import { listPeople } from '../../../src/course/site/people/people.ts';
import { listBackups } from '../../../src/platform/storage/backups/index.ts';
import { inBackupFolder, withFile } from '../../../src/platform/storage/backups/folder.ts';
import { memoryDatabase } from '../../../src/platform/storage/database.ts';
import { fileOf, openApp, scratchFolder, textOf } from '../../support/core.ts';
import { fingerprintOf, FORMATS, storedPath } from './stored.ts';

const versionsOf = (kind) => FORMATS[kind].migrations.map((_, index) => index + 1);
const layoutOf = (db) => db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();

function install(kind, version, ...place) {
  const dataDir = scratchFolder();
  cpSync(storedPath(kind, version), join(dataDir, ...place));
  return openApp(dataDir);
}

/** It is laid out as a new database is, and an older one was first backed up as it stood. */
function expectMigrated(db, kind, version) {
  expect(layoutOf(db)).toEqual(layoutOf(memoryDatabase(FORMATS[kind])));
  const before = listBackups(db.name).map(({ id, reason }) => [
    reason,
    withFile(inBackupFolder(db.name, id), (backup) => backup.pragma('user_version', { simple: true })),
  ]);
  expect(before).toEqual(version < FORMATS[kind].migrations.length ? [['before-update', version]] : []);
}

test.each(Object.keys(FORMATS).flatMap((kind) => versionsOf(kind).map((version) => [kind, version])))(
  '%s, format %i, has a stored database, and its migrations have not changed since',
  (kind, version) => {
    const advice = `A released migration never changes: add another, then run “node scripts/store-database.ts ${kind}”.`;
    const recorded = readFileSync(`${storedPath(kind, version)}.sha256`, 'utf8');
    expect(fingerprintOf(FORMATS[kind].migrations.slice(0, version)).trim(), advice).toBe(recorded.trim());
  },
);

test.each(versionsOf('exams'))(
  'exams of format %i keep their evidence and review, and open as a bundle',
  async (version) => {
    const { core, call } = install('exams', version, 'exams.db');
    expectMigrated(core.db, 'exams', version);
    expect((await call('getPreferences')).theme).toBe('dark');
    const [stored] = await call('listExams');
    const bundled = await call('openBundle', {
      file: fileOf('old.thistle', readFileSync(storedPath('exams', version))),
    });
    for (const examId of [stored.id, bundled.examId]) {
      expect(await call('getExam', { examId })).toMatchObject({
        exam: { title: 'Stored exam', questions: 2 },
        summary: { tested: 2, accepted: 1 },
        readings: ['Week 1.txt'],
      });
      const { original, row } = await call('getQuestion', { examId, questionId: 'q1' });
      expect(row).toMatchObject({ decision: 'accepted', rewrite: { bloom: 'evaluate' } });
      expect(original.answers.map(({ mark }) => mark)).toContainEqual({ by: 'convener', value: 0.5, reason: 'Vague.' });
      expect(textOf((await call('exportExam', { examId, what: 'in-place' })).files[0])).toContain(
        'Last in, first out.',
      );
    }
  },
);

test.each(versionsOf('course'))('a course of format %i keeps its FAQ, people and questions', async (version) => {
  const id = randomUUID();
  const { core, call } = install('course', version, 'courses', id, 'course.db');
  const course = core.courses.get(id);
  expectMigrated(course.db, 'course', version);
  expect(await call('listCourses')).toMatchObject([{ id, name: 'Stored course' }]);
  await call('prepareFaq', { courseId: id });
  expect(JSON.stringify(listEntries(course, {}))).toContain('Last in, first out.');
  const [person] = listPeople(course.db);
  expect(JSON.stringify(listOwnQuestions(course, person.id))).toContain('First in, first out.');
  expect(JSON.stringify(await call('getIntents', { courseId: id }))).toContain('thank you');
});
