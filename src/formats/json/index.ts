import { decodeText } from '../encoding.ts';
import type { Format } from '../format.ts';
import { isZip } from '../zip.ts';

export const jsonFormat: Format = {
  id: 'json',
  name: 'Thistle JSON',
  extensions: ['.json', '.jsonl', '.ndjson'],
  kind: 'bank',
  recognises: (file) => !isZip(file) && /^\s*(?:\[\s*)?\{\s*"/.test(decodeText(file.bytes)),
  read: async (file) => (await import('./file.ts')).readJson(file),
  write: async (exam, assets, edition) => (await import('./document.ts')).writeDocument(exam, assets, edition),
  patch: async (request) => (await import('./file.ts')).patchJson(request),
};
