import temml from 'temml';
import { childElements, escapeXml, parseXml, tag, textOf, type XmlElement } from '../../xml.ts';
import { ACCENTS } from './symbols.ts';

/** LaTeX as a Word equation (`m:oMath`), or null when it is not LaTeX that Temml knows. */
export function latexToOmml(latex: string, display: boolean): string | null {
  let mathml: string;
  try {
    mathml = temml.renderToString(latex, { displayMode: display, throwOnError: true, wrap: 'none' });
  } catch {
    return null;
  }
  return tag('m:oMath', {}, row(childElements(parseXml(mathml, 'An equation'))));
}

const FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>';
const LARGE_OPERATORS = /^[∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂]$/;
const ENDS_OPERAND = /^[=≠<>≤≥≈≡→⇒+−,]$/;
const LIMITS = /^(lim|max|min)$/;
const OPERATOR = /^[=≠<>≤≥≈≡→⇒+×∗⋅∘]$/;
/** Takes no room, but keeps a slot from showing as an empty box, and an operator from lacking an operand. */
const NOTHING = run('\u200b');
const SCRIPTED = new Set(['msub', 'msup', 'msubsup', 'munder', 'mover', 'munderover']);

function setting(name: string, value: string): string {
  return tag(`m:${name}`, { 'm:val': value });
}

function structure(name: string, settings: Record<string, string>, parts: Record<string, string>): string {
  const properties = Object.entries(settings).map(([key, value]) => setting(key, value));
  const content = Object.entries(parts).map(([key, value]) => tag(`m:${key}`, {}, value));
  return tag(`m:${name}`, {}, properties.length > 0 ? tag(`m:${name}Pr`, {}, ...properties) : '', ...content);
}

function run(text: string, style = ''): string {
  if (!text) return '';
  return `<m:r>${style && `<m:rPr>${style}</m:rPr>`}${FONT}<m:t xml:space="preserve">${escapeXml(text)}</m:t></m:r>`;
}

/** The element itself, or the one thing inside it if it is a group of that and some spacing. */
function core(element: XmlElement): XmlElement {
  const inner = childElements(element).filter((node) => node.local !== 'mspace');
  return element.local === 'mrow' && !element.attributes.style && inner.length === 1 ? core(inner[0]!) : element;
}

function largeOperator(element: XmlElement): string | undefined {
  const head = SCRIPTED.has(element.local) ? core(childElements(element)[0]!) : element;
  return head.local === 'mo' && LARGE_OPERATORS.test(textOf(head)) ? textOf(head) : undefined;
}

function scriptsOf(element: XmlElement): { sub: string; sup: string } {
  const [, first = '', second = ''] = childElements(element).map((node, index) => (index > 0 ? convert(node) : ''));
  return ['msup', 'mover'].includes(element.local) ? { sub: '', sup: first } : { sub: first, sup: second };
}

function row(elements: XmlElement[]): string {
  let written = '';
  for (let index = 0; index < elements.length; index++) {
    const element = core(elements[index]!);
    const chr = largeOperator(element);
    if (chr) {
      // Word holds the operand inside the operator, and draws an empty box if there is none.
      let end = Math.min(index + 2, elements.length);
      while (end < elements.length && !ENDS_OPERAND.test(textOf(elements[end]))) end++;
      const { sub, sup } = scriptsOf(element);
      const limLoc = /[∫∬∭∮]/.test(chr) ? 'subSup' : 'undOvr';
      const settings = { chr, limLoc, subHide: sub ? '0' : '1', supHide: sup ? '0' : '1' };
      written += structure('nary', settings, { sub, sup, e: row(elements.slice(index + 1, end)) || NOTHING });
      index = end - 1;
    } else if (element.local !== 'mspace' || !isFunctionSpace(elements, index)) {
      written += convert(element);
    }
  }
  const [first, last] = [textOf(elements[0]), textOf(elements.at(-1))];
  return (OPERATOR.test(first) ? NOTHING : '') + written + (OPERATOR.test(last) || last === '−' ? NOTHING : '');
}

/** Temml puts spaces round a function's name. Word adds its own, so they are dropped. */
function isFunctionSpace(elements: XmlElement[], index: number): boolean {
  return [index - 1, index + 2].some((at) => textOf(elements[at]) === '\u2061');
}

/** Unicode's mathematical alphabets, as Word's `scr` and `sty` on plain letters. */
const ALPHABETS: [RegExp, string][] = [
  [/[\u{1d400}-\u{1d433}\u{1d6a8}-\u{1d6e1}\u{1d7ce}-\u{1d7d7}]/u, setting('sty', 'b')],
  [/[\u{1d468}-\u{1d49b}\u{1d71c}-\u{1d755}]/u, setting('sty', 'bi')],
  [/[\u{1d49c}-\u{1d4cf}ℬℰℱℋℐℒℳℛ]/u, setting('scr', 'script')],
  [/[\u{1d504}-\u{1d537}ℭℌℨ]/u, setting('scr', 'fraktur')],
  [/[\u{1d538}-\u{1d56b}\u{1d7d8}-\u{1d7e1}ℂℍℕℙℚℝℤ]/u, setting('scr', 'double-struck') + setting('sty', 'p')],
  [/[\u{1d5a0}-\u{1d5d3}]/u, setting('scr', 'sans-serif') + setting('sty', 'p')],
  [/[\u{1d670}-\u{1d6a3}]/u, setting('scr', 'monospace') + setting('sty', 'p')],
];

function token(element: XmlElement): string {
  const text = textOf(element)
    .normalize()
    .replace(/[\ufe00\ufe01\u2062-\u2064]/g, '');
  if (element.local === 'mtext') return run(text.normalize('NFKC'), '<m:nor/>');
  if (element.local === 'mo' && text === 'mod') return run(' mod ', '<m:nor/>');
  // LibreOffice takes a bar for "or", refuses an unpaired bracket, and needs the number sets' own characters.
  if (/^[|∣]$/.test(text)) return run(element.attributes.lspace?.startsWith('0.2') ? '∣' : text, '<m:nor/>');
  if (/^[()[\]]$/.test(text)) return run(text, '<m:nor/>');
  if (/^[ℝℕℤℚℂ]$/.test(text)) return run(text);
  const alphabet = ALPHABETS.find(([letters]) => letters.test(text));
  if (alphabet) return run(text.normalize('NFKC'), alphabet[1]);
  const upright = element.attributes.mathvariant === 'normal' || /^[A-Za-z]{2}/.test(text);
  return run(text === '\u2061' ? '' : text, upright ? setting('sty', 'p') : '');
}

function space(width: number): string {
  return run(width >= 1 ? '\u2003'.repeat(Math.min(width, 8)) : width > 0.25 ? '\u2004' : width > 0.1 ? '\u2009' : '');
}

function group(parts: XmlElement[]): string {
  const [first, last] = [parts[0], parts.at(-1)];
  if (parts.length < 3 || first?.attributes.fence !== 'true' || last?.attributes.fence !== 'true') return row(parts);
  const inner = parts.slice(1, -1);
  if (['[)', '(]'].includes(textOf(first) + textOf(last)) && first.attributes.stretchy !== 'true') return row(parts);
  // In (a)(b), the first bracket and the last are not a pair.
  if (inner.some((part) => part.attributes.fence === 'true' && part.attributes.form)) return row(parts);
  return structure('d', { begChr: textOf(first), endChr: textOf(last) }, { e: row(inner) });
}

function stacked(element: XmlElement): string {
  const [body, mark] = childElements(element) as [XmlElement, XmlElement];
  const [e, sign, over] = [convert(body), textOf(mark), element.local === 'mover'];
  if (mark.local === 'mo' && /^[⏞⏟]$/.test(sign)) {
    return structure('groupChr', { chr: sign, pos: over ? 'top' : 'bot', vertJc: over ? 'bot' : 'top' }, { e });
  }
  const accent = over && mark.local === 'mo' && ACCENTS.find(({ mark, spacing }) => (mark + spacing).includes(sign));
  if (accent) return structure('acc', { chr: accent.mark }, { e });
  const { sub, sup } = scriptsOf(element);
  const lower = sub ? structure('limLow', {}, { e, lim: sub }) : e;
  return sup ? structure('limUpp', {}, { e: lower, lim: sup }) : lower;
}

function table(element: XmlElement): string {
  const rows = childElements(element).map((line) =>
    childElements(line).filter((cell) => textOf(cell) || !/width:\s*50%/.test(cell.attributes.style ?? '')),
  );

  const width = Math.max(...rows.map((cells) => cells.length));
  const cell = (found: XmlElement | undefined): string => tag('m:e', {}, found ? convert(found) : '');
  const lines = rows.map((cells) => tag('m:mr', {}, ...Array.from({ length: width }, (_, at) => cell(cells[at]))));
  const isAligned = width > 1 && element.attributes.class?.includes('tml-jot');
  const columns = Array.from({ length: width }, (_, at) => {
    const side = isAligned ? ['right', 'left'][at % 2]! : 'center';
    return tag('m:mc', {}, tag('m:mcPr', {}, setting('count', '1'), setting('mcJc', side)));
  });
  return tag('m:m', {}, tag('m:mPr', {}, setting('plcHide', '1'), tag('m:mcs', {}, ...columns)), ...lines);
}

function enclosed(notation: string, e: string): string {
  if (notation === 'top' || notation === 'bottom') return structure('bar', { pos: notation.slice(0, 3) }, { e });
  const struck = { hideTop: '1', hideBot: '1', hideLeft: '1', hideRight: '1', strikeBLTR: '1' };
  return structure('borderBox', notation.includes('strike') ? struck : {}, { e });
}

function convert(element: XmlElement): string {
  const parts = childElements(element);
  const part = (index: number): string => row(parts.slice(index, index + 1)) || NOTHING;
  switch (element.local) {
    case 'mi':
    case 'mn':
    case 'mo':
    case 'mtext':
      return parts.length > 0 ? row(parts) : token(element);
    case 'mspace':
      return space(Number.parseFloat(element.attributes.width ?? '0'));
    case 'mfrac':
      return structure('f', element.attributes.linethickness === '0px' ? { type: 'noBar' } : {}, {
        num: part(0),
        den: part(1),
      });
    case 'msqrt':
      return structure('rad', { degHide: '1' }, { deg: '', e: row(parts) });
    case 'mroot':
      return structure('rad', {}, { deg: part(1), e: part(0) });
    case 'msub':
      return LIMITS.test(textOf(parts[0])) ? stacked(element) : structure('sSub', {}, { e: part(0), sub: part(1) });
    case 'msup':
      return structure('sSup', {}, { e: part(0), sup: part(1) });
    case 'msubsup':
      return structure('sSubSup', {}, { e: part(0), sub: part(1), sup: part(2) });
    case 'munder':
    case 'mover':
    case 'munderover':
      return stacked(element);
    case 'mmultiscripts':
      return structure('sPre', {}, { sub: part(parts.length - 2), sup: part(parts.length - 1), e: part(0) });
    case 'mtable':
      return table(element);
    case 'menclose':
      return enclosed(element.attributes.notation ?? '', row(parts));
    case 'mphantom':
      return textOf(element) ? structure('phant', { show: '0' }, { e: row(parts) }) : '';
    default:
      return /border:/.test(element.attributes.style ?? '') ? enclosed('box', row(parts)) : group(parts);
  }
}
