import type { QuestionType } from '../../questions/exam.ts';
import { isPrompt, sectionToken } from './cues.ts';
import { standsOut } from './leaves.ts';
import { afterMarker, type Cut, cutText, isBlank, leadingNote, type Line, noteOn, trimCut, whole } from './lines.ts';
import { type Note, notesWithin } from './notation.ts';

type PlacedNote = Note & { line: Line };

/** A question's wording or a shared stem, apart from what is typed around it. */
export interface Wording {
  cuts: Cut[];
  notes: PlacedNote[];
  title?: string;
}

/**
 * The cut without the marks and tags at its ends, which are added to `notes`. Marks that differ from the first
 * ones found stay in the text.
 */
export function peel(cut: Cut, notes: PlacedNote[], ends: ('start' | 'end')[]): Cut {
  let rest = cut;
  for (const end of cut.line.block.literal ? [] : ends.flatMap((each) => [each, each])) {
    const note = noteOn(end, rest);
    if (!note || (note.marks !== undefined && notes.some(({ marks }) => marks !== undefined && marks !== note.marks)))
      continue;
    notes.push({ ...note, line: cut.line });
    rest = trimCut(end === 'start' ? { ...rest, from: note.to } : { ...rest, to: note.from });
  }
  return rest;
}

export function readWording(head: Line, more: Line[]): Wording {
  const { marks: stated } = head.block;
  const notes: PlacedNote[] = stated === undefined || head.joint ? [] : [{ from: 0, to: 0, marks: stated, line: head }];
  const lead = leadingNote(head);
  if (lead) notes.push({ ...lead, line: head });
  const body = more.map((line) => whole(line));
  // Marks on several lines belong to the steps of the task, and stay in its wording.
  const marked = body.filter((cut) => !cut.line.block.literal && noteOn('end', cut));
  const endsOf = ({ text }: Line): ('start' | 'end')[] => (notesWithin(text).length > 1 ? ['start'] : ['start', 'end']);
  const first = peel(afterMarker(head), notes, endsOf(head));
  const cuts = body.map((cut, at) => {
    if (at === 0 && isBlank(first)) return peel(cut, notes, marked.length > 1 ? ['start'] : ['start', 'end']);
    const isTotal =
      (marked.length === 1 && notesWithin(cut.line.text).length < 2) || /^[[(]?total/i.test(cut.line.text);
    return isTotal ? peel(cut, notes, ['end']) : cut;
  });
  const text = cutText(first);
  const isTitle =
    (head.heading > 0 ||
      head.marker?.kind === 'word' ||
      sectionToken(head.text) !== undefined ||
      standsOut(head.leaves)) &&
    /^(?:[^\s￼]+ ){0,5}[^\s￼]*[\p{L}\d)]$/u.test(text) &&
    !isPrompt(text) &&
    cuts.some((cut) => !cut.line.joint && cut.line.text && !isBlank(cut));
  if (!isTitle) return { cuts: [first, ...cuts], notes };
  return { cuts, notes, ...(!/^question$/i.test(text) && { title: text }) };
}

export function marksOf(notes: Note[]): number | undefined {
  return notes.find(({ marks }) => marks !== undefined)?.marks;
}

export function typeOf(notes: Note[]): QuestionType | undefined {
  return notes.find(({ type }) => type)?.type;
}
