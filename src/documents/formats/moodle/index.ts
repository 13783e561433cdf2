import type { Format } from '../format.ts';
import { xmlRootOf } from '../sniff.ts';

export const moodleFormat: Format = {
  id: 'moodle',
  name: 'Moodle XML',
  extensions: ['.xml'],
  kind: 'bank',
  keepsShuffling: true,
  recognises: (file) => xmlRootOf(file.bytes) === 'quiz',
  read: async (file) => (await import('./read.ts')).scanMoodle(file, () => null).reading,
  write: async (exam, assets) => (await import('./write.ts')).writeMoodle(exam, assets),
  patch: async (request) => (await import('./patch.ts')).patchMoodle(request),
  clearFeedback: async (source, questions) => (await import('./patch.ts')).clearMoodleFeedback(source, questions),
};
