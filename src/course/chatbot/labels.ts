/** Numbered things, such as “assignment 2” and “the third lab”, which sentence vectors barely tell apart. */
import { detailsOf } from '../faq/details.ts';
import { numberingOf } from '../faq/numbering.ts';

const LONGEST_LABEL = 3;

export interface Label {
  kind: string;
  value: string;
  /** As written, such as “worksheet” for the kind “sheet”. */
  name: string;
}

/** “The next lab” could be any. */
export function labelsIn(text: string): Label[] {
  return numberingOf(text).named.flatMap(([kind, value, name]) =>
    /^[a-z]{2}/.test(value) ? [] : { kind, value, name },
  );
}

/** Whether the question names one of a kind, and the answer speaks only of others. */
export function isAboutAnother(question: string, answer: string): boolean {
  const known = Map.groupBy(labelsIn(answer), ({ kind }) => kind);
  return labelsIn(question).some(({ kind, value }) => known.get(kind)?.every((label) => label.value !== value));
}

/** The question with another number for its first numbered thing, or the first of that kind. */
export function renumbered(question: string, value: string, kind?: string): string | null {
  const words = [...question.matchAll(/[\p{L}\p{N}]+/gu)];
  for (let length = 1; length <= LONGEST_LABEL; length++) {
    for (const [at, { 0: word, index }] of words.slice(length - 1).entries()) {
      const [start, end] = [words[at]!.index, index + word.length];
      const [label] = labelsIn(question.slice(start, end));
      // Cut from its sentence, “lab a” may be the start of “lab a good place”.
      const isReal = labelsIn(question).some((other) => other.kind === label?.kind && other.value === label.value);
      if (!label || !isReal || label.kind !== (kind ?? label.kind)) continue;
      return `${question.slice(0, start).replace(/\bthe $/i, '')}${label.name} ${value}${question.slice(end)}`;
    }
  }
  return null;
}

/** Every number and weekday in a text, however it is written. */
export function figuresIn(text: string): Set<string> {
  const { named, numbers } = detailsOf(text);
  const values = [...named].flatMap(([kind, its]) =>
    Array.from(its, (value) => (kind === 'day' ? `day ${value}` : value)),
  );
  return new Set([...values.filter((value) => /\d/.test(value)), ...numbers]);
}
