import { sectionToken } from './cues.ts';
import { standsOut } from './leaves.ts';
import { afterMarker, isBlank, isKeyLine, type Line } from './lines.ts';
import { isCapital, type Marker, ordinal, readLooseMarker } from './markers.ts';
import { withOwnNotation } from './own-notation.ts';

/** An "A:" with no "B:" after it is the answer in "Q: … A: …", and not an option. */
function withAnswerLetter(line: Line, at: number, lines: Line[]): Line {
  const { marker } = line;
  // Likewise "Q:" opens a question, unless it follows "P:" in a list.
  if (marker?.token === 'Q' && marker.shape === '#:' && lines[at - 1]?.marker?.token !== 'P')
    return { ...line, marker: { ...marker, kind: 'bullet', shape: 'Q:' } };
  if (marker?.token !== 'A' || marker.shape !== '#:' || marker.star || marker.length === 0 || line.given) return line;
  const next = lines
    .slice(at + 1, at + 30)
    .find((later) => later.marker?.kind === 'letter' && later.marker.shape === '#:');
  const isListed = next !== undefined && /^[BC]$/.test(next.marker?.token ?? '');
  return isListed ? line : { ...line, marker: undefined, label: { kind: 'answer', length: marker.length } };
}

/** A bare "Answer" above a blank to fill in heads the space to write in, and is no key. */
function withAnswerSpace(line: Line, at: number, lines: Line[]): Line {
  if (!isKeyLine(line) || line.given || line.label?.length !== line.text.length) return line;
  const next = lines[at + 1];
  const isSpace = next && !next.block.literal && /(?:^|[?:=] ?)(?:_ ?){5,}$/.test(next.text.slice(-200));
  return isSpace ? { ...line, label: { kind: 'furniture', length: 0 } } : line;
}

function isUnmarked({ marker, label, block }: Line): boolean {
  return !(marker ?? label ?? block.literal);
}

/** Where the count skips one, the number may be there but mistyped, as in "4What" or "b Find". */
function withMistypedMarkers(lines: Line[]): Line[] {
  const mended = [...lines];
  const latest = new Map<string, number>();
  lines.forEach(({ marker }, to) => {
    if (!marker || marker.length === 0 || marker.loose) return;
    const series = marker.kind === 'letter' ? 'letter' : 'digit';
    const kind = `${marker.shape} ${series} ${isCapital(marker)}`;
    const from = latest.get(kind) ?? to;
    latest.set(kind, to);
    if (ordinal(marker, series) !== ordinal(lines[from]!.marker, series) + 2) return;
    const token =
      series === 'digit' ? `${ordinal(marker, series) - 1}` : String.fromCodePoint(marker.token.codePointAt(0)! - 1);
    const word = marker.shape.split('#')[0]!.replace(/\P{L}/gu, '');
    const typed = new RegExp(`^\\(?(?:${word})?[ .#]{0,3}${token}[ .,:;)-]{0,4}(?=[\\p{Lu}\\p{Lo}([]|$)`, 'u');
    const found = lines.slice(from + 1, to).flatMap((line, at) => {
      const length = isUnmarked(line) && line.text !== token ? typed.exec(line.text)?.[0].length : undefined;
      return length ? { at: from + 1 + at, line: { ...line, marker: { ...marker, token, length, star: 0 } } } : [];
    });
    // "BIOS" does not begin with the letter B.
    const [only, ...others] = found.filter(({ line }) => series === 'digit' || line.marker.length > 1);
    if (only && others.length === 0) mended[only.at] = only.line;
  });
  return mended;
}

/** "Tehtävä 3" is taken for "Question 3" if the numbers under each start again at 1. Under "Table 3" they would not. */
function withFirmTitles(lines: Line[]): Line[] {
  const numbered = lines.filter(({ marker }) => marker && marker.kind !== 'bullet');
  const isTitle = ({ marker, text }: Line): boolean => marker?.kind === 'word' && !!marker.loose && text.length < 60;
  const places = numbered.flatMap((line, at) => (isTitle(line) ? at : []));
  const firm = [...Map.groupBy(places, (at) => numbered[at]!.marker!.shape).values()].flatMap((own) => {
    const isFirst = own[0] === 0 && numbered[1] !== undefined && !isTitle(numbered[1]);
    const restarts = own.every((at, index) => {
      const under = numbered.slice(at + 1, own[index + 1]).map(({ marker }) => marker);
      const digit = under.find((marker) => marker?.kind === 'digit');
      return digit ? digit.token === '1' : isFirst;
    });
    const isOutermost = !numbered.some(({ marker }) => marker?.kind === 'word' && !marker.loose);
    return restarts && isOutermost && own.length > 1 ? own.map((at) => numbered[at]!) : [];
  });
  const sure = new Set(firm);
  return lines.map((line) => (sure.has(line) ? { ...line, marker: { ...line.marker!, loose: undefined } } : line));
}

/** Numbers of an unusual form, in any language, where the same form counts on elsewhere in the paper. */
function withLooseMarkers(lines: Line[]): Line[] {
  const found = lines.map((line) =>
    isUnmarked(line) && sectionToken(line.text) === undefined ? readLooseMarker(line.text) : undefined,
  );
  const keyOf = (marker: Marker, step: number): string =>
    `${marker.kind === 'word' ? marker.shape.replace(/[\s.:–—-]+$/, '') : marker.shape} ${marker.kind} ${(ordinal(marker, 'roman') || ordinal(marker, 'letter') || ordinal(marker, 'dotted') || ordinal(marker, 'digit')) + step}`;
  const present = new Set(
    lines.flatMap(({ marker }, at) => [marker ?? found[at] ?? []].flat().map((own) => keyOf(own, 0))),
  );
  const counted = lines.map((line, at) => {
    const marker = found[at];
    return marker && (present.has(keyOf(marker, 1)) || present.has(keyOf(marker, -1))) ? { ...line, marker } : line;
  });
  return withFirmTitles(counted);
}

const TWO_WORDS = /^([\p{L}\p{M}]{2,12}) ([\p{L}\p{M}]{2,12}) ?(?:[:：]|\.(?!\S)|(?= [[(]|$))\s*/u;

/** In a paper with no numbers, titles such as "First question:" and "Second question:", in any language. */
function withSpeltNumbers(lines: Line[]): Line[] {
  if (lines.some(({ marker }) => marker?.kind === 'word' || marker?.kind === 'digit')) return lines;
  const titles = lines.flatMap((line) => {
    const match = isUnmarked(line) && (line.heading || standsOut(line.leaves.slice(0, 1))) && TWO_WORDS.exec(line.text);
    return match && !line.text.includes('__') && line.text !== `${match[1]} ${match[2]}:` ? { line, match } : [];
  });
  const markers = new Map<Line, Marker>();
  for (const [fixed, counting] of [
    [1, 2],
    [2, 1],
  ] as const)
    for (const [word, alike] of Map.groupBy(titles, ({ match }) => match[fixed]!)) {
      const order = [...new Set(alike.map(({ match }) => match[counting]))];
      for (const { line, match } of order.length > 1 ? alike : []) {
        const token = `${order.indexOf(match[counting]) + 1}`;
        // "First question" is a likelier order than "Question first", so the earlier match is kept.
        if (!markers.has(line))
          markers.set(line, {
            kind: 'word',
            token,
            shape: `${word} #:`,
            length: match[0].length,
            star: 0,
            isSpelt: true,
          });
      }
    }
  return lines.map((line) => (markers.has(line) ? { ...line, marker: markers.get(line) } : line));
}

/** Respondus puts "Points: 4" above its question. Where one follows the last question, each closes its own. */
function withClosingPoints(lines: Line[]): Line[] {
  const isPoints = ({ label }: Line): boolean => label?.kind === 'points';
  const isNumbered = ({ marker }: Line): boolean => marker?.kind === 'digit' || marker?.kind === 'word';
  const closes = lines.findLastIndex(isPoints) > lines.findLastIndex(isNumbered) && lines.some(isNumbered);
  return closes ? lines.map((line) => (isPoints(line) ? { ...line, label: undefined } : line)) : lines;
}

/** The lines, with the markers, labels and marks that only their neighbours can settle. */
export function withContext(lines: Line[]): Line[] {
  return [withMistypedMarkers, withLooseMarkers, withSpeltNumbers, withClosingPoints, withOwnNotation].reduce(
    (settled, step) => step(settled),
    lines.map(withAnswerLetter).map(withAnswerSpace),
  );
}

/** The "3" of "3 (b)" only repeats the number of the question that it goes on with. */
export function markRepeatedNumbers(lines: Line[]): void {
  let chain: string[] = [];
  let named: Marker | undefined;
  lines.forEach((line, at) => {
    const { marker, piece } = line;
    if (!marker || marker.kind === 'bullet' || (piece === 0 && marker.kind === 'letter')) return;
    // "Question 3 (continued)" only heads a new page.
    const goesOn = marker.token === named?.token && marker.kind === 'word' && !line.given && line.text.length < 80;
    if (goesOn && /^\(\p{L}+\.?\)[^?]*(?<![.?])$/u.test(line.text.slice(marker.length)))
      return void Object.assign(line, { marker: undefined, label: { kind: 'furniture', length: 0 } });
    if (marker.kind === 'word') named = marker;
    const next = lines[at + 1];
    const leads = isBlank(afterMarker(line)) && next?.joint !== undefined && next.marker?.kind === 'letter';
    const restarts =
      piece === 0 && chain[1] !== undefined && next?.marker?.token === 'a' && !isBlank(afterMarker(next));
    if (leads && !restarts && !line.given && chain[piece] === marker.token)
      Object.assign(line, { echo: true, label: { kind: 'furniture', length: 0 } });
    else chain = [...chain.slice(0, piece), marker.token];
  });
}
