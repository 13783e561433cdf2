import type { PhrasingContent } from 'mdast';
import type { ReactNode } from 'react';
import { drawInline } from './Prose.tsx';

/** Neither end may be a space, nor the closing sign start a number, so that prices stay text. */
const FORMULA = /\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)/;

/** The start of a question's plain text, with its formulas drawn and any block of code left off. */
export function Excerpt({ text }: { text: string }): ReactNode {
  const pieces = (text.split('```')[0] || text).replaceAll('$$', '$').split(FORMULA);
  return drawInline(
    pieces.map((value, index): PhrasingContent => ({ type: index % 2 ? 'inlineMath' : 'text', value })),
  );
}
