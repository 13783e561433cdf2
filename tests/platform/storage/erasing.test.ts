// Each searches the bytes of the whole data folder, while the databases are still open.
import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordQuestion } from '../../../src/course/faq/asking.ts';
import { createPerson, removePerson } from '../../../src/course/site/people/people.ts';
import { backUp } from '../../../src/platform/storage/backups/back-up.ts';
import { hasUnfinishedErasure } from '../../../src/platform/storage/backups/erase.ts';
import { newBackupFile, inBackupFolder, makeBackup } from '../../../src/platform/storage/backups/folder.ts';
import { ensurePrivateFile } from '../../../src/platform/storage/files.ts';
import { SHORT_SAMPLE } from '../../faults/suite/app.ts';
import { fileOf, openApp, simulatedServer } from '../../support/core.ts';
import { filesHolding } from '../../support/files.ts';

test('an exam deleted for good leaves no byte in the database, its log or any backup, and the others stay', async () => {
  const { core, call, importText, run, dataDir } = openApp();
  await importText('1. Name the aardvark.');
  const examId = await importText(SHORT_SAMPLE.replace('a program', 'a zyzzyva'), 'zyzzyva.md');
  await call('addReading', { examId, file: fileOf('notes.txt', 'All about the zyzzyva. '.repeat(2000)) });
  makeBackup(core.db, 'automatic');
  await run(examId, { kind: 'harden' }, await simulatedServer());
  makeBackup(core.db, 'manual');
  const backup = inBackupFolder(core.db.name, (await call('listBackups')).backups[0].id);
  for (const file of [newBackupFile(core.db.name, 'damaged'), inBackupFolder(core.db.name, 'interrupted.db.partial')])
    copyFileSync(backup, file);

  await expect(call('eraseExam', { examId })).rejects.toThrow('not among the recently deleted');
  await call('deleteExam', { examId });
  expect(await call('listDeletedExams')).toMatchObject([{ id: examId, questions: 2 }]);
  expect(filesHolding(dataDir, 'zyzzyva').length).toBeGreaterThanOrEqual(5);
  await call('eraseExam', { examId });
  expect([filesHolding(dataDir, 'zyzzyva'), filesHolding(dataDir, examId)]).toEqual([[], []]);
  expect(filesHolding(dataDir, 'aardvark')).toHaveLength(3);
  await expect(call('restoreExam', { examId })).rejects.toThrow('deleted for good');
});

test('an erasure that was cut short is finished by the next backup', async () => {
  const { core, importText, dataDir } = openApp();
  await importText('1. Name the zyzzyva.');
  ensurePrivateFile(inBackupFolder(core.db.name, 'unswept'));
  core.db.exec('DELETE FROM exams');
  expect(filesHolding(dataDir, 'zyzzyva')).not.toEqual([]);
  backUp({ path: core.db.name, reason: 'automatic' });
  expect([filesHolding(dataDir, 'zyzzyva'), hasUnfinishedErasure(core.db.name)]).toEqual([[], false]);
});

test('a deleted student leaves no byte behind, and nor does a deleted course', async () => {
  const { core, call, dataDir } = openApp();
  const courseId = core.courses.create('Biology');
  const course = core.courses.get(courseId);
  const people = ['zyzzyva', 'aardvark'].map((name) => [
    name,
    createPerson(course.db, { name, role: 'student', group: '' }),
  ]);
  for (let turn = 0; turn < 60; turn++) {
    for (const [name, personId] of people)
      recordQuestion(course, { personId, text: `Is a ${name} in week ${turn}?`, isPrivate: turn % 2 === 0 });
    if (turn % 30 === 0) makeBackup(course.db, 'automatic');
  }
  expect(filesHolding(dataDir, 'zyzzyva').length).toBeGreaterThanOrEqual(3);
  await removePerson(course, people[0][1]);
  expect(people[0].flatMap((trace) => filesHolding(dataDir, trace))).toEqual([]);
  expect(filesHolding(dataDir, 'aardvark')).toHaveLength(3);
  await call('deleteCourse', { courseId });
  expect(filesHolding(dataDir, 'aardvark')).toEqual([]);
});
