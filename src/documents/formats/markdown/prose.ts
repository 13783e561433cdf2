import { descendants } from '../../questions/content.ts';
import { decodeText } from '../encoding.ts';
import type { SourceFile } from '../format.ts';
import type { Material } from '../paper/block.ts';
import { type Dialect, HIDDEN } from '../text/dialect.ts';
import { scan } from '../text/scan.ts';
import { MARKDOWN } from './dialect.ts';

const LISTING = /^[ \t]*(`{3,}|~{3,})([^`\n]*)$[^]*?(?:^[ \t]*\1|(?![^]))|`[^`\n]{1,500}`|\$[^$\n]{1,500}\$/;
/** A chunk of R Markdown or Quarto whose code is not printed. */
const UNPRINTED = /^\s*\S{3,}\s*\{.*\b(?:echo|include) ?= ?F|^#\| (?:echo|include): false/m;
const NOT_SHOWN = [
  // Speaker notes: of Pandoc and Quarto, of remark, and of reveal.js.
  /^:{3,} ?(?:notes\b|\{\.notes\b)[^]*?(?:^:{3,}[ \t]*$|(?![^]))/,
  /^\?{3}[ \t]*$[^]*?(?=^---?[ \t]*$|(?![^]))/,
  /<aside class=["']notes[^]*?(?:<\/aside>|(?![^]))/,
  /<(?:style|script)\b[^]*?(?:<\/(?:style|script)>|(?![^]))/,
  // Pauses, a remark slide's properties, and attributes.
  /^(?:--|\. \. \.)[ \t]*$/,
  /(?<=^---[ \t]*\n)(?:(?:class|name|layout|template|count|background-\w+): .*\n)+/,
  /(?<=[)\]])\{[.#\w][^{}\n]{0,200}\}|^:{3,}.*/,
  /<\/?(?:div|span|p|a|img|center|font|small|big|b|i|iframe|video|section|figure|figcaption|details|summary)(?:\s[^<>]{0,2000})?\/?>/,
];
const PIECES = new RegExp([LISTING, ...NOT_SHOWN].map(({ source }) => source).join('|'), 'gm');

/** Remark styles text as `.class[text]`. */
function withoutClasses(text: string): string {
  const isClass: boolean[] = [];
  const brackets = new RegExp(`${LISTING.source}|(?<![\\w)\\].])(?:\\.[a-zA-Z][\\w-]{0,40}){1,5}\\[|[[\\]]`, 'gm');
  return text.replace(brackets, (found) => {
    const opens = /^[.[]/.test(found);
    if (opens) isClass.push(found !== '[');
    return (opens ? found !== '[' : found === ']' && isClass.pop()) ? HIDDEN.repeat(found.length) : found;
  });
}

const PROSE: Dialect = {
  ...MARKDOWN,
  mask: (text) =>
    withoutClasses(MARKDOWN.mask(text)).replace(PIECES, (found) =>
      /^\s*[`~$]/.test(found) && !UNPRINTED.test(found) ? found : found.replace(/[^\r\n]/g, HIDDEN),
    ),
};

/** Notes or slides, without speaker notes and what only lays them out. */
export function openMarkdownProse(file: SourceFile): Material {
  const blocks = scan(decodeText(file.bytes).replace(/\r\n?/g, '\n'), file.name, PROSE);
  for (const { node } of blocks) {
    // Markdown shows a single line break as a space.
    for (const each of node.type === 'code' ? [] : descendants(node))
      if (each.type === 'text') each.value = each.value.replaceAll('\n', ' ');
    if (node.type === 'code') node.lang = /[\w+#]+/.exec(node.lang ?? '')?.[0];
  }
  return { blocks, problems: [] };
}
