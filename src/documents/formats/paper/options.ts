import type { Content } from '../../questions/content.ts';
import { contentOf } from './content.ts';
import { sliceLeaves, standsOut } from './leaves.ts';
import { afterMarker, type Cut, cutText, isBlank, isText, type Line, trimCut, whole } from './lines.ts';

export interface Option {
  head: Line;
  cuts: Cut[];
  /** The star, tick or word that says it is correct. */
  tick?: Cut;
  /** Taken for correct only because of a star or bold. An "Answer:" line overrules that. */
  hinted?: boolean;
  /** Bold, underlined or highlighted, where others are not. */
  emphasised?: boolean;
  feedback: Cut[];
  /** Its feedback with the "//" or "@" before it: all that the student paper must lose. */
  secrets: Cut[];
}

const TICK_BEFORE = /^(?:\[[xX]\]|\([xX]\)(?= \S)|[✓✔✅☒☑]\uFE0F?)\s*/u;
const TICK_AFTER =
  /(?:\s(?:\[[xX]\]|[[(](?:correct(?: answer)?|key|answer)[\])]|(?:<-{1,2}|←|[-–—]) ?correct(?: answer)?)|\s?[✓✔✅]\uFE0F?)$/iu;
/** Not the star of A*, char * or (ab)*. */
const STAR =
  /^\* ?(?=[\p{Lu}\d])|^\* |^\*(?=\p{Ll}{4})|(?<=(?:\p{Ll}{3}|\d|\.))(?<!char|int|void|float|double|long|Node) ?\*{1,3}$/u;

function within(cut: Cut, pattern: RegExp): Cut | undefined {
  const match = pattern.exec(cutText(cut));
  return match ? { ...cut, from: cut.from + match.index, to: cut.from + match.index + match[0].length } : undefined;
}

function without(cut: Cut, edge: Cut | undefined): Cut {
  if (!edge || edge.line !== cut.line || edge.to <= cut.from) return cut;
  return trimCut(edge.from === cut.from ? { ...cut, from: edge.to } : { ...cut, to: edge.from });
}

function commentOf(head: Line): Cut | undefined {
  return within(afterMarker(head), /\s\/\/ (?=\p{Lu}\p{Ll}).*/u);
}

function tickOf(head: Line): Cut | undefined {
  if (head.marker?.star) return { line: head, from: 0, to: head.marker.star };
  const text = without(afterMarker(head), commentOf(head));
  return within(text, TICK_BEFORE) ?? within(text, TICK_AFTER);
}

export function isTicked(head: Line): boolean {
  return tickOf(head) !== undefined;
}

function readOption(head: Line, more: Line[]): Option {
  const comment = commentOf(head);
  const firstFeedback = more.findIndex((line) => line.label?.kind === 'feedback');
  const [own, feedback] = firstFeedback < 0 ? [more, []] : [more.slice(0, firstFeedback), more.slice(firstFeedback)];
  const rest = own.map((line) => whole(line));
  const last = rest.at(-1);
  const tick = tickOf(head) ?? (last && !last.line.block.literal ? within(last, TICK_AFTER) : undefined);
  const text = without(afterMarker(head), comment);
  return {
    head,
    cuts: [without(text, within(text, /^\[ \]\s*/)), ...rest].map((cut) => without(cut, tick)),
    tick,
    feedback: [
      ...(comment ? [{ ...comment, from: comment.from + 4 }] : []),
      ...feedback.map((line) => whole(line, line.label?.length)),
    ],
    secrets: [...(comment ? [comment] : []), ...feedback.map((line) => whole(line))],
  };
}

/** The options, and the lines after the last that are not its own. */
export function readOptions(entries: [Line, ...Line[]][]): { options: Option[]; rest: Line[] } {
  const [lastHead, ...trailing] = entries.at(-1) ?? [];
  const earlier = entries.slice(0, -1);
  const longest = Math.max(0, ...earlier.map((entry) => entry.filter((line) => !line.joint && !line.label).length - 1));
  const withFeedback = earlier.some((entry) => entry.some((line) => line.label?.kind === 'feedback'));
  let room = Math.max(longest, lastHead && isBlank(afterMarker(lastHead)) ? 1 : 0);
  const end = trailing.findIndex((line) => {
    if (line.label) return !(line.label.kind === 'feedback' && withFeedback && /^[@/]/.test(line.text));
    return !(line.joint || line.block.literal || room-- > 0 || (!isText(line.block.node) && longest > 0));
  });
  const own = end < 0 ? trailing : trailing.slice(0, end);
  const options = entries.map(([head, ...more]) => readOption(head, head === lastHead ? own : more));
  findHints(options);
  return { options, rest: trailing.slice(own.length) };
}

function findHints(options: Option[]): void {
  const stars = options.map(({ cuts: [first] }) => first && within(first, STAR));
  const starsMeanKey = options.every(({ head }, at) => stars[at] ?? !/[*&]/.test(head.text));
  const emphasised = options.map(
    ({ head, cuts: [first] }) =>
      Boolean(head.block.marked) || standsOut(sliceLeaves(head.leaves, first?.from ?? 0, first?.to)),
  );
  const ticked = options.some(({ tick }) => tick);
  options.forEach((option, at) => {
    option.emphasised = emphasised[at] && !emphasised.every(Boolean);
    if (ticked) return;
    if (stars[at] && starsMeanKey && !stars.every(Boolean)) Object.assign(option, { tick: stars[at], hinted: true });
    else if (option.emphasised) option.hinted = true;
  });
}

/** "True / False" at the end of a wording, with one of them in bold, as two options; and the wording without them. */
export function truthOptions(cut: Cut): { options: Option[]; rest: Cut } | undefined {
  const pair = within(cut, /\btrue\s{0,8}(?:\/|or|\s)\s{0,8}false$/i);
  if (!pair) return undefined;
  const words = [
    { ...pair, to: pair.from + 4 },
    { ...pair, from: pair.to - 5 },
  ];
  const options = words.map((word): Option => ({ head: cut.line, cuts: [word], feedback: [], secrets: [] }));
  findHints(options);
  return options.some(({ emphasised }) => emphasised) ? { options, rest: without(cut, pair) } : undefined;
}

/** Without the star that `findHints` took for a key. */
export function textCuts({ cuts, tick, hinted }: Option): Cut[] {
  return hinted ? cuts.map((cut) => without(cut, tick)) : cuts;
}

export function optionFeedback(options: Option[]): (Content | null)[] | undefined {
  const all = options.map(({ feedback }) => (feedback.length > 0 ? contentOf(feedback) : null));
  return all.some(Boolean) ? all : undefined;
}
