import type { QuestionType } from '../../questions/exam.ts';
import { invitesChoice, isPrompt, setsTask, speaksOfEach } from './cues.ts';
import { standsOut } from './leaves.ts';
import { afterMarker, type Cut, cutText, isBlank, isKeyLine, isText, type Line, whole } from './lines.ts';
import { isCapital, ordinal } from './markers.ts';
import { marksEach } from './marks.ts';
import { type Member, type Numbering, numberingOf, type Run } from './numbering.ts';
import { isTicked } from './options.ts';
import { filledBlanks, hasMarks, isEnglish, marksOn, meanSigns, share, signsOf, textOf } from './signs.ts';
import { peel } from './wording.ts';

export const LETTER_KEY = /^\(?[a-z]\)?(?:(?: ?[,;&] ?|,? and )\(?[a-z]\)?){0,25}\.?$/i;

type Purpose = 'parts' | 'options' | 'list';
/** The odds of each purpose, on a log scale, against a mere list within the wording. */
type Odds = Record<Purpose, number>;
export type Entry = [Line, ...Line[]];

/** The paper as a whole, against which each question is read. */
export interface Layout extends Numbering {
  english: boolean;
  /** For each run, an adjustment to its odds from how similar runs in the paper were read. */
  habits: Map<Run, Odds>;
  /** No part begins where none was given. */
  complete: boolean;
  /** Choices that could nearly have gone the other way. */
  ties: { line: Line; chosen: string; other: string; margin: number }[];
}

/** An item that is to be divided. */
interface Holder {
  head: Line;
  body: Line[];
  depth: number;
  type?: QuestionType;
  /** The answer list gives a letter as its answer, so it has options. */
  lettered?: boolean;
}

interface Division {
  purpose: 'parts' | 'options';
  entries: Entry[];
}

const MAX_DEPTH = 3;
const NEAR = 1;

/** The lines with options that were set in two columns (a beside c, b beside d) in their own order. */
export function inReadingOrder(lines: Line[]): Line[] {
  const letter = (line?: Line): number => ordinal(line?.marker, 'letter');
  const ordered = [...lines];
  lines.forEach((line, from) => {
    if (letter(line) !== 1 || letter(lines[from + 1]) < 3) return;
    let end = from + 1;
    while (letter(lines[end]) > 1) end++;
    const sorted = lines.slice(from, end).sort((a, b) => letter(a) - letter(b));
    if (sorted.every((each, at) => letter(each) === at + 1)) ordered.splice(from, sorted.length, ...sorted);
  });
  return ordered;
}

/** The lines up to the first list or heading among them. */
export function beforeRuns({ members }: Numbering, lines: Line[]): Line[] {
  const end = lines.findIndex((line, at) => at > 0 && members.get(line)?.line.marker);
  return lines.slice(0, end < 0 ? undefined : end);
}

function isLettered({ members }: Run): boolean {
  return members.length > 1 && members[0].line.marker?.kind === 'letter';
}

/** A space to write in, be it empty or filled. */
function isSpace(cut: Cut): boolean {
  const text = cutText(cut);
  const rest = filledBlanks(text).reduce((left, words) => left.replace(words, ''), text);
  return isText(cut.line.block.node) && !cut.line.block.marks && /^[_.…\s]*$/.test(rest);
}

/** What stands around a run. `entries` are its members' lines, of which the last has all that follows. */
interface Setting {
  stem: Line[];
  entries: Entry[];
  members: Member[];
}

/**
 * Each sign is how far it shows, from 0 to 1, and its weight in rough log odds: 1 is a hint, 3 is strong, and 10 or more
 * settles the matter. The weights were set by trial on real papers. `bench/papers.ts` measures a change.
 */
function weigh(signs: Record<string, [shows: boolean | number, weight: number]>): number {
  return Object.values(signs).reduce((sum, [shows, weight]) => sum + Number(shows) * weight, 0);
}

function oddsOf({ stem, entries, members }: Setting, holder: Holder, layout: Numbering & { english: boolean }): Odds {
  const [first, count, last] = [members[0]!, entries.length, entries.at(-1)!];
  const { series } = first.reading;
  const own = entries.map((entry) => beforeRuns(layout, entry));
  // The last member is taken to be about as long as the others. Any further lines belong to the question.
  const usual = own.slice(0, -1).reduce((most, lines) => Math.max(most, lines.filter(({ joint }) => !joint).length), 1);
  const after = own.at(-1)!.filter(({ joint }) => !joint)[usual + (isBlank(afterMarker(last[0])) ? 1 : 0)];
  const trailing = after && count > 1 ? own.at(-1)!.splice(last.indexOf(after)) : [];
  const each = own.map(signsOf);
  const signs = meanSigns(count > 2 && own.at(-1)!.length > own[0]!.length ? each.slice(0, -1) : each);
  const earlier = count > 1 ? meanSigns(each.slice(0, -1)) : { ...signs, key: 0 };
  const texts = entries.map(([head]) => textOf(head));
  const spoken = stem
    .map((line) => peel(afterMarker(line), [], ['start', 'end']))
    .map(({ line, from, to }) => line.text.slice(from, to))
    .filter(Boolean);
  const lead = spoken.findLast((text) => /\p{L}{2}/u.test(text)) ?? spoken.at(-1) ?? '';
  const closing = lead
    .slice(-300)
    .split(/(?<=[.?!])\s+(?=\p{Lu})/u)
    .slice(-2)
    .join(' ');
  const isEmpty = spoken.length === 0 && stem.every(({ text, marker }) => text || marker);
  const [choice, several] = [invitesChoice(closing), speaksOfEach(closing) || marksEach(spoken, count) !== undefined];
  const [query, task] = [/[?？؟][\s)]*(?:\(.*\)\.?)?$/.test(lead), setsTask(closing) && !choice];
  const answer = last.find(isKeyLine);
  const answerText = answer?.text.slice(answer.label?.length).replace(/\s+[A-Z]{3}:.*/, '') ?? '';
  const holdsRuns = members.slice(0, -1).some(({ runs }) => runs.some(isLettered));
  // Statements I and II, and then the options that choose among them.
  const following = last
    .slice(1, answer && last.indexOf(answer))
    .flatMap((line) => layout.members.get(line) ?? [])
    .filter(({ run }) => !holdsRuns && isLettered(run));
  const leadsOn = following.some(({ reading }) => reading.name !== first.reading.name);
  const word = /\p{L}/u.test(first.line.marker?.shape ?? '') && series !== 'bullet';
  const capitals = series === 'letter' && !word && isCapital(first.line.marker!);
  const isKeyed =
    entries.some(([head]) => isTicked(head)) ||
    /^(?:multiple|true)/.test(holder.type ?? '') ||
    /^(?:true\.?,false|t,f|yes\.?,no)\.?$/i.test(texts.map((text) => text.replace(/ (?:\/\/|\[x).*/, '')).join()) ||
    (series === 'letter' && (holder.lettered === true || LETTER_KEY.test(answerText))) ||
    (series === 'digit' && choice && /^\(?\d\)?$/.test(answerText)) ||
    (series === 'bullet' && texts.includes(answerText));
  const isBoxed = series === 'bullet' && /^(?:[○☐□◯]|\u20DD)?$/u.test(first.line.marker!.token);
  const worth = stem.map(marksOn).find(Boolean) ?? 0;
  const isSilent = signs.asks === 0 && !several;
  const terse = share(texts, (text) => text.length < 40 && !/[=￼.。]/.test(text));

  // Letters with nothing after them are spaces to write in.
  const isSpaces =
    count > 1 &&
    own
      .slice(0, -1)
      .every(
        ([head, ...more]) => isSpace(afterMarker(head!)) && more.every(({ label }) => label?.kind === 'furniture'),
      ) &&
    members.slice(0, -1).every(({ runs }) => runs.length === 0) &&
    isSpace(afterMarker(last[0]));
  // The question comes after the list, which only gave it the facts.
  const asksAfter = signsOf(trailing.filter((line) => !line.label));

  const options = weigh({
    spacesToWriteIn: [isSpaces && !isKeyed && !choice, -20],
    askedAfterwards: [asksAfter.query > 0 && isSilent && !query && !choice, -4],
    series: [true, { letter: 0, roman: -2.5, digit: -4.5, bullet: -5.5, dotted: -20, title: -20 }[series]],
    namedOrFollowedByLetters: [word || following.length > 0, -9],
    lone: [count === 1, -9],
    fourOrFive: [count === 4 || count === 5, 1],
    many: [count > 7, -2],
    capitals: [capitals, 2],
    boxes: [isBoxed, 5],
    bracketedDigits: [series === 'digit' && first.line.marker?.shape === '(#)' && choice, 3],
    // In much of Asia options are numbered.
    fourOrFiveDigits: [series === 'digit' && query && isSilent && (count === 4 || count === 5), 3.5],
    // Where tasks cannot be told by their verbs: options that finish a stem are not sentences of their own.
    wholeSentences: [
      !layout.english && !query ? share(texts, (text) => /^\p{Lu}.{15,}[.!]$/u.test(text)) : 0,
      count === 2 ? -3 : -1.5,
    ],
    keyed: [isKeyed, 10],
    oneStandsOut: [
      count > 1 && entries.filter(([head]) => head.block.marked ?? standsOut(head.leaves)).length === 1,
      2,
    ],
    declared: [holder.type !== undefined && series === 'letter' && (holder.type !== 'essay' || count === 1), 20],
    stemInvitesChoice: [choice, 3.5],
    stemAsks: [query && !choice, 2.5],
    stemAskedEarlier: [!query && !choice && !task && spoken.some((text) => text.endsWith('?')), 1.5],
    stemUnfinished: [!query && !task && /[\p{L}\p{N}:…_]$|_{3}|\.{3}/u.test(lead), 1.2],
    stemSpeaksOfEach: [several, -3],
    terse: [isSilent && series === 'letter' && (layout.english || query) ? terse : 0, 3],
    stemSetsTask: [task && !query ? 1 - terse * Number(isSilent) : 0, -1.5],
    noStem: [isEmpty, -4],
    highMarks: [worth >= Math.max(count, 4), -1.5],
    ownQueries: [signs.query, -4],
    ownTasks: [signs.task, choice || query ? -0.5 : -2],
    ownMarks: [earlier.marks, -7],
    ownKeysOrLists: [earlier.key > 0 || holdsRuns, -12],
  });
  const isNamed =
    (holder.head.marker?.kind === 'word' || (layout.members.get(holder.head)?.reading.rank ?? 1) < 2) &&
    holder.depth === 0;
  const parts = weigh({
    series: [
      true,
      {
        letter: 1.7,
        roman: 1.2,
        digit: -0.8,
        bullet: earlier.key > 0 ? -4 : -20,
        dotted: 4,
        title: holder.head.heading ? -1.2 : -2,
      }[series],
    ],
    digitsUnderName: [series === 'digit' && isNamed, 1.3],
    digitsNotInEnglish: [series === 'digit' && !layout.english, 1],
    // Within a part, a few numbered words are the things that it asks about.
    terseDigitsInPart: [series === 'digit' && holder.depth > 0 && signs.asks === 0 ? terse : 0, -3.5],
    // "(1)" within "3." is used as a letter is.
    bracketedDigits: [series === 'digit' && /^[(（]/.test(first.reading.shape) && holder.depth === 0, 1],
    named: [word && !first.line.marker?.loose, 4],
    lone: [count === 1, first.reading.value === 1 && !capitals && holder.depth === 0 ? -2.5 : -6],
    ownQueriesOrTasks: [Math.max(signs.query, signs.task), 3],
    // Each has the same words to choose from, set apart at its end.
    sameEnding: [
      count > 1 &&
        new Set(texts.map((text) => /(?:\t| {2})(\p{L}[\p{L}\s/]{2,20})$/u.exec(text)?.[1] ?? Symbol())).size === 1,
      4,
    ],
    stemAsksWhich: [choice && query, -2],
    ownMarks: [earlier.marks, 6],
    ownKeys: [earlier.key > 0, 6],
    ownLists: [holdsRuns, 2],
    noStem: [isEmpty && series !== 'bullet', 2.5],
    stemSpeaksOfEach: [several, 2],
    stemSetsTask: [task && !query && series === 'letter' ? 1 - terse : 0, 1],
    formulas: [share(texts, (text) => /[=￼]/.test(text)) > 0.9 && !query && !choice, 0.7],
    asksNothing: [isSilent && layout.english && !task && !query && !isEmpty, series === 'letter' ? -1 : -1 - terse],
    spacesToWriteIn: [isSpaces, -20],
    // The task has been set, and a word such as "Hints:" heads the list.
    underLabel: [series === 'digit' && /^\p{L}+:$/u.test(lead) && spoken.slice(0, -1).some(isPrompt), -5],
    // Several lists of choices, each under a question that has no number.
    listsOfChoices: [following.length > 0 && !leadsOn && query && isSilent, -5],
    askedAfterwards: [isSilent && (each.at(-1)!.query || asksAfter.asks), -3],
    followedByOptions: [leadsOn && !isEmpty, isSilent ? -5 : -1],
    lowerCase: [share(texts, (text) => /^\p{Ll}{2}/u.test(text)) * Number(series !== 'letter' && isSilent), -1],
    // The clauses of one sentence.
    clauses: [
      share(own.slice(0, -1), (lines) => /[,;](?: \p{Ll}{1,3})?$/u.test(lines.at(-1)!.text)) > 0.4 && signs.asks < 0.5,
      worth > 0 && holder.depth > 0 ? -5.5 : -3.5,
    ],
  });
  return { parts, options, list: 0 };
}

function entriesOf(body: Line[], starts: number[]): Entry[] {
  return starts.map((start, at) => body.slice(start, starts[at + 1]) as Entry);
}

export function lookOfRun({ members: [{ reading }], parent }: Run): string {
  return `${reading.name} ${reading.shape} ${parent?.reading.name}`;
}

/** Runs that look alike mostly do one job, and the options of a paper's questions are mostly as many. */
function habitsOf(layout: Numbering & { english: boolean }): Map<Run, Odds> {
  const { lines, members } = layout;
  const runs = [...members.values()].flatMap((member) => (member.line.marker ? member.runs : []));
  const habits = new Map<Run, Odds>();
  for (const alike of Map.groupBy(runs, lookOfRun).values()) {
    if (alike.length < 2) continue;
    const leanings = alike.map(({ members: own, parent }) => {
      const entries = own.map(({ at, end }) => lines.slice(at, end) as Entry);
      const stem = lines.slice(Math.max(parent!.at, own[0].at - 20), own[0].at);
      const odds = oddsOf({ stem, entries, members: own }, { head: parent!.line, body: [], depth: 0 }, layout);
      const clamp = (value: number): number => Math.max(-4, Math.min(4, value));
      return { options: clamp(odds.options - Math.max(odds.parts, 0)), parts: clamp(odds.parts) };
    });
    // One paper often has both four options and five.
    const sizeOf = ({ members: { length } }: Run): number => (length === 5 ? 4 : length);
    const sizes = Map.groupBy(alike, sizeOf);
    const mean = { options: share(leanings, ({ options }) => options), parts: share(leanings, ({ parts }) => parts) };
    const trust = (alike.length - 1) / (alike.length + 1);
    for (const run of alike) {
      const peers = sizes.get(sizeOf(run))!.length;
      const isUsual = run.members.length > 2 && peers > 3 && peers * 2 > alike.length;
      const options =
        trust * 0.6 * mean.options + (isUsual && mean.options > -2.5 ? (peers > 9 && mean.options > 2 ? 3 : 1.5) : 0);
      habits.set(run, { options, parts: trust * 0.3 * Math.max(0, mean.parts) * Number(mean.options < 0), list: 0 });
    }
  }
  return habits;
}

export function layoutOf(lines: Line[], complete = false): Layout {
  const numbering = { ...numberingOf(inReadingOrder(lines)), english: isEnglish(lines) };
  return { ...numbering, habits: habitsOf(numbering), complete, ties: [] };
}

/** The places of each run's members among these lines, for the runs in the order that they open. */
function runsAmong(lines: Line[], { members }: Numbering): Map<Run, number[]> {
  const places = lines.flatMap((line, at) => (members.has(line) ? at : []));
  return Map.groupBy(places, (at) => members.get(lines[at]!)!.run);
}

/** The lines that count on from the one at `at`. */
export function runFrom(lines: Line[], at: number): Line[] {
  const first = lines[at]?.marker;
  const series = (['letter', 'roman', 'digit', 'bullet'] as const).find((each) => ordinal(first, each) === 1);
  if (!series) return [];
  const rest = lines.slice(at);
  const end = rest.findIndex(({ marker }, step) => ordinal(marker, series) !== (series === 'bullet' ? 1 : step + 1));
  return end < 0 ? rest : rest.slice(0, end);
}

function purposeGiven({ given }: Line, depth: number): Purpose | undefined {
  if (!given) return undefined;
  return given === 'option' ? 'options' : given === 'part' || (given === 'subpart' && depth > 0) ? 'parts' : 'list';
}

/** Paragraphs with no letters are parts where each has marks of its own, and they all ask or add up to the whole. */
function markedSteps({ head, body }: Holder): number[] {
  const keyAt = body.findIndex(isKeyLine);
  const places = body.flatMap((line, at) =>
    hasMarks(line) && line.marker?.kind !== 'bullet' && !isBlank(peel(whole(line), [], ['start', 'end'])) ? at : [],
  );
  const steps = places.map((at) => body[at]!);
  if (steps.length < 2 || steps.some(({ given, label }) => given ?? label) || (keyAt >= 0 && keyAt < places[0]!))
    return [];
  const sum = steps.reduce((total, line) => total + marksOn(line)!, 0);
  const asking = share(steps, (line) => Math.max(signsOf([line]).query, signsOf([line]).task));
  return asking === 1 || (asking > 0 && sum === marksOn(head)) ? places : [];
}

/** The item's parts or its options, if any of its runs is more likely to be those than a list within its wording. */
export function divide(holder: Holder, layout: Layout): Division | undefined {
  const { head, body, depth } = holder;
  const placesOf = (purpose: Purpose): number[] =>
    body.flatMap((line, at) => (purposeGiven(line, depth) === purpose ? at : []));
  const told = placesOf('parts');
  const keyAt = body.findIndex(isKeyLine);
  const found: Record<Purpose, number[]> = { parts: [], options: [], list: [] };
  let owned = -1;
  for (const [run, all] of runsAmong(body, layout)) {
    const given = all.map((at) => purposeGiven(body[at]!, depth)).find((purpose) => purpose && purpose !== 'list');
    const places = all.filter((at) => !body[at]!.given || (given && purposeGiven(body[at]!, depth) === given));
    const [start] = places;
    if (start === undefined || start < owned) continue;
    const members = places.map((at) => layout.members.get(body[at]!)!);
    // Skip a list that is inside the answer, or inside a part that was given.
    if (!(given === 'parts') && (start > (told[0] ?? Infinity) || (!given && keyAt >= 0 && start > keyAt))) continue;
    if (found.options.length > 0 || (found.parts.length > 0 && run.members[0].reading.series === 'bullet')) continue;
    const end = Math.min(body.length, places.at(-1)! + members.at(-1)!.end - members.at(-1)!.at);
    const stem = [head, ...body.slice(Math.max(0, start - 20), start)];
    const entries = entriesOf(
      body.slice(start, end + 60),
      places.map((at) => at - start),
    );
    const odds = oddsOf({ stem, entries, members }, holder, layout);
    const habit = layout.habits.get(run);
    odds.options += found.parts.length > 0 ? -Infinity : (habit?.options ?? 0);
    odds.parts += layout.complete || depth >= MAX_DEPTH ? -Infinity : (habit?.parts ?? 0);
    if (depth === 0 && body[start - 1]?.label?.kind === 'type' && run.members[0].line.marker?.kind === 'letter')
      odds.parts += 30;
    const [best, second] = (['parts', 'options', 'list'] as const).toSorted((a, b) => odds[b] - odds[a]);
    const [purpose, margin] = [given ?? best!, odds[best!] - odds[second!]];
    // Options that stay a list in the wording are still one question.
    if (!given && margin < NEAR && !layout.complete && [best, second].includes('parts'))
      layout.ties.push({ line: body[start]!, chosen: purpose, other: second!, margin });
    // A role that was given to one letter applies to its whole list. One given to a bullet applies to that alone.
    if (purpose === 'list' || (purpose !== best && run.members[0].reading.series === 'bullet')) continue;
    if (purpose === 'options' || !layout.complete) found[purpose] = found[purpose].concat(places);
    owned = end;
  }
  if (told.length + found.parts.length + found.options.length === 0 && !layout.complete && depth === 0)
    found.parts = markedSteps(holder);
  // An option that was given outranks parts that were only inferred below it.
  if (told.length === 0 && placesOf('options')[0]! < found.parts[0]!) found.parts = [];
  const parts = [...new Set([...told, ...found.parts])];
  // A sub-part with no part above it is read as a part.
  const orphans = parts.length === 0 ? body.flatMap(({ given }, at) => (given === 'subpart' ? at : [])) : [];
  const purpose = parts.length + orphans.length > 0 ? 'parts' : 'options';
  const starts =
    purpose === 'parts' ? [...parts, ...orphans] : [...new Set([...placesOf('options'), ...found.options])];
  return starts.length > 0
    ? {
        purpose,
        entries: entriesOf(
          body,
          starts.sort((a, b) => a - b),
        ),
      }
    : undefined;
}
