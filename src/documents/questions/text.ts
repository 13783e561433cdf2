import type { Nodes, Parent } from 'mdast';
import { wordsOf } from '../../platform/text/words.ts';
import type { Content } from './content.ts';

const SCRIPTS = {
  superscript: { sign: '^', from: '0123456789+-−=()ni', to: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ' },
  subscript: { sign: '_', from: '0123456789+-−=()aeoxhklmnpstij', to: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ' },
};

function scripted(text: string, kind: keyof typeof SCRIPTS): string {
  const { sign, from, to } = SCRIPTS[kind];
  const raised = Array.from(text, (character) => to[from.indexOf(character)]);
  if (raised.every(Boolean)) return raised.join('');
  return /^(st|nd|rd|th)$/.test(text) ? text : `${sign}(${text})`;
}

function joined(parent: Parent, separator: string): string {
  return parent.children.map(nodeText).join(separator);
}

export function nodeText(node: Nodes): string {
  switch (node.type) {
    case 'root':
    case 'blockquote':
      return node.children.map(nodeText).filter(Boolean).join('\n\n');
    case 'list':
      return node.children
        .map((item, index) => `${node.ordered ? `${(node.start ?? 1) + index}.` : '-'} ${nodeText(item)}`)
        .join('\n');
    case 'listItem':
      return joined(node, '\n').replaceAll('\n', '\n  ');
    case 'table':
      return joined(node, '\n');
    case 'tableRow':
      return `| ${joined(node, ' | ')} |`;
    case 'code':
      return `\`\`\`${node.lang ?? ''}\n${node.value}\n\`\`\``;
    case 'inlineCode':
      return `\`${node.value}\``;
    case 'math':
      return `$$${node.value}$$`;
    case 'inlineMath':
      return `$${node.value}$`;
    case 'image':
      return node.alt ? `[Picture: ${node.alt}]` : '[Picture]';
    case 'break':
      return '\n';
    case 'superscript':
    case 'subscript':
      return scripted(joined(node, ''), node.type);
    default:
      if ('children' in node) return joined(node, '');
      return 'value' in node ? node.value : '';
  }
}

/** As a person or a model reads it: maths, code and tables as in Markdown, but no emphasis marks and no escapes. */
export function toText(content: Content): string {
  return nodeText(content).trim();
}

/** The share of their words that two texts have in common, from 0 to 1. */
export function sharedWords(a: string, b: string): number {
  const [first, second] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  return [...first].filter((word) => second.has(word)).length / Math.max(1, first.size, second.size);
}
