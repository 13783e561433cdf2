import type { RootContent } from 'mdast';
import type { BlockRole } from '../../questions/roles.ts';
import type { Assets, Edition, Problem, Written } from '../format.ts';

export const BULLET = '•';

/** One paragraph, heading, list item, table, listing or displayed formula of a document, in reading order. */
export interface Block {
  /** A number that was typed stays in the text. A list item is a paragraph with a `number`. */
  node: RootContent;
  /** An automatic number as it is displayed ("1.", "(a)", "Question 3"), or `BULLET`. */
  number?: string;
  /** How far it is indented, in any unit: only the order counts. */
  level?: number;
  /** Whether an empty line stands before it. */
  gap?: boolean;
  /** Whether enough empty lines stand before it to write an answer in. */
  spaceAbove?: boolean;
  /** It is a cell of a table of questions, which holds only running text. */
  inCell?: boolean;
  /** Highlighted or coloured, as a correct option often is. */
  marked?: boolean;
  /** Its stretches of coloured text, any of which may be an answer. */
  coloured?: string[];
  /** Never read as a number, an option or a key, whatever it looks like. A writer must be able to say so. */
  literal?: boolean;
  /** What the format itself says that it begins, as LaTeX's \question does. */
  known?: BlockRole;
  /** Marks that the format itself gives to the item that it begins or stands in. They are not in the text. */
  marks?: number;
  /** Its paragraph style, font or environment. Blocks of one style are likely to do one job. */
  style?: string;
  /** Roles from the convener or a model, by the place of a line in the block. They outrank `known`. */
  told?: Record<number, BlockRole>;
  /** For people: "line 12". */
  where: string;
}

export type Role = 'title' | 'section' | 'question' | 'text' | 'option' | 'key';

/** A block to be written. `level` is 0 for a question, 1 for its parts or options, and so on. */
export interface NewBlock extends Omit<Block, 'where'> {
  role: Role;
  /** In a patch, the index of the source block whose formatting it takes; its list too, if `number` is set. */
  like?: number;
}

/** What takes the place of the block at each index: nothing, new blocks, or among them an index for "that block as it is". */
export type Edits = Map<number, (NewBlock | number)[]>;

/** A document opened as blocks. */
export interface PaperFile {
  blocks: Block[];
  assets: Assets;
  problems: Problem[];
  /** From the file's metadata or its Title style, where it has one. */
  title?: string;
  /** The lines of its page headers and footers. */
  headers?: string[];
  /** The file with these edits. The student edition also loses comments and whatever else is hidden in it, and takes the `title`. */
  rewrite(
    edits: Edits,
    options: { assets: Assets; edition: Edition; trackChanges: boolean; title?: string },
  ): Promise<Written>;
}

/** Notes or slides opened as blocks. */
export type Material = Pick<PaperFile, 'blocks' | 'problems'>;
