import { holdsDocument, openPackage } from '../bank/package.ts';
import type { Format } from '../format.ts';
import { patchQti21 } from './patch.ts';
import { scanQti21 } from './read.ts';
import { writeQti21 } from './write.ts';

export const qti21Format: Format = {
  id: 'qti21',
  name: 'QTI 2.1',
  extensions: ['.zip', '.xml'],
  kind: 'bank',
  recognises: (file) => holdsDocument(file, (root) => root === 'assessmentItem' || root === 'assessmentTest'),
  read: async (file) => scanQti21(openPackage(file)).reading,
  write: async (exam, assets) => writeQti21(exam, assets),
  patch: async (request) => patchQti21(request),
};
