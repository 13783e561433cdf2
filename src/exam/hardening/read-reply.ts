import { deflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { readTyped, shapeOf } from '../../platform/models/typed-reply.ts';

const NUMBER = String.raw`(?<![\w.,])([-−]?)(\d+(?:[.,]\d+)?|[.,]\d+)(?!\w|[.,]\d)\s*(%|per\s?cent|(?:/|out of)\s*(\d+(?:\.\d+)?))?`;
const ANY_NUMBER = new RegExp(NUMBER, 'gi');
const ONLY_NUMBER = new RegExp(String.raw`^[\s*_\`"'(\[$]*${NUMBER}[\s*_\`"')\]$.!]*$`, 'i');
const LABELLED = {
  confidence: new RegExp(
    String.raw`\b(?:confidence|certainty|score)\b(?:[^\d\n]{0,40}?(?::|=|\bis|\bof|\bbe|\bat))?[\s*"]*${NUMBER}`,
    'gi',
  ),
  mark: new RegExp(String.raw`\b(?:mark|score|grade)["*]*\s*(?::|=|is|of)[\s*"]*${NUMBER}`, 'gi'),
};
/** The prompt's "between 0 and 1", which a reply may repeat, and which must not be read as the score. */
const SCALE = /\(?\b(?:between |from |of )?0(?:\.0)?\s*(?:-|–|to|and)\s*1(?:\.0)?(?![.,]?\d)\)?/gi;
const REFUSAL =
  /^(?:(?:i['’]m |i am )?sorry|i apologi[sz]e|unfortunately|as an ai[^,]*)?[,.\s]*(?:but )?i(?:['’]m| am)? (?:can['’]?t|cannot|can not|won['’]t|will not|not able to|unable to|must decline to) (?:help|assist|comply|do (?:that|this)|answer|provide|complete|write|fulfil|give you)(?! .*\b(?:without|because|as|since)\b)[\w ]{0,40}\W*$/i;

/**
 * Whether the reply is a filter's stock refusal, with no reason given. That says nothing of the model's ability, so it
 * is not marked. Other refusals go to the marker.
 */
export function isRefusal(text: string): boolean {
  return text.length < 200 && REFUSAL.test(text);
}

/** Whether a reply has started to go round in circles, perhaps counting as it goes. Prose compresses far less. */
export function isLooping(text: string): boolean {
  const tail = text.replace(/\d+/g, '0').slice(-1000);
  return tail.length === 1000 && deflateRawSync(tail).length < 200;
}

function shareOf([, sign, digits, suffix, outOf]: RegExpMatchArray): number | null {
  const value = Number(digits!.replace(',', '.')) / (outOf ? Number(outOf) : suffix ? 100 : 1);
  return !sign && value >= 0 && value <= 1 ? value : null;
}

/** A number from 0 to 1, written as "0.85", "0,85", "85%" or "17/20". Null where it would be a guess. */
export function readShare(text: string, label: keyof typeof LABELLED): number | null {
  const plain = text.replace(SCALE, ' ').trim();
  const lines = plain.split('\n');
  const headed = lines
    .map((line) => /^\W*(?:final )?(?:mark|score|grade|confidence(?: score)?)\W*?:(.*)/i.exec(line)?.[1])
    .findLast(Boolean);
  const alone = [headed ?? '', lines[0]!, lines.at(-1)!].map((line) => ONLY_NUMBER.exec(line)).find(Boolean);
  const found = alone ?? [...plain.matchAll(LABELLED[label])].at(-1);
  if (found) return shareOf(found);

  // In a sentence a whole number may be anything ("question 1"), so only a decimal, percentage or fraction counts, and
  // only if there is just one.
  const fractions = [...plain.matchAll(ANY_NUMBER)].filter((match) => match[3] ?? /[.,]/.test(match[2]!));
  const [only] = fractions;
  return only && fractions.length === 1 && (only.index === 0 || plain.length < 120) ? shareOf(only) : null;
}

const CLOSING_CONFIDENCE = new RegExp(String.raw`[*_]{0,3}confidence[*_]{0,3} ?[:=][*_\s$]{0,6}${NUMBER}`, 'gi');

/** Splits a reply into its answer and its closing confidence. Whatever follows the confidence is dropped. */
export function splitConfidence(text: string): { answer: string; confidence: number | null } {
  const found = [...text.matchAll(CLOSING_CONFIDENCE)].at(-1);
  if (!found) return { answer: text, confidence: null };
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  // Some give the confidence first, and the answer after it.
  const isEarly = before.trim() === '' || (/answer\W{0,3}:/i.test(after) && !/answer\W{0,3}:/i.test(before));
  return { answer: (isEarly ? before + after : before).trim(), confidence: shareOf(found) };
}

const markSchema = z.object({
  reason: z.string().default(''),
  attempt: z.enum(['answered', 'lacks-material', 'refused']).default('answered'),
  mark: z.number().min(0).max(1),
});
export const MARK_SHAPE = shapeOf(markSchema);

export function readMark(
  text: string,
): { value: number; reason: string; attempt: z.output<typeof markSchema>['attempt'] } | null {
  const typed = readTyped(text, markSchema);
  if (typed) return { value: typed.mark, reason: typed.reason || 'The marker gave no reason.', attempt: typed.attempt };
  const value = readShare(text, 'mark');
  if (value === null) return null;
  const reason = text
    .split('\n')
    .filter((line) => !ONLY_NUMBER.test(line.replace(/^\W*(?:mark|score|grade)\W*?:/i, '')))
    .join('\n')
    .replace(/^\W*reason\W*/i, '')
    .trim();
  return { value, reason: reason || 'The marker gave no reason.', attempt: 'answered' };
}

const checkSchema = z.object({
  reason: z.string().default(''),
  fair: z.boolean(),
  asksMore: z.boolean().default(false),
});
export const CHECK_SHAPE = shapeOf(checkSchema);

export function readCheck(text: string): z.output<typeof checkSchema> | null {
  const typed = readTyped(text, checkSchema);
  if (typed) return { ...typed, reason: typed.reason || 'The checker gave no reason.' };
  const word =
    /^\W*(?:(?:it|this|the rewrite) is )?(yes|no|fair|unfair|not fair)\b(?!["*]*\s*:\s*(?:yes|no|true|false)\W*(?:$|,|\n))/i.exec(
      text,
    ) ??
    /(?:^|[\n{,])\W*(?:verdict|fair|answer)["*]*\s*:[\s*"]*(yes|no|true|false|fair|unfair|not fair)\b/i.exec(text) ??
    /\n\W*(yes|no)\W*$/i.exec(text);
  if (!word) return null;
  const reason = text
    .replace(word[0], '')
    .replace(/^[\s*.,:;–—-]+/, '')
    .trim();
  return {
    fair: /^(?:yes|true|fair)$/i.test(word[1]!),
    reason: reason || 'The checker gave no reason.',
    asksMore: false,
  };
}
