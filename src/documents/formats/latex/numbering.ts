import { optionLetter } from '../../questions/exam.ts';
import { romanNumeral } from '../paper/markers.ts';
import { withoutComments } from './macros.ts';
import { optionalArgument } from './syntax.ts';
import type { Macros, TexNode } from './tree.ts';

export type Counters = Map<string, number>;

const CYRILLIC = 'абвгдежзик';
const STYLES: Record<string, (value: number) => string> = {
  arabic: String,
  alph: (value) => optionLetter(value - 1).toLowerCase(),
  Alph: (value) => optionLetter(value - 1),
  asbuk: (value) => CYRILLIC[value - 1] ?? `${value}`,
  Asbuk: (value) => CYRILLIC[value - 1]?.toUpperCase() ?? `${value}`,
  roman: (value) => romanNumeral(value - 1),
  Roman: (value) => romanNumeral(value - 1).toUpperCase(),
};
const SHORT_STYLES: Record<string, string> = { 1: 'arabic', a: 'alph', A: 'Alph', i: 'roman', I: 'Roman' };
const DEFAULT_LABELS = ['\\arabic*.', '(\\alph*)', '\\roman*.', '\\Alph*.'];

export function styled(style: string, value: number): string | undefined {
  return Object.hasOwn(STYLES, style) ? STYLES[style]!(value > 0 ? value : 1) : undefined;
}

export function step(counters: Counters, name: string, by = 1): number {
  counters.set(name, (counters.get(name) ?? 0) + by);
  return counters.get(name)!;
}

/** The counter of a numbered list that lies in `depth` others. */
export function listCounter(depth: number): string {
  return `enum${romanNumeral(depth)}`;
}

/** As a list's options give it, in the way of the `enumitem` package or of `enumerate`. */
function labelIn(options: string): string | undefined {
  const settings: string[] = options.slice(0, 300).match(/(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^,{}])+/g) ?? [];
  const stated = settings.map((setting) => /^\s*label\s*=([^]*)/.exec(setting)?.[1]).find(Boolean);
  const short = settings.find((setting) => !/=|^\s*[a-z*]{4,}\s*$/.test(setting));
  const count = /(?<![\\\p{L}])[1aAiI](?![\p{L}])(?=[^\p{L}]*$)/u;
  return (
    stated ?? (short && count.test(short) ? short.replace(count, (sign) => `\\${SHORT_STYLES[sign]}*`) : undefined)
  );
}

/** The LaTeX of the label of a list's items, in which `\alph*` and its kin stand for the count. */
export function listLabel(list: TexNode, depth: number, macros: Macros): string {
  const counter = listCounter(depth);
  const usual = DEFAULT_LABELS[depth % DEFAULT_LABELS.length]!;
  return (
    labelIn(withoutComments(optionalArgument(list)?.source ?? '')) ??
    macros.get(`label${counter}`)?.body ??
    labelIn(macros.get(`setlist:${list.name},${depth + 1}`)?.body ?? macros.get(`setlist:${list.name}`)?.body ?? '') ??
    (list.name === 'tasks' ? '\\alph*)' : undefined) ??
    (macros.has(`the${counter}`) ? usual.replace(/\\\w+\*/, `\\the${counter}`) : usual)
  );
}

/** A label as it is printed, without its fonts and spacing. */
export function printedLabel(label: string, own: string, counters: Counters, macros: Macros): string {
  let text = label;
  for (let pass = 0; pass < 3; pass++)
    text = text
      .replace(/\\the([a-zA-Z]+)/g, (_, name: string) => macros.get(`the${name}`)?.body ?? `\\arabic{${name}}`)
      .slice(0, 300);
  return text
    .replace(/\\([a-zA-Z]+)(?:\*|\s?\{(\w+)\})/g, (all, style: string, name?: string) => {
      const count = counters.get(name ?? own) ?? 0;
      // A package's own style of counter, as in \greek*, is shown as letters.
      return /color|space/.test(style) ? '' : (styled(style, count) ?? (name ? all : styled('alph', count)!));
    })
    .replace(/\\[a-zA-Z]+|[{}$]/g, '')
    .replace(/(?:\\.|~|\s)+/g, ' ')
    .trim();
}
