import { speaksOfEach } from './cues.ts';
import { isKeyLine, levelOf, type Line } from './lines.ts';
import { type Reading, readingsOf } from './readings.ts';
import { signsOf } from './signs.ts';

/** A line that opens one item of a list, be it a section, a question, a part, an option or a mere point. */
export interface Member {
  line: Line;
  /** Its lines are those from `at` up to `end`, with those of its `runs`. */
  at: number;
  end: number;
  reading: Reading;
  run: Run;
  runs: Run[];
}

/** A list: lines whose numbers or letters are in sequence. */
export interface Run {
  members: [Member, ...Member[]];
  parent?: Member;
  /** It continues the count of a run under an earlier parent, as when numbers run on across sections. */
  resumed: boolean;
}

/** How a paper's numbers, letters, bullets and headings nest, before anything is known of what they are for. */
export interface Numbering {
  lines: Line[];
  roots: Run[];
  members: Map<Line, Member>;
}

/** The latest member of a run that is still open. */
interface Frame {
  at: number;
  line: Line;
  reading: Reading;
  count: number;
  /** Each member so far has had the same number, as in a Markdown list typed "1." throughout. */
  lazy: boolean;
  resumed: boolean;
  parent?: Frame;
  depth: number;
}

/** One way to read the lines so far. */
interface Path {
  score: number;
  top?: Frame;
  before?: Path;
  /** By name, the last member of the runs that have closed. */
  closed: Record<string, Frame>;
}

const PATHS = 10;
/** A path this far behind the best is given up. */
const BEHIND = 9;
const MAX_DEPTH = 9;

/*
 * Scores are rough log odds against reading a line as plain text, which scores 0, and they add up along a path.
 * They were set by trial on real papers. `bench/papers.ts` measures a change.
 */
const NEVER = -9;
/** For going on with an open list, by how the number follows the last. */
const STEP = {
  next: 4,
  /** B1 after A5. */
  nextPrefix: 3,
  /** "1." typed throughout. */
  lazy: 1.8,
  repeated: 0.3,
  repeatedOne: -2,
  smallGap: 0.8,
  wideGap: -0.4,
  leap: -4,
  back: -1.5,
  backToOne: -4,
};
const [SMALL_GAP, WIDE_GAP] = [3, 50];
/** For each way in which a line differs from the member before it. */
const UNLIKE = { word: -2.5, shape: -1, look: -0.5, heading: -2, indent: -0.6, indentWithNoCount: -3.5 };
/** For opening a list, by its first number. */
const OPEN = { resumed: 3, atOne: 1, atZero: 0, paperFromLater: -0.2, fromLater: -3, fromHundreds: -6 };
/** For where a list opens. */
const PLACE = {
  underBareAnswerLabel: 2,
  afterColon: 0.6,
  /** A second list under one parent is rarer than a first. */
  afterSibling: -1,
  resumedUnderItsOwnKind: -1.5,
};
/** For opening a list within a member of another. */
const NEST = {
  subheading: 0.5,
  /** 3.1 under 3, and 3.1 under 2. */
  ownPrefix: 2,
  otherPrefix: -3,
  /** "Question 1" within "Question 2", and within "Exercise 2". */
  sameWord: -5,
  otherWord: -0.3,
  /** These three are for a list that is not indented further. */
  lookAlike: -2,
  inBullet: -2.5,
  higherRank: -0.7,
  indented: 0.4,
  outdented: -0.8,
};
/** A letter or number that nothing follows is more often text. */
const LONE_MEMBER = -1;
/** Breaks the tie, in favour of the outer list, when a number could continue two lists. */
const DUE_ABOVE = -0.05;

function closing({ count, resumed, reading, parent }: Frame): number {
  const isLone = count === 1 && !resumed && reading.value > 0 && (reading.rank > 1 || parent?.reading.rank === 1);
  return isLone ? LONE_MEMBER : 0;
}

function followsOn(last: Reading, next: Reading): boolean {
  return next.prefix === last.prefix ? next.value === last.value + 1 : next.value === 1;
}

function stepScore({ reading: last, lazy }: Frame, next: Reading): number {
  if (next.value === 0) return next.step;
  if (followsOn(last, next)) return next.prefix === last.prefix ? STEP.next : STEP.nextPrefix;
  const step = next.value - last.value;
  if (step === 0) return next.value !== 1 ? STEP.repeated : lazy ? STEP.lazy : STEP.repeatedOne;
  if (step < 0) return next.value === 1 ? STEP.backToOne : STEP.back;
  if (step <= SMALL_GAP) return STEP.smallGap;
  return step < WIDE_GAP && next.series === 'digit' ? STEP.wideGap : STEP.leap;
}

/** 1 if the line is indented further than the other, and -1 if less. Numbers set flush right put "9." beyond "10.". */
function indentFrom(other: Line, line: Line): number {
  const shift = levelOf(line) - levelOf(other);
  const shorter = (other.marker?.token.length ?? 0) - (line.marker?.token.length ?? 0);
  const isFlush = line.marker?.length && line.marker.shape === other.marker?.shape && shift === shorter;
  return line.joint || (isFlush && line.marker?.kind === other.marker?.kind) ? 0 : Math.sign(shift);
}

function continuing(frame: Frame, line: Line, reading: Reading): number {
  const last = frame.reading;
  // With no count to go by, only the indentation tells one list from another.
  const uncounted =
    (reading.value === 0 && reading.series === 'bullet') || (frame.lazy && reading.value === last.value);
  const isLevel = indentFrom(frame.line, line) === 0 || frame.line.joint;
  return (
    stepScore(frame, reading) +
    (reading.name === last.name ? 0 : UNLIKE.word) +
    (reading.shape === last.shape ? 0 : UNLIKE.shape) +
    (reading.look === last.look ? 0 : UNLIKE.look) +
    (line.heading === frame.line.heading ? 0 : UNLIKE.heading) +
    (isLevel ? 0 : uncounted ? UNLIKE.indentWithNoCount : UNLIKE.indent)
  );
}

function nesting(parent: Frame, line: Line, reading: Reading): number {
  const outer = parent.reading;
  if (reading.isInner && (outer.series === 'title' || outer.series === 'bullet')) return NEVER;
  if (line.heading && parent.line.heading) return line.heading > parent.line.heading ? NEST.subheading : NEVER;
  if (reading.series === 'dotted' && !reading.isInner && outer.value > 0 && /^\d/.test(parent.line.marker?.token ?? ''))
    return reading.prefix === `${parent.line.marker?.token}.` ? NEST.ownPrefix : NEST.otherPrefix;
  if (reading.rank < outer.rank && reading.rank < 2) return reading.nests;
  if (outer.rank < 1 && reading.rank >= 1) return 0;
  if (reading.rank === 1 && outer.rank === 1) return reading.name === outer.name ? NEST.sameWord : NEST.otherWord;
  const indent = indentFrom(parent.line, line);
  if (reading.name === outer.name && reading.shape === outer.shape && reading.look === outer.look)
    return indent > 0 ? 0 : NEST.lookAlike;
  if (outer.series === 'bullet') return indent > 0 ? 0 : NEST.inBullet;
  if (indent > 0) return NEST.indented;
  return (reading.rank < outer.rank ? NEST.higherRank : 0) + (indent < 0 ? NEST.outdented : 0);
}

function opening({ value, series, isSection }: Reading, resumed: boolean, isFirst: boolean): number {
  if (resumed) return OPEN.resumed;
  if (value <= 1) return value === 1 ? OPEN.atOne : OPEN.atZero;
  if (isSection) return -Infinity;
  if (value > 99) return OPEN.fromHundreds;
  return isFirst && series === 'digit' ? OPEN.paperFromLater : OPEN.fromLater;
}

/** The score for a list that begins just after this line. */
function invitation(previous: Line): number {
  if (isKeyLine(previous)) return previous.label?.length === previous.text.length ? PLACE.underBareAnswerLabel : 0;
  return previous.text.endsWith(':') ? PLACE.afterColon : 0;
}

function isDueAbove({ parent }: Frame, reading: Reading): boolean {
  if (!parent) return false;
  const isDue = parent.reading.family === reading.family && (reading.value === 0 || followsOn(parent.reading, reading));
  return isDue || isDueAbove(parent, reading);
}

/** Each place that a line could take after this path. `invited` is the score for a list that begins just here. */
function* placesFor(path: Path, at: number, line: Line, reading: Reading, invited: number): Generator<[number, Frame]> {
  let [score, sibling]: [number, Frame?] = [path.score + reading.weight];
  let earlier = path.closed[reading.name];
  for (let frame = path.top; ; frame = frame.parent) {
    const depth = frame ? frame.depth + 1 : 0;
    const mayResume = reading.value > 1 && !reading.isInner && frame?.reading.series !== 'bullet';
    const resumed = mayResume && earlier !== undefined && followsOn(earlier.reading, reading);
    if (depth < MAX_DEPTH) {
      const fit = frame ? nesting(frame, line, reading) : reading.isInner ? NEVER : 0;
      const again =
        resumed && (earlier?.parent === frame || frame?.reading.family === reading.family) && !frame?.line.heading;
      const place = (sibling ? PLACE.afterSibling : resumed ? 0 : invited) + (again ? PLACE.resumedUnderItsOwnKind : 0);
      const opened = { at, line, reading, count: 1, lazy: true, resumed, parent: frame, depth };
      yield [score + opening(reading, resumed, !frame || frame.reading.rank < 1) + fit + place, opened];
    }
    if (!frame) return;
    if (frame.reading.family === reading.family) {
      const lazy = frame.lazy && reading.value === frame.reading.value;
      const next = { ...frame, at, line, reading, count: frame.count + 1, lazy };
      yield [score + continuing(frame, line, reading) + (isDueAbove(frame, reading) ? DUE_ABOVE : 0), next];
    }
    score += closing(frame);
    if (frame.reading.name === reading.name) earlier = frame;
    sibling = frame;
  }
}

function signature(top: Frame | undefined): string {
  let text = '';
  for (let frame = top; frame; frame = frame.parent) text += `${frame.at}${frame.reading.series}${frame.count > 1}`;
  return text;
}

function closedAfter({ top, closed }: Path, next: Frame): Path['closed'] {
  let all = closed;
  for (let frame = top; frame && frame.depth >= next.depth + (next.count > 1 ? 1 : 0); frame = frame.parent)
    if (frame.reading.value > 0) all = { ...all, [frame.reading.name]: frame };
  return all;
}

/** The best few ways to read one more line: as text, or in any of its places. */
function advance(paths: Path[], lines: Line[], at: number, readings: Reading[]): Path[] {
  const [line, previous] = [lines[at]!, lines[at - 1]];
  const invited = previous && !line.heading ? invitation(previous) : 0;
  const choices = paths.flatMap((path): { score: number; path: Path; frame?: Frame }[] => [
    { score: path.score, path },
    ...readings.flatMap((reading) =>
      Array.from(placesFor(path, at, line, reading, reading.rank < 2 ? 0 : invited), ([score, frame]) => ({
        score,
        path,
        frame,
      })),
    ),
  ]);
  choices.sort((a, b) => b.score - a.score);
  const kept = new Map<string, Path>();
  for (const { score, path, frame } of choices) {
    if (kept.size === PATHS || score < choices[0]!.score - BEHIND) break;
    const key = signature(frame ?? path.top);
    if (!kept.has(key))
      kept.set(key, frame ? { score, top: frame, before: path, closed: closedAfter(path, frame) } : path);
  }
  return [...kept.values()];
}

function treeOf(lines: Line[], best: Path): Numbering {
  const frames: Frame[] = [];
  for (let path: Path | undefined = best; path?.top; path = path.before) frames.push(path.top);
  const numbering: Numbering = { lines, roots: [], members: new Map() };
  const open: Member[] = [];
  for (const { at, line, reading, count, resumed, depth } of frames.reverse()) {
    const closed = open.splice(depth);
    for (const member of closed) member.end = at;
    const parent = open.at(-1);
    const member = { line, at, end: lines.length, reading, runs: [] as Run[] } as Member;
    if (count > 1) {
      member.run = closed[0]!.run;
      member.run.members.push(member);
    } else {
      member.run = { members: [member], parent, resumed };
      (parent?.runs ?? numbering.roots).push(member.run);
    }
    open.push(member);
    numbering.members.set(line, member);
  }
  liftSequels(numbering.roots, lines);
  return numbering;
}

/** Moves "Problem 1" out from under "Question 7" to stand beside it, if no earlier question has problems within it. */
function liftSequels(runs: Run[], lines: Line[]): void {
  for (let at = 0; at < runs.length; at++) {
    const { members, parent } = runs[at]!;
    const last = members.at(-1)!;
    const isNamed = ({ line, reading }: Member): boolean =>
      line.marker?.kind === 'word' && reading.rank === 1 && line.heading === last.line.heading;
    const from = last.runs.findIndex(
      (run) => isNamed(run.members[0]) && run.members[0].reading.name !== last.reading.name,
    );
    const isAlone = members.slice(0, -1).every((member) => !member.runs.some((run) => isNamed(run.members[0])));
    // With only one earlier question to go by, the last must also ask something by itself.
    const isWhole = (): boolean => {
      const own = lines.slice(last.at, last.runs[from]!.members[0].at);
      const { query, task, key } = signsOf(own);
      return members.length === 2 && query + task + key > 0 && !speaksOfEach(own.at(-1)!.text);
    };
    if (isNamed(last) && from >= 0 && isAlone && (members.length > 2 || isWhole())) {
      const lifted = last.runs.splice(from);
      last.end = lifted[0]!.members[0].at;
      for (const run of lifted) run.parent = parent;
      runs.splice(at + 1, 0, ...lifted);
    }
    for (const member of members) liftSequels(member.runs, lines);
  }
}

/** The likeliest nesting of the whole paper, by a beam search, so that a later line can settle an earlier one. */
export function numberingOf(lines: Line[]): Numbering {
  let paths: Path[] = [{ score: 0, closed: {} }];
  readingsOf(lines).forEach((readings, at) => {
    if (readings.length > 0) paths = advance(paths, lines, at, readings);
  });
  const final = ({ score, top }: Path): number => score + (top ? closing(top) : 0);
  return treeOf(
    lines,
    paths.reduce((best, path) => (final(path) > final(best) ? path : best)),
  );
}
