import type { Content } from '../../questions/content.ts';
import { type Group, optionLetter, type Question, type QuestionType } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { contentOf } from './content.ts';
import { asksForTruth, invitesSeveral } from './cues.ts';
import { withoutStandingOut } from './leaves.ts';
import { afterMarker, type Cut, cutText, isBlank, isKeyLine, type Line, whole } from './lines.ts';
import { romanNumeral } from './markers.ts';
import { findMatching, type Matching } from './matching.ts';
import { isOr, typeOfCode } from './notation.ts';
import { type Option, optionFeedback, readOptions, textCuts, truthOptions } from './options.ts';
import { applyRule, marksEach, sumOfSteps, worthOf } from './marks.ts';
import { divide, type Entry, inReadingOrder, type Layout } from './runs.ts';
import { marksOf, peel, readWording, typeOf, type Wording } from './wording.ts';

/** An item, and the lines that each part of it was read from. */
export interface ItemLines {
  item: Question | Group;
  head: Line;
  /** All of them, its parts' too. */
  lines: Line[];
  /** Its Type:, Title: and Points: lines. */
  preamble: Line[];
  wording: Wording;
  options: Option[];
  /** The columns of a matching question. */
  columns: Line[];
  /** The answer without its label. */
  answer: Cut[];
  /** What states the answer and the feedback, labels and all. */
  answerLines: Line[];
  feedbackLines: Line[];
  /** Lines that belong to nothing. */
  strays: Line[];
  /** The "OR" that makes the next item an alternative to this one. It is among the strays. */
  or?: Line;
  declared?: QuestionType;
  parts: ItemLines[];
}

export interface ItemSource {
  id: string;
  label: string;
  head: Line;
  body: Line[];
  preamble: Line[];
  lettered: boolean;
  depth: number;
  layout: Layout;
}

/** Which lines of an item are its wording, options, answer and so on. */
type Sorted = Omit<ItemLines, 'item' | 'parts'>;
type Tail = Pick<ItemLines, 'wording' | 'answer' | 'answerLines' | 'feedbackLines' | 'strays'>;
type Identity = Pick<Question, 'id' | 'label' | 'place'>;

/**
 * Sorts the stretches of lines around the options into answer, feedback and strays. Marks among them join the
 * wording's.
 */
function readTail(stretches: Line[][], wording: Wording, declared: QuestionType | undefined): Tail {
  const notes = [...wording.notes];
  const [answer, answerLines, feedbackLines, strays]: [Cut[], Line[], Line[], Line[]] = [[], [], [], []];
  for (const lines of stretches) {
    let into = strays;
    for (const line of lines) {
      const short = declared === 'short-answer' ? /^= ?/.exec(line.text)?.[0] : undefined;
      const mayBeMarks = into === strays || (/^marks?:/i.test(line.text) && marksOf(notes) === undefined);
      if (isKeyLine(line) || short) into = answerLines;
      else if (line.label?.kind === 'feedback') into = feedbackLines;
      else if (mayBeMarks && isBlank(peel(whole(line), [], ['end']))) {
        peel(whole(line), notes, ['end']);
        continue;
      }
      into.push(line);
      if (into === answerLines) answer.push(answerCut(line, answerLines[0]!, short));
    }
  }
  return { wording: { ...wording, notes }, answer, answerLines, feedbackLines, strays };
}

/** A line of an answer, without its label and without the codes that a test bank puts after it. */
function answerCut(line: Line, first: Line, sign: string | undefined): Cut {
  // A later label of another kind ("Marking guide:" after "Answer:") is part of what the marker reads.
  const repeats = line.label?.kind === first.label?.kind && isKeyLine(line);
  const cut = whole(line, sign?.length ?? (repeats ? line.label?.length : 0));
  const isBracketed = repeats && /^[[(].*[\])]$/.test(line.text);
  return { ...cut, to: /\s(?:PTS|DIF|REF):/.exec(line.text)?.index ?? (isBracketed ? cut.to - 1 : cut.to) };
}

export function markAlternatives(peers: ItemLines[]): void {
  peers.forEach(({ item }, at) => {
    if (peers[at - 1]?.or) item.alternative = true;
  });
}

function ownMarks({ head, wording }: Sorted): number | undefined {
  return marksOf(wording.notes) ?? [head, ...wording.cuts.map(({ line }) => line)].find(({ stated }) => stated)?.stated;
}

/** "(2 + 3 marks)" above two parts. */
function shareOutTerms({ wording }: Sorted, parts: ItemLines[]): void {
  const terms = wording.notes.find((note) => note.terms)?.terms;
  if (terms?.length !== parts.length) return;
  parts.forEach(({ item }, at) => {
    if (worthOf(item) === undefined) item.marks = terms[at];
  });
}

/** Marks at the very end, where nothing else in the question has any, are for the whole of it. */
function takeClosingMarks({ wording }: Sorted, parts: ItemLines[]): void {
  const last = parts.at(-1)!;
  const [note, ...more] = last.wording.notes;
  const isAlone = parts.length > 1 && parts.every(({ item }) => item === last.item || worthOf(item) === undefined);
  if (!isAlone || last.item.kind !== 'question' || !note?.marks || more.length > 0 || wording.notes.length > 0) return;
  const isFollowed = last.wording.cuts.some((cut) => cut.line.index > note.line.index && !isBlank(cut));
  if (note.to === 0 || note.to < note.line.text.length || isFollowed || parts.at(-2)!.or) return;
  wording.notes.push(last.wording.notes.pop()!);
  delete last.item.marks;
}

/** In "(6 marks) 1. (a)", they are the first part's, if the other parts have theirs in the same margin. */
function giveLeadingMarks({ head, wording }: Sorted, parts: ItemLines[]): void {
  const [first, second] = parts;
  if (!head.marker?.lead || !second?.head.marker?.lead || first!.item.marks !== undefined) return;
  const note = wording.notes.shift()!;
  first!.wording.notes.push(note);
  first!.item.marks = note.marks;
}

/** The parts' own letters or numbers, unless some have none or the same. */
function tokensOf(parts: Entry[], depth: number): string[] {
  const typed = parts.flatMap(([{ marker }]) => (marker && marker.kind !== 'bullet' ? marker.token : []));
  if (new Set(typed.map((token) => token.toLowerCase())).size === parts.length) return typed;
  return parts.map((_, at) => (depth % 2 === 0 ? optionLetter(at).toLowerCase() : romanNumeral(at)));
}

/** "3.1" names its question itself. "a.1" names only its part, so within 3 or 3(a) it is 3(a.1). */
function partLabel(above: string, token: string): string {
  const letter = /^([a-h])\./.exec(token)?.[1];
  if (letter) return `${above.replace(new RegExp(`\\(${letter}\\)$`), '')}(${token})`;
  return token.includes('.') ? token : `${above}(${token})`;
}

/** The lines after the last part that are one answer for all the parts: "Answer: (a) … (b) …". */
function sharedAnswer(entries: Entry[]): Line[] {
  const [, ...last] = entries.at(-1)!;
  const from = last.findIndex(isKeyLine);
  const lines = from < 0 || entries.length < 2 ? [] : last.slice(from);
  const [label, next] = lines;
  const opening =
    label && (label.text.slice(label.label?.length) || (!next?.block.literal && (next?.block.number ?? next?.text)));
  const firstPart = new RegExp(`^\\(?${entries[0]![0].marker?.token}[.)](?:\\s|$)`);
  return opening && firstPart.test(opening) && (lines.length > 1 || opening.length > 12) ? lines : [];
}

function readParts(source: ItemSource, entries: Entry[]): ItemLines[] {
  const tokens = tokensOf(entries, source.depth);
  const isLettered = /^[a-hа-кα-θ]$/i.test(tokens[0] ?? '');
  return entries.map(([head, ...body], at) => {
    const token = tokens[at]!;
    const label = partLabel(source.label, token);
    const isWord = /^[a-z]+$/i.test(token);
    const id = source.id + (source.depth > 0 || !isLettered ? '-' : '') + (isWord ? token.toLowerCase() : at + 1);
    const above = entries[at - 1] ?? source.body.slice(0, source.body.indexOf(head));
    const preamble = above.filter((line) => line.label?.kind === 'type');
    return readItem({ ...source, id, label, head, body, preamble, lettered: false, depth: source.depth + 1 });
  });
}

function readGroup(identity: Identity, given: Sorted, source: ItemSource, entries: Entry[]): ItemLines {
  const [head, ...last] = entries.at(-1)!;
  const isTotal = (line: Line): boolean => /^[[(]?total/i.test(line.text) && isBlank(peel(whole(line), [], ['end']));
  const total = source.depth === 0 ? last.find(isTotal) : undefined;
  const notes = [...given.wording.notes];
  if (total) peel(whole(total), notes, ['end']);
  const rest = last.filter((line) => line !== total);
  const shared = sharedAnswer(entries.with(-1, [head, ...rest]));
  const parts = readParts(source, entries.with(-1, [head, ...rest.slice(0, rest.length - shared.length)]));
  const sorted = { ...given, wording: { ...given.wording, notes }, ...(shared.length > 0 && { answerLines: shared }) };
  giveLeadingMarks(sorted, parts);
  takeClosingMarks(sorted, parts);
  shareOutTerms(sorted, parts);
  const [{ cuts, title }, marks] = [sorted.wording, ownMarks(sorted)];
  const stem = contentOf(cuts, source.head);
  if (title) stem.children.unshift({ type: 'paragraph', children: [{ type: 'text', value: title }] });
  const items = parts.map(({ item }) => item);
  if (asksForTruth(toText(stem)))
    for (const { item, declared, answerLines } of parts)
      if (item.kind === 'question' && item.type === 'essay' && !declared && answerLines.length === 0)
        item.type = 'true-false';
  markAlternatives(parts);
  applyRule([...cuts.map(({ line }) => line.text), source.head.text], items);
  return { ...sorted, parts, item: { kind: 'group', ...identity, stem, ...(marks !== undefined && { marks }), items } };
}

function optionContent(option: Option): Content {
  const cuts = textCuts(option).map((cut) =>
    option.emphasised ? { ...cut, line: { ...cut.line, leaves: withoutStandingOut(cut.line.leaves) } } : cut,
  );
  return contentOf(cuts, cuts[0]?.line);
}

type Answering = Pick<Question, 'type' | 'key' | 'options' | 'prompts' | 'optionFeedback'>;
const UNKNOWN = { kind: 'unknown' } as const;

function choiceOf({ options: typed, declared }: Sorted, wording: string): Answering {
  const options = typed.map(optionContent);
  const correct = typed.flatMap(({ tick, hinted }, at) => (tick || hinted ? at : []));
  const words = options.map((option) => toText(option).toLowerCase().replace(/\.$/, '')).join();
  if (/^(?:true,false|t,f)$/.test(words) && (declared ?? 'true-false') === 'true-false')
    return { type: 'true-false', key: correct.length === 1 ? { kind: 'boolean', value: correct[0] === 0 } : UNKNOWN };
  const several = correct.length > 1 || (declared ? declared === 'multiple-answer' : invitesSeveral(wording));
  const feedback = optionFeedback(typed);
  return {
    type: several ? 'multiple-answer' : 'multiple-choice',
    key: correct.length > 0 ? { kind: 'choice', correct } : UNKNOWN,
    options,
    ...(feedback && { optionFeedback: feedback }),
  };
}

const SAYS_TRUE_OR_FALSE =
  /^(?:true or false|true ?\/ ?false|T ?\/ ?F)\b|\(?(?:true or false|true ?\/ ?false|T ?\/ ?F)[?.)]{0,2}$/i;

/** The type, the options, and any key that the options show. `keyOf` adds a key that is given in words. */
function answeringOf(sorted: Sorted, wording: string, matching?: Matching): Answering {
  if (matching) {
    const { prompts, options, matches } = matching;
    return { type: 'matching', key: matches ? { kind: 'matching', matches } : UNKNOWN, prompts, options };
  }
  const { options, declared } = sorted;
  if (options.length > 0) return choiceOf(sorted, wording);
  if (declared) return { type: /^(?:multiple|matching|cloze)/.test(declared) ? 'other' : declared, key: UNKNOWN };
  const asksTruth = SAYS_TRUE_OR_FALSE.test(wording) && !/justify|explain|why/i.test(wording);
  return { type: asksTruth ? 'true-false' : 'essay', key: UNKNOWN };
}

/** "2 marks each" above a list that stays in the wording. */
function marksOfList({ head, wording, options }: Sorted, { members }: Layout): number | undefined {
  const [run, ...others] = members.get(head)?.runs ?? [];
  if (!run || others.length > 0 || options.length > 0) return undefined;
  const above = wording.cuts.filter(({ line }) => line.index < run.members[0].line.index).map(cutText);
  const each = marksEach(above, run.members.length);
  return each && each * run.members.length;
}

/** The last option may end in the question's marks, and a wording with no options in "True / False". */
function withEndsSorted(sorted: Sorted): Sorted {
  const { options, wording } = sorted;
  const [lastOption, lastWording] = [options.at(-1), wording.cuts.at(-1)];
  const lastCut = lastOption?.cuts.at(-1);
  if (lastOption && lastCut && /[a-z][\])]$/i.test(cutText(lastCut))) {
    const notes = [...wording.notes];
    const cuts = lastOption.cuts.with(-1, peel(lastCut, notes, ['end']));
    return { ...sorted, options: options.with(-1, { ...lastOption, cuts }), wording: { ...wording, notes } };
  }
  const truth = !lastOption && lastWording && truthOptions(lastWording);
  return truth
    ? { ...sorted, options: truth.options, wording: { ...wording, cuts: wording.cuts.with(-1, truth.rest) } }
    : sorted;
}

function readQuestion(identity: Identity, given: Sorted, layout: Layout, matching?: Matching): ItemLines {
  const sorted = withEndsSorted(given);
  const wording = contentOf(sorted.wording.cuts, sorted.head);
  const marks = ownMarks(sorted) ?? sumOfSteps(sorted.wording.cuts) ?? marksOfList(sorted, layout);
  const titleLine = sorted.preamble.find((line) => line.label?.kind === 'title');
  const title = titleLine?.text.slice(titleLine.label?.length) ?? sorted.wording.title;
  const feedback = contentOf(sorted.feedbackLines.map((line) => whole(line, line.label?.length)));
  const { type, key, ...columns } = answeringOf(sorted, toText(wording), matching);
  const item: Question = {
    kind: 'question',
    ...identity,
    type,
    wording,
    key,
    ...(marks !== undefined && { marks }),
    ...(title && { title }),
    ...(feedback.children.length > 0 && { feedback }),
    ...columns,
  };
  return { ...sorted, item, parts: [] };
}

function endsInOr(lines: Line[]): boolean {
  const [previous, line] = [lines.at(-2), lines.at(-1)];
  const isAnswer = previous && isKeyLine(previous) && previous.text.length === previous.label?.length;
  return line !== undefined && !(line.marker ?? line.label) && !line.block.literal && !isAnswer && isOr(line.text);
}

/** Respondus letters the accepted answers of a short question, and the model answer of an essay. */
function withLetteredAnswers(tail: Tail, lines: Line[], entries: Entry[]): Tail {
  const heads = new Set(entries.map(([line]) => line));
  const answerLines = lines.filter((line) => line.label?.kind !== 'feedback');
  return {
    ...tail,
    answerLines,
    answer: answerLines.map((line) => (heads.has(line) ? afterMarker(line) : whole(line))),
    feedbackLines: [...tail.feedbackLines, ...lines.filter((line) => line.label?.kind === 'feedback')],
  };
}

export function readItem(source: ItemSource): ItemLines {
  const { id, label, head, preamble, layout } = source;
  const body = inReadingOrder(
    source.body.filter((line) => line.label?.kind !== 'furniture' && line.label?.kind !== 'type'),
  );
  // The "OR" between two alternative questions belongs to neither.
  const or = endsInOr(body) ? body.pop() : undefined;
  const typeLine = preamble.findLast((line) => line.label?.kind === 'type');
  const declared =
    typeOfCode(typeLine?.text.slice(typeLine.label?.length) ?? '') ?? typeOf(readWording(head, []).notes);
  const isSecret = (line: Line): boolean =>
    isKeyLine(line) || line.label?.kind === 'feedback' || (declared === 'short-answer' && line.text.startsWith('='));
  const firstSecret = body.findIndex(isSecret);
  const open = firstSecret < 0 ? body : body.slice(0, firstSecret);
  const saysMatch =
    !declared && /^match\b|\bmatch (?:each|the)\b/i.test(cutText(afterMarker(head)) || (body[0]?.text ?? ''));
  const isGiven = body.some(({ given }) => given === 'part' || given === 'subpart' || given === 'option');
  const matching =
    !isGiven && (declared === 'matching' || saysMatch) ? findMatching([head, ...open], !saysMatch) : undefined;
  // Parts are divided from the unfiltered lines, so that each keeps its "Type:" line and answer spaces.
  const division = matching
    ? undefined
    : divide({ ...source, body: inReadingOrder(source.body), type: declared }, layout);
  const kept = new Set(body);
  const run = division && {
    at: body.indexOf(division.entries[0]![0]),
    entries: division.entries.map(([first, ...more]): Entry => [first, ...more.filter((line) => kept.has(line))]),
  };
  const end = Math.min(open.length, matching ? matching.from - 1 : (run?.at ?? Infinity));
  const wording = readWording(head, body.slice(0, end));
  const tailOf = (...stretches: Line[][]): Tail => readTail(stretches, wording, declared);
  const identity = { id, label, place: { where: head.block.where } };
  const common = { head, lines: [head, ...source.body], preamble, declared, or, options: [], columns: [] };
  const question = (sorted: Tail & Partial<Sorted>): ItemLines =>
    readQuestion(
      identity,
      { ...common, ...sorted, strays: or ? [...sorted.strays, or] : sorted.strays },
      layout,
      matching,
    );
  if (matching) return question({ ...tailOf(body.slice(matching.to - 1)), columns: body.slice(end, matching.to - 1) });
  if (!run) return question(tailOf(body.slice(end)));
  const above = body.slice(end, run.at);
  if (division.purpose === 'parts')
    return readGroup(identity, { ...common, ...tailOf(above) }, source, division.entries);
  if (declared && ['essay', 'short-answer', 'numeric'].includes(declared))
    return question(withLetteredAnswers(tailOf(above), body.slice(run.at), run.entries));
  const { options, rest } = readOptions(run.entries);
  return question({ ...tailOf(above, rest), options });
}

export function* walkItemLines(all: ItemLines[]): Generator<ItemLines> {
  for (const itemLines of all) {
    yield itemLines;
    yield* walkItemLines(itemLines.parts);
  }
}
