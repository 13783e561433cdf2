import { readMaterialPath } from '../documents/formats/material-folder.ts';
import { saveReading, setOpenBook, textOfReading } from '../exam/hardening/material/store.ts';
import type { MaterialKind } from '../exam/hardening/views.ts';
import { type ExamDraft, hashOf } from '../exam/library/store.ts';
import { UserError } from '../platform/errors.ts';
import { atomically, type Database } from '../platform/storage/database.ts';
import type { RunOptions } from './options.ts';
import { note } from './terminal.ts';
import { count } from '../platform/text/counts.ts';

export type GivenMaterial = Map<string, { kind: MaterialKind; text: string }>;

export async function readMaterial(
  { reading = [], inClass = [] }: RunOptions,
  { source }: ExamDraft,
): Promise<GivenMaterial> {
  const examHashes = [source?.file, source?.solutions].map(hashOf);
  const given: GivenMaterial = new Map();
  const paths = [
    ...reading.map((path) => ['reading', path] as const),
    ...inClass.map((path) => ['in-class', path] as const),
  ];
  for (const [kind, path] of paths) {
    const { files, skipped } = await readMaterialPath(path);
    if (skipped.length > 0)
      note(`Passed over ${count(skipped.length, 'file')} in ${path} that Thistle cannot read, such as ${skipped[0]}.`);
    for (const file of files) {
      // A course's folder often holds the exam too, and the AI would be handed its answers.
      if (examHashes.includes(hashOf(file))) {
        note(`Passed over ${file.name}, which is the exam or its solutions.`);
        continue;
      }
      const text = await textOfReading(file).catch((error: unknown) => {
        // One scan or figure must not stop a whole folder.
        if (files.length === 1 || !(error instanceof UserError)) throw error;
        note(`Passed over: ${error.message}`);
        return null;
      });
      const earlier = given.get(file.name);
      if (text === null || (earlier?.text === text && earlier.kind === kind)) continue;
      if (earlier?.text === text)
        throw new UserError(`${file.name} is given both as --reading and as --in-class: choose one.`);
      given.set(earlier ? `${file.name} (${given.size + 1})` : file.name, { kind, text });
    }
  }
  return given;
}

export function storeMaterial(db: Database, examId: string, given: GivenMaterial, { openBook }: RunOptions): void {
  atomically(db, () => {
    for (const [name, { kind, text }] of given) saveReading(db, examId, name, kind, text);
    if (openBook !== undefined) setOpenBook(db, examId, openBook);
  });
}
