/** Commands other than `\newcommand` and its kin that change how the rest of a document is read. */
import { readGroup } from './macros.ts';
import type { Macro, Macros } from './tree.ts';

const SETS_SWITCH = /^(?:([a-zA-Z]+)(true|false))$/;
const COMMENT_PACKAGE = /^(?:(?:in|ex)clude(?:comment|version)|specialcomment)$/;

function setting(name: string, body: string, end: number): { name: string; macro: Macro; end: number } {
  return { name, macro: { arity: 0, body }, end };
}

/** `from` is where the command's name ends. Returns null if it declares nothing. */
export function readDeclaration(
  command: string,
  text: string,
  from: number,
  macros: Macros,
): { name: string; macro?: Macro; end: number } | null {
  let end = from;
  const next = (opener: '{' | '['): string | undefined => {
    const group = readGroup(text, end, opener);
    end = group?.end ?? end;
    return group?.value.trim();
  };
  const [, flag, state] = SETS_SWITCH.exec(command) ?? [];
  if (state && macros.has(`switch:${flag}`)) return setting(`switch:${flag}`, state, end);
  if (command === 'newif') {
    const [whole, name] = /^\s*\{?\\if([a-zA-Z@]+)\}?/.exec(text.slice(from, from + 100)) ?? [];
    return whole ? setting(`switch:${name}`, 'false', from + whole.length) : null;
  }
  if (command === 'newtheorem') {
    const [name, , title, within] = [next('{'), next('['), next('{'), next('[')];
    if (title === undefined) return null;
    // Boxes, spaces and signs may stand before the word, and with no word only the environment's name says what it is.
    const plain = title.replace(/\[[^\]]*\]|\$[^$]*\$|\{[\d.-]+[a-z]{2}\}|\\[a-zA-Z]+\*?|[{}\\]/g, '').trim();
    return { name: `begin:${name}`, macro: { arity: 0, body: '', title: plain || name, within }, end };
  }
  if (COMMENT_PACKAGE.test(command)) {
    const own = next('{');
    const name = `begin:${own}`;
    // A commented-out `\excludecomment` still shows that the environment holds answers, unless there are several.
    const excluded = new Set(Array.from(text.matchAll(/\\exclude(?:comment|version)\{([^}]*)\}/g), ([, each]) => each));
    const optional =
      command.startsWith('ex') || (excluded.size === 1 && excluded.has(own)) || macros.get(name)?.optional;
    return { name, macro: optional ? { arity: 0, body: '', optional } : undefined, end };
  }
  if (command === 'newlist') {
    const [name, kind] = [next('{'), next('{'), next('{')];
    return setting(`list:${name}`, kind ?? '', end);
  }
  if (command === 'setlist') {
    const [lists, options] = [next('[') ?? 'enumerate', next('{') ?? ''];
    return setting(`setlist:${lists.replaceAll(' ', '')}`, options, end);
  }
  if (command === 'documentclass' && /^(?:ams|scr|ext)?(?:art|rep|book)/.test((next('['), next('{') ?? '')))
    macros.set('class:other', { arity: 0, body: '' });
  return null;
}
