import type { RootContent } from 'mdast';
import type { BlockRole } from '../../questions/roles.ts';
import { type Block, BULLET } from './block.ts';
import { type Leaf, leavesText, splitLeaves, standsOut, toLeaves } from './leaves.ts';
import { isCapital, type Marker, ordinal, readMarker } from './markers.ts';
import { type LabelKind, type Note, noteAt, notesWithin, readLabel } from './notation.ts';

/** A block, or the piece of one that does one job: a paragraph may hold a question, its options and its key. */
export interface Line {
  block: Block;
  /** The index of its block in the document. */
  index: number;
  /** Empty for a table, a listing or anything else that is not running text. */
  leaves: Leaf[];
  /** The leaves as a string. */
  text: string;
  /** The space or line break between it and the previous line of the same block. The first has none. */
  joint?: Leaf[];
  marker?: Marker;
  label?: { kind: LabelKind; length: number };
  /** Its level as a heading, or 0. */
  heading: number;
  /** Its place in the block, from 0. */
  piece: number;
  /** The role that the format, the convener or a model gives it. */
  given?: BlockRole;
  /** It only repeats a number from above, as the second "3" of "3 (a) … 3 (b) …" does. */
  echo?: true;
  /** Its marks, in a notation that is the paper's own. A guess has a word in it that Thistle does not know. */
  note?: Note & { isGuess: boolean };
  /** Marks that stay where they are typed: within its sentence, or on the line above. */
  stated?: number;
}

/** A stretch of a line's text. */
export interface Cut {
  line: Line;
  from: number;
  to: number;
}

export function isText(node: RootContent): node is Extract<RootContent, { type: 'paragraph' | 'heading' }> {
  return node.type === 'paragraph' || node.type === 'heading';
}

export function whole(line: Line, from = 0): Cut {
  return { line, from, to: line.text.length };
}

export function afterMarker(line: Line): Cut {
  return whole(line, line.marker?.length);
}

export function cutText({ line, from, to }: Cut): string {
  return line.text.slice(from, to);
}

export function isBlank(cut: Cut): boolean {
  return isText(cut.line.block.node) && cut.from >= cut.to;
}

export function trimCut(cut: Cut): Cut {
  const text = cutText(cut);
  const from = cut.to - text.trimStart().length;
  return { ...cut, from, to: from + text.trim().length };
}

/** Marks or a tag at one end of the cut. */
export function noteOn(end: 'start' | 'end', { line, from, to }: Cut): Note | undefined {
  const { note, text } = line;
  const isOwn = note && (end === 'start' ? note.from === from && note.to <= to : note.to === to && note.from >= from);
  return isOwn ? note : noteAt(end, text, from, to);
}

/** Marks in the left margin, before the line's number. */
export function leadingNote({ text, marker }: Line): Note | undefined {
  return marker?.lead ? noteAt('start', text, 0, marker.length) : undefined;
}

export function levelOf(line: Line): number {
  return line.block.level ?? 0;
}

export function isKeyLine({ label }: Line): boolean {
  return label?.kind === 'answer' || label?.kind === 'model' || label?.kind === 'accepted';
}

const KEY_WITHIN =
  /(?<=[?.)\]_] {1,4}|\t)(?:[[(]?(?:Correct answer|Model answer|Answer|Ans|ANSWER|ANS):|(?:→|->|=>) ?(?:True|False)$)/;
const MARKER_WITHIN = /(?<=\s)[*✓]?\(?(?:[a-hA-H][.)]\s|\d{1,3}(?:[.):]|\s?[-–=])\s?(?=[A-Za-z]))/g;

/** Where options, or the entries of an answer list, follow each other along one line. */
function runOffsets(text: string, first: Marker | undefined): number[] {
  const isEntry = first && /^(?:[A-Ha-h]|True|False|T)[,;]?\s+\d/.test(text.slice(first.length));
  const series = isEntry && first.kind !== 'letter' ? 'digit' : 'letter';
  let previous = ordinal(first, series) ? first : undefined;
  const offsets: number[] = [];
  let spaced = true;
  for (const { index } of text.matchAll(MARKER_WITHIN)) {
    const marker = readMarker(text.slice(index, index + 20));
    const before = text.slice(Math.max(0, index - 14), index);
    const wide = /(?:\t|\s\s)$/.test(before);
    const step = ordinal(marker, series) - ordinal(previous, series);
    // In two columns, a stands beside c or d.
    const follows = step === 1 || (wide && previous && series === 'letter' && (step === 2 || step === 3));
    if (index <= (first?.length ?? 0) || !follows) continue;
    const opensSentence = /[.:] $/.test(before) && /^\(a\) \p{Lu}/u.test(text.slice(index, index + 5));
    if (previous ? marker?.shape !== previous.shape : !wide && !opensSentence && !/(?:\?|marks?[\])]) $/.test(before))
      continue;
    // "Both (a) and (b)" is one option.
    if (!wide && series === 'letter' && /\b(?:and|or|nor|both|part|in|from|of) $/i.test(before)) continue;
    offsets.push(index);
    spaced &&= wide;
    previous = marker;
  }
  const count = offsets.length + (ordinal(first, series) ? 1 : 0);
  return count >= (spaced || isEntry || ordinal(first, series) === 1 || !ordinal(first, series) ? 2 : 3) ? offsets : [];
}

/** The "a" of "Question 1a". */
function bareLetter(text: string): Marker | undefined {
  const typed = /^[a-h](?:\s+|$)/.exec(text)?.[0];
  return typed ? { kind: 'letter', token: typed.trim(), shape: '#', length: typed.length, star: 0 } : undefined;
}

/** Where a line goes on after its only marks, or after the "EITHER" or "OR" before a part. */
function breakOffset(text: string, from: number): number | undefined {
  const alternative = /^\p{Lu}{2,8}:?\s+(?=\(?[a-b]\) )/u.exec(text.slice(from, from + 20))?.[0];
  if (alternative) return from + alternative.length;
  const [note, ...more] = notesWithin(text).filter(({ to }) => to > from);
  if (!note || more.length > 0 || !/[\p{L}￼?]/u.test(text.slice(note.to))) return undefined;
  const next = text.length - text.slice(note.to).trimStart().length;
  return note.from > from || ordinal(readMarker(text.slice(next)), 'letter') === 1 ? next : undefined;
}

/** Where a line such as "3 (a) (i) Define…" opens a part. */
function partOffsets(text: string, first: Marker | undefined): number[] {
  const offsets: number[] = [];
  for (let [outer, at] = [first, first?.length ?? 0]; outer && outer.kind !== 'bullet' && offsets.length < 2;) {
    const inner =
      readMarker(text.slice(at)) ?? (/\d\.?$/.test(text.slice(0, at)) ? bareLetter(text.slice(at)) : undefined);
    const opensCount = inner?.token === '1' && /^[(（]/.test(inner.shape) && inner.shape !== outer.shape;
    const fits = opensCount || (outer.kind === 'letter' ? ordinal(inner, 'roman') : inner?.kind === 'letter');
    // "1. B. Jupiter" is an answer, and "(a) (i) and (ii)" an option.
    if (!inner || !fits || (isCapital(inner) && !/\d/.test(text[at - 1] ?? ''))) break;
    if (outer.kind === 'letter' && text[at - 1] === ' ' && /^(?:and|or|only|,|$)/.test(text.slice(at + inner.length)))
      break;
    offsets.push(at);
    [outer, at] = [inner, at + inner.length];
  }
  return offsets;
}

/** The length of the pictures that open a line. Word anchors a floating one at the start of any paragraph near it. */
function picturesBefore(leaves: Leaf[]): number {
  const count = leaves.findIndex(
    ({ node }) => node.type !== 'image' && !(node.type === 'opaque' && node.role === 'figure'),
  );
  return Math.max(0, count);
}

function pieceOffsets(text: string, automatic: Marker | undefined): number[] {
  const label = readLabel(text);
  if (label)
    return /^(?:answers|answer key): ?1[.)-] ?\w/i.test(text)
      ? [label.length, ...pieceOffsets(text.slice(label.length), undefined).map((at) => at + label.length)]
      : [];
  const marker = automatic ?? readMarker(text);
  const key = KEY_WITHIN.exec(text)?.index;
  const keyed = key !== undefined && key > (marker?.length ?? 0);
  const head = keyed ? text.slice(0, key) : text;
  const parts = partOffsets(head, marker);
  const last = parts.at(-1);
  const run =
    last === undefined ? runOffsets(head, marker) : runOffsets(head.slice(last), readMarker(head.slice(last)));
  const rest = head.slice(last ?? 0, run[0] === undefined ? undefined : run[0] + (last ?? 0)).trimEnd();
  const broken = breakOffset(rest, (last === undefined ? marker : (readMarker(rest) ?? bareLetter(rest)))?.length ?? 0);
  const within = [...(broken === undefined ? [] : [broken]), ...run];
  return [...parts, ...within.map((at) => at + (last ?? 0)), ...(keyed ? [key] : [])];
}

/** The start and end of each piece, without the space around it. */
function pieceBounds(text: string, automatic: Marker | undefined): number[] {
  const bounds: number[] = [];
  let offset = 0;
  for (const physical of text.split('\n')) {
    const [trimmed, start] = [physical.trim(), offset + physical.length - physical.trimStart().length];
    const starts = trimmed ? [0, ...pieceOffsets(trimmed, bounds.length === 0 ? automatic : undefined)] : [];
    starts.forEach((from, at) =>
      bounds.push(start + from, start + from + trimmed.slice(from, starts[at + 1]).trimEnd().length),
    );
    offset += physical.length + 1;
  }
  return bounds;
}

function automaticMarker({ number }: Block): Marker | undefined {
  const marker = number
    ? (readMarker(number.trim()) ?? readMarker(`${number.trim()}.`) ?? readMarker(BULLET))
    : undefined;
  return marker && { ...marker, length: 0 };
}

/** The text at the same length, with ordinary spaces for those that do not break or show, and every script's digits as 0 to 9. */
export function plainly(text: string): string {
  return text
    .replace(/[\u00A0\u2009\u202F\u3000\u200E\u200F]/g, ' ')
    .replaceAll('\u066B', '.')
    .replace(/(?=\p{Nd})[\u0660-\uFFFF]/gu, (digit) => {
      // Unicode puts each script's zero at 0 or 6 in a row of sixteen.
      const code = digit.charCodeAt(0);
      return `${(code % 16) - (/\p{Nd}/u.test(String.fromCharCode(code - (code % 16))) ? 0 : 6)}`;
    });
}

function piecesOf(block: Block, index: number): Line[] {
  const { node } = block;
  const leaves = isText(node) ? toLeaves(node.children) : [];
  const text = plainly(leavesText(leaves));
  const line: Line = { block, index, leaves, text, heading: 0, piece: 0 };
  if (block.literal) return [line];
  let automatic = automaticMarker(block);
  if (node.type === 'thematicBreak') return [{ ...line, label: { kind: 'furniture', length: 0 } }];
  if (!text.trim()) return isText(node) && !automatic ? [] : [{ ...line, leaves: [], text: '', marker: automatic }];
  // In "• (a) Paris" and "• Question 2" the bullet does not count.
  if (automatic?.kind === 'bullet' && /^(?:letter|word)$/.test(readMarker(text)?.kind ?? '')) automatic = undefined;
  const lead = automatic ? 0 : picturesBefore(leaves);
  const bounds =
    lead > 0 && readMarker(text.slice(lead).trimStart())
      ? [0, lead, ...pieceBounds(text.slice(lead), undefined).map((at) => at + lead)]
      : pieceBounds(text, automatic);
  const pieces = splitLeaves(leaves, bounds);
  return pieces.flatMap((piece, at) => {
    if (at % 2 === 0) return [];
    const [own, first] = [plainly(leavesText(piece)), at === 1];
    const numbered = first && automatic && automatic.kind !== 'bullet';
    const label = numbered ? undefined : readLabel(own);
    // The "1" of "1 (a)" is a number only by what follows it.
    const typed =
      /^\d{1,3}$/.test(own) && !leavesText(pieces[at + 1] ?? []).includes('\n') && pieces[at + 2]
        ? readMarker(`${own}.`)
        : (readMarker(own) ?? (!first && pieces[at - 1]?.length === 0 ? bareLetter(own) : undefined));
    const marker = label
      ? undefined
      : ((first ? automatic : undefined) ?? (typed && { ...typed, length: Math.min(typed.length, own.length) }));
    const heading = first && node.type === 'heading' ? node.depth : 0;
    return {
      block,
      index,
      leaves: piece,
      text: own,
      joint: first ? undefined : pieces[at - 1],
      marker,
      label,
      heading,
      piece: (at - 1) / 2,
    };
  });
}

export function linesOf(block: Block, index: number): Line[] {
  return piecesOf(block, index).map((line) => {
    const given = block.told?.[line.piece] ?? (line.piece === 0 ? block.known : undefined);
    if (!given) return line;
    if (given !== 'answer') return { ...line, given, label: undefined };
    return { ...line, given, marker: undefined, label: isKeyLine(line) ? line.label : { kind: 'answer', length: 0 } };
  });
}

export function nameOf({ index, piece }: Line): string {
  return piece > 0 ? `${index}.${piece}` : `${index}`;
}

export function lookOf(line: Line): string {
  const { block, marker, label, heading, leaves } = line;
  const count = marker?.token
    .replace(/\d+/g, '1')
    .replace(/^[ivx]+$/, '_')
    .replace(/\p{Ll}+/u, 'a')
    .replace(/\p{Lu}+/u, 'A');
  const opening = marker?.shape.replace('#', count ?? '') ?? label?.kind;
  return [block.node.type, opening, heading, levelOf(line), block.style, standsOut(leaves.slice(0, 1))].join('|');
}
