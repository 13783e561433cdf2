import type { PhrasingContent } from 'mdast';
import { optionLetter } from '../../questions/exam.ts';
import { nodeText } from '../../questions/text.ts';
import { ommlToLatex } from '../docx/maths/to-latex.ts';
import { isSymbolFont, symbolCharacter } from '../docx/read/symbol-fonts.ts';
import { type Block, BULLET } from '../paper/block.ts';
import { romanNumeral } from '../paper/markers.ts';
import { child, childElements, findAll, textOf, type XmlElement } from '../xml.ts';

export type SlideBlock = Omit<Block, 'where'>;

export function isOn(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}

/** An element's children. A shape with an equation is stored twice, and its picture for old programs is skipped. */
export function resolved(parent: XmlElement | undefined): XmlElement[] {
  return childElements(parent).flatMap((element) =>
    element.local === 'AlternateContent' ? resolved(childElements(element)[0]) : element,
  );
}

function runText(run: XmlElement): string {
  const [latin = '', symbol = ''] = ['latin', 'sym'].map((font) => child(run, 'rPr', font)?.attributes.typeface);
  return textOf(child(run, 't')).replace(isSymbolFont(latin) ? /./gu : /[\uf020-\uf0ff]/g, (character) => {
    return symbolCharacter(isSymbolFont(latin) ? latin : symbol, character.codePointAt(0)!) ?? '';
  });
}

function inlines(paragraph: XmlElement): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  for (const element of resolved(paragraph)) {
    if (element.local === 'br') nodes.push({ type: 'break' });
    for (const equation of element.local === 'm' ? findAll(element, 'oMath') : []) {
      const value = ommlToLatex(equation) ?? findAll(equation, 't').map(textOf).join('');
      if (value) nodes.push({ type: 'inlineMath', value });
    }
    if (element.local !== 'r' && (element.local !== 'fld' || element.attributes.type === 'slidenum')) continue;
    const text: PhrasingContent = { type: 'text', value: runText(element) };
    const shift = text.value.trim() ? Number.parseFloat(child(element, 'rPr')?.attributes.baseline ?? '0') : 0;
    const [type, last] = [shift > 0 ? ('superscript' as const) : ('subscript' as const), nodes.at(-1)];
    if (!shift) nodes.push(text);
    else if (last?.type === type) last.children.push(text);
    else nodes.push({ type, children: [text] });
  }
  return nodes.some((node) => nodeText(node).trim()) ? nodes : [];
}

/** All of a text on one line, for a title or a table's cell. */
export function textLine(body: XmlElement | undefined): PhrasingContent[] {
  const space: PhrasingContent = { type: 'text', value: ' ' };
  return childElements(body, 'p')
    .map(inlines)
    .filter((nodes) => nodes.length > 0)
    .flatMap((nodes, at) => (at > 0 ? [space, ...nodes] : nodes))
    .map((node) => (node.type === 'break' ? space : node));
}

/** `scheme` is such as "arabicPeriod" or "alphaLcParenBoth". */
function automaticNumber(scheme: string, index: number): string {
  const letters = scheme.startsWith('alpha') ? optionLetter(index) : romanNumeral(index);
  const cased = scheme.includes('Uc') ? letters.toUpperCase() : letters.toLowerCase();
  const token = /^(?:alpha|roman)/.test(scheme) ? cased : `${index + 1}`;
  return scheme.endsWith('ParenBoth') ? `(${token})` : token + (scheme.endsWith('ParenR') ? ')' : '.');
}

export function textBlocks(body: XmlElement, listStyles: (XmlElement | undefined)[]): SlideBlock[] {
  /** How many numbered paragraphs each level has had in a row. */
  const counts: number[] = [];
  return childElements(body, 'p').flatMap((paragraph): SlideBlock[] => {
    const children = inlines(paragraph);
    if (children.length === 0) return [];
    const own = child(paragraph, 'pPr');
    const level = Number(/^[0-8]$/.exec(own?.attributes.lvl ?? '')?.[0] ?? 0);
    const bullet = [own, ...listStyles.map((list) => child(list, `lvl${level + 1}pPr`))]
      .flatMap((properties) => childElements(properties))
      .find(({ local }) => /^bu(?:None|Char|Blip|AutoNum)$/.test(local));
    counts.length = level + 1;
    counts[level] = bullet?.local === 'buAutoNum' ? (counts[level] ?? 0) + 1 : 0;
    const start = Number(/^[1-9]\d{0,4}$/.exec(bullet?.attributes.startAt ?? '')?.[0] ?? 1);
    const number = counts[level] ? automaticNumber(bullet?.attributes.type ?? '', start + counts[level] - 2) : BULLET;
    return [{ node: { type: 'paragraph', children }, level, ...(bullet && bullet.local !== 'buNone' && { number }) }];
  });
}
