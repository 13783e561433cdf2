import type { Format } from '../format.ts';
import { holdsDocument } from '../sniff.ts';

export const qti21Format: Format = {
  id: 'qti21',
  name: 'QTI 2.1',
  extensions: ['.zip', '.xml'],
  kind: 'bank',
  keepsShuffling: true,
  recognises: (file) => holdsDocument(file, (root) => root === 'assessmentItem' || root === 'assessmentTest'),
  read: async (file) =>
    (await import('./read.ts')).scanQti21((await import('../bank/package.ts')).openPackage(file)).reading,
  write: async (exam, assets) => (await import('./write.ts')).writeQti21(exam, assets),
  patch: async (request) => (await import('./patch.ts')).patchQti21(request),
  clearFeedback: async (source, questions) => (await import('./patch.ts')).clearQti21Feedback(source, questions),
};
