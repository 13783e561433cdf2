import { diffArrays } from 'diff';
import type { RootContent } from 'mdast';
import type { Content } from '../../questions/content.ts';
import { nodeText, sharedWords } from '../../questions/text.ts';
import type { Block, Edits, NewBlock, Role } from './block.ts';
import { contentBlocks, isPlain, type Manner } from './compose.ts';
import { cellLeaves, paragraphOf, type Piece, piecesOf } from './content.ts';
import { type Leaf, leavesText, splitLeaves, textLeaves, toLeaves, toNodes, trimLeaves } from './leaves.ts';
import { type Cut, isText, type Line } from './lines.ts';

interface LineEdit {
  before: NewBlock[];
  splices: { from: number; to: number; leaves: Leaf[] }[];
  removed: boolean;
  /** It loses its highlight. */
  unmarked?: boolean;
  /** The automatic number that it will show. */
  number?: string;
  after: NewBlock[];
}

/** Changes to the lines of a document, gathered before they become changes to its blocks. */
export type Editor = Map<Line, LineEdit>;

export function editOf(editor: Editor, line: Line): LineEdit {
  const edit = editor.get(line) ?? { before: [], splices: [], removed: false, after: [] };
  editor.set(line, edit);
  return edit;
}

export function replaceCut(editor: Editor, { line, from, to }: Cut, leaves: Leaf[]): void {
  editOf(editor, line).splices.push({ from, to, leaves });
}

export function removeLines(editor: Editor, lines: Line[]): void {
  for (const line of lines) editOf(editor, line).removed = true;
}

export function removeCut(editor: Editor, cut: Cut, own?: Line): void {
  if (cut.line !== own && cut.from === 0 && cut.to === cut.line.text.length) removeLines(editor, [cut.line]);
  else replaceCut(editor, cut, []);
}

/** `like` is the line whose formatting the paragraphs take. */
export function insertAfter(editor: Editor, line: Line, blocks: NewBlock[], like?: Line): void {
  const styled = like && !like.heading && isText(like.block.node);
  editOf(editor, line).after.push(
    ...blocks.map((block) =>
      styled && !block.number && block.node.type === 'paragraph' ? { ...block, like: like.index } : block,
    ),
  );
}

/** The pieces that are parted from the one before by a space to write in, be it ruled or empty. */
function afterAnswerSpaces(pieces: Piece[]): Set<Piece> {
  return new Set(
    pieces.filter(({ cuts: [first] }, at) => {
      const above = pieces[at - 1]?.cuts.at(-1)?.line;
      return above && (first!.line.index > above.index + 1 || first!.line.block.spaceAbove);
    }),
  );
}

/**
 * Makes the content at `cuts`, which follows the number or label on `head`, read as `content`. Equal blocks stay.
 * Returns the last block of the content, if that had to be inserted.
 */
export function replaceContent(
  editor: Editor,
  head: Line,
  cuts: Cut[],
  content: Content,
  role: Role,
  manner: Manner,
): NewBlock | undefined {
  const old = piecesOf(cuts, head);
  const apart = afterAnswerSpaces(old);
  let inserted: NewBlock | undefined;
  const onHead = (piece?: Piece): boolean => piece?.cuts[0]?.line === head;
  const [oldKeys, newKeys] = [old.map(({ node }) => node), content.children].map((nodes) =>
    nodes.map((node) => JSON.stringify(node)),
  );
  // No block can be inserted before text on the number's line, so that text is rewritten instead.
  if (oldKeys && onHead(old[0]) && (oldKeys[0] !== newKeys?.[0] || manner.explicit)) oldKeys[0] = '';
  const fresh = [...content.children];
  let anchor = head;
  let leaving: Piece[] = [];
  const dismiss = (pieces: Piece[]): void => {
    for (const cut of pieces.flatMap((piece) => piece.cuts)) removeCut(editor, cut, head);
  };
  const put = (node: RootContent): void => {
    // New text stays together above an answer space. Only a correction of the paragraph below one goes in its place.
    const [next] = leaving;
    const staysAbove = next && apart.has(next) && sharedWords(nodeText(next.node), nodeText(node)) < 0.5;
    const piece = staysAbove ? undefined : leaving.shift();
    inserted = undefined;
    const [first, ...rest] = piece?.cuts ?? [];
    const fits = first?.line.block.literal
      ? node.type === 'paragraph'
      : !manner.explicit && isPlain(node, onHead(piece), role);
    if (
      first &&
      fits &&
      piece?.node.type === 'paragraph' &&
      node.type === 'paragraph' &&
      (onHead(piece) || !first.line.marker)
    ) {
      replaceCut(editor, first, toLeaves(node.children));
      dismiss([{ node, cuts: rest }]);
      anchor = rest.at(-1)?.line ?? first.line;
      return;
    }
    dismiss(piece ? [piece] : []);
    anchor = piece?.cuts.at(-1)?.line ?? anchor;
    insertAfter(editor, anchor, contentBlocks([node], role, manner), anchor.marker ? undefined : anchor);
    inserted = editOf(editor, anchor).after.at(-1);
  };
  for (const { added, removed, count } of diffArrays(oldKeys ?? [], newKeys ?? [])) {
    if (removed) leaving.push(...old.splice(0, count));
    else if (added) fresh.splice(0, count).forEach(put);
    else {
      dismiss(leaving);
      [leaving, inserted] = [[], undefined];
      fresh.splice(0, count);
      anchor = old.splice(0, count).at(-1)?.cuts.at(-1)?.line ?? anchor;
    }
  }
  dismiss(leaving);
  return inserted;
}

function splicedLeaves(line: Line, edit: LineEdit | undefined): Leaf[] {
  const splices = (edit?.splices ?? []).toSorted((a, b) => a.from - b.from || a.to - b.to);
  const pieces = splitLeaves(
    line.leaves,
    splices.flatMap(({ from, to }) => [from, to]),
  );
  return pieces.flatMap((piece, at) => (at % 2 ? (splices[(at - 1) / 2]?.leaves ?? []) : piece));
}

function rebuilt(lines: Line[], editor: Editor): (NewBlock | number)[] {
  const output: (NewBlock | number)[] = [];
  let open: { first: Line; leaves: Leaf[] } | undefined;
  const close = (): void => {
    if (!open) return;
    const { block, index, joint, marker, label } = open.first;
    const node =
      block.node.type === 'heading' && !joint
        ? { ...block.node, children: toNodes(trimLeaves(open.leaves)) }
        : paragraphOf(open.leaves);
    const role = label ? 'key' : marker?.kind === 'letter' ? 'option' : marker ? 'question' : 'text';
    const { level, literal } = block;
    const number = editor.get(open.first)?.number ?? block.number;
    output.push({
      node,
      role,
      level,
      literal,
      like: index,
      marked: Boolean(block.marked) && !editor.get(open.first)?.unmarked,
      ...(!joint && { number }),
    });
    open = undefined;
  };
  const untouched = lines.every((line, at) => {
    const edit = editor.get(line);
    return (
      !edit ||
      (!edit.removed &&
        !edit.number &&
        edit.splices.length === 0 &&
        (at === 0 || edit.before.length === 0) &&
        (at === lines.length - 1 || edit.after.length === 0))
    );
  });
  for (const line of lines) {
    const edit = editor.get(line);
    if (edit?.before.length) close();
    output.push(...(edit?.before ?? []));
    const leaves = splicedLeaves(line, edit);
    const text = leavesText(leaves);
    if (untouched) output.push(...(line.joint ? [] : [line.index]));
    else if (!edit?.removed && (text.trim() || (line.block.number && !line.joint))) {
      // What is left of a wrapped line, such as its marks, closes up to the line before.
      const joint = text.startsWith(' ') ? textLeaves('') : (line.joint ?? []);
      if (open) open.leaves.push(...joint, ...leaves);
      else open = { first: line, leaves };
    }
    if (edit?.after.length) close();
    output.push(...(edit?.after ?? []));
  }
  close();
  return output;
}

/** The entries as the one paragraph that a cell holds. Anything else is dropped, so that the trial reading refuses the change. */
function intoCell(entries: (NewBlock | number)[], { block, index }: Line): (NewBlock | number)[] {
  if (!block.inCell || entries.length === 0 || (entries.length === 1 && entries[0] === index)) return entries;
  const lines = entries.map((entry, at) => {
    const { node, number } = typeof entry === 'number' ? block : entry;
    const typed = number && (at > 0 || !block.number) ? `${number} ` : '';
    return paragraphOf([...textLeaves(typed), ...(node.type === 'paragraph' ? toLeaves(node.children) : [])]);
  });
  return [
    {
      node: paragraphOf(cellLeaves({ type: 'root', children: lines })),
      number: block.number,
      role: 'text',
      like: index,
    },
  ];
}

export function editsOf(editor: Editor, lines: Line[]): Edits {
  const touched = new Set(Array.from(editor.keys(), ({ index }) => index));
  const byBlock = Map.groupBy(
    lines.filter(({ index }) => touched.has(index)),
    ({ index }) => index,
  );
  return new Map(Array.from(byBlock, ([index, own]) => [index, intoCell(rebuilt(own, editor), own[0]!)]));
}

/** The blocks that the edited document will be read as. */
export function applyEdits(blocks: Block[], edits: Edits): Block[] {
  return blocks.flatMap((block, index) => {
    const entries = edits.get(index) ?? [index];
    // Of the blocks that replace this one, the first that is modelled on it inherits its role and marks.
    const heir = entries.find((entry) => entry === index || (typeof entry !== 'number' && entry.like === index));
    const { known, marks, style, told, where } = block;
    return entries.map((entry) =>
      typeof entry === 'number'
        ? (blocks[entry] ?? block)
        : {
            ...(entry === heir && { known, marks, style, told }),
            ...entry,
            gap: entry.like !== index || block.gap,
            where,
          },
    );
  });
}
