import { ownToken } from '../../questions/labels.ts';
import type { Span } from '../splice.ts';
import { isExamItem } from './edits.ts';
import type { Entry } from './sites.ts';

/** What a label shows where it opens its question: "3" for B3, and "b" for 3(b). */
function shownToken(label: string): string {
  return ownToken(label).replace(/^[A-Z](?=\d)/, '');
}

/** Where an item's number is typed out, as in \textbf{Exercise 2.}. Undefined where LaTeX counts it. */
function typedNumber({ item, marker, span, opening }: Entry, text: string): Span | undefined {
  if (marker && (isExamItem(marker) || marker.type === 'environment')) return undefined;
  const token = shownToken(item.label);
  const found = [...text.slice(span.start, opening).matchAll(/(?<![\\\p{L}\d])\p{L}+|\d+/gu)].findLast(
    ([word]) => word === token,
  );
  return found && { start: span.start + found.index, end: span.start + found.index + token.length };
}

export function numberEdit(entry: Entry, text: string, label: string): (Span & { text: string }) | undefined {
  const typed = typedNumber(entry, text);
  return typed && shownToken(label) !== shownToken(entry.item.label)
    ? { ...typed, text: shownToken(label) }
    : undefined;
}

/** What opens this item, with the number of another. */
export function openingLike(entry: Entry, text: string, label: string): string | undefined {
  const typed = typedNumber(entry, text);
  if (!typed) return undefined;
  const opening = text.slice(entry.span.start, typed.start) + shownToken(label) + text.slice(typed.end, entry.opening);
  const unclosed = opening.split('{').length - opening.split('}').length;
  return unclosed < 0 || opening.includes('\\begin') ? undefined : opening.trim() + '}'.repeat(unclosed);
}
