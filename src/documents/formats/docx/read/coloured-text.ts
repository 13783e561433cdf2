import { nodeText } from '../../../questions/text.ts';
import { isPrompt } from '../../paper/cues.ts';
import { type Marker, readMarker } from '../../paper/markers.ts';
import { noteAt, readLabel } from '../../paper/notation.ts';
import type { Problem } from '../../format.ts';
import { isNotice } from '../../suspects.ts';
import { type Atom, implied, plainText, stretches, toPhrasing } from '../atoms.ts';
import { isBlank, type Paragraph, trimmed } from './paragraphs.ts';
import { cellAtoms, type Flow } from './tables.ts';

/** The colours of a listing only show its syntax. */
function isColoured({ look, emphases }: Atom): boolean {
  return look?.highlight !== undefined && !emphases.includes('code');
}

function isPlain(atom: Atom): boolean {
  return !isColoured(atom) && atom.text.trim() !== '';
}

export function colouredText(flow: Flow): string[] {
  if (flow.kind === 'paragraph' && flow.heading) return [];
  // A table's first row is often coloured by design.
  const lines =
    flow.kind === 'paragraph' ? [flow.atoms] : flow.rows.slice(1).flatMap(({ cells }) => cells.map(cellAtoms));
  return lines
    .flatMap((atoms) => stretches(atoms, isPlain))
    .filter((stretch) => stretch.some(isColoured))
    .map((stretch) => nodeText({ type: 'paragraph', children: toPhrasing(trimmed(stretch)) }))
    .filter(Boolean);
}

function markerOf({ number, atoms }: Paragraph): Marker | undefined {
  const marker = readMarker(number ? `${number} ` : plainText(atoms).trim());
  return marker?.kind === 'bullet' ? undefined : marker;
}

function asks(text: string): boolean {
  return isPrompt(text.slice(readMarker(text)?.length)) || noteAt('end', text, 0, text.length)?.marks !== undefined;
}

/** Where the coloured text that ends an item begins, if that follows a question in black and is not one itself. */
function answerStart(item: Paragraph[]): { paragraph: Paragraph; at: number } | undefined {
  const index = item.findLastIndex(
    ({ atoms }) => atoms.some(isPlain) && !/^(?:furniture|end)$/.test(readLabel(plainText(atoms).trim())?.kind ?? ''),
  );
  const last = item[index];
  if (!last) return undefined;
  const end = last.atoms.findLastIndex(isPlain) + 1;
  const before = [...item.slice(0, index).map(({ atoms }) => atoms), last.atoms.slice(0, end)].map((atoms) =>
    plainText(atoms).trim(),
  );
  const rest = plainText(last.atoms.slice(end)).trim();
  const inline = rest !== '' && !isNotice(rest);
  const paragraph = inline
    ? last
    : item.slice(index + 1).find(({ atoms }) => !atoms.some(isPlain) && !isNotice(plainText(atoms)));
  // An option or a part need not ask anything itself, since its stem did.
  const isAsked = before.some(asks) || (!inline && markerOf(item[0]!)?.kind === 'letter');
  if (!paragraph || !isAsked || (inline && !/[?.)\]]$/.test(before.at(-1)!))) return undefined;
  const text = inline ? rest : plainText(paragraph.atoms).trim();
  const isLabelled = [...before, text].some(
    (line) =>
      /^(?:answer|model|accepted|feedback)$/.test(readLabel(line)?.kind ?? '') || /\b(?:answer|ans):/i.test(line),
  );
  return isLabelled || text.endsWith('?') || /^(?:true|false)\W+(?:or\W+)?false/i.test(text)
    ? undefined
    : { paragraph, at: inline ? end : 0 };
}

/** Answers are often just typed in red after the question. They are read as if "Answer:" stood before them. */
export function announceColouredAnswers(paragraphs: Paragraph[]): Problem[] {
  let count = 0;
  const items = stretches(
    paragraphs.filter((paragraph) => !isBlank(paragraph)),
    (paragraph) => (paragraph.heading || markerOf(paragraph) ? ++count : count),
  );
  const places = items.flatMap((item, index) => {
    // Coloured text above an "a)" is part of the stem, since options or parts are still to come.
    const next = items[index + 1]?.[0];
    const goesOn = next && /^\W?[ai][.)]/i.test(next.number ?? plainText(next.atoms).trim());
    const start = markerOf(item[0]) && !goesOn && !item.some(({ literal }) => literal) ? answerStart(item) : undefined;
    start?.paragraph.atoms.splice(start.at, 0, implied(start.at > 0 ? '\tAnswer: ' : 'Answer: '));
    return start?.paragraph.where ?? [];
  });
  if (places.length === 0) return [];
  const where = places.slice(0, 5).join(', ') + (places.length > 5 ? ` and ${places.length - 5} more` : '');
  return [
    {
      where,
      message:
        'Coloured text that ends a question was read as its answer, and the student paper leaves it out. If it is not one, take off its colour.',
    },
  ];
}
