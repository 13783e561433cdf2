import { nodeText } from '../../questions/text.ts';
import type { Doubt, ReadBlock } from '../format.ts';
import { excerpt } from '../problems.ts';
import { headsAppendix, isBonus, isPrompt, offersChoice, sectionToken, statedCount, statedTotal } from './cues.ts';
import type { ItemLines } from './item.ts';
import { cutText, type Line, nameOf } from './lines.ts';
import { marksWithin, sumOf, sumOfSteps, worthOf } from './marks.ts';
import { isContent, type Parsed } from './parse.ts';
import { lookOfRun } from './runs.ts';
import { hasMarks, marksOn, signsOf, textOf } from './signs.ts';

const READ_AS: Record<string, string> = {
  parts: 'parts',
  options: 'options',
  questions: 'questions',
  list: 'a mere list',
};

/** Questions that share this many first letters are taken for the same. */
const SAME_OPENING = 40;

/** Questions that hold less than this share of a paper's text may not be all of them. */
const LEAST_SHARE = 0.15;
/** Characters that a cover may have, however short the questions are. */
const COVER_LENGTH = 1500;

function lengthOf(lines: Line[]): number {
  return lines.reduce((sum, { text }) => sum + text.length, 0);
}

function doubtAt(line: Line, message: string): Doubt {
  return { where: line.block.where, message, block: nameOf(line) };
}

function quoted({ text, block }: Line): string {
  return excerpt(text.replaceAll('\uFFFC', '…') || nodeText(block.node));
}

const differ = (a: number, b: number): boolean => Math.abs(a - b) > 0.01;
const shown = (marks: number): number => Number(marks.toFixed(2));

function tieDoubts({ layout }: Parsed): Doubt[] {
  return layout.ties
    .filter(({ line }) => !line.given)
    .map(({ line, chosen, other }) =>
      doubtAt(line, `The items from ${quoted(line)} were read as ${READ_AS[chosen]}, but may be ${READ_AS[other]}.`),
    );
}

/** Parts or options whose letters do not run on. */
function gapDoubts({ item, parts, options }: ItemLines, { layout }: Parsed): Doubt[] {
  const heads = [...parts, ...options].map(({ head }) => head);
  return heads.flatMap((head, at) => {
    const [member, before] = [head, heads[at - 1]].map((line) => line && layout.members.get(line));
    const { value = 0 } = member?.reading ?? {};
    const follows = value === (before?.reading.value ?? 0) + 1 || (at === 0 && member?.run.resumed);
    if (head.given ?? (value === 0 || follows || member?.run.members.every(({ reading }) => reading.value === 1)))
      return [];
    return doubtAt(
      head,
      `In question ${item.label}, “${head.marker?.token}” is out of turn. Check that nothing was missed.`,
    );
  });
}

/** Marks that stayed in a wording, and lines within it that are numbered as the paper's questions or parts are. */
function leftoverDoubts(
  { item, head, wording, answerLines }: ItemLines,
  headNames: Set<string>,
  { layout }: Parsed,
): Doubt[] {
  const cuts = wording.cuts.filter(({ line }) => !line.block.literal && !line.given);
  const marked = cuts.filter((cut) => marksWithin(cut).length > 0);
  const asking = cuts.filter((cut) => cutText(cut).endsWith('?'));
  // The points of a marking scheme add up to the whole, and are bullets or ask nothing.
  const isScheme =
    sumOfSteps(cuts) === item.marks &&
    marked.every(({ line }) => line.marker?.kind === 'bullet' || !isPrompt(line.text));
  if (marked[0] && !isScheme)
    return [
      doubtAt(marked[0].line, `Question ${item.label} still has marks in its text, so it may hold several questions.`),
    ];
  if (layout.complete) return [];
  const apart = asking.filter(({ line }, at) => line.index > (asking[at - 1]?.line.index ?? -9) + 2);
  if (apart.length > 2)
    return [doubtAt(apart[1]!.line, `Question ${item.label} asks again and again, so it may hold several questions.`)];
  const missed = [...cuts.map(({ line }) => line), ...answerLines].find((line) => {
    const member = layout.members.get(line);
    if (line === head || !line.marker || line.given) return false;
    if (line.marker.kind === 'word' && !line.marker.loose) return true;
    return member && !answerLines.includes(line) && headNames.has(member.reading.name) && signsOf([line]).asks > 0;
  });
  return missed
    ? [
        doubtAt(
          missed,
          `${quoted(missed)} was read as text within question ${item.label}, but may begin a question or a part.`,
        ),
      ]
    : [];
}

/** A picture that is anchored just before a number may float beside either question. */
function pictureDoubts({ lines }: Parsed, heads: Set<Line>): Doubt[] {
  return lines.flatMap((line, at) =>
    heads.has(line) && line.piece === 1 && lines[at - 1]!.leaves.every(({ node }) => node.type !== 'text')
      ? doubtAt(line, `The picture just before ${quoted(line)} was left with the text above it.`)
      : [],
  );
}

function sumDoubts({ item, head }: ItemLines): Doubt[] {
  const sum = item.kind === 'group' ? sumOf(item.items) : undefined;
  if (sum === undefined || item.marks === undefined || !differ(sum, item.marks)) return [];
  return [doubtAt(head, `Question ${item.label} has ${item.marks} marks, but its parts add up to ${shown(sum)}.`)];
}

/** Among like items that mostly have marks, one that has none may be no question. */
function unmarkedDoubts(peers: ItemLines[], { layout }: Parsed): Doubt[] {
  const alike = Map.groupBy(
    peers.filter(({ options }) => options.length === 0),
    ({ head }) => layout.members.get(head)?.run,
  );
  return [...alike.values()].flatMap((own) => {
    const bare = own.filter(({ item, head }) => worthOf(item) === undefined && !isBonus(head.text));
    if (bare.length === 0 || bare.length * 2 > own.length) return [];
    const more = bare.length > 1 ? ` or ${bare.length - 1} more` : '';
    return doubtAt(
      bare[0]!.head,
      `No marks were found for question ${bare[0]!.item.label}${more}, though others have them.`,
    );
  });
}

/** Items that neither ask nor have marks, with no numbers or under a longer text, may be the steps of one task. */
function briefDoubts({ front, stretches, layout }: Parsed, tops: ItemLines[]): Doubt[] {
  const [first] = stretches;
  if (!first || layout.complete || stretches.some(({ head }) => head.given)) return [];
  const own = tops.flatMap(({ lines }) => lines);
  if (tops.length === 1 && first.head.marker && tops[0]!.parts.length === 0 && own.length + front.length > 20)
    return [doubtAt(first.head, 'Only one question was found in a long paper.')];
  const { marks, query, key } = signsOf(own);
  const opening = [...front, ...first.sections.flatMap(({ intro }) => intro)];
  const isLed = marks + query + key === 0 && lengthOf(opening) > Math.max(400, lengthOf(own) / 2);
  const bare = tops.find(({ head, item }) => layout.members.has(head) && !head.marker && !worthOf(item));
  const doubted = isLed ? first.head : bare?.head;
  if (tops.length < 2 || !doubted) return [];
  return [doubtAt(doubted, `${quoted(doubted)} was read as a question, but may be a step of a larger task.`)];
}

/** The totals and counts that the paper states, against what was read. */
function statedDoubts({ lines: all, stretches, itemLines }: Parsed, tops: ItemLines[]): Doubt[] {
  const [first] = stretches;
  const cover = first?.sections.findLast(
    ({ heading }) => sectionToken(heading.text) !== undefined || hasMarks(heading),
  );
  const front = all.slice(0, Math.max(0, all.indexOf(cover?.heading ?? first?.head ?? all[0]!)));
  const items = tops.map(({ item }) => item);
  const opened = stretches.flatMap(({ sections }, at) => (sections.length > 0 ? at : []));
  const leaves = [...itemLines.values()].filter(({ item }) => item.kind === 'question').length;
  const against = (
    line: Line | undefined,
    stated: number | undefined,
    sum: number | undefined,
    lines: Line[],
  ): Doubt[] => {
    const isChoice = sum! > stated! && lines.some(({ text }) => offersChoice(text) || isBonus(text));
    if (!line || stated === undefined || sum === undefined || !differ(stated, sum) || isChoice) return [];
    return [
      doubtAt(line, `The paper says ${stated} marks here, but the questions that were read add up to ${shown(sum)}.`),
    ];
  };
  const totals = front.filter(({ text }) => statedTotal(text));
  const total = totals.find(({ text }) => statedTotal(text) === sumOf(items)) ?? totals[0];
  const counted = front.find(({ text }) => statedCount(text));
  const count = counted && statedCount(counted.text);
  return [
    ...against(total, total && statedTotal(total.text), sumOf(items), [
      ...front,
      ...stretches.flatMap(({ head, sections }) => [head, ...sections.flatMap(({ intro }) => intro)]),
    ]),
    ...(total && [...itemLines.values()].every(({ item }) => item.marks === undefined)
      ? [doubtAt(total, `The paper says ${statedTotal(total.text)} marks here, but none were found for any question.`)]
      : []),
    ...opened.flatMap((from, at) => {
      const { heading, intro } = stretches[from]!.sections.at(-1)!;
      // A question that is headed as a section stands outside this one.
      const own = tops.slice(from, opened[at + 1]).filter(({ head }) => sectionToken(head.text) === undefined);
      return against(heading, marksOn(heading), sumOf(own.map(({ item }) => item)), [heading, ...intro, ...front]);
    }),
    ...(counted && opened.length < 2 && count !== tops.length && count !== leaves
      ? [doubtAt(counted, `The paper says that it has ${count} questions, but ${tops.length} were read.`)]
      : []),
  ];
}

/** Marks in a guessed notation that no table of marks confirms, and marks that the table contradicts. */
function marksDoubts({ lines, tabled }: Parsed, tops: ItemLines[]): Doubt[] {
  const guess = lines.find(({ note }) => note?.isGuess);
  const typed = guess && excerpt(cutText({ ...guess.note!, line: guess }));
  const at = tops.findIndex(({ item }, index) => tabled && differ(worthOf(item)!, tabled.marks[index]!));
  const item = tops[at]?.item;
  return [
    guess && !(tabled && !item) ? doubtAt(guess, `${typed} and its like were read as marks. Check that they are.`) : [],
    tabled && item
      ? doubtAt(
          tabled.line,
          `The table gives question ${item.label} ${tabled.marks[at]} marks, but ${shown(worthOf(item)!)} were read.`,
        )
      : [],
  ].flat();
}

/**
 * Questions and parts with no typed number to confirm them: those that are numbered in words, and parts that only
 * a model saw.
 */
function guessedDoubts(all: ItemLines[], { layout }: Parsed): Doubt[] {
  const spelt = all.find(({ head }) => head.marker?.isSpelt && !head.given)?.head;
  const bare = all
    .flatMap(({ parts }) => (layout.complete ? parts : []))
    .find(({ head }) => (head.marker?.kind ?? 'bullet') === 'bullet' && !head.heading && !hasMarks(head))?.head;
  return [
    spelt
      ? doubtAt(spelt, `${quoted(spelt)} and its like were taken to be numbered in words. Check where each begins.`)
      : [],
    bare ? doubtAt(bare, `${quoted(bare)} was made a part, but has no letter or marks of its own.`) : [],
  ].flat();
}

/** A file may go through its questions again, as another version or with their answers. */
function repeatDoubts(tops: ItemLines[]): Doubt[] {
  const openings = tops.map(({ lines }) =>
    lines.slice(0, 3).map(textOf).join('').replace(/\P{L}/gu, '').slice(0, SAME_OPENING),
  );
  const isRepeat = ({ head }: ItemLines, at: number): boolean =>
    at > 1 &&
    head.marker?.token === tops[0]!.head.marker?.token &&
    [0, 1].every((step) => openings[at + step] === openings[step]);
  const at = openings[0]?.length === SAME_OPENING ? tops.findIndex(isRepeat) : -1;
  if (at < 0) return [];
  return [
    doubtAt(
      tops[at]!.head,
      `From question ${tops[at]!.item.label} on, the questions come again. They may be another version, or the answers.`,
    ),
  ];
}

/** Text outside every question that has marks or asks something. */
function outsideDoubts({ front, stretches, strays }: Parsed): Doubt[] {
  const openings = stretches.flatMap(({ sections }) => sections.map(({ intro }) => intro));
  const asking = [front, ...openings].flatMap(
    (lines) => lines.find((line) => !line.given && line.marker && signsOf([line]).query > 0) ?? [],
  );
  // The paper seems to begin at question 3, and a "2" stands above it.
  const first = stretches[0]?.head.marker;
  const skipped = front.filter(
    ({ marker, given }) => !given && marker && Number(marker.token) === Number(first?.token) - 1,
  );
  const appendix = strays.findIndex(({ text }) => headsAppendix(text));
  const lost = strays
    .slice(0, appendix < 0 ? undefined : appendix)
    .filter(
      (line) =>
        isContent(line) &&
        !line.given &&
        (line.marker !== undefined || line.text.length > 200 || hasMarks(line) || signsOf([line]).query > 0),
    );
  return [
    ...new Set([...asking, ...skipped.slice(-1)]),
    ...lost.filter((line, at) => line.index > (lost[at - 1]?.index ?? -9) + 5),
  ].map((line) => doubtAt(line, `The text that begins ${quoted(line)} is not part of any question.`));
}

/** A reading whose questions hold little of the paper. */
function shareDoubts({ lines, answerLists, stretches, layout }: Parsed, tops: ItemLines[]): Doubt[] {
  const within = [...tops.flatMap((top) => top.lines), ...stretches.flatMap(({ passage }) => passage)];
  const placed = new Set([...within, ...answerLists]);
  const outside = lines.filter((line) => !placed.has(line) && isContent(line) && !line.given);
  const [own, rest] = [lengthOf(within), lengthOf(outside)];
  if (layout.complete || rest < COVER_LENGTH || own >= LEAST_SHARE * (own + rest)) return [];
  const longest = outside.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  return [doubtAt(longest, `Most of the paper's text, such as ${quoted(longest)}, is not part of any question.`)];
}

/** A table that stayed a table, though its rows are numbered and ask something. */
function tableDoubts({ lines, answerLists }: Parsed): Doubt[] {
  const answers = new Set(answerLists);
  return lines.flatMap((line) => {
    const { node, literal } = line.block;
    if (node.type !== 'table' || literal || line.given || answers.has(line)) return [];
    const asking = node.children
      .map((row) => row.children.map((cell) => nodeText(cell).trim()))
      .filter(
        (cells) => /^(?:\p{L}+\.? ?)?\(?\d{1,3}(?:[.):]|\(?[a-h]\)?|$)/u.test(cells[0] ?? '') && cells.some(isPrompt),
      );
    return asking.length > 1 && asking.length * 2 >= node.children.length
      ? doubtAt(
          line,
          'This table was kept whole, but its rows may be questions. If so, type each as a numbered paragraph.',
        )
      : [];
  });
}

/** Questions that are numbered from the start again, with no heading between, may be the answers. */
function restartDoubts({ stretches }: Parsed): Doubt[] {
  const first = stretches[0]?.head.marker;
  const again = stretches.find(({ head: { marker, given }, sections }, at) => {
    const before = stretches[at - 1]?.head.marker;
    const isFirst = marker?.token === first?.token && marker?.shape === first?.shape;
    return marker && before && before.token !== marker.token && isFirst && !given && sections.length === 0;
  })?.head;
  return again
    ? [doubtAt(again, `The numbers start again at ${quoted(again)}, with no heading. What follows may be the answers.`)]
    : [];
}

/** A lone part under a stem that is a question itself, and parts that ask nothing and look like the paper's options. */
function partDoubts(all: ItemLines[], { layout }: Parsed): Doubt[] {
  const lookOf = (line?: Line): string | undefined => {
    const run = line && layout.members.get(line)?.run;
    return run && lookOfRun(run);
  };
  const choices = Map.groupBy(all, ({ options }) => lookOf(options[0]?.head));
  const groups = Map.groupBy(all, ({ parts }) => lookOf(parts[0]?.head));
  return all.flatMap(({ item, parts, wording }) => {
    const head = parts[0]?.head;
    if (!head || head.given || layout.complete) return [];
    const stem = signsOf(wording.cuts.map(({ line }) => line));
    if (parts.length === 1 && stem.query + stem.task > 0)
      return doubtAt(head, `Question ${item.label} asks something before its only part, so it may be two questions.`);
    const look = lookOf(head);
    const isOdd = look && (choices.get(look)?.length ?? 0) > 3 * groups.get(look)!.length;
    return isOdd && parts.length > 2 && parts.every(({ lines }) => signsOf(lines).asks === 0)
      ? doubtAt(head, `The items from ${quoted(head)} were read as parts, but look like the other questions' options.`)
      : [];
  });
}

function givenDoubts({ lines }: Parsed, blocks: ReadBlock[]): Doubt[] {
  return lines.flatMap((line, at) => {
    const told = line.block.told?.[line.piece];
    const { role } = blocks[at]!;
    if (!told || told === role || told === 'text' || told === 'answer') return [];
    return doubtAt(
      line,
      `${quoted(line)} cannot be ${told === 'option' ? 'an' : 'a'} ${told} where it stands, so it was read as ${role === 'text' ? role : `a ${role}`}.`,
    );
  });
}

/** The reasons to think that the paper's questions or marks were misread. */
export function doubtsOf(parsed: Parsed, blocks: ReadBlock[]): Doubt[] {
  const all = [...parsed.itemLines.values()];
  const heads = new Set(parsed.stretches.map(({ head }) => head));
  const tops = all.filter(({ head }) => heads.has(head));
  const headNames = new Set(all.flatMap(({ head }) => parsed.layout.members.get(head)?.reading.name ?? []));
  // `outsideDoubts` says which stray text is a doubt.
  const problems = parsed.problems
    .filter(({ kind }) => kind !== 'stray-text')
    .map(({ where, message, questionId }) => {
      const head = parsed.itemLines.get(questionId ?? '')?.head;
      return { where, message, ...(head && { block: nameOf(head) }) };
    });
  return [
    ...statedDoubts(parsed, tops),
    ...marksDoubts(parsed, tops),
    ...problems,
    ...guessedDoubts(all, parsed),
    ...[...repeatDoubts(tops), ...restartDoubts(parsed)].slice(0, 1),
    ...shareDoubts(parsed, tops),
    ...tableDoubts(parsed),
    ...partDoubts(all, parsed),
    ...givenDoubts(parsed, blocks),
    ...briefDoubts(parsed, tops),
    ...unmarkedDoubts(tops, parsed),
    ...all.flatMap((itemLines) => [
      ...gapDoubts(itemLines, parsed),
      ...sumDoubts(itemLines),
      ...unmarkedDoubts(itemLines.parts, parsed),
      ...leftoverDoubts(itemLines, headNames, parsed),
    ]),
    ...pictureDoubts(parsed, new Set(all.map(({ head }) => head))),
    ...outsideDoubts(parsed),
    ...tieDoubts(parsed),
  ];
}
