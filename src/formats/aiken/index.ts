import { headOf } from '../bank/reading.ts';
import { decodeText } from '../encoding.ts';
import type { Format, SourceFile } from '../format.ts';
import { ANSWER, scanAiken } from './read.ts';
import { patchAiken, writeAiken } from './write.ts';

/** A typed paper may have answer lines too, but it numbers its questions. */
function looksLikeAiken(file: SourceFile): boolean {
  if (/\.aiken(\.txt)?$/i.test(file.name)) return true;
  const head = headOf(file);
  const count = (pattern: RegExp): number => head.match(pattern)?.length ?? 0;
  const answered = Math.min(count(ANSWER), count(/^[ \t]*\(?b[.)]/gim));
  return answered > 2 * count(/^[ \t#*]*((Q|Question )\d+|\d+[.)]\s)/gim);
}

export const aikenFormat: Format = {
  id: 'aiken',
  name: 'Aiken',
  extensions: ['.txt', '.aiken'],
  kind: 'bank',
  recognises: looksLikeAiken,
  read: async (file) => scanAiken(decodeText(file.bytes), file.name).reading,
  write: async (exam, assets) => writeAiken(exam, assets),
  patch: async (request) => patchAiken(request),
};
