import { afterMarker, isBlank, levelOf, type Line } from './lines.ts';

const valueOf = (line?: Line): number => Number(/\d+$/.exec(line?.marker?.token ?? '')?.[0]);
const seriesOf = ({ marker }: Line): string => marker?.token.replace(/\d+$/, '') ?? '';
const isNamed = (line: Line): boolean => line.marker?.kind === 'word' || line.heading > 0;

/** Whether this number comes again soon. If so, this one is an item of a list within an answer. */
function comesAgain(numbered: Line[], at: number): boolean {
  const value = valueOf(numbered[at]);
  const drop = numbered.slice(at + 1, at + 30).find((later, step) => valueOf(later) !== value + step + 1);
  return valueOf(drop) === value;
}

/** The lines that open the answers of one section: those that go on with its count, and not with a list within one. */
export function entryStarts(lines: Line[]): Line[] {
  const marked = lines.filter(
    ({ marker }) => marker && !marker.star && marker.kind !== 'letter' && marker.kind !== 'bullet',
  );
  // Beside "Question 2", a "Player 1" or a bare "3" is part of the working.
  const hasNames = marked.some(({ marker }) => marker!.kind === 'word' && !marker!.loose);
  const all = marked.filter(({ marker }) => !(hasNames && marker!.loose));
  const whole = all.filter(({ marker }) => !marker!.token.includes('.'));
  const numbered = whole.length > 0 ? whole : all;
  const named = new Set(numbered.filter(isNamed).map(valueOf));
  const starts: Line[] = [];
  let inner: Line | undefined;
  const opens = (line: Line, at: number, last: Line): boolean => {
    const [value, due] = [valueOf(line), valueOf(last) + 1];
    if (value === due - 1 && seriesOf(line) === seriesOf(last) && isNamed(line) === isNamed(last)) return false;
    if (isNamed(line) || seriesOf(line) !== seriesOf(last)) return true;
    if (isNamed(last) && (named.has(value) || inner)) return false;
    if (inner && value === valueOf(inner) + 1 && line.marker!.shape === inner.marker!.shape) {
      if (levelOf(inner) > levelOf(last)) return levelOf(line) < levelOf(inner);
      return value === due && line.marker!.shape === last.marker!.shape && !comesAgain(numbered, at);
    }
    if (value <= due) return value === due;
    // A year or a quantity may happen to open a line.
    const isAlike = line.marker!.shape === last.marker!.shape || isBlank(afterMarker(line));
    return isAlike && levelOf(line) <= levelOf(last) && value < due + 50 && valueOf(numbered[at + 1]) !== due;
  };
  numbered.forEach((line, at) => {
    const last = starts.at(-1);
    if (!last || opens(line, at, last)) {
      starts.push(line);
      inner = undefined;
    } else if (inner || valueOf(line) !== valueOf(last) || !isBlank(afterMarker(line))) inner = line;
  });
  return starts;
}
