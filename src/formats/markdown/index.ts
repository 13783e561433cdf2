import type { Format } from '../format.ts';
import { patchPaper } from '../paper/patch.ts';
import { readPaper } from '../paper/read.ts';
import { openMarkdown, writeMarkdown } from './file.ts';
import { isRExams, patchRExams, readRExams } from './r-exams.ts';

export const markdownFormat: Format = {
  id: 'markdown',
  name: 'Markdown',
  extensions: ['.md', '.markdown', '.rmd', '.qmd'],
  kind: 'paper',
  read: async (file) => (isRExams(file) ? readRExams(file) : readPaper(openMarkdown(file), file.name)),
  write: async (exam, assets, edition) => writeMarkdown(exam, assets, edition),
  patch: async (request) =>
    isRExams(request.source) ? patchRExams(request) : patchPaper(openMarkdown(request.source), request),
};
