/** Auto Multiple Choice, which is a LaTeX package. */
import type { Span } from '../splice.ts';
import type { Macros, TexNode } from './tree.ts';

function defined(kind: 'command' | 'environment', names: string, definition: string): string[] {
  return names.split(' ').map((name) => `\\new${kind}{${kind === 'command' ? '\\' : ''}${name}}${definition}`);
}

/** Its commands, in English and French, as far as they bear on what is asked and what the answer is. */
export const AMC_DEFINITIONS = [
  ...defined('environment', 'question questionmult questionmultx', '[1]{\\question}{}'),
  ...defined('environment', 'examcopy copieexamen', '[1][]{}{}'),
  ...defined('command', 'element onecopy exemplaire', '[2]{\\par #2\\par}'),
  ...defined('command', 'insertgroup restituegroupe', '[2][]{\\hphantom{#2}}'),
  ...defined('command', 'shufflegroup melangegroupe cleargroup namefield champnom', '[1]{\\hphantom{#1}}'),
  ...defined('command', 'scoring bareme', '[1]{}'),
  ...defined('command', 'explain', '[1]{\\begin{solution}#1\\end{solution}}'),
  ...defined('command', 'AMCnumericChoices', '[2]{\\answerline[#1]\\vspace{#2}}'),
  ...defined('command', 'AMCIntervals', '[4]{\\answerline[#1]\\vspace{#2#3#4}}'),
  ...defined('command', 'AMCOpen', '[2]{\\answerline\\vspace{#1#2}}'),
  ...defined('command', 'lastchoices alafin', '{}'),
].join('\n');

export function isAmc(macros: Macros): boolean {
  return macros.has('AMCOpen');
}

/** The number in a question's `\scoring` that is its full marks. Where several are right, `b` is for each choice. */
export function scoredMarks({ name, children }: TexNode): (Span & { marks: number }) | undefined {
  const [scoring] = children.find((child) => /^(?:scoring|bareme)$/.test(child.name))?.args ?? [];
  const keys = ['MAX', 'haut', 'mz', ...(name === 'question' ? ['b'] : [])];
  const match = keys
    .map((key) => RegExp(`\\b${key} ?= ?([\\d.]+)\\s*(?:,|$)`, 'd').exec(scoring?.source ?? ''))
    .find(Boolean);
  const [from, to] = match?.indices?.[1] ?? [];
  return match ? { start: scoring!.start + from!, end: scoring!.start + to!, marks: Number(match[1]) } : undefined;
}
