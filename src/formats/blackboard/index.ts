import { holdsDocument, openPackage } from '../bank/package.ts';
import { headOf } from '../bank/reading.ts';
import { decodeText } from '../encoding.ts';
import type { Format, SourceFile } from '../format.ts';
import { patchExport, scanExport } from './export.ts';
import { ROW_START, scanRows } from './read-rows.ts';
import { patchRows, writeRows } from './write-rows.ts';

function isExport(file: SourceFile): boolean {
  return holdsDocument(file, (root, path) => root === 'POOL' || (root === 'questestinterop' && /\.dat$/i.test(path)));
}

/** A spreadsheet with a column of types looks much the same, but its first row names its columns. */
function isUpload(file: SourceFile): boolean {
  const head = headOf(file);
  const start = head.search(ROW_START);
  return start >= 0 && (!/\S\t+\S/.test(head.slice(0, start)) || /\tincorrect"?\s/i.test(head));
}

export const blackboardFormat: Format = {
  id: 'blackboard',
  name: 'Blackboard',
  extensions: ['.txt', '.tsv', '.dat', '.zip'],
  kind: 'bank',
  recognises: (file) => isExport(file) || isUpload(file),
  read: async (file) =>
    (isExport(file) ? scanExport(openPackage(file)) : scanRows(decodeText(file.bytes), file.name)).reading,
  write: async (exam, assets) => writeRows(exam, assets),
  patch: async (request) => (isExport(request.source) ? patchExport(request) : patchRows(request)),
};
