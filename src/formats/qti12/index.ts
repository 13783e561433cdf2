import { holdsDocument, openPackage } from '../bank/package.ts';
import type { Format } from '../format.ts';
import { patchQti12 } from './patch.ts';
import { scanQti12 } from './read.ts';
import { writeQti12 } from './write.ts';

export const qti12Format: Format = {
  id: 'qti12',
  name: 'Canvas (QTI 1.2)',
  extensions: ['.zip', '.imscc', '.xml', '.qti'],
  kind: 'bank',
  recognises: (file) => holdsDocument(file, (root, path) => root === 'questestinterop' && !/\.dat$/i.test(path)),
  read: async (file) => scanQti12(openPackage(file)).reading,
  write: async (exam, assets) => writeQti12(exam, assets),
  patch: async (request) => patchQti12(request),
};
