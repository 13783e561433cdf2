import type { Problem } from '../../format.ts';
import { plainText } from '../atoms.ts';
import { KEY_WORDS, OPTION_LABEL, type SourceBlock } from './body.ts';

/** Answers are often just typed in red. So are warnings, so these are pointed out and not taken for keys. */
export function colouredTextProblems(sources: SourceBlock[], advice: string): Problem[] {
  const places: string[] = [];
  let [started, inKey] = [false, false];
  for (const paragraph of sources.map(({ flows }) => flows[0]).filter((flow) => flow.kind === 'paragraph')) {
    const { atoms, heading, number, where } = paragraph;
    const text = `${number ?? ''} ${plainText(atoms)}`.trim();
    const isQuestion = /^(q(uestion)?\.? ?)?\d/i.test(text);
    started ||= isQuestion;
    inKey = KEY_WORDS.test(text) || (inKey && !isQuestion);
    const coloured = atoms.filter((atom) => atom.look?.highlight && !atom.boldForHighlight && atom.text.trim());
    const isDesign = heading ?? (isQuestion && coloured.includes(atoms.find((atom) => atom.text.trim())!));
    const words = plainText(coloured).replace(/[[(]\d+ ?(marks?|points?)?[\])]/gi, '');
    if (started && !inKey && !isDesign && !OPTION_LABEL.test(text) && words.trim()) places.push(where);
  }
  if (places.length === 0) return [];
  const where = places.slice(0, 5).join(', ') + (places.length > 5 ? ` and ${places.length - 5} more` : '');
  return [{ where, message: `Coloured or highlighted text is treated as part of the question. ${advice}` }];
}
