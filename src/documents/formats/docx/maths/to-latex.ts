import { child, childElements, findAll, textOf, type XmlElement } from '../../xml.ts';
import { switchAt, unwrapped, valueAt } from '../markup.ts';
import { ACCENTS, FUNCTIONS, latexSymbol } from './symbols.ts';

class UnreadableMaths extends Error {}

/** An `m:oMath` as LaTeX, or null when it holds something that has no known meaning. */
export function ommlToLatex(equation: XmlElement): string | null {
  try {
    return sequence(equation).trim();
  } catch (error) {
    if (error instanceof UnreadableMaths) return null;
    throw error;
  }
}

/** Joins pieces, with a space only where a command or a script would run into the next letter. */
function joined(...pieces: string[]): string {
  const kept = pieces.filter(Boolean);
  const needsSpace = (index: number): boolean =>
    /^[\p{L}\d]/u.test(kept[index + 1] ?? '') && /(\\[A-Za-z]+|[_^]\w)$/.test(kept[index]!.slice(-24));
  return kept.map((piece, index) => (needsSpace(index) ? `${piece} ` : piece)).join('');
}

const SILENT = /Pr$|^(del|moveFrom|proofErr|(bookmark|commentRange|perm|move\w+Range)(Start|End))$/;

/** A fraction or a root that was deleted with tracking on says so in its properties. */
export function isDeletedStructure(element: XmlElement): boolean {
  return child(element, `${element.local}Pr`, 'ctrlPr', 'del') !== undefined && liveRuns(element).length === 0;
}

export function liveRuns(element: XmlElement): XmlElement[] {
  return findAll(element, ({ local }) => local === 'r' || local === 'del').filter(
    (run) => run.local === 'r' && !child(run, 'del'),
  );
}

function sequence(parent: XmlElement | undefined): string {
  const elements = unwrapped(parent).filter((element) => !SILENT.test(element.local) && !isDeletedStructure(element));
  const pieces: string[] = [];
  let pending = '';
  elements.forEach((element, index) => {
    if (element.local !== 'r') return void pieces.push(structure(element));
    // Word splits a name such as "sin" across runs wherever it was edited.
    if (!child(element, 'del')) pending += findAll(element, 't').map(textOf).join('');
    const next = elements[index + 1];
    if (next?.local === 'r' && runStyle(next) === runStyle(element) && !isAligned(next)) return;
    pieces.push(run(pending, runStyle(element), parent?.local));
    pending = '';
  });
  return joined(...pieces);
}

function isAligned(element: XmlElement): boolean {
  return switchAt(element, 'rPr', 'aln') === true;
}

const ALPHABETS: Record<string, string> = {
  'double-struck': 'mathbb',
  script: 'mathcal',
  fraktur: 'mathfrak',
  'sans-serif': 'mathsf',
  monospace: 'mathtt',
  p: 'mathrm',
  b: 'mathbf',
  bi: 'boldsymbol',
};

function runStyle(element: XmlElement): string | undefined {
  if (element.name.startsWith('w:') || switchAt(element, 'rPr', 'nor')) return 'text';
  return ALPHABETS[valueAt(element, 'rPr', 'scr') ?? ''] ?? ALPHABETS[valueAt(element, 'rPr', 'sty') ?? ''];
}

const TEXT_ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
};
/** Stands for an `&` until it is known whether an equation array surrounds it. */
const AMPERSAND = '\\&';

/** PowerPoint stores x as 𝑥: the bold and italic letters and digits of Unicode's mathematical alphabets. */
const SLANTED = /[ℎ\u{1d400}-\u{1d49b}\u{1d6a8}-\u{1d755}\u{1d7ce}-\u{1d7d7}]/gu;

function run(raw: string, style: string | undefined, parent: string | undefined): string {
  const text = raw.replace(/[\u200b\u2061-\u2064]/g, '').replace(SLANTED, (letter) => letter.normalize('NFKC'));
  if (!text) return '';
  if (FUNCTIONS.has(text.trim()) && (style === 'mathrm' || parent === 'fName')) return `\\${text.trim()}`;
  if (style === 'text') {
    if (!/\p{L}/u.test(text)) return run(text, undefined, parent);
    return `\\text{${text.replace(/[\\^~{}%#$&_]/g, (character) => TEXT_ESCAPES[character] ?? `\\${character}`)}}`;
  }
  const letters =
    style === 'boldsymbol' ? /([\p{L}\d]+)/u : style === 'mathrm' || !style ? /([A-Za-z]+)/ : /([A-Za-z\d]+)/;
  return joined(
    ...text.split(letters).map((piece, index) => {
      const latex = joined(...Array.from(piece, (character) => (character === ' ' ? '\\ ' : latexSymbol(character))));
      return index % 2 === 1 && style ? `\\${style}{${latex}}` : latex;
    }),
  ).replace(/(?:\\ )?([=+<>-])(?:\\ )?/g, '$1');
}

function script(sign: string, latex: string): string {
  if (!latex) return '';
  if (sign === '^' && /^'+$/.test(latex)) return latex;
  return /^[A-Za-z\d]$/.test(latex) ? sign + latex : `${sign}{${latex}}`;
}

/** A base needs braces when it is empty or already has scripts. */
function base(element: XmlElement): string {
  const latex = sequence(child(element, 'e'));
  const last = unwrapped(child(element, 'e')).findLast((inner) => !SILENT.test(inner.local));
  return !latex || /^(sSu|nary|lim|func)/.test(last?.local ?? '') || latex.endsWith('^\\circ') ? `{${latex}}` : latex;
}

function structure(element: XmlElement): string {
  const part = (name: string): string => sequence(child(element, name));
  const property = (name: string): string | undefined => valueAt(element, `${element.local}Pr`, name);
  const hidden = (name: string): boolean => switchAt(element, `${element.local}Pr`, `${name}Hide`) === true;
  const scripts = (): string =>
    script('_', hidden('sub') ? '' : part('sub')) + script('^', hidden('sup') ? '' : part('sup'));
  switch (element.local) {
    case 'f':
      return property('type') === 'noBar'
        ? `{${joined(part('num'), '\\atop', part('den'))}}`
        : `\\frac{${part('num')}}{${part('den')}}`;
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return base(element) + scripts();
    case 'sPre':
      return `{}${scripts()}${part('e')}`;
    case 'rad':
      return root(hidden('deg') ? '' : part('deg'), part('e'));
    case 'nary': {
      const head = latexSymbol(property('chr') || '∫') + scripts();
      return `${head} ${part('e')}`.trim();
    }
    case 'func':
      return joined(part('fName'), part('e'));
    case 'd':
      return delimited(element, property('begChr') ?? '(', property('endChr') ?? ')', property('sepChr') ?? '|');
    case 'm':
      return environment(
        valueAt(element, 'mPr', 'mcs', 'mc', 'mcPr', 'mcJc') === 'right' ? 'aligned' : 'matrix',
        element,
      );
    case 'eqArr':
      return environment('aligned', element);
    case 'acc': {
      const mark = property('chr') || '\u0302';
      const accent = ACCENTS.find((known) => known.mark === mark || known.spacing.includes(mark));
      return accent ? `\\${accent.command}{${part('e')}}` : `\\overset{${latexSymbol(mark)}}{${part('e')}}`;
    }
    case 'bar':
      return `\\${property('pos') === 'top' ? 'overline' : 'underline'}{${part('e')}}`;
    case 'groupChr': {
      const [mark, top] = [property('chr') ?? '⏟', property('pos') === 'top'];
      if ('⏟⏞︸︷'.includes(mark)) return `\\${top ? 'over' : 'under'}brace{${part('e')}}`;
      // Word gives the position of the arrow or brace, so "bottom" means that its label is above.
      return `\\${top ? 'under' : 'over'}set{${part('e')}}{${latexSymbol(mark)}}`;
    }
    case 'limLow':
    case 'limUpp': {
      const [body, low] = [part('e'), element.local === 'limLow'];
      if (FUNCTIONS.has(body.replace(/^\\/, '')))
        return `\\${body.replace(/^\\/, '')}${script(low ? '_' : '^', part('lim'))}`;
      if (/^\\(over|under)brace/.test(body)) return body + script(low ? '_' : '^', part('lim'));
      return `\\${low ? 'under' : 'over'}set{${part('lim')}}{${body}}`;
    }
    case 'borderBox':
      return `\\${child(element, 'borderBoxPr', 'strikeBLTR') ? 'cancel' : 'boxed'}{${part('e')}}`;
    case 'phant':
      return switchAt(element, 'phantPr', 'show') === false ? `\\phantom{${part('e')}}` : part('e');
    case 'box':
      return part('e');
    default:
      throw new UnreadableMaths();
  }
}

function environment(name: string, element: XmlElement): string {
  const rows =
    element.local === 'm'
      ? childElements(element, 'mr').map((row) => childElements(row, 'e').map(sequence).join(' & '))
      : childElements(element, 'e').map((row) => sequence(row).replaceAll(AMPERSAND, '&'));
  return `\\begin{${name}}${rows.join(' \\\\ ')}\\end{${name}}`;
}

const MATRICES: Record<string, string> = { '()': 'pmatrix', '[]': 'bmatrix', '||': 'vmatrix', '{}': 'Bmatrix' };
const TALL = /\\(frac|begin|sum|prod|i+nt|atop|left)(?![a-z])/;

function delimited(element: XmlElement, open: string, close: string, separator: string): string {
  const items = childElements(element, 'e');
  const [only, ...others] = items.flatMap(unwrapped).filter((inner) => !SILENT.test(inner.local));
  if (only && others.length === 0) {
    const pair = open + close;
    if (pair === '{' && ['m', 'eqArr'].includes(only.local)) return environment('cases', only);
    if (only.local === 'm' && MATRICES[pair]) return environment(MATRICES[pair], only);
    if (pair === '()' && valueAt(only, 'fPr', 'type') === 'noBar') {
      return `\\binom{${sequence(child(only, 'num'))}}{${sequence(child(only, 'den'))}}`;
    }
  }
  const body = joined(...items.flatMap((item, index) => [index > 0 ? latexSymbol(separator) : '', sequence(item)]));
  const [left, right] = [open, close].map((fence) => (fence === '∣' ? '|' : latexSymbol(fence))) as [string, string];
  return TALL.test(body) ? joined(`\\left${left || '.'}`, body, `\\right${right || '.'}`) : joined(left, body, right);
}

function root(degree: string, body: string): string {
  return `\\sqrt${degree && `[${degree}]`}{${body}}`;
}
