import type { Format } from '../format.ts';
import { isZip } from '../zip.ts';

export const docxFormat: Format = {
  id: 'docx',
  name: 'Word',
  extensions: ['.docx'],
  kind: 'paper',
  // A zip holds the names of its entries uncompressed.
  recognises: (file) =>
    isZip(file) && Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length).includes('word/document'),
  read: async (file, outline) => (await import('./file.ts')).readDocx(file, outline),
  write: async (exam, assets, edition) => (await import('./write/document.ts')).writeDocx(exam, assets, edition),
  patch: async (request) => (await import('./file.ts')).patchDocx(request),
};
