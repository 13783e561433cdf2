import type { Format } from '../format.ts';
import { patchPaper } from '../paper/patch.ts';
import { readPaper } from '../paper/read.ts';
import { openText, writeText } from './plain.ts';

export const textFormat: Format = {
  id: 'text',
  name: 'Plain text',
  extensions: ['.txt', '.text'],
  kind: 'paper',
  read: async (file) => readPaper(openText(file), file.name),
  write: async (exam, _assets, edition) => writeText(exam, edition),
  patch: async (request) => patchPaper(openText(request.source), request),
};
