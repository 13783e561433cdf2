import { MathMLToLaTeX } from 'mathml-to-latex';
import temml from 'temml';
import { escapeXml, findAll, parseXml, tag, textOf, type XmlElement, type XmlNode } from './xml.ts';

const FUNCTIONS = /(?<![\\a-zA-Z])((?:arc)?(?:sin|cos|tan)h?|cot|sec|csc|log|ln|exp|lim|max|min|det|gcd)(?![a-zA-Z])/g;
const ACCENTS: Record<string, string> = {
  '\\rightarrow': '\\vec',
  '\\overline': '\\overline',
  '-': '\\overline',
  '\\hat{}': '\\hat',
  '\\hat': '\\hat',
  '^': '\\hat',
  '\\sim': '\\tilde',
  '~': '\\tilde',
  '\\cdot': '\\dot',
};

/** The LaTeX of one `<math>` element, or null when it cannot be said: the caller then keeps the MathML and reports it. */
export function mathmlToLatex(mathml: string): string | null {
  return mathElementToLatex(parseXml(mathml, 'The equation'));
}

export function mathElementToLatex(root: XmlElement): string | null {
  const [source] = findAll(root, (element) => /tex/i.test(element.attributes.encoding?.replace(/^text/, '') ?? ''));
  if (source) return textOf(source).trim();
  // Content MathML and the column layouts of school arithmetic, which the converter would drop without a word.
  if (findAll(root, (element) => /^(apply|ci|cn|mstack|mlongdiv)$/.test(element.local)).length > 0) return null;
  const latex = tidy(MathMLToLaTeX.convert(presentation(root)));
  return latex && latexToMathml(latex, false) ? latex : null;
}

/** The same markup with no prefixes and no annotations. */
function presentation(node: XmlNode): string {
  if (typeof node === 'string') return escapeXml(node);
  return node.local.startsWith('annotation')
    ? ''
    : tag(node.local, attributesOf(node), ...node.children.map(presentation));
}

function attributesOf(element: XmlElement): Record<string, string> {
  return Object.fromEntries(Object.entries(element.attributes).filter(([name]) => !name.includes(':')));
}

function tidy(latex: string): string {
  return latex
    .split(/(\\(?:text|math|operatorname)\w*\{[^{}]*\})/)
    .map((piece, index) => (index % 2 === 1 ? piece : piece.replace(FUNCTIONS, '\\$1')))
    .join('')
    .replace(/\\overset\{([^{}]*(?:\{\})?)\}/g, (whole, mark: string) => ACCENTS[mark] ?? whole)
    .replace(/\^\{('+)\}/g, '$1')
    .trim();
}

/** A `<math>` element, or null for LaTeX that does not parse. With `annotate` it carries its LaTeX, to be read back. */
export function latexToMathml(latex: string, display: boolean, annotate = false): string | null {
  try {
    return temml.renderToString(latex, { xml: true, displayMode: display, annotate, throwOnError: true });
  } catch {
    return null;
  }
}
