// Helpers for telling a file's format. They import no reader, so that none loads until it is used.
import { decodeText } from './encoding.ts';
import type { SourceFile } from './format.ts';
import { isZip, unzip } from './zip.ts';

export const AIKEN_ANSWER = /^[ \t]*(?:correct )?answer[ \t]*:/gim;
export const BLACKBOARD_ROW =
  /^"?(MC|MA|TF|ESS|ORD|MAT|FIB|FIB_PLUS|FIL|NUM|SR|OP|JUMBLED_SENTENCE|QUIZ_BOWL) *"?\t/gim;

/** Enough of a text file to tell its format by. */
export function headOf(file: SourceFile): string {
  return isZip(file) ? '' : decodeText(file.bytes).slice(0, 32_768);
}

/** The root element's name without its prefix, from the head of a document that need not be parsed. */
function rootName(text: string): string | undefined {
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
    if (text.startsWith('<!--', at)) {
      at = text.indexOf('-->', at);
      if (at < 0) break;
    } else if (!'?!'.includes(text[at + 1] ?? '')) {
      return /^<(?:[\w.-]+:)?([\w.-]+)/.exec(text.slice(at, at + 200))?.[1];
    }
  }
  return undefined;
}

export function xmlRootOf(bytes: Uint8Array): string | undefined {
  const head = decodeText(bytes).slice(0, 16_384);
  return /^\s*</.test(head) ? rootName(head) : undefined;
}

export function countTags(bytes: Uint8Array, pattern: RegExp): number {
  return decodeText(bytes).match(pattern)?.length ?? 0;
}

export function isDocument(path: string): boolean {
  return /\.(xml|qti|dat)$/i.test(path) && !path.includes('__MACOSX/');
}

/** Whether the file is, or holds, a document that passes the test. */
export function holdsDocument(file: SourceFile, test: (root: string | undefined, path: string) => boolean): boolean {
  if (!isZip(file)) return test(xmlRootOf(file.bytes), file.name);
  return [...unzip(file, isDocument)].some(([name, bytes]) => test(xmlRootOf(bytes), name));
}
