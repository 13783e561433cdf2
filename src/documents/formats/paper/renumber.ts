import { type Exam, type Group, type Item, type Question, walkItems } from '../../questions/exam.ts';
import { isPassage, ownToken } from '../../questions/labels.ts';
import { repeatsOf } from './answer-list.ts';
import type { Entry } from './match-entries.ts';
import type { NewBlock } from './block.ts';
import { keyContent, ledBlocks } from './compose.ts';
import { paragraphOf } from './content.ts';
import { editOf, type Editor, insertAfter, removeLines, replaceCut } from './editor.ts';
import { sliceLeaves, textLeaves, toLeaves } from './leaves.ts';
import { levelOf, type Line } from './lines.ts';
import type { Marker } from './markers.ts';

/** What a marker like this one shows of the label: "3" for B3 where the paper does not print the section's letter. */
function tokenFor({ kind, token }: Marker, label: string): string {
  if (kind === 'letter') return ownToken(label);
  return token.includes('.') ? label : token.replace(/\d+$/, /\d*$/.exec(ownToken(label))![0]);
}

export function numberLike(line: Line, label: string): string {
  const { marker } = line;
  return !marker || marker.kind === 'bullet' ? '' : marker.shape.replace('#', tokenFor(marker, label));
}

/** Word or LaTeX updates an automatic number itself, so that is changed only for a `trial` reading. */
export function renumber(editor: Editor, line: Line, from: string, to: string, trial = false): void {
  const { marker, text, leaves } = line;
  if (!marker || marker.kind === 'bullet' || tokenFor(marker, from) === tokenFor(marker, to)) return;
  if (marker.length === 0) {
    if (trial) editOf(editor, line).number = numberLike(line, to);
    return;
  }
  const at = text.slice(0, marker.length).lastIndexOf(marker.token);
  // A list that is typed "1." throughout is numbered by whatever shows it.
  if (at < 0 || (Number(marker.token) !== Number(tokenFor(marker, from)) && /^\d+$/.test(marker.token))) return;
  const [old] = sliceLeaves(leaves, at);
  const typed = textLeaves(tokenFor(marker, to)).map((leaf) => ({ ...leaf, wrappers: old?.wrappers ?? [] }));
  replaceCut(editor, { line, from: at, to: at + marker.token.length }, typed);
}

/** The first block with its number typed out, or in the list of the line that it is like. */
export function numberedLike([first, ...rest]: NewBlock[], model: Line, number: string): NewBlock[] {
  const { block, index } = model;
  if (first?.node.type !== 'paragraph') return [];
  if (block.number && !model.joint) return [{ ...first, number, like: index }, ...rest];
  const own = { ...first, number: undefined, like: index };
  const lead = textLeaves(number).map((leaf) => ({ ...leaf, wrappers: model.leaves[0]?.wrappers ?? [] }));
  if (block.node.type !== 'heading')
    return [{ ...own, node: paragraphOf([...lead, ...textLeaves(' '), ...toLeaves(first.node.children)]) }, ...rest];
  const heading = { ...own, node: { ...block.node, children: [{ type: 'text' as const, value: number }] } };
  return [
    heading,
    ...(first.node.children.length > 0 ? [{ node: first.node, role: 'text' as const, level: first.level }] : []),
    ...rest,
  ];
}

/** Renumbers an answer list, and removes and adds entries, to match the exam. Returns the ids that gained an entry. */
export function relist(
  editor: Editor,
  entries: Map<string, Entry>,
  imported: Exam,
  current: Exam,
  rekeyed = new Set<string>(),
): Set<string> {
  const now = new Map(Array.from(walkItems(current.items), (item) => [item.id, item]));
  const everyLine = [...entries.values()].flatMap(({ head, body }) => [head, ...body]);
  const before = new Map(
    everyLine.flatMap((line, at) =>
      line.joint && everyLine[at - 1] && everyLine[at - 1]!.block === line.block ? [[line, everyLine[at - 1]!]] : [],
    ),
  );
  const repeats = new Set([...entries.values()].flatMap(repeatsOf));
  /** The "6" and "(c)" before the "(i)" of "6(c)(i)". */
  const leadOf = (line: Line): Line[] => {
    const lead = before.get(line);
    return lead?.marker && lead.text.length === lead.marker.length ? [...leadOf(lead), lead] : [];
  };
  const spellsOut = repeats.size > 0;

  for (const item of walkItems(imported.items)) {
    const [entry, after] = [entries.get(item.id), now.get(item.id)];
    if (!entry || item.kind === 'section' || after?.kind === 'section') continue;
    if (after) for (const line of [entry.head, ...repeatsOf(entry)]) renumber(editor, line, item.label, after.label);
    else {
      // The number of the next answer may have been read into this one.
      const isNext = (line: Line): boolean => repeats.has(line) && !repeatsOf(entry).includes(line);
      removeLines(editor, [
        ...(spellsOut ? leadOf(entry.head) : []),
        entry.head,
        ...entry.body.filter((line) => !isNext(line)),
      ]);
    }
  }

  const old = new Set(Array.from(walkItems(imported.items), ({ id }) => id));
  // An automatic list needs an entry even where there is no answer, to keep count.
  const isDue = ({ id, key }: Question, { head }: Entry): boolean =>
    key.kind === 'unknown' ? !old.has(id) && head.block.number !== undefined : !old.has(id) || rekeyed.has(id);
  const added = new Set<string>();
  const visit = (items: Item[], outer?: Entry): Entry | undefined => {
    let previous = outer;
    for (const item of items) {
      const own = entries.get(item.id);
      if (item.kind === 'section' || isPassage(item)) previous = visit(item.items, previous);
      else if (own) {
        if (item.kind !== 'question') visit((item as Group).items);
        previous = own;
      } else if (previous && item.kind === 'question' && isDue(item, previous)) {
        const last = previous.body.findLast((line) => !repeats.has(line)) ?? previous.head;
        const isLed = spellsOut && leadOf(previous.head).length > 0;
        const model = isLed ? leadOf(previous.head)[0]! : previous.head;
        const number = isLed ? item.label.replace(/^\D+/, '') : numberLike(model, item.label);
        const blocks = ledBlocks({ number }, keyContent(item), 'key', { level: levelOf(model), explicit: false });
        insertAfter(editor, last, numberedLike(blocks, model, number));
        added.add(item.id);
      }
    }
    return previous;
  };
  visit(current.items);
  return added;
}
