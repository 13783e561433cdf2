import { headsInstructions, sectionToken, setsTask, setsTaskInEnglish } from './cues.ts';
import { afterMarker, cutText, isKeyLine, leadingNote, type Line, noteOn } from './lines.ts';

/** What the lines of one item show of its job. Each is 0 or 1, or for several items the share that show it. */
export interface Signs {
  marks: number;
  /** A question mark. */
  query: number;
  /** A verb that sets a task. */
  task: number;
  /** A space to write in. */
  blank: number;
  key: number;
  /** Any of these. */
  asks: number;
}

export function opensSection(line: Line): boolean {
  if (line.given) return line.given === 'section';
  // A sentence may be wrapped just before "section 3".
  if (line.block.literal || line.label || (line.joint && /^\p{Ll}|[.,?]$/u.test(line.text))) return false;
  if (sectionToken(line.text) !== undefined) return true;
  return line.heading > 0 && !line.marker && !headsInstructions(line.text);
}

const MARKS = new WeakMap<Line, number | undefined>();

function readMarks(line: Line): number | undefined {
  if (line.block.marks !== undefined && line.piece === 0) return line.block.marks;
  const own = afterMarker(line);
  // An option may be nothing but "[1]" or "/24".
  if (line.block.literal || (line.marker?.kind === 'letter' && /^(?:[[(]\d+[\])]|\/ ?\d+)$/.test(cutText(own))))
    return undefined;
  return leadingNote(line)?.marks ?? noteOn('start', own)?.marks ?? noteOn('end', own)?.marks ?? line.stated;
}

/** The marks at either end of a line. */
export function marksOn(line: Line): number | undefined {
  if (!MARKS.has(line)) MARKS.set(line, readMarks(line));
  return MARKS.get(line);
}

export function hasMarks(line: Line): boolean {
  return marksOn(line) !== undefined;
}

export function textOf(line: Line): string {
  return cutText(afterMarker(line));
}

/** What was typed into the blanks of a text, as in "____Lima____". */
export function filledBlanks(text: string): string[] {
  return text.match(/(?<=_{3})[\p{L}\p{N}(](?:[^_\n]{0,200}[^\s_])?(?=_{3})/gu) ?? [];
}

export function signsOf(lines: Line[]): Signs {
  const keyAt = lines.findIndex(isKeyLine);
  const open = keyAt < 0 ? lines : lines.slice(0, keyAt);
  const some = (shows: (text: string) => boolean): number => Number(open.some((line) => shows(textOf(line))));
  const signs = {
    marks: Number(open.some(hasMarks)),
    query: some((text) => /[?？؟](?:[\s)"”]|$)/.test(text)),
    task: some((text) => setsTask(text.replace(/^[[(][^\])]{1,30}[\])][.:]?\s*/, ''))),
    blank: Number(open.some(({ text }) => /_{3}|\.{6}|…{2}/.test(text))),
    key: Number(keyAt >= 0),
  };
  return { ...signs, asks: Math.max(...Object.values(signs)) };
}

export function share<T>(all: T[], measure: (each: T, at: number) => number | boolean | undefined): number {
  return all.reduce((sum, each, at) => sum + Number(measure(each, at) ?? 0), 0) / Math.max(1, all.length);
}

export function meanSigns(all: Signs[]): Signs {
  const mean = (name: keyof Signs): number => share(all, (signs) => signs[name]);
  return {
    marks: mean('marks'),
    query: mean('query'),
    task: mean('task'),
    blank: mean('blank'),
    key: mean('key'),
    asks: mean('asks'),
  };
}

/** Task verbs are known only in English, so their absence means nothing in another language. */
export function isEnglish(lines: Line[]): boolean {
  const prose = lines
    .filter(({ text }) => (text.length > 12 && /\p{L}/u.test(text)) || /\p{Lo}{2}/u.test(text))
    .slice(0, 400);
  return (
    prose.length < 3 ||
    share(prose, ({ text }) => /\b(?:the|what|which|and|each|of)\b/i.test(text) || setsTaskInEnglish(text)) > 0.25
  );
}
