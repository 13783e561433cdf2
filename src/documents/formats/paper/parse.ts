import type { Exam, Group, Item, Question, Section } from '../../questions/exam.ts';
import { optionLetter } from '../../questions/exam.ts';
import type { GivenOutline } from '../../questions/roles.ts';
import { nodeText, toText } from '../../questions/text.ts';
import type { Problem } from '../format.ts';
import { checkQuestionCount } from '../limits.ts';
import { excerpt, problemWith } from '../problems.ts';
import { answerListSpans, type Cells, entriesOfParts, entryContent, readEntries, sharedEntry } from './answer-list.ts';
import { keyOf } from './answers.ts';
import type { Block } from './block.ts';
import { contentOf } from './content.ts';
import { invitesChoice, isInstruction, offersChoice, sectionToken, sectionTotal, sharedByCount } from './cues.ts';
import { markAlternatives, readItem, type ItemLines, walkItemLines } from './item.ts';
import { leavesText } from './leaves.ts';
import { type Entry, matchEntries } from './match-entries.ts';
import { withContext, markRepeatedNumbers } from './context.ts';
import { type Line, linesOf, whole, plainly } from './lines.ts';
import { applyRanges, applyRule, shareOutTotal, shareWithAlternatives, worthOf } from './marks.ts';
import { tabledMarks } from './marks-table.ts';
import { outlineOf, sectionDepth, type Stretch } from './outline.ts';
import { type Layout, layoutOf, LETTER_KEY } from './runs.ts';
import { marksOn, opensSection } from './signs.ts';
import { type Starts, startsOf } from './starts.ts';
import { bonusStarts, leadingStarts, unnumberedStarts } from './unnumbered.ts';

/** An exam, with all that is needed to change the document that it was read from. */
export interface Parsed {
  exam: Exam;
  problems: Problem[];
  lines: Line[];
  itemLines: Map<string, ItemLines>;
  /** Each question's entry in an answer list. */
  entries: Map<string, Entry>;
  cells: Cells;
  answerLists: Line[];
  strays: Line[];
  /** Their headings. */
  sections: Line[];
  titleLine?: Line;
  /** The cover page and instructions. */
  front: Line[];
  stretches: Stretch[];
  layout: Layout;
  /** What a table of marks gives each question. */
  tabled?: ReturnType<typeof tabledMarks>;
}

export function isContent({ label }: Line): boolean {
  return label?.kind !== 'furniture' && label?.kind !== 'end';
}

function introOf(lines: Line[]): Pick<Exam, 'intro'> {
  const intro = contentOf(lines.filter(isContent).map((line) => whole(line)));
  return intro.children.length > 0 ? { intro } : {};
}

/** The number of each question, with its section's letter where the numbers start again. */
function labelsOf(stretches: Stretch[]): string[] {
  const leading = stretches.findIndex(({ head }) => head.marker);
  if (leading > 0) {
    // Questions before the first number do not shift the others, which an answer list goes by.
    const labels = labelsOf(stretches.slice(leading));
    const from = Number(labels[0]) - leading;
    const before = (at: number): string => (from > 0 ? `${from + at}` : leading === 1 ? '0' : `0.${at + 1}`);
    return [...stretches.slice(0, leading).map((_, at) => before(at)), ...labels];
  }
  // Unnumbered questions at the end continue the count.
  const numbered = stretches.findLastIndex(({ head }) => /^(?:word|digit)$/.test(head.marker?.kind ?? '')) + 1;
  if (numbered > 0 && numbered < stretches.length && stretches.slice(numbered).every(({ head }) => !head.marker)) {
    const labels = labelsOf(stretches.slice(0, numbered));
    const after = (at: number): string => labels.at(-1)!.replace(/\d+$/, (number) => `${Number(number) + at + 1}`);
    return [...labels, ...stretches.slice(numbered).map((_, at) => after(at))];
  }
  const tokens = stretches.map(({ head }) =>
    /^(?:word|digit|dotted)$/.test(head.marker?.kind ?? '')
      ? head.marker?.token.replace(/^0+(?=\d)/, '').toUpperCase()
      : undefined,
  );
  const restarts = tokens.filter((token) => token === '1').length;
  if (
    tokens.includes(undefined) ||
    (restarts === tokens.length && stretches.slice(1).some(({ sections }) => sections.length === 0))
  )
    return tokens.map((_, at) => `${at + 1}`);
  let [series, prefix] = [0, ''];
  return stretches.map(({ sections }, at) => {
    const named = sections
      .map(({ heading }) => sectionToken(heading.text) ?? '')
      .find((token) => /^[A-H]$/.test(token));
    if (restarts > 1 && (tokens[at] === '1' || at === 0)) prefix = named ?? optionLetter(series);
    if (tokens[at] === '1') series++;
    return /^\d/.test(tokens[at] ?? '') ? prefix + tokens[at] : (tokens[at] ?? '');
  });
}

function numberingProblems(tops: ItemLines[]): Problem[] {
  return tops.flatMap(({ item }, at) => {
    const [before, own] = [tops[at - 1]?.item.label, item.label].map((label) =>
      Number(/^\D*(\d+)$/.exec(label ?? '')?.[1]),
    );
    if (!before || !own || own === before + 1 || (own === 1 && item.label !== '1')) return [];
    return problemWith(
      item,
      `The numbering goes from ${before} to ${own}. Check that no question was missed or split.`,
    );
  });
}

/** Two or three lettered items, with no key and no word of a choice, that follow the wording along its line. */
function mayBeParts({ options, declared }: ItemLines, { type, key, wording }: Question): boolean {
  const inline =
    options.length < 4 && options.every(({ head }) => head.joint && !leavesText(head.joint).includes('\n'));
  return type === 'multiple-choice' && inline && !declared && key.kind === 'unknown' && !invitesChoice(toText(wording));
}

export function strayProblems(strays: Line[], advice: string): Problem[] {
  const shown = strays.filter(isContent);
  return shown
    .filter((line, at) => line.index > (shown[at - 1]?.index ?? -2) + 1)
    .map(({ block, text }) => ({
      kind: 'stray-text',
      where: block.where,
      message: `The text that begins ${excerpt(text || nodeText(block.node))} is not part of any question. ${advice}`,
    }));
}

/** Puts the questions into their sections, and under the passages that they share. */
function treeOf(stretches: Stretch[], tops: ItemLines[]): Item[] {
  const root: Item[] = [];
  const open: { section: Section; depth: number }[] = [];
  let shared: { group: Group; count: number } | undefined;
  let [sectionCount, passageCount] = [0, 0];
  const add = (item: Item): void => void (open.at(-1)?.section.items ?? root).push(item);
  stretches.forEach(({ sections, passage, head }, at) => {
    // A question that is headed as a section stands beside the others.
    if (opensSection(head)) while ((open.at(-1)?.depth ?? 0) >= sectionDepth(head)) open.pop();
    for (const { heading, intro } of sections) {
      while ((open.at(-1)?.depth ?? 0) >= sectionDepth(heading)) open.pop();
      const title = toText(contentOf([whole(heading)])).replace(/^section: ?/i, '');
      const section: Section = {
        kind: 'section',
        id: `s${++sectionCount}`,
        title,
        place: { where: heading.block.where },
        ...introOf(intro),
        items: [],
      };
      add(section);
      open.push({ section, depth: sectionDepth(heading) });
      shared = undefined;
    }
    const [item, opening] = [tops[at]?.item, passage[0]];
    if (!item) return;
    if (opening) {
      const count = sharedByCount(opening.text);
      const label = `${item.label}–${tops[Math.min(at + count, tops.length) - 1]?.item.label}`;
      const stem = introOf(passage).intro ?? contentOf([]);
      shared = {
        group: {
          kind: 'group',
          id: `p${++passageCount}`,
          label,
          place: { where: opening.block.where },
          stem,
          items: [],
        },
        count,
      };
      add(shared.group);
    }
    if (shared && shared.group.items.length < shared.count) shared.group.items.push(item);
    else add(item);
  });
  return root;
}

function titleOf(lines: Line[], firstQuestion: number, known?: string): Line | undefined {
  const front = lines
    .slice(0, firstQuestion)
    .filter(
      (line) =>
        !line.marker &&
        !line.label &&
        !line.given &&
        line.text &&
        sectionToken(line.text) === undefined &&
        sharedByCount(line.text) < 2,
    );
  if (known) return front.find((line) => line.text === plainly(known));
  const [first] = front;
  // A first heading is a section, and not the title, when there are others like it.
  const peers = lines.some(
    (line, at) =>
      at > firstQuestion &&
      line.heading === first?.heading &&
      !line.marker &&
      !line.label &&
      sectionToken(line.text) === undefined,
  );
  if (first?.heading)
    return peers && !front.slice(1).some((line) => line.heading === first.heading) ? undefined : first;
  const plain = first === lines[0] && /^.{0,100}[^.:。]$/.test(first?.text ?? '') && !isInstruction(first?.text ?? '');
  return front.find((line) => line.heading === 1) ?? (plain ? first : undefined);
}

/** The top-level items, and each question's entry among those that are `listed` in an answer list. */
function readStretches(
  stretches: Stretch[],
  listed: Entry[],
  layout: Layout,
): { tops: ItemLines[] } & Pick<Parsed, 'entries' | 'problems'> {
  const labelled = labelsOf(stretches).map((label) => ({ label }));
  const matched = matchEntries(listed, labelled);
  const entryOf = new Map([...matched].map(([entry, item]) => [item, entry]));
  const entries = new Map<string, Entry>();
  const problems: Problem[] = listed
    .filter((entry) => !matched.has(entry))
    .map(({ head }) => ({
      where: head.block.where,
      message: `There is an answer ${head.marker?.token}, but no question with that number.`,
    }));
  let points: number | undefined;
  const tops = stretches.map((stretch, at) => {
    const own = labelled[at] ?? { label: '' };
    const entry = entryOf.get(own);
    const lettered = entry !== undefined && LETTER_KEY.test(toText(entryContent(entry)));
    const itemLines = readItem({
      ...stretch,
      id: `q${at + 1}`,
      label: own.label,
      lettered,
      depth: 0,
      layout,
    });
    // In Respondus a Points: line holds until the next.
    const line = stretch.preamble.find(({ label }) => label?.kind === 'points');
    points = line ? Number(line.text.slice(line.label?.length)) : points;
    if (points !== undefined) itemLines.item.marks ??= points;
    const found = entry ? entriesOfParts(entry, itemLines.item) : [];
    if (entry && found.length === 0)
      problems.push(
        problemWith(itemLines.item, 'Its answer does not say which part each piece is for, so it was not used.'),
      );
    for (const [id, part] of found) entries.set(id, part);
    return itemLines;
  });
  return { tops, entries, problems };
}

/** Marks that stand away from their questions: in a rule for a passage, a section or the paper, or in its contents. */
function shareOutMarks(
  { front, stretches, strays, tabled }: Pick<Parsed, 'front' | 'stretches' | 'strays' | 'tabled'>,
  tops: ItemLines[],
  listed: Starts['listed'],
): void {
  const items = tops.map(({ item }) => item);
  const texts = (lines: Line[]): string[] => lines.map(({ text }) => text);
  const opened = stretches.flatMap(({ sections }, at) => (sections.length > 0 ? at : []));
  const forAll = applyRanges(texts([...front, ...strays]), items);
  stretches.forEach(({ head, passage }, at) => {
    const [item, row = []] = [items[at]!, listed.get(head)];
    const marks = row.map(marksOn).find(Boolean) ?? (worthOf(item) === undefined && tabled?.marks[at]);
    if (marks) item.marks ??= marks;
    if (item.kind === 'group') applyRule(texts(row), item.items);
    if (passage[0]) applyRule(applyRanges(texts(passage), items), items.slice(at, at + sharedByCount(passage[0].text)));
  });
  // The sections that are open, the innermost first: the rule of an outer one holds within it.
  let around: Stretch['sections'] = [];
  opened.forEach((from, at) => {
    const [own, { sections }] = [items.slice(from, opened[at + 1]), stretches[from]!];
    const outer = around.filter(({ heading }) => sectionDepth(heading) < sectionDepth(sections[0]!.heading));
    around = [...sections.toReversed(), ...outer];
    applyRule(applyRanges(texts(around.flatMap(({ heading, intro }) => [heading, ...intro])), own), own);
    const { heading, intro } = sections.at(-1)!;
    const total = marksOn(heading) ?? intro.map(({ text }) => sectionTotal(text)).find(Boolean);
    if (total && (own.length === 1 || !texts([heading, ...intro]).some(offersChoice))) shareOutTotal(total, own);
  });
  // If every part is multiple-choice, a rule such as "1 mark each" means the parts, and not their stems.
  const parts = items.flatMap((item) => (item.kind === 'group' ? item.items : [item]));
  applyRule(forAll, parts.every((part) => part.kind === 'question' && part.options) ? parts : items);
  shareWithAlternatives(items);
}

/** The inferred starts of questions and sections, corrected by the roles that the convener or a model gave. */
function chooseStarts(
  lines: Line[],
  layout: Layout,
  { complete, oneTask }: GivenOutline,
): Starts & { byLayout: boolean } {
  if (oneTask)
    return { questions: new Set(lines.slice(0, 1)), sections: new Set(), listed: new Map(), byLayout: false };
  const starts = startsOf(layout);
  const first = lines.findIndex((line) => starts.questions.has(line));
  const byLayout = first < 0 && !complete && !lines.some(({ block }) => block.known === 'question');
  for (const at of byLayout ? unnumberedStarts(lines) : leadingStarts(lines.slice(0, Math.max(first, 0))))
    starts.questions.add(lines[at]!);
  const last = lines.findLastIndex((line) => starts.questions.has(line));
  if (first >= 0) for (const line of bonusStarts(lines.slice(last), layout)) starts.questions.add(line);
  const depth = lines[last]?.heading || Infinity;
  const isSection = (line: Line): boolean => opensSection(line) && line.heading <= depth;
  if (byLayout) starts.sections = new Set(starts.questions.size > 1 ? lines.filter(isSection) : []);
  let isOpen = false;
  for (const line of lines) {
    if (line.given ?? complete) starts.questions.delete(line);
    // A part with no question above it is read as a question.
    if (line.given === 'question' || (!isOpen && line.given === 'part')) starts.questions.add(line);
    if (line.given ?? starts.questions.has(line)) starts.sections.delete(line);
    if (line.given === 'section') starts.sections.add(line);
    isOpen = line.given !== 'section' && (isOpen || starts.questions.has(line));
  }
  return { ...starts, byLayout };
}

/**
 * Gives each question its key: from under it, from the answer list, or from one answer for all the parts of its
 * stem.
 */
function settleKeys(all: ItemLines[], entries: Map<string, Entry>): Problem[] {
  const shared = new Map(
    all.flatMap(({ item, answerLines }) => {
      const entry = item.kind === 'group' && sharedEntry(answerLines);
      return entry ? entriesOfParts(entry, item) : [];
    }),
  );
  return all.flatMap((itemLines) => {
    const { item } = itemLines;
    if (item.kind !== 'question') return [];
    const { keyed, fault } = keyOf(itemLines, item, entries.get(item.id) ?? shared.get(item.id));
    Object.assign(item, keyed);
    const messages = [
      fault,
      item.wording.children.length === 0 && 'It has no wording.',
      mayBeParts(itemLines, item) &&
        'Its lettered items were read as options, but may be parts. If they are, give each its marks.',
      item.type === 'other' && 'Thistle cannot work with this type of question, and keeps it as it is.',
    ];
    return messages.flatMap((message) => (message ? problemWith(item, message) : []));
  });
}

export function parseBlocks(blocks: Block[], fileName: string, knownTitle?: string, given: GivenOutline = {}): Parsed {
  const all = withContext(blocks.flatMap(linesOf));
  const answerLists = answerListSpans(all).flatMap(([from, to]) => {
    const span = all.slice(from, to);
    const isDenied = span[0]!.block.told?.[span[0]!.piece] === 'text';
    return isDenied || span.some(({ given: role }) => /^(?:question|part|subpart|option)$/.test(role ?? ''))
      ? []
      : span;
  });
  const inList = new Set(answerLists);
  const lines = all.filter((line) => !inList.has(line));
  markRepeatedNumbers(lines);
  const layout = layoutOf(lines, given.complete === true || given.oneTask === true);
  const starts = chooseStarts(lines, layout, given);
  checkQuestionCount(fileName, starts.questions.size);
  const title = titleOf(
    lines,
    Math.max(
      0,
      lines.findIndex((line) => starts.questions.has(line)),
    ),
    knownTitle,
  );
  const outline = outlineOf(
    lines.filter((line) => line !== title),
    starts,
  );
  const { front, stretches } = outline;
  const { entries: listed, cells } = readEntries(answerLists);
  const { tops, entries, problems } = readStretches(stretches, listed, layout);
  markAlternatives(tops);
  const cover = [...front, ...(stretches[0]?.sections.flatMap(({ intro }) => intro) ?? [])];
  const tabled = tabledMarks(cover, [...(stretches.at(-1)?.body ?? []), ...outline.strays], tops.length);
  shareOutMarks({ ...outline, tabled }, tops, starts.listed);
  const everyItem = [...walkItemLines(tops)];
  const keyProblems = settleKeys(everyItem, entries);
  const strays = [
    ...outline.strays,
    ...everyItem.flatMap(({ strays: own, or }) => own.filter((line) => line !== or)),
  ].sort((a, b) => a.index - b.index);
  const message = 'The questions have no numbers, so they were told apart by their layout. Check where each begins.';
  const name = title ? toText(contentOf([whole(title)])) : (knownTitle ?? fileName.replace(/\.\w+$/, ''));
  return {
    exam: { title: name, ...introOf(front), items: treeOf(stretches, tops) },
    problems: [
      ...problems,
      ...keyProblems,
      ...numberingProblems(tops),
      ...strayProblems(strays, 'It was left out.'),
      ...(starts.byLayout && lines.length > 3 ? [{ where: fileName, message }] : []),
    ],
    lines: all,
    itemLines: new Map(everyItem.map((itemLines) => [itemLines.item.id, itemLines])),
    entries,
    cells,
    answerLists,
    strays,
    sections: stretches.flatMap(({ sections }) => sections.map(({ heading }) => heading)),
    titleLine: title,
    front,
    stretches,
    layout,
    tabled,
  };
}
