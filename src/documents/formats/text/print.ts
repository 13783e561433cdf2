import { BULLET, type Edits, type NewBlock } from '../paper/block.ts';
import { withLineEndingsOf } from '../splice.ts';
import type { Dialect } from './dialect.ts';
import { opensStructure, type TextBlock } from './scan.ts';

/** `margin` is the indentation, with the bullet if the block keeps the one it had. */
export function printBlock(block: NewBlock, margin: string, dialect: Dialect): string {
  const number = !block.number || margin.trim() ? '' : `${block.number === BULLET ? '-' : block.number} `;
  const hanging = `${margin}${number}`.replace(/\S/g, ' ');
  const [first, ...rest] = dialect.write(block).split('\n');
  return [`${margin}${number}${first}`.trimEnd(), ...rest.map((line) => line && hanging + line)].join('\n');
}

interface Printed {
  text: string;
  /** It starts a new block even with no empty line above it, as a heading or a numbered line does. */
  opens: boolean;
  /** It ends where a block that `opens` begins, with no empty line between. */
  closes: boolean;
}

function printed(text: string, { node, literal }: Pick<NewBlock, 'node' | 'literal'>): Printed {
  const isParagraph = node.type === 'paragraph' && !literal;
  return {
    text,
    opens: node.type === 'heading' || (isParagraph && opensStructure(text)),
    closes: isParagraph || node.type === 'heading',
  };
}

function lineCount(text: string): number {
  return text.split(/\r\n?|\n/).length;
}

/** The text with the edited blocks written anew. All else keeps its very characters. */
export function applyToText(text: string, blocks: TextBlock[], edits: Edits, dialect: Dialect): string {
  const output: string[] = [];
  const newline = withLineEndingsOf(text, '\n');
  let [done, carried] = [0, ''];
  let previous: Printed | undefined;
  let disturbed = false;
  blocks.forEach((block, index) => {
    const between = text.slice(done, block.start);
    done = block.end;
    // Of the spaces on either side of a deleted block, the wider stays.
    const wider = lineCount(between) >= lineCount(carried) ? between : carried;
    carried =
      carried.trim() || between.trim() ? carried.trimEnd() + between : previous || index === 0 ? wider : carried;
    const entries = edits.get(index);
    for (const [at, entry] of (entries ?? [index]).entries()) {
      const own = typeof entry === 'number' ? (blocks[entry] ?? block) : undefined;
      const model = typeof entry === 'number' ? undefined : blocks[entry.like ?? -1];
      const margin = (kept: NewBlock): string =>
        model && Boolean(kept.number) === Boolean(model.number) ? model.margin : ' '.repeat(kept.level ?? 0);
      const next =
        typeof entry === 'number'
          ? printed(text.slice(own?.start, own?.end), own ?? block)
          : printed(withLineEndingsOf(text, printBlock(entry, margin(entry), dialect)), entry);
      const tight = at > 0 ? !block.gap || blocks[index + 1]?.gap === false : lineCount(carried) < 3;
      const crowded =
        previous !== undefined && (disturbed || entries !== undefined) && !(next.opens && previous.closes);
      if (at > 0) output.push(tight && !crowded ? newline : newline + newline);
      else
        output.push(
          tight &&
            crowded &&
            !(block.node.type === 'paragraph' && blocks[index - 1]?.node.type === 'heading' && !disturbed)
            ? carried + newline
            : carried,
        );
      output.push(next.text);
      [previous, carried] = [next, ''];
    }
    disturbed = entries !== undefined;
  });
  return output.join('') + (carried.trim() ? carried.trimEnd() : '') + text.slice(done);
}
