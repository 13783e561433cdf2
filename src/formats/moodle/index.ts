import { xmlRootOf } from '../bank/reading.ts';
import type { Format } from '../format.ts';
import { patchMoodle } from './patch.ts';
import { scanMoodle } from './read.ts';
import { writeMoodle } from './write.ts';

export const moodleFormat: Format = {
  id: 'moodle',
  name: 'Moodle XML',
  extensions: ['.xml'],
  kind: 'bank',
  recognises: (file) => xmlRootOf(file.bytes) === 'quiz',
  read: async (file) => scanMoodle(file, () => null).reading,
  write: async (exam, assets) => writeMoodle(exam, assets),
  patch: async (request) => patchMoodle(request),
};
