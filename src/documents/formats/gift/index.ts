import { decodeText } from '../encoding.ts';
import type { Format, SourceFile } from '../format.ts';
import { headOf } from '../sniff.ts';

const GIFT_LINE = /^[ \t]*(\$CATEGORY:|::[^:\n].*::)/im;
const ANSWERS = /\{\s*(?:[=~][^{}]*|#\s*[=\d-][^{}]*|T|F|TRUE|FALSE)\}|[?.][ \t]*\{\}/gi;

/** A typed paper may quote code with braces, but it numbers its questions. */
function looksLikeGift(file: SourceFile): boolean {
  if (/\.gift(\.txt)?$/i.test(file.name)) return true;
  const head = headOf(file);
  if (/^\s*[<[{]/.test(head) && !/^\s*\[(html|moodle|plain|markdown)\]/.test(head)) return false;
  const numbered = head.match(/^(Q|Question )?\d+[.)] /gim)?.length ?? 0;
  const answered = head.match(ANSWERS)?.length ?? 0;
  return GIFT_LINE.test(head) || (answered > 0 && answered * 2 > numbered);
}

export const giftFormat: Format = {
  id: 'gift',
  name: 'GIFT',
  extensions: ['.txt', '.gift'],
  kind: 'bank',
  keepsShuffling: true,
  recognises: looksLikeGift,
  read: async (file) => (await import('./read.ts')).scanGift(decodeText(file.bytes), file.name).reading,
  write: async (exam, assets) => (await import('./write.ts')).writeGift(exam, assets),
  patch: async (request) => (await import('./patch.ts')).patchGift(request),
  clearFeedback: async (source, questions) => (await import('./patch.ts')).clearGiftFeedback(source, questions),
};
