import { isAmc } from './amc.ts';
import type { Argument, Macro, Macros, TexNode } from './tree.ts';
import { CORRECT_CHOICES, ENVIRONMENT_SIGNATURES, SIGNATURES, WRONG_CHOICES } from './vocabulary.ts';

const LONGEST_GROUP = 20_000;
const LONGEST_OPTION = 200;
const MOST_EXPANSIONS = 200;

/** The `{…}` or `[…]` that comes next, after any space. */
export function readGroup(text: string, from: number, opener: '{' | '['): { value: string; end: number } | null {
  const piece = text.slice(from, from + LONGEST_GROUP);
  const start = /^(?:\s|%.*)*/.exec(piece)?.[0].length ?? 0;
  if (piece[start] !== opener) return null;
  let depth = 0;
  for (const { 0: token, index } of piece.matchAll(/\\[^]|%.*|[{}\]]/g)) {
    depth += Number(token === '{') - Number(token === '}');
    if (depth === 0 && token === (opener === '{' ? '}' : ']'))
      return { value: piece.slice(start + 1, index), end: from + index + 1 };
  }
  return null;
}

/** A definition's body is kept as text, since it need not be whole: it may open what another closes. */
export function readDefinition(
  text: string,
  start: number,
  from: number,
): { name: string; macro?: Macro; end: number } | null {
  const kind = text.slice(start + 1, from);
  const head = /^\s*(?:\{\s*\\?([\w@*]+)\s*\}|\\([a-zA-Z@]+))((?:#\d)*)/.exec(text.slice(from, from + 100));
  if (!head) return null;
  const [whole, braced, bare, parameters = ''] = head;
  const name = braced ?? bare ?? '';
  let end = from + whole.length;
  if (kind === 'let') {
    const alias = /^[ =]*(\\[a-zA-Z@]+)/.exec(text.slice(end, end + 100));
    return alias && { name, macro: { arity: 0, body: alias[1] ?? '' }, end: end + alias[0].length };
  }
  const next = (opener: '{' | '['): string | undefined => {
    const group = readGroup(text, end, opener);
    end = group?.end ?? end;
    return group?.value;
  };
  const [count, fallback, body] = [next('['), next('['), next('{')];
  if (body === undefined) return null;
  const arity = Math.min(9, Number(count) || parameters.length / 2);
  if (kind.startsWith('DeclareMathOperator')) return { name, macro: { arity, body: `\\operatorname{${body}}` }, end };
  if (!/environ/i.test(kind)) return { name, macro: { arity, fallback, body }, end };
  const macro = {
    arity,
    fallback,
    body: body + ((kind.endsWith('Environ') ? '' : next('{')) ?? ''),
    closing: body.length,
    verbatim: kind.startsWith('lst'),
  };
  return { name: `begin:${name}`, macro, end };
}

function signatureOf({ type, name }: TexNode, macros: Macros): string | undefined {
  const macro = macros.get(type === 'environment' ? `begin:${name}` : name);
  // In AMC a choice's text is in braces, which are read as the start of its run.
  if (type === 'command' && isAmc(macros) && (CORRECT_CHOICES.has(name) || WRONG_CHOICES.has(name))) return 'o';
  if (type === 'command' && SIGNATURES.has(name) && (!macro || (/choice/i.test(name) && macro.arity === 0)))
    return SIGNATURES.get(name);
  if (macro?.title !== undefined || macro?.optional) return 'o';
  if (macro) return 'm'.repeat(macro.arity).replace('m', macro.fallback === undefined ? 'm' : 'o');
  return type === 'environment' ? (ENVIRONMENT_SIGNATURES.get(name) ?? 'o') : undefined;
}

/** Takes the owner's arguments from `nodes`, starting at `from`. Returns the index of the first node that is left. */
function takeArguments(owner: TexNode, nodes: TexNode[], from: number, text: string, macros: Macros): number {
  const signature = signatureOf(owner, macros);
  let next = from;
  const take = (optional: boolean): boolean => {
    let at = next;
    const skips = signature !== undefined && owner.name !== '\\' && !(optional && owner.type === 'environment');
    while (
      skips &&
      at < next + 4 &&
      (nodes[at]?.type === 'comment' || (nodes[at]?.type === 'text' && !nodes[at]?.source.trim()))
    )
      at++;
    const first = nodes[at];
    let found: Pick<Argument, 'start' | 'end' | 'children'> | undefined;
    if (optional && first?.source === '[') {
      const rest = nodes.slice(at + 1, at + LONGEST_OPTION);
      const length = rest.findIndex((node) => node.source === ']' || node.type === 'par');
      const last = rest[length];
      if (last?.source === ']')
        found = { start: first.end, end: last.start, children: attached(rest.slice(0, length), text, macros) };
      at += length + 1;
    } else if (!optional && first?.type === 'group') found = { ...first.inner, children: first.children };
    else if (!optional && signature && first?.type === 'command')
      found = { start: first.start, end: first.end, children: [first] };
    if (!found) return false;
    owner.args.push({ ...found, optional, source: text.slice(found.start, found.end) });
    owner.broken ||= first?.broken;
    next = at + 1;
    return true;
  };
  if (signature === undefined) while (take(false) || (/^[a-z]/i.test(owner.name) && take(true)));
  else for (const kind of signature) take(kind === 'o');
  // Outside the exam class, `\part{Title}` is a heading.
  if (owner.name === 'part' && !macros.has('part') && macros.has('class:other')) take(false);
  return next;
}

function attached(nodes: TexNode[], text: string, macros: Macros): TexNode[] {
  const kept: TexNode[] = [];
  for (let at = 0; at < nodes.length;) {
    const node = nodes[at++] as TexNode;
    kept.push(node);
    if (node.type !== 'command') continue;
    at = takeArguments(node, nodes, at, text, macros);
    node.end = nodes[at - 1]?.end ?? node.end;
    node.source = text.slice(node.start, node.end);
  }
  return kept;
}

/** Moves the arguments of an environment, and of the commands among its children, into their owners. */
export function attachArguments(parent: TexNode, text: string, macros: Macros): void {
  const used = parent.type === 'environment' ? takeArguments(parent, parent.children, 0, text, macros) : 0;
  parent.inner.start = parent.children[used - 1]?.end ?? parent.inner.start;
  parent.children = attached(parent.children.slice(used), text, macros);
}

/** A call's arguments in the order of the macro's parameters. An optional one that is not given is undefined. */
export function argumentsFor(macro: Macro, { args }: TexNode): (Argument | undefined)[] {
  return macro.fallback !== undefined && !args[0]?.optional ? [undefined, ...args] : args;
}

export function substitute({ body, fallback = '' }: Macro, values: (string | undefined)[]): string {
  return body.replace(
    /(?<!\\)#(\d)/g,
    (_, number: string) => values[Number(number) - 1] ?? (number === '1' ? fallback : ''),
  );
}

export function withoutComments(source: string): string {
  return source.replace(/\\[^]|%.*/g, (token) => (token[0] === '%' ? '' : token));
}

/** Maths in standard commands, which a model and the app can read. One whose macros never finish stays as it is. */
export function expandMaths(source: string, macros: Macros): string {
  let text = withoutComments(source);
  const calls = /\\([a-zA-Z]+|[^])/g;
  let expansions = 0;
  for (let call = calls.exec(text); call; call = calls.exec(text)) {
    const macro = call[1] === 'ensuremath' ? { arity: 1, body: '#1' } : macros.get(call[1] ?? '');
    if (!macro) continue;
    if (++expansions > MOST_EXPANSIONS || text.length > LONGEST_GROUP) return withoutComments(source);
    let end = calls.lastIndex;
    const values = Array.from({ length: macro.arity }, (_, index) => {
      const optional = index === 0 && macro.fallback !== undefined;
      const group = readGroup(text, end, optional ? '[' : '{');
      const token = optional ? undefined : /^\s*(?:\\[a-zA-Z]+|[^\s}])/.exec(text.slice(end, end + 60))?.[0];
      end = group?.end ?? end + (token?.length ?? 0);
      return group?.value ?? token;
    });
    const body = withoutComments(substitute(macro, values)).replace(/\\xspace\b/g, '');
    const [before, after] = [text.slice(0, call.index), text.slice(end)];
    const isScript = /[_^]$/.test(before);
    text =
      before +
      (isScript
        ? `{${body}}`
        : `${/[a-z]$/i.test(before) && /^[a-z]/i.test(body) ? ' ' : ''}${body}${/[a-z]$/i.test(body) && /^[a-z]/i.test(after) ? ' ' : ''}`) +
      after;
    calls.lastIndex = call.index;
  }
  return text;
}
