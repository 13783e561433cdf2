import type { Exam } from '../../questions/exam.ts';
import type { GivenOutline } from '../../questions/roles.ts';
import { decodeText } from '../encoding.ts';
import type { Assets, Edition, PatchRequest, Reading, SourceFile, Written } from '../format.ts';
import type { PaperFile } from '../paper/block.ts';
import { patchPaper } from '../paper/patch.ts';
import { readPaper } from '../paper/read.ts';
import type { Dialect } from '../text/dialect.ts';
import { openInDialect, writeInDialect } from '../text/file.ts';
import { FRONT_MATTER, MARKDOWN, withoutHidden } from './dialect.ts';
import { collectPictures, withPictures } from './pictures.ts';
import { isRExams, patchRExams, readRExams } from './r-exams.ts';

const TITLE = /^title: *(?:[|>]-?\s+)?["']?(.*?)["']?$/m;

export function embedding(assets: Assets): Dialect {
  return { ...MARKDOWN, write: (block) => MARKDOWN.write(withPictures(block, assets)) };
}

export function openMarkdown(file: SourceFile): PaperFile {
  const assets: Assets = new Map();
  const title = TITLE.exec(FRONT_MATTER.exec(decodeText(file.bytes))?.[0] ?? '')?.[1];
  const opened = openInDialect(file, embedding(assets), (text, wanted = title) =>
    withoutHidden(
      wanted === title
        ? text
        : text.replace(FRONT_MATTER, (matter) => matter.replace(TITLE, () => `title: ${JSON.stringify(wanted)}`)),
    ),
  );
  const paper: PaperFile = {
    ...opened,
    assets,
    title,
    rewrite(edits, options) {
      for (const [key, asset] of options.assets) assets.set(key, asset);
      return opened.rewrite(edits, options);
    },
  };
  collectPictures(paper);
  return paper;
}

export function writeMarkdown(exam: Exam, assets: Assets, edition: Edition): Written {
  // Indent by one level at most: Markdown takes four spaces for code.
  return writeInDialect(exam, edition, embedding(assets), 1);
}

export function readMarkdown(file: SourceFile, outline?: GivenOutline): Reading {
  return isRExams(file) ? readRExams(file) : readPaper(openMarkdown(file), file.name, outline);
}

export async function patchMarkdown(request: PatchRequest): Promise<Written> {
  return isRExams(request.source) ? patchRExams(request) : patchPaper(openMarkdown(request.source), request);
}
