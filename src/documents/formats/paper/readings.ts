import { isPrompt, sectionToken } from './cues.ts';
import { standsOut } from './leaves.ts';
import { isText, type Line } from './lines.ts';
import { isCapital, ordinal, SERIES, type Series } from './markers.ts';
import { hasMarks, opensSection, textOf } from './signs.ts';

/** One thing that a line may be. "i." has two: the ninth letter, and the first numeral. */
export interface Reading {
  /** A `title` is a heading, or a line set like one, with no number. */
  series: Series | 'title';
  /** Only lines of one family can follow each other. */
  family: string;
  /** The family, with the word before the number. */
  name: string;
  /** Its place in the series, or 0 where there is no count. */
  value: number;
  /** The "B" of "B2", or the "3." of "3.1". */
  prefix: string;
  shape: string;
  look: string;
  /** Lower ranks usually hold higher ones. Titles are below 1, and "Question 3" is 1. */
  rank: number;
  /** The score for reading the line this way and not as plain text. */
  weight: number;
  /** The score for following a similar line, in a series that has no numbers. */
  step: number;
  /** The score for standing within something of a higher rank. */
  nests: number;
  /** It cannot stand outside every other list. */
  isInner?: boolean;
  /** It is headed as a section, and is a part only in a list of them that begins at the first. */
  isSection?: boolean;
}

/* Rough log odds against plain text, on the scale of `numbering.ts`. */
const WEIGHT = {
  /** The format numbers it, or a word such as "Question" stands before the number. */
  certain: 3,
  typed: 0.6,
  loose: -2,
  /** "B2", which is seldom anything else. */
  looseWithCapital: 0,
  marks: 2,
  heading: 2,
  afterUnfinishedSentence: -0.5,
  /** "Part A" within a question. Just above the same line as a section. */
  sectionAsPart: 4.6,
};
/** The lines that head something with no number. The fields are those of `Reading`. */
const TITLES = {
  known: { rank: 1, weight: 9, step: 4, nests: -9 },
  section: { rank: 0.2, weight: 4, step: 2, nests: -5 },
  heading: { rank: 0.4, weight: 4, step: 2, nests: -2.5 },
  bold: { rank: 0.8, weight: -0.3, step: 0, nests: -9 },
};
/** What a title in bold has instead when it states marks, and when a number soon follows it. */
const BOLD = { markedWeight: 1.2, leadingStep: 1.5 };
const NUMBERED = { step: 2, nests: -3.5 };
/** "Part (a)" ranks this far above "(a)". */
const RANK_OF_WORD = 0.6;

const RANKS: Record<Series, number> = { digit: 2, dotted: 2.5, letter: 3, roman: 4, bullet: 5 };

function markerReadings(line: Line, previous: Line | undefined): Reading[] {
  const { marker, heading, block } = line;
  if (!marker || marker.kind === 'entry' || /^(?:answer|solution)/i.test(marker.shape)) return [];
  const word = marker.kind === 'bullet' ? '' : marker.shape.replace(/\P{L}/gu, '').toLowerCase();
  const isNamed = marker.kind === 'word';
  // A sentence may be wrapped just before a number.
  const wrapped = previous && !previous.marker && (line.joint ?? !block.gap) && /[\p{Ll},]$/u.test(previous.text);
  // A wrapped sentence may also go on with "question 9.", which opens nothing.
  if (isNamed && /^\p{Ll}/u.test(marker.shape) && marker.length > 0 && /\p{Ll} \p{Ll}+$/u.test(previous?.text ?? ''))
    return [];
  const loose = /^[A-Z]/.test(marker.token) ? WEIGHT.looseWithCapital : WEIGHT.loose;
  const weight =
    (marker.loose ? loose : marker.length === 0 || isNamed ? WEIGHT.certain : WEIGHT.typed) +
    (hasMarks(line) ? WEIGHT.marks : 0) +
    (heading ? WEIGHT.heading : 0) +
    (wrapped ? WEIGHT.afterUnfinishedSentence : 0);
  return SERIES.flatMap((series) => {
    const value = ordinal(marker, series);
    if (!value && !(series === 'digit' && /^0+$/.test(marker.token))) return [];
    const prefix = marker.kind === 'letter' ? '' : marker.token.replace(/\d+$/, '');
    const capital = marker.kind === 'letter' && isCapital(marker);
    const family = `${series}${capital}${prefix.split('.').length}`;
    const rank = heading
      ? 1
      : isNamed && !marker.loose && series === 'digit'
        ? 1
        : RANKS[series] - (word ? RANK_OF_WORD : 0);
    return {
      series,
      family,
      name: family + word,
      value: series === 'bullet' ? 0 : value,
      prefix: series === 'bullet' ? '' : prefix,
      shape: marker.shape,
      look: `${heading} ${marker.length === 0} ${rank < 3 && standsOut(line.leaves.slice(0, 1))}`,
      rank,
      weight,
      ...NUMBERED,
      isInner: (!isNamed && word !== '' && !marker.loose) || /^[a-h]\./.test(prefix),
    };
  });
}

function title(kind: keyof typeof TITLES, family: string = kind): Reading {
  return { series: 'title', family, name: family, value: 0, prefix: '', shape: '', look: '', ...TITLES[kind] };
}

/** A short paragraph in bold or in capitals, as a heading is typed by hand. */
function looksLikeTitle(line: Line, next: Line | undefined): boolean {
  const { text, block, joint, label, leaves } = line;
  if (joint || next?.joint || label || !isText(block.node) || text.length > 90 || !/^\p{L}{2}.*[^.?,;]$/u.test(text))
    return false;
  return standsOut(leaves.slice(0, 1)) || /^[\p{Lu} /&-]{8}[^\p{Ll}]*(?:\(.*\))?$/u.test(text);
}

/** For each line, all that it may be. */
export function readingsOf(lines: Line[]): Reading[][] {
  const byText = Map.groupBy(lines, ({ text }) => text);
  return lines.map((line, at) => {
    // A row of the contents leads by dots to its page.
    const isContents = /(?:\. ?){4}\s?\d{1,3}$/.test(line.text.slice(-20)) && !isPrompt(textOf(line));
    if (line.block.literal || line.label || isContents) return [];
    const marked = markerReadings(line, lines[at - 1]);
    if (line.piece === 0 && line.block.known === 'question') return [{ ...title('known'), series: 'digit' }];
    // A heading that comes again and again, as "Hint" does, is within each question.
    const repeats = byText.get(line.text)!.length > 1;
    if (opensSection(line) && sectionToken(line.text) !== undefined)
      return [
        title('section'),
        ...marked.map((reading) => ({ ...reading, weight: WEIGHT.sectionAsPart, isSection: true })),
      ];
    if (line.marker && !line.marker.loose) return marked;
    if (line.heading)
      return [{ ...title('heading', `heading${line.heading}`), ...(repeats && { nests: 0 }) }, ...marked];
    if (repeats || !looksLikeTitle(line, lines[at + 1])) return marked;
    const leads = lines.slice(at + 1, at + 4).some(({ marker }) => ordinal(marker, 'digit'));
    return [
      {
        ...title('bold'),
        ...(hasMarks(line) && { weight: BOLD.markedWeight }),
        ...(leads && { step: BOLD.leadingStep }),
      },
      ...marked,
    ];
  });
}
