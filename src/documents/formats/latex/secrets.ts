import { type Edit, splice } from '../splice.ts';
import { isAmc } from './amc.ts';
import { isCorrectChoice } from './choices.ts';
import { argumentsFor, substitute } from './macros.ts';
import { settingIn } from './settings.ts';
import { conditionalOf, isAnswerLabel, namesAnswers, switchedOff } from './switches.ts';
import { allNodes, innerSource, isBlank, isCommand, lastArgument, optionalArgument, parseTex } from './syntax.ts';
import type { Argument, Macro, Macros, TexNode } from './tree.ts';

/** Something that students are not to see. */
export interface Secret {
  /** `blank` fills a gap in the wording, `answer` is the final one, and `solution` is the working. */
  kind: 'blank' | 'answer' | 'solution';
  node: TexNode;
  /** The part of the node that is secret. */
  body: Omit<Argument, 'optional' | 'source'>;
}

/** Removing one unused macro may leave another unused, so this is repeated. */
const MOST_PASSES = 5;
const LENGTH = /^\s*(?:[\d.]+\s*(?:in|cm|mm|pt|em|ex|\\\w+)|\\stretch\{[\d.]+\}|\\fill)\s*$/;
const SHOWS_ANSWERS = /\\ifprintanswers|\\begin\{solution|\\fillin|\\answerline/;

const hidden = new WeakMap<Macro, number[]>();

/** The parameters of a macro that it prints only with the answers, found by taking the answers out of its body. */
function hiddenParameters(macro: Macro, macros: Macros): number[] {
  if (!hidden.has(macro)) {
    // Set before the work, so that a macro which calls itself ends.
    hidden.set(macro, []);
    const shown = studentText(macro.body, new Map(macros));
    const all = Array.from({ length: macro.arity }, (_, index) => index);
    hidden.set(
      macro,
      all.filter((index) => macro.body.includes(`#${index + 1}`) && !shown.includes(`#${index + 1}`)),
    );
  }
  return hidden.get(macro) ?? [];
}

/** Its text opens with a word for an answer, as in `\textbf{Solution:} #1`. */
function printsAnswerLabel(macro: Macro | undefined): boolean {
  const printed = macro?.body.replace(/\\(?:begin|end|\w*color|[vh]space\*?)\{[^{}]*\}|\\[a-zA-Z]+|\\.|[{}[\]%]/g, ' ');
  const word = /^\s*(\p{L}[\p{L} ]{0,30}?)\s*(?:[.:]|#|$)/u.exec(printed ?? '')?.[1];
  return word !== undefined && isAnswerLabel(`${word}:`);
}

/** An environment that prints what it holds only with the answers. */
function hidesBody(macro: Macro | undefined, macros: Macros): boolean {
  if (!macro) return false;
  if (macro.body.includes('\\BODY')) return hiddenParameters(withBodyAsParameter(macro), macros).includes(8);
  const opening = macro.body.slice(0, macro.closing);
  const isSwitched = [...opening.matchAll(/\\if([a-zA-Z]+)/g)].some(
    ([, name]) => name === 'printanswers' || namesAnswers(name!),
  );
  return /\\begin\{solution|\\comment\b|\\setbox ?\w/.test(opening) || (isSwitched && !/\\item|counter/.test(opening));
}

const asParameter = new WeakMap<Macro, Macro>();

function withBodyAsParameter(macro: Macro): Macro {
  if (!asParameter.has(macro)) asParameter.set(macro, { arity: 9, body: macro.body.replaceAll('\\BODY', '#9') });
  return asParameter.get(macro)!;
}

export function isBlankToFill(node: TexNode, macros: Macros): boolean {
  return node.type === 'command' && (node.name === 'fillin' || /\\fillin\b/.test(macros.get(node.name)?.body ?? ''));
}

function secretArguments(node: TexNode, macros: Macros): (Argument | undefined)[] {
  if (node.name === 'fillin' || node.name === 'answerline') return [optionalArgument(node)];
  if (node.name === 'AMCOpen') return [settingIn(node.args[0], 'answer')];
  if (marksAnswer(node, macros)) return [];
  const macro = macros.get(node.name);
  const found = macro ? hiddenParameters(macro, macros).map((index) => argumentsFor(macro, node)[index]) : [];
  return found.length === 0 && (namesAnswers(node.name) || printsAnswerLabel(macro)) ? [lastArgument(node)] : found;
}

export function secretsOf(node: TexNode, macros: Macros): Secret[] {
  const conditional = conditionalOf(node, macros);
  if (conditional)
    return conditional.holdsAnswers && conditional.hidden ? [{ kind: 'solution', node, body: conditional.hidden }] : [];
  if (node.type === 'environment') {
    const macro = macros.get(`begin:${node.name}`);
    const isSolution =
      namesAnswers(node.name) ||
      (macro?.optional ?? false) ||
      isAnswerLabel(
        `${macro?.title ?? (node.name === 'proof' ? (optionalArgument(node)?.source.replace(/\W+$/, '') ?? '') : '')}:`,
      ) ||
      printsAnswerLabel(macro) ||
      hidesBody(macro, macros);
    return isSolution ? [{ kind: 'solution', node, body: { ...node.inner, children: node.children } }] : [];
  }
  if (node.type !== 'command') return [];
  const kind = isBlankToFill(node, macros)
    ? 'blank'
    : /sol|rubric|scheme|explain|AMCOpen/i.test(node.name)
      ? 'solution'
      : 'answer';
  return secretArguments(node, macros).flatMap((body) =>
    // In \answer{2in} the argument is the room to write in.
    body && (node.name === 'fillin' || node.name === 'answerline' || !LENGTH.test(body.source))
      ? { kind, node, body }
      : [],
  );
}

const marking = new WeakMap<Macro, boolean>();

/** A macro that hides no argument, but prints something more with the answers: a tick, or its argument in bold. */
export function marksAnswer({ type, name }: TexNode, macros: Macros): boolean {
  const macro = type === 'command' ? macros.get(name) : undefined;
  if (!macro?.body.includes('\\if')) return false;
  if (!marking.has(macro)) {
    // Set before the work, so that a macro which calls itself ends.
    marking.set(macro, false);
    const nodes = [...allNodes(parseTex(macro.body, new Map(macros)))];
    const addsSomething = (node: TexNode): boolean => {
      const { holdsAnswers, hidden: branch } = conditionalOf(node, macros) ?? {};
      return (
        !!holdsAnswers &&
        !!branch?.children.some((child) => !isBlank(child) && child.source !== '{}' && child.type !== 'comment')
      );
    };
    const callsItself = nodes.some((node) => isCommand(node, name));
    marking.set(macro, !callsItself && nodes.some(addsSomething) && hiddenParameters(macro, macros).length === 0);
  }
  return marking.get(macro)!;
}

/** It prints an argument for students too, as `\problem{wording}{solution}` does. */
export function printsWording(macro: Macro, macros: Macros): boolean {
  const secret = hiddenParameters(macro, macros);
  if (secret.length === 0 || macro.arity < 2) return false;
  const shown = studentText(macro.body, macros).replace(
    /\\(?:[vh]space\*?|fillwith\w+|makeemptybox|rule)(?:\{[^{}]*\})+|\[#\d\]/g,
    '',
  );
  return /#\d/.test(shown);
}

/** A macro with no part in the wording, as it only shows answers or makes room for them. */
export function concernsAnswers(node: TexNode, macros: Macros): boolean {
  const { name } = node;
  const macro = macros.get(name);
  // Without an argument, `\solution` is only a label, and what follows it must be seen as labelled.
  if (macro?.arity === 0 && printsAnswerLabel(macro)) return false;
  if (macro && macro.arity > 0 && /\\else[^]*#\d/.test(macro.body) && marksAnswer(node, macros)) return false;
  return namesAnswers(name) || (SHOWS_ANSWERS.test(macro?.body ?? '') && !printsWording(macro!, macros));
}

function replaced({ start, end }: { start: number; end: number }, text = ''): Edit {
  return { start, end, text };
}

function studentEdits(nodes: TexNode[], macros: Macros): Edit[] {
  const wrongChoice = isAmc(macros) ? '\\wrongchoice' : '\\choice';
  return nodes.flatMap((node, index): Edit | Edit[] => {
    const { type, name, source } = node;
    // After text the "%" itself stays, since it joins the line to the next.
    if (type === 'comment')
      return replaced(node, /[\r\n][ \t]*$/.test(nodes[index - 1]?.source ?? '\n') ? '' : source.replace(/%.*/, '%'));
    if (
      (type === 'verbatim' && name === 'comment') ||
      isCommand(node, 'printanswers') ||
      isCommand(node, 'printanswerstrue')
    )
      return replaced(node);
    if (isCorrectChoice(node, macros))
      return replaced(
        node,
        source.replace(/\\\w+/, () => wrongChoice),
      );
    if (isCommand(node, 'documentclass'))
      return replaced(node, source.replace(/\banswers\s*,\s*|,\s*answers\b|\[answers\]/, ''));
    const { hidden: unprinted, shown, holdsAnswers } = conditionalOf(node, macros) ?? {};
    const inside = (): Edit[] => [...node.args, node].flatMap(({ children }) => studentEdits(children, macros));
    // The whole switch or macro goes: even emptied, its place would show which option is right.
    const gap = /\\[a-zA-Z]+$/.test(nodes[index - 1]?.source ?? '') ? ' ' : '';
    if (holdsAnswers && !node.broken && !unprinted?.children.some(({ broken }) => broken)) {
      if (!shown) return replaced(node, gap);
      const edges = [
        replaced({ start: node.start, end: shown.start }, gap),
        replaced({ start: shown.end, end: node.end }),
      ];
      return [...edges, ...studentEdits(shown.children, macros)];
    }
    if (marksAnswer(node, macros)) {
      const own = macros.get(name)!;
      const expanded = substitute(
        { ...own, body: studentText(own.body, macros) },
        argumentsFor(own, node).map((argument) => argument && studentText(argument.source, macros)),
      );
      return replaced(node, gap + expanded.trim());
    }
    if (unprinted) return [replaced(unprinted, type === 'if' ? withSameBreak(source) : ''), ...inside()];
    // A macro that prints nothing of what it is given, as `\newcommand{\hide}[1]{}`.
    const macro = type === 'command' ? macros.get(name) : undefined;
    if (macro && macro.arity > 0 && !macro.body.trim()) return replaced(node, gap);
    if (macro && macro.arity > 0 && !macro.body.includes('#')) return node.args.map((argument) => replaced(argument));
    if (type === 'maths' && /%|\\[a-z]/i.test(source))
      return replaced(node.inner, studentText(innerSource(node), macros));
    const off = switchedOff(node);
    if (off) return replaced(node, off);
    if (type === 'definition') {
      const plain = source.replace(/\\[^]|%.*/g, (token) => (token[0] === '%' ? '%' : token));
      return replaced(
        node,
        plain.replace(/\\(?:CorrectChoice|correctchoice)\b(?!\s*\}\s*[[{])/g, () => wrongChoice),
      );
    }
    const secrets = secretsOf(node, macros).map(({ body }) => {
      // A solution with a height argument leaves space to write in, so it is emptied and not removed.
      const own = macros.get(type === 'environment' ? `begin:${name}` : name);
      const onlyLabels =
        own &&
        (own.title ?? (printsAnswerLabel(own) && own.arity < 2)) &&
        !/\\(?:v(?:space|fill)|else|newpage)/.test(own.body);
      if (
        onlyLabels ||
        (name === 'solution' && type === 'environment' && node.args.length === 0) ||
        (name === 'proof' && !own)
      )
        return replaced(node);
      return replaced(body, type === 'command' ? '' : withSameBreak(source));
    });
    return [...secrets, ...inside()];
  });
}

function withSameBreak(source: string): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? ' ';
}

/** The source without its solutions, answers, correct choices and comments, or anything after the document's end. */
export function studentText(text: string, known: Macros = new Map()): string {
  const nodes = parseTex(text, known);
  const end = nodes.find((node) => node.type === 'environment' && node.name === 'document')?.end;
  const tail = end === undefined ? [] : [replaced({ start: end, end: text.length }, withSameBreak(text))];
  return splice(text, [...tail, ...studentEdits(nodes, known)]);
}

/** `studentText`, and then without the macros that only the answers used, since one may hold an answer itself. */
export function studentEdition(full: string, known: Macros): string {
  const uses = (text: string): Map<string, string[]> =>
    Map.groupBy(text.match(/\\[a-zA-Z]+/g) ?? [], (name) => name.slice(1));
  const before = uses(full);
  let text = studentText(full, known);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const now = uses(text);
    const orphans = [...allNodes(parseTex(text, new Map()))].filter(
      ({ type, name, source }) =>
        type === 'definition' &&
        !source.startsWith('\\renew') &&
        now.get(name)?.length === 1 &&
        (before.get(name)?.length ?? 0) > 1,
    );
    if (orphans.length === 0) break;
    text = splice(
      text,
      orphans.map((node) => replaced(node)),
    );
  }
  return text;
}
