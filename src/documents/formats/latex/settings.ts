import type { Argument, TexNode } from './tree.ts';

/** The value of a key in a list such as `[title={Heaps}, points=4]`. */
export function settingIn(list: Argument | undefined, key: string): Argument | undefined {
  const nodes = list?.children ?? [];
  const pattern = RegExp(`(?:^|,)\\s*(?:${key})\\s*=\\s*([^,]*)`, 'd');
  const at = nodes.findIndex(({ type, source }) => type === 'text' && pattern.test(source));
  const [text, next] = [nodes[at], nodes[at + 1]];
  if (!text) return undefined;
  const [from, to] = pattern.exec(text.source)!.indices![1]!;
  if (from === text.source.length && next?.type === 'group')
    return { ...next.inner, optional: false, source: next.source.slice(1, -1), children: next.children };
  const node: TexNode = {
    ...text,
    start: text.start + from,
    end: text.start + to,
    source: text.source.slice(from, to),
  };
  return { ...node, optional: false, children: [node] };
}
