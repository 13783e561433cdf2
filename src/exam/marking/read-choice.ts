import { optionLetter } from '../../documents/questions/exam.ts';
import { bareAnswer, answerWordsIn } from './notation.ts';

/** A question's options, made ready once for reading any number of answers. */
export interface Options {
  texts: string[];
  byLetter: Map<string, number>;
  byText: Map<string, number>;
}

const MOST_OPTIONS_SEARCHED = 100;
const LETTER =
  /^(?:[-•*] )?(?:(?:[Oo]ptions?|[Cc]hoices?) )?[([{]?([A-Z]{1,2}|[a-z](?![ '’]))(?![\p{L}\p{N}'])[)\]}]?/u;
const JOINT = /^(?: ?[,;&、\n] ?| )(?:(?:and|et|und|y|e) )?/;
const REMARK = /^(?:[.:,] | \(| ?[-—] ?| because )/;
const ANY_LETTER = /(?<![\p{L}\p{N}'])(?:[B-HJ-Z]|A(?! \p{Ll}{3})|(?<=\()[a-z](?=\)))(?![\p{L}\p{N}'])/gu;

export function optionsOf(texts: readonly string[]): Options {
  const bare = texts.map((text) => bareAnswer(text).toLowerCase());
  return {
    texts: bare,
    byLetter: new Map(bare.map((_, index) => [optionLetter(index), index])),
    byText: new Map(bare.map((text, index) => [text, index])),
  };
}

/** Whether a text may speak of an option that was not chosen, by its letter or its words. */
export function namesAnother(text: string, chosen: readonly number[], { texts, byLetter }: Options): boolean {
  if (!text) return false;
  if (texts.length > MOST_OPTIONS_SEARCHED) return true;
  const letters = new Set(text.match(ANY_LETTER)?.map((letter) => byLetter.get(letter.toUpperCase())));
  const words = ` ${answerWordsIn(text).join(' ')} `;
  return texts.some(
    (option, index) =>
      !chosen.includes(index) && (letters.has(index) || words.includes(` ${answerWordsIn(option).join(' ')} `)),
  );
}

/** Takes an option's own words off the front of what follows its letter. */
function afterOwnText(rest: string, own: string): string {
  const [lead = ''] = /^[.:]? ?(?:[-—] )?[("*]?/.exec(rest)!;
  const end = lead.length + own.length;
  const isThere = rest.slice(lead.length, end).toLowerCase() === own && !/^[\p{L}\p{N}]/u.test(rest.slice(end));
  return isThere ? rest.slice(end).replace(/^\.?[)"*]?/, '') : rest;
}

function readLetters(text: string, options: Options): number[] | null {
  const chosen: number[] = [];
  for (let rest = text; ;) {
    const [token = '', letter = ''] = LETTER.exec(rest) ?? [];
    const index = options.byLetter.get(letter.toUpperCase());
    if (index === undefined) return null;
    chosen.push(index);
    rest = afterOwnText(rest.slice(token.length), options.texts[index]!);
    if (!rest) return chosen;
    const next = rest.replace(JOINT, '');
    const isAnother = next !== rest && options.byLetter.has(LETTER.exec(next)?.[1]!.toUpperCase() ?? '');
    if (!isAnother) {
      const isRemark = REMARK.test(token.endsWith(')') ? `.${rest}` : rest);
      return isRemark && !namesAnother(rest, chosen, options) ? chosen : null;
    }
    rest = next;
  }
}

/** The options that a bare answer chooses, in order, by letter or by their whole text. Null if that is not certain. */
export function readChoice(text: string, options: Options, several: boolean): number[] | null {
  const byText = options.byText.get(text.toLowerCase());
  const byLetter = options.byLetter.get(text.toUpperCase());
  // Among programming languages or blood groups, "C" or "B" may be a letter or an option's text.
  if (byText !== undefined) return byLetter === undefined || byLetter === byText ? [byText] : null;
  const isRun = several && /^[A-H]{2,}$/.test(text) && [...text].toSorted().join('') === text;
  const chosen = [...new Set(readLetters(isRun ? [...text].join(' ') : text, options))].toSorted((a, b) => a - b);
  return chosen.length === 1 || (several && chosen.length > 1) ? chosen : null;
}
