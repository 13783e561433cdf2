/** Conditionals: which branch a student sees, and which holds the answers. */
import { readLabel } from '../paper/notation.ts';
import type { Span } from '../splice.ts';
import { isCommand } from './syntax.ts';
import type { Macros, TexNode } from './tree.ts';
import { SOLUTION_NAME } from './vocabulary.ts';

type Branch = Span & { children: TexNode[] };

interface Conditional {
  shown?: Branch;
  /** Absent where there is nothing that is not printed. */
  hidden?: Branch;
  holdsAnswers: boolean;
}

const WITH_ARGUMENTS = /^(?:ifthenelse|(?:if|not)(?:toggle|bool)|if(?:un)?def)$/;
/** The test of `\ifdefined\x`, `\ifx\x\y` or `\ifnum\x=1`. */
const TEST = /^\\if(?:defined|x|num|case|odd|dim|)\s*\\[a-zA-Z@]+(?:\{\w+\})?(?:\s*[=<>]\s*\d+|\s*\\undefined\b)?/;
const SETS_SWITCH =
  /^\\(?:([a-zA-Z]+)(?:true|false)|(?:toggle|bool)(?:true|false)\{(\w+)\}|set(?:toggle|bool|boolean)\{(\w+)\}\{\w+\})$/;
const VERB = /^(?:print|show|with|include|display|reveal|is)_?/i;
const NEGATION = /^(?:no|hide|without)_?/i;
const ACCENTED: Record<string, string> = { oe: 'ö', '^rep': 'rép', ge$: 'gé', cion: 'ción' };

/** Whether the author's name for a switch, macro or environment is a word for an answer. Such names have no accents. */
export function namesAnswers(name: string): boolean {
  const bare = name.replace('*', '').replace(VERB, '');
  const spellings = [bare, ...Object.entries(ACCENTED).map(([plain, own]) => bare.replace(new RegExp(plain), own))];
  return SOLUTION_NAME.test(bare) || spellings.some((word) => /^(?!correct$)/i.test(word) && isAnswerLabel(`${word}:`));
}

export function isAnswerLabel(text: string): boolean {
  return /^(?:answer|model)$/.test(readLabel(text)?.kind ?? '');
}

function isAnswerSwitch(name: string): boolean {
  const bare = name.replace(NEGATION, '');
  return namesAnswers(bare) || /(?:solution|soln|answer)s?$|^(?:show|print)?(?:sols|key)$/i.test(bare);
}

/** The source of a command that sets a switch for the answers, with the value that hides them. */
export function switchedOff({ type, source }: TexNode): string | undefined {
  if (type !== 'command' && type !== 'definition') return undefined;
  const name = SETS_SWITCH.exec(source)?.slice(1).find(Boolean);
  return name && isAnswerSwitch(name) ? source.replace(/true|false/, String(NEGATION.test(name))) : undefined;
}

export function branchesOf(node: TexNode): { test: string; branches: (Branch | undefined)[] } | undefined {
  if (node.type === 'command' && WITH_ARGUMENTS.test(node.name) && node.args.length >= 2)
    return {
      test: `${node.name.replace(/^if(?:thenelse)?/, '')} ${node.args[0]!.source}`,
      branches: node.args.slice(1),
    };
  if (node.type !== 'if') return undefined;
  const test = TEST.exec(node.source)?.[0];
  const start = Math.max(node.inner.start, node.start + (test?.length ?? 0));
  const children = node.children.flatMap((child) => {
    if (child.start >= start || child.type !== 'text') return child.start >= start ? child : [];
    return child.end > start ? { ...child, start, source: child.source.slice(start - child.start) } : [];
  });
  const at = children.findIndex((child) => isCommand(child, 'else'));
  const other = children[at];
  return {
    test: (test ?? `\\${node.name}`).slice(3),
    branches: [
      { start, end: other?.start ?? node.inner.end, children: other ? children.slice(0, at) : children },
      other && { start: other.end, end: node.inner.end, children: children.slice(at + 1) },
    ],
  };
}

export function conditionalOf(node: TexNode, macros: Macros): Conditional | undefined {
  const { test = '', branches } = branchesOf(node) ?? {};
  if (!branches) return undefined;
  const names: string[] = test.match(/[a-zA-Z]+/g) ?? [];
  const answers = names.find(isAnswerSwitch);
  const isNegated = /undef|^not|\\(?:not|NOT)\b|[=<]\s*0|\{(?:0|false|no)\}/.test(test);
  const [, left, right] = /^ \\equal\{([^{}\\#]*)\}\{([^{}\\#]*)\}$/.exec(test) ?? [];
  if (left !== undefined) return { shown: branches[Number(left !== right)], holdsAnswers: false };
  const state = macros.get(`switch:${test}`)?.body ?? (/^(?:true|false)$/.test(test) ? test : undefined);
  if (!answers && !state) return undefined;
  const showsFirst = answers ? NEGATION.test(answers) !== isNegated : state === 'true';
  const [shown, hidden] = showsFirst ? branches : [branches[1], branches[0]];

  return { shown, hidden, holdsAnswers: answers !== undefined };
}

/** What a conditional prints for students. Where its test is beyond Thistle, that is its first branch. */
export function shownBranch(node: TexNode, macros: Macros): TexNode[] | undefined {
  const branches = branchesOf(node)?.branches;
  const conditional = conditionalOf(node, macros);
  return conditional ? (conditional.shown?.children ?? []) : branches?.[0]!.children;
}

/** It is printed only by a switch of the author's whose name does not say what it is for, and may be the answer. */
export function isUnexplained(node: TexNode, macros: Macros): boolean {
  const { test = '', branches = [] } = branchesOf(node) ?? {};
  const isOwn = macros.has(`switch:${test}`) || /^(?:defined|toggle|bool|def| \\boolean)/.test(test);
  const hasOther = branches[1]?.children.some(({ type, source }) => type === 'text' && /[\p{L}\d]/u.test(source));
  return (
    isOwn && !hasOther && !conditionalOf(node, macros)?.holdsAnswers && macros.get(`switch:${test}`)?.body !== 'false'
  );
}
