import { bareAnswer, LONGEST_ANSWER } from './notation.ts';
import { linesOf, statementIn } from './statement.ts';

const ITEM =
  /^[^\p{L}\p{N}]{0,6}(?:(?:blank|item) )?(\d+)\**(?:\]{1,2}:?| ?(?:->|[-:：=–→)|])|\.(?!\d)|(?=[A-Z]$))\** ?(.+)/iu;
/** Between the items of "1-B, 2C" and "1: B 2: A". */
const NEXT_ITEM = /[,;] ?(?=\d+(?: ?[:=→)]| ?[-–] ?\D|[A-Z]\b|\. ))|(?<=: [A-Z]) (?=\d+:)/;

/**
 * The answers to numbered items, from the last run of lines that has them all. 'unclear' if only some are there, and
 * null if none is.
 */
export function readItems(reply: string, count: number): string[] | 'unclear' | null {
  const pieces = linesOf(reply).flatMap((line) =>
    line.replace(/^\W{0,6}(?:final )?answers?\W{0,3}: ?/i, '').split(NEXT_ITEM),
  );
  const runs: string[][] = [];
  for (const piece of pieces) {
    const [, number, text = ''] = ITEM.exec(piece) ?? [];
    if (number === undefined) continue;
    // An item out of order, such as a correction, starts a run that can never be complete, so the reply goes to a
    // model.
    if (Number(number) === (runs.at(-1)?.length ?? NaN) + 1) runs.at(-1)!.push(text);
    else runs.push(number === '1' ? [text] : []);
  }

  const last = runs.at(-1);
  const isWhole = last && (count === 0 ? last.length > 0 : last.length === count);
  if (isWhole)
    return last.some(({ length }) => length > LONGEST_ANSWER)
      ? 'unclear'
      : last.map((text) => bareAnswer(text.replace(/ ?\|$/, '')));
  const statement = statementIn(reply);
  if (last || statement === 'unclear') return 'unclear';

  const line = statement?.text ?? reply.trim();
  if (line.length > LONGEST_ANSWER || (!statement && /\n|(?:\p{L}+ ){4}/u.test(line))) return statement && 'unclear';
  const inOrder = count === 1 ? [bareAnswer(line)] : bareAnswer(line).split(/ ?[,;] /);
  return line && inOrder.length === (count || inOrder.length) ? inOrder : statement && 'unclear';
}
