import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeWhole } from '../../../src/platform/storage/files.ts';
import { scratchFolder } from '../../support/core.ts';

test('writing a file clears what a killed writer of it left, and nothing else', async () => {
  const folder = scratchFolder();
  const { pid: dead } = spawnSync(process.execPath, ['--version']);
  const others = [`exam.md.${process.pid}-0000000a.partial`, `notes.md.${dead}-0000000b.partial`];
  for (const name of [...others, `exam.md.${dead}-0000000c.partial`]) writeFileSync(join(folder, name), 'Half');
  await writeWhole(join(folder, 'exam.md'), 'Whole');
  expect(readdirSync(folder).toSorted()).toEqual(['exam.md', ...others]);
});
