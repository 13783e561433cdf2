// Stores a database of the current format for the migration tests. Run: node scripts/store-database.ts exams|course
// Do so when a migration is added. A stored file whose version has been released must never be made again.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Database } from '../src/platform/storage/database.ts';
import { SHORT_SAMPLE, withApp } from '../tests/faults/suite/app.ts';
import { FORMATS, fingerprintOf, storedPath } from '../tests/platform/storage/stored.ts';
import { fillCourse } from '../tests/platform/storage/stored-course.ts';
import { startSimulatedServer } from '../tests/support/simulated-server.ts';

type App = Parameters<Parameters<typeof withApp>[1]>[0];

/** A finished run on the simulated model, and a review of it. */
async function fillExams({ core, call, importText, harden }: App): Promise<Database> {
  const examId = await importText(SHORT_SAMPLE, 'Stored exam');
  const server = await startSimulatedServer({ drop: 0.3 });
  await harden(server.baseUrl).finally(() => server.close());
  const question = { examId, questionId: 'q1' };
  const { original, rewrites } = await call('getQuestion', question);
  const wordingId = rewrites[0].id;
  await call('approveKey', { ...question, wordingId, guide: 'Last in, first out.' });
  await call('decide', { ...question, decision: { kind: 'accept', wordingId } });
  await call('setWordingBloom', { ...question, wordingId, bloom: 'evaluate' });
  await call('markAnswer', {
    ...question,
    wordingId: original.id,
    answerId: original.answers[0].id,
    value: 0.5,
    note: 'Vague.',
  });
  await call('addReading', { examId, file: { name: 'Week 1.txt', base64: btoa('A stack is last in, first out.') } });
  await call('allowHost', { examId, host: 'models.example' });
  await call('setPreferences', { theme: 'dark' });
  return core.db;
}

const kind = process.argv[2];
if (kind !== 'exams' && kind !== 'course') throw new Error('Say which: exams or course.');
const { migrations } = FORMATS[kind];
const path = storedPath(kind, migrations.length);
const folder = mkdtempSync(join(tmpdir(), 'thistle-stored-'));
try {
  await withApp(folder, async (app: App) => {
    const db: Database = await (kind === 'exams' ? fillExams(app) : fillCourse(app));
    rmSync(path, { force: true });
    db.prepare('VACUUM INTO ?').run(path);
  });
  writeFileSync(`${path}.sha256`, fingerprintOf(migrations));
  console.log(`Wrote ${path}.`);
} finally {
  rmSync(folder, { recursive: true });
}
