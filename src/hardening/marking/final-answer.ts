import { optionLetter } from '../../questions/exam.ts';
import { containsPhrase, wordsOf } from '../rewrite/words.ts';

/** What follows the last "Answer:", "the answer is" or `\boxed`, or null when the reply never says. */
export function statedAnswer(reply: string): string | null {
  const text = reply.replace(/\*\*|__|`/g, '');
  const last = (pattern: RegExp): string | undefined => [...text.matchAll(pattern)].at(-1)?.[1]?.trim();
  const stated =
    last(/\banswers?\s*[:：]\s*(\S.*)/gi) ??
    last(/\\boxed\{((?:[^{}]|\{[^{}]*\})+)\}/g) ??
    last(/\b(?:answers?|correct (?:option|choice)s?) (?:is|are|would be):?\s*(\S.*)/gi);
  return stated ?? null;
}

/** The options that a reply chooses, by letter or by their text. Null when that cannot be told. */
export function chosenOptions(reply: string, options: readonly string[], several: boolean): number[] | null {
  const stated = statedAnswer(reply);
  const bare = (stated ?? reply).replace(/\*\*|\\boxed|\\text|[${}]/g, '').trim();
  const text =
    several && /^[A-H]{2,}\.?$/.test(bare) && !options.includes(bare)
      ? Array.from(bare).join(' ').replace(' .', '')
      : bare;
  const letters = options.map((_, index) => optionLetter(index));
  const indexes = (found: readonly string[]): number[] =>
    [...new Set(found.map((letter) => letters.indexOf(letter.toUpperCase())))].filter((index) => index >= 0);
  const one = (chosen: number[]): number[] | null =>
    chosen.length === 1 || (several && chosen.length > 1) ? chosen : null;

  const list = /^(?:options? )?((?:\(?[a-z]\)?(?:\s*(?:,|&|;|\band\b|\bor\b))*\s*\b)+)\)?\.?$/i.exec(
    text.slice(0, 40),
  )?.[1];
  const listed = list?.match(/\b[a-z]\b/gi) ?? [];
  if (text.length <= 40 && list?.replace(/\b(?:[a-z]|and|or)\b|\W/gi, '') === '' && indexes(listed).length > 0)
    return one(indexes(listed));

  const same = options.findIndex((option) => option.trim().toLowerCase() === text.replace(/\.$/, '').toLowerCase());
  if (same >= 0) return [same];

  // "A stack…" starts with an article; "A) stack" and "B because…" with a letter.
  const labels = [
    ...text.matchAll(
      /(?:^|[\s(])(?:([A-Z])[.):](?!\w)|(?:[Oo]ption|[Cc]hoice) \(?([A-Z])\b)|^\(?([a-z])\)|^([B-HJ-Z])\b|^(A) (?:is|because|[-–—])/g,
    ),
  ];
  const labelled = indexes(labels.map((match) => match.slice(1).find(Boolean)!));
  if (labelled.length > 0) return one(!several && stated !== null ? labelled.slice(0, 1) : labelled);

  const named = [...options.keys()].filter((index) => containsPhrase(text, options[index]!));
  const longest = named.filter(
    (index) =>
      !named.some(
        (other) =>
          wordsOf(options[other]!).length > wordsOf(options[index]!).length &&
          containsPhrase(options[other]!, options[index]!),
      ),
  );
  return one(longest);
}

export function statedTruth(reply: string): boolean | null {
  const text = (statedAnswer(reply) ?? reply).toLowerCase().replace(/true or false|true\/false/g, '');
  const first = /^\W*(true|false|yes|no|t|f)\b/.exec(text)?.[1];
  if (first) return ['true', 'yes', 't'].includes(first);
  const said = new Set(
    [...text.matchAll(/\b(not )?(true|false)\b/g)].map(([, not, word]) => (word === 'true') === !not),
  );
  return said.size === 1 ? said.has(true) : null;
}

/** The items of a reply laid out as "1: …" on lines of their own, or as "1-B, 2-C". A later item replaces an earlier. */
export function numberedItems(reply: string): Map<number, string> {
  const lines = reply
    .replace(/\*\*|`/g, '')
    .replace(/\banswers?\s*:/gi, '\n')
    .split(/\n|[,;]\s*(?=\d+\s*[-:=–→)]\s*\S)/);
  const items = lines.map((line) => /^\W*(?:blank )?(\d+)\]?\s*(?:->|[-:=–→.)])\s*(\S.*)/i.exec(line));
  return new Map(items.filter((item) => item !== null).map(([, number, text]) => [Number(number), text!.trim()]));
}
