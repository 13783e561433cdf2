/** No answer longer than this is compared by rule, which also bounds the cost of every pattern run on one. */
export const LONGEST_ANSWER = 1000;

const SYMBOLS = new Map(
  Object.entries({
    times: '×',
    cdot: '·',
    div: '÷',
    approx: '≈',
    pm: '±',
    pi: 'π',
    sqrt: '√',
    mu: 'μ',
    Omega: 'Ω',
    Theta: 'Θ',
    theta: 'θ',
    degree: '°',
    pounds: '£',
    to: '→',
    rightarrow: '→',
    dfrac: '\\frac',
    tfrac: '\\frac',
    quad: ' ',
    left: '',
    right: '',
    displaystyle: '',
  }),
);
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ';
/** The zeros of the Arabic, Persian, Devanagari and Bengali digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6];

/** Drops the commands that only change how their argument looks, however deeply they nest. */
function unwrapped(text: string): string {
  const isStyle: boolean[] = [];
  return text.replace(/\\(?:boxed|text[a-z]{0,6}|math(?:rm|bf|it|sf|tt)|operatorname) ?\{|\\[{}]|[{}]/g, (token) => {
    if (token === '}') return isStyle.pop() ? '' : token;
    if (token.length === 2) return token;
    isStyle.push(token !== '{');
    // A zero-width space, removed later, keeps \mu\text{F} from becoming the command \muF.
    return token === '{' ? token : '\u200b';
  });
}

function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0)!;
  const zero = ZEROS.find((start) => code >= start && code < start + 10);
  return zero === undefined ? digit : String(code - zero);
}

/** One spelling for what Markdown, LaTeX and Unicode let a model write in many ways. */
export function plainNotation(text: string): string {
  return (
    unwrapped(text)
      .replace(/(?<=[\d)])\*\*(?=-?[\d(])|(?<=\b[a-z])\*\*(?=\d)/g, '^')
      .replace(/\*\*|`|\\[()[\]!]|[✅✔✓]|\ufe0f/gu, '')
      .replaceAll('\\$', '')
      .replace(/\$\$?([^$\n]+)\$\$?/g, '$1')
      .replace(/\$(?=\W{0,2}\d)|\$\$/g, '')
      .replace(/\^(?:\\circ|\{\\circ\})/g, '°')
      .replace(/\\(?=(?:ln|log|exp|sin|cos|tan)(?![a-z]))/g, ' ')
      .replace(/\\([A-Za-z]+)/g, (command, name: string) => SYMBOLS.get(name) ?? command)
      .replace(/\p{Cf}/gu, '')
      .replace(/\\[,;: ]|(?<=\w)~/g, ' ')
      .replace(/\\([%{}&_])|\{(,)\}/g, '$1$2')
      .replace(
        /[⁰¹²³⁴-⁹⁻⁺ⁿ]+/g,
        (power) => `^{${Array.from(power, (sign) => '0123456789-+n'[RAISED.indexOf(sign)]).join('')}}`,
      )
      .replace(/[¼-¾⅐-⅞]/g, (part) => ` ${part}`)
      .replace(/[₀-₉]+/g, '_$&')
      // Normalising sorts each run of accents, in quadratic time.
      .replace(/([\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]+/gu, '$1')
      .normalize('NFKC')
      .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
      .replace(/([\^_])\{(-?\d+|\w)\}(?!\d)/g, '$1$2')
      .replace(/[‘’]/g, "'")
      .replace(/[“”«»]/g, '"')
      .replace(/[−–‐]/g, '-')
      .replace(/->/g, '→')
      .replaceAll('⁄', '/')
      .replaceAll('⋅', '·')
      .replace(/[^\S\n]+/g, ' ')
      .trim()
  );
}

/** An answer without the full stop, quotes and emphasis around it. */
export function bareAnswer(text: string): string {
  return plainNotation(text)
    .replace(/(?<!\.) ?[.。]$/, '')
    .replace(/^(["'*])(?!\1) ?([^"*]+?) ?\.?\1$/, '$2')
    .trim();
}

/** Lower case, for telling whether one text uses the words of another. */
export function answerWordsIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replaceAll('_', '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}
