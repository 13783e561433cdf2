import type { Question } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { isNotice, mayBeAnswer } from '../suspects.ts';
import { type Context, contentOf } from './content.ts';
import type { Site } from './question.ts';
import { isCommand } from './syntax.ts';
import type { TexNode } from './tree.ts';

function colouredIn(nodes: TexNode[], context: Context): string[] {
  const quiet = { ...context, secrets: [], report: () => {} };
  return nodes.flatMap((node, at) => {
    if (!/^\{?\s*\\(?:textcolor|color|hl)\b/.test(node.source)) return [];
    // A bare \color holds for what follows it.
    return toText(contentOf(isCommand(node, 'color') ? nodes.slice(at, at + 50) : [node], quiet));
  });
}

/** An answer that is typed as ordinary text, in colour or under a switch that does not say what it is for. */
export function suspectIn(
  { wording, options = [], key }: Question,
  { entry, choices }: Site,
  context: Context,
): string {
  const text = toText(wording);
  if (key.kind !== 'unknown') return '';
  const marked = colouredIn(choices?.children ?? [], context);
  const nodes = entry.nodes.filter((node): node is TexNode => node !== null && node !== choices);
  const switched: string[] = [];
  contentOf(nodes, { ...context, secrets: [], switched, report: () => {} });
  return [
    ...switched.filter((words) => !isNotice(words) && words !== text),
    ...colouredIn(nodes, context).filter((words) => mayBeAnswer(words, text)),
    ...(marked.length < options.length ? marked : []),
  ].join('\n');
}
