// Works until it is killed. It prints a step's number once the product has said that the step is done.
import { writeSync } from 'node:fs';
import { join } from 'node:path';
import { bulkyPaperOf, paperOf, schemaWith, wordingOf } from './scripts.ts';

const [activity, folder, given] = process.argv.slice(2);
const path = join(folder, 'exams.db');
const withApp = async (work) => (await import('./app.ts')).withApp(folder, work);

async function forEver(work) {
  for (let step = Number(given); ; step++) {
    await work(step);
    writeSync(1, `${step}\n`);
  }
}

const ACTIVITIES = {
  import: () => withApp(({ importText }) => forEver((step) => importText(paperOf(step), `Paper ${step}`))),

  async run() {
    await withApp(({ harden }) => harden(given));
    setInterval(() => {}, 1000);
  },

  review: () =>
    withApp(async ({ call }) => {
      const question = { examId: (await call('listExams'))[0].id, questionId: 'q1' };
      const basedOn = (await call('getQuestion', question)).original.id;
      await forEver(async (step) => {
        const wording = { ...question, basedOn, markdown: wordingOf(step), guide: `Guide ${step}` };
        const { wordingId } = await call('saveWording', wording);
        await call('decide', { ...question, decision: { kind: 'accept', wordingId } });
      });
    }),

  async export() {
    const { writeOutput } = await import('../../../src/cli/output.ts');
    const { writeReplaceable } = await import('../../../src/cli/replacing.ts');
    const { emptyDraft } = await import('../../../src/exam/library/read.ts');
    const { formatById } = await import('../../../src/documents/formats/registry.ts');
    const papers = [0, 1].map((step) => Buffer.from(bulkyPaperOf(step)));
    const draft = emptyDraft('Exam');
    await forEver((step) => {
      const format = { ...formatById('text'), write: async () => ({ bytes: papers[step % 2], problems: [] }) };
      const write = (target, bytes) => writeReplaceable(target, bytes, { data: folder });
      return writeOutput(draft, draft.current, { path: join(folder, 'out.txt'), format, protect() {}, write }, {});
    });
  },

  async migration() {
    const { openDatabase } = await import('../../../src/platform/storage/database.ts');
    await forEver((step) => openDatabase(path, schemaWith(step)).close());
  },

  /** In this very process, so that the kill falls on the work and not on a parent that waits for it. */
  async restore() {
    const { backUp } = await import('../../../src/platform/storage/backups/back-up.ts');
    const { restore } = await import('../../../src/platform/storage/backups/restore.ts');
    const { backupsOf } = await import('../../../src/platform/storage/backups/folder.ts');
    await forEver(async () => {
      backUp({ path, reason: 'manual' });
      await restore({ path, schema: schemaWith(0), backupId: backupsOf(path)[0].id });
    });
  },
};

await ACTIVITIES[activity]();
