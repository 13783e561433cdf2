import { sameFormula } from './same-formula.ts';
import { sameList } from './same-list.ts';
import type { Sameness } from './sameness.ts';

/** Without what cannot change the sense: a leading "the", the joints between words, and spaces around signs. */
function spelling(text: string): string {
  return text
    .replace(/^(?:[Tt]he|an?) (?=\p{L}{2})/u, '')
    .replace(/(?<=\p{L}{2})(?:-|, )(?=\p{L}{2})/gu, ' ')
    .replace(/(?<=\p{L})_(?=\d)/gu, '')
    .replace(/(?<![\p{L}\p{N}]) | (?![\p{L}\p{N}])/gu, '');
}

/** The ways to take an answer: whole, or without its article, or without the abbreviation in "carbon dioxide (CO2)". */
function spellings(text: string): string[] {
  const unabbreviated = text.replace(/(?<=\p{Ll}{2}) \(\p{Lu}[\p{Lu}\d_]+\)$/u, '');
  return [text, unabbreviated, unabbreviated.replace(/^An? (?=\p{L}{2})/u, '')].map(spelling);
}

/** Both are bare answers. Different words are never certainly different answers; different numbers are. */
export function sameText(
  given: string,
  wanted: string,
  questionWords: ReadonlySet<string>,
  caseSensitive = false,
): Sameness {
  const [said, key] = [spellings(given), spelling(wanted)];
  if (said.includes(key)) return 'yes';
  const differsInCase = said.some((text) => text.toLowerCase() === key.toLowerCase());
  if (differsInCase && caseSensitive) return 'no';
  // Numbers come before case, since 5 mW is not 5 MW.
  // A key like 2019-20 or 3-1 is no subtraction.
  const asNumbers = /\d-\d/.test(wanted) ? 'ask' : sameList(given, wanted, questionWords);
  if (asNumbers === 'yes' && /[\d)] ?[-+*×·^] ?[\d(]/.test(wanted.replace(/[x×*·] ?10\^.*|\p{L}\^.*/u, ''))) {
    // A key that is left as a sum or a product, like 2^3 × 3, may be asking for that form.
    return 'ask';
  }
  if (asNumbers !== 'ask') return asNumbers;
  return differsInCase ? 'yes' : sameFormula(given, wanted);
}
