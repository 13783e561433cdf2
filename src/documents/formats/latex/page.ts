import type { PhrasingContent, RootContent } from 'mdast';
import type { Block } from '../paper/block.ts';
import { type Leaf, leavesText, toLeaves, toNodes, trimLeaves } from '../paper/leaves.ts';
import { linesOf } from '../paper/lines.ts';
import { readMarker } from '../paper/markers.ts';
import type { Span } from '../splice.ts';
import type { TexNode } from './tree.ts';

/** Where a printed character, number or object stands in the source. */
export interface Origin extends Span {
  /** It is typed in a macro's definition, and the span is that of the call. */
  call?: Span;
  /** It is a letter or a formula, as opposed to a digit or punctuation. */
  says?: boolean;
  /** Its own offset, where `start` has been moved back to a command or environment that it is the first thing in. */
  at?: number;
}

/** The command or environment that numbers a block. */
export interface Opener {
  node: TexNode;
  origin: Origin;
  /** Where its list or environment ends, or where text that is set outside it begins. */
  limit?: number;
}

interface PlacedBlock {
  block: Block;
  opener?: Opener;
  /** In the page's origins: its first, and the first after its number. */
  first: number;
  firstOfText: number;
  /** The first that is no longer its own. */
  last: number;
}

export interface Looks {
  wrappers: Leaf['wrappers'];
  level: number;
  coloured?: boolean;
  heading?: 1 | 2 | 3;
  style?: string;
}

export type Hints = Partial<Pick<Block, 'number' | 'known' | 'marks' | 'marked' | 'style'>> & {
  /** If the text opens with a typed number, that is used in place of this one. */
  yields?: boolean;
};

/** Written for `\hfill`, and read as a tab. A tab in the source is a mere space. */
export const FILL = '\v';

/** The paper as it is printed, with the way back from every character to the source. */
export class Page {
  readonly blocks: PlacedBlock[] = [];
  readonly origins: Origin[] = [];
  /** The tables whose cells were printed as questions. */
  readonly questionTables: Span[] = [];
  /** The start of the outermost command or environment that has printed nothing yet. */
  opening: number | undefined;
  private open?: Omit<PlacedBlock, 'block' | 'last'> & {
    leaves: Leaf[];
    colours: string[];
    looks: Looks;
    hints: Hints;
  };
  private readonly where: (offset: number) => string;

  constructor(where: (offset: number) => string) {
    this.where = where;
  }

  private note(origin: Origin): void {
    this.origins.push(
      this.opening === undefined
        ? origin
        : { ...origin, at: origin.start, start: Math.min(this.opening, origin.start) },
    );
    this.opening = undefined;
  }

  /** A number is waiting for its text. */
  get isWaiting(): boolean {
    return this.open !== undefined && this.open.firstOfText === this.origins.length;
  }

  begin(opener: Opener, looks: Looks, hints: Hints): void {
    const outer = this.isWaiting && this.open?.hints.yields ? this.open : undefined;
    if (outer)
      this.origins[outer.first] = {
        ...opener.origin,
        at: opener.origin.start,
        start: this.origins[outer.first]!.start,
      };
    else {
      this.endBlock();
      this.note(opener.origin);
    }
    const first = this.origins.length - 1;
    // A question's environment may number itself with a heading or an item.
    const all = {
      ...outer?.hints,
      yields: false,
      ...hints,
      number: hints.number ?? outer?.hints.number,
      marks: hints.marks ?? outer?.hints.marks,
    };
    this.open = {
      opener: outer?.opener ?? opener,
      first,
      firstOfText: first + 1,
      leaves: [],
      colours: [],
      looks,
      hints: all,
    };
  }

  /** `originAt` gives the origin of the character at an index of their text. */
  write(nodes: PhrasingContent[], looks: Looks, originAt: (index: number) => Origin): void {
    const leaves = toLeaves(nodes, looks.wrappers);
    const text = leavesText(leaves);
    if (!text.trim() && (!this.open || this.isWaiting)) return;
    if (this.isWaiting) this.open!.looks = { ...this.open!.looks, heading: looks.heading };
    const first = this.origins.length;
    const open = (this.open ??= { first, firstOfText: first, leaves: [], colours: [], looks, hints: {} });
    for (const { 0: sign, index } of text.matchAll(/\S/g))
      this.note({ ...originAt(index), says: /[\p{L}\uFFFC]/u.test(sign) });
    open.leaves.push(...leaves);
    open.colours.push(looks.coloured || !text.trim() ? text : '\0');
  }

  /** The open item stands out when the answers are printed. */
  mark(): void {
    if (this.open?.hints.number) this.open.hints.marked = true;
  }

  /** A table, a listing or a displayed formula. */
  place(node: RootContent, looks: Looks, origin: Origin): void {
    this.endBlock();
    const first = this.origins.length;
    this.note({ ...origin, says: true });
    this.blocks.push({
      block: { node, level: looks.level, where: this.where(origin.start) },
      first,
      firstOfText: first,
      last: first + 1,
    });
  }

  endParagraph(): void {
    if (!this.isWaiting) this.endBlock();
  }

  endBlock(): void {
    if (!this.open) return;
    const { leaves, colours, looks, hints: all, ...place } = this.open;
    const { yields, ...hints } = all;
    this.open = undefined;
    const children = toNodes(trimLeaves(singleSpaced(leaves)));
    if (yields && readMarker(leavesText(toLeaves(children)))) delete hints.number;
    const stretches = colours.join('').split('\0');
    const coloured = stretches.map((text) => text.replace(/\s+/g, ' ').trim()).filter(Boolean);
    const block: Block = {
      node: looks.heading ? { type: 'heading', depth: looks.heading, children } : { type: 'paragraph', children },
      level: looks.level,
      style: looks.style,
      gap: true,
      where: this.where(this.origins[place.first]!.at ?? this.origins[place.first]!.start),
      ...(coloured.length > 0 && { coloured, marked: stretches.length === 1 }),
      ...hints,
    };
    this.blocks.push({ block, ...place, last: this.origins.length });
  }

  /** Text after a list of choices is still the question's, but the paper reader takes wording only before options. */
  putChoicesLast(): void {
    const { blocks } = this;
    const goesOn = ({ block }: PlacedBlock): boolean => {
      const [line] = linesOf(block, 0);
      return (block.known ?? 'text') === 'text' && !line?.heading && !line?.marker && !line?.label;
    };
    for (let from = 0; from < blocks.length; from++) {
      let to = from;
      while (blocks[to]?.block.known === 'option') to++;
      let end = to;
      while (to > from && end < blocks.length && goesOn(blocks[end]!)) end++;
      if (end > to) blocks.splice(from, end - from, ...blocks.slice(to, end), ...blocks.slice(from, to));
      from = Math.max(from, end - 1);
    }
  }
}

function singleSpaced(leaves: Leaf[]): Leaf[] {
  let afterSpace = false;
  return leaves.map((leaf) => {
    const { node } = leaf;
    if (node.type !== 'text') {
      afterSpace = node.type === 'break';
      return leaf;
    }
    const value = (afterSpace ? node.value.replace(/^[^\S\v]+/, '') : node.value).replace(/\s+/g, (space) =>
      space.includes(FILL) ? '\t' : ' ',
    );
    afterSpace = value ? /\s$/.test(value) : afterSpace;
    return { ...leaf, node: { type: 'text', value } };
  });
}
