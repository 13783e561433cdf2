import { noteAt } from './notation.ts';

/** The number, letter or bullet that opens a line. */
export interface Marker {
  /** `word` is "Question 3"; `dotted` is "3.1"; `entry` is the "3 B" of an answer list. */
  kind: 'word' | 'digit' | 'dotted' | 'entry' | 'letter' | 'bullet';
  /** "3", "B2", "b", "iv". */
  token: string;
  /** What stands around it: "(#)". */
  shape: string;
  /** Characters of the line's text, with the star before it and the space after it; 0 when it is automatic. */
  length: number;
  /** Characters of the star or tick before it. */
  star: number;
  /** A doubtful form, such as "Tehtävä 3" or a bare "3". It counts only if its neighbours continue the sequence. */
  loose?: true;
  /** Marks stand before it, within its `length`. */
  lead?: true;
  /** Its number is spelt out in some language, and was inferred from the order of similar headings. */
  isSpelt?: true;
}

const QUESTION_WORDS =
  'Question|Problem|Exercise|Task|Item|Ques|Qn|Qu|Q|Frage|Aufgabe|Exercice|Pregunta|Ejercicio|Problema|Domanda|' +
  'Esercizio|Questão|Pergunta|Vraag|Opgave|Uppgift|Oppgave|Zadanie|Pytanie|Soru|Soal|Câu|Вопрос|Задача|Задание|' +
  'Ερώτηση|问题|問題|問|第|(?:Answer|Solution)(?: (?:to|for))?(?: Question| Q)?';
export const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ROMAN = 'i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx'.split(' ');
/** Chinese and Japanese papers use these where others use Roman numerals. */
const HAN = '一二三四五六七八九十';
const CIRCLED = '①②③④⑤⑥⑦⑧⑨⑩';
/** Scripts with no capitals. Arabic letters have two orders, and a letter that is in both goes by the first. */
const UNCASED = [
  'ابجدهوزحطي',
  'ابپتث',
  'אבגדהוזחט',
  'कखगघङच',
  'কখগঘঙচ',
  'กขคงจฉ',
  '가나다라마바',
  'ㄱㄴㄷㄹㅁ',
  'アイウエオカ',
];
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'абвгдежзик', 'αβγδεζηθ', CIRCLED, ...UNCASED];
/** The first Arabic letter is also spelt out, or has a hamza. */
const ALIF = 'الف|أ|آ';
const LETTER = '[ivx]{2,5}|[IVX]{2,5}|[a-zA-Zа-кА-Кα-θΑ-Θ]';
const PART_NEXT = String.raw`(?=\(?[a-z]\)|[a-z][.:](?:\s|$)|(?<=\d)[a-h](?:\s+[A-Z[]|\s\(\d|$)|(?<=\d)[A-H][.)] [A-Za-z(][a-z\d])`;

/** A test bank leaves a place for the student's answer before the number. */
const SPACE_TO_ANSWER = /^(?:_{2,20}|[(（] {1,8}[)）]|T[\s/]{1,4}F|True[\s/]{1,4}False)\s{0,8}(?=\d|\(?[a-z][.)] )/;
/** A sign before "Question 3". Not a picture, and not a box to tick. */
const ORNAMENT = /^(?![￼◦▪●○◯☐□☒☑])\p{So}\uFE0F? ?/u;

const PATTERNS: [Marker['kind'], RegExp][] = [
  [
    'word',
    new RegExp(
      String.raw`^(\[?(?:${QUESTION_WORDS})\.?\s?(?:No\.?|Nr\.?|n°|#)?\s?)((?:(?<![a-z])[A-Z])?\d{1,5}(?:\.\d{1,2})?|(?:${NUMBER_WORDS.join('|')})\b|(?<=[a-z]{4} )(?:[IVX]{1,4}|[A-H])\b(?!['’-]\w))(?:(\s?(?:\.[-)]|[.:)\]题：])(?!\d)|\s?[-–—](?=\s))|(?=[\s([]|$)|${PART_NEXT})`,
      'i',
    ),
  ],
  ['dotted', /^()((?:(?!0)\d{1,2}|[A-H]|[IVX]{1,4})(?:\.\d{1,2}){1,2})(\.\)|[.):]?)(?=\s+[\p{Lu}([¿]|$)/u],
  ['dotted', /^(\(?)([a-h]\.\d{1,2})(\)|[.:](?=\s))/],
  [
    'digit',
    /^([(（]?)([A-H]?\d{1,5})(\.\)|\*[.)](?=\s)|\.-|[.)）:](?=[\s\p{Lu}([¿￼]|[a-h][.)]\s|[a-h] [\p{Lu}([]|$)|[．、]|[.)）](?=\p{Lo}|\p{Ll}{3})| [-–](?= \p{Lu}\p{Ll})| ?[-–](?= ?\p{Lo}))/u,
  ],
  ['entry', /^()(\d{1,5})(\s?[-–=]\s?|\s+)(?=(?:[A-Ha-h]|True|False)(?:[,;]|\s+\d|\s*$))/],
  [
    'digit',
    new RegExp(
      String.raw`^()(\d{1,3})()(?:(?=(?:\t| {2})\s{0,8}[\p{Lu}(])|(?= [[(][\d.,]+ ?\p{L}+\.?[\])])|\s?${PART_NEXT})`,
      'u',
    ),
  ],
  ['letter', new RegExp(String.raw`^((?:Part|PART) \(?)(${LETTER})(\)?[.:]|\)|\s[-–—](?=\s)|(?=\s[([]|$))`)],
  ['letter', new RegExp(String.raw`^([(（]?)(${LETTER})(\.\)|[)）．、]|[.:](?=\s|$))`)],
  [
    'letter',
    new RegExp(String.raw`^([(（]?)(${ALIF}|[${UNCASED.join('')}${HAN}])([)）．、]|[.:](?=\s|$)| ?[-–](?=\s))`),
  ],
  ['letter', new RegExp(`^()([${CIRCLED}])()`)],
  ['letter', /^(\(\d{1,2}\.?)([a-h])(\))/],
  ['digit', /^((?:Part|PART) )(\d)([.:)]|\s[-–—](?=\s)|(?=\s[([]|$))(?!\d)/],
  ['letter', /^()([A-E])()(?=(?:\t| {2})\s{0,8}[^\s=|])/],
  ['bullet', /^()([•◦▪●○◯☐□]|\u20DD|(?=[☒☑]|\[[ xX]\]\s))()/],
];

const LOOSE: [Marker['kind'], RegExp][] = [
  // By itself, "Question 2-4" may be a range.
  ['word', new RegExp(String.raw`^((?:${QUESTION_WORDS}) )(\d{1,2}-\d{1,2})([.:)](?!\d)|$)`)],
  [
    'word',
    /^((?:\p{Lu}\p{L}{2,15} ){0,2}[\p{Lu}\p{Lo}][\p{L}\p{M}]{1,15}\.? (?:n[°ºo]\.? ?|№ ?|#)?)(\d{1,2})([οº°]?\s?[.:)](?!\d)|[οº°]|\s?[-–—](?=\s)|(?=\s[[(\p{Lu}]|$))/u,
  ],
  ['letter', /^(\p{Lu}\p{L}{2,12} )([A-FΑ-Δ]|[IVX]{1,4})(\s?[.:)]|\s[-–—]|(?= [[(]|$))(?=\s|$)/u],
  ['dotted', /^(\(?)((?!0)\d{1,2}(?:\.\d{1,2}){1,2})([.)]?)(?=\s)/],
  ['dotted', /^(\(?)((?!0)\d{1,2}-\d{1,2})([.):]?)(?=\s+[\p{Lu}\p{Lo}([])/u],
  ['digit', /^(\(?)([A-Z]{1,2}\d{1,2}|[a-h]\d(?=[.)]\s))([.):]|(?=\s+[\p{Lu}([]))/u],
  ['digit', /^([[#№]? ?)(\d{1,3})(\](?=\s)|[°ºª][.)]?|\s?[-–/.)](?!\d)|(?=\s+[\p{Lu}\p{Lo}([¿￼]))/u],
  ['letter', /^(\[?)([a-hA-H])(\]|\s?[-–/)](?![A-Za-z]\b)|\.(?=[\p{Lu}\d￼]))/u],
];

export function readLooseMarker(text: string): Marker | undefined {
  const marker = readMarker(text, LOOSE);
  // "Essay Question 2" ends in "Question 2", so it is not a doubtful form.
  const lastWord = marker?.kind === 'word' && /(?<= )\S+ #.*/.exec(marker.shape)?.[0].replace('#', marker.token);
  return marker && (lastWord && readMarker(lastWord) ? marker : { ...marker, loose: true });
}

/** The 2 of "Question Two", "Question II" and "Question B". */
function valueOf(token: string): number {
  return [NUMBER_WORDS, ROMAN, [...'abcdefgh']].map((all) => all.indexOf(token.toLowerCase()) + 1).find(Boolean) ?? 0;
}

/** The number in "(5 marks) 3. Define…". */
function markerAfterMarks(text: string, patterns: typeof PATTERNS): Marker | undefined {
  const note = /^[[(]?\d/.test(text) ? noteAt('start', text, 0, text.length) : undefined;
  const rest = note?.marks ? text.slice(note.to).trimStart() : '';
  // "[1] A. Author" is a reference.
  const marker = /^\(?\d+ ?\p{L}|^\[\d+ ?\p{L}|^\S+\s+\P{Lu}/u.test(text) && rest && plainMarker(rest, patterns);
  if (!marker || marker.star || marker.kind === 'bullet' || marker.kind === 'entry') return undefined;
  return { ...marker, length: marker.length + text.length - rest.length, lead: true };
}

export function readMarker(text: string, patterns = PATTERNS): Marker | undefined {
  return markerAfterMarks(text, patterns) ?? plainMarker(text, patterns);
}

function plainMarker(text: string, patterns: typeof PATTERNS): Marker | undefined {
  // Pandoc numbers these itself.
  const counted = /^(?:#[.)]|\(@\))\s+/.exec(text)?.[0];
  if (counted) return { kind: 'digit', token: '1', shape: '#.', length: counted.length, star: 0 };
  const star = /^(?:[*✓✔✅]\s?)?/u.exec(text)?.[0].length ?? 0;
  const space = star || (SPACE_TO_ANSWER.exec(text)?.[0].length ?? 0);
  for (const [kind, pattern] of patterns) {
    const start = space || (kind === 'word' ? (ORNAMENT.exec(text)?.[0].length ?? 0) : 0);
    const match = pattern.exec(text.slice(start, start + 60));
    if (!match || (star && kind !== 'letter' && kind !== 'digit')) continue;
    const [whole, before = '', token = '', after = ''] = match;
    const rest = text.slice(start + whole.length).trimStart();
    // "Question 3 is compulsory" speaks of a question, and does not open one.
    if (kind === 'word' && !after && /^(?:\p{Ll}{2}|[-–,&] ?\d|=)/u.test(rest)) return undefined;
    const spelt = kind === 'word' ? valueOf(token) : 0;
    // "Answer B" gives a key, and "Question a" names a part.
    if (spelt && /^(?:[ivx]+|\w)$/i.test(token) && (/^(?:answer|solution)/i.test(before) || /[a-z]/.test(token)))
      continue;
    return {
      kind,
      token: spelt ? `${spelt}` : token.replace('-', '.'),
      shape: `${before}#${after}`,
      length: text.length - rest.length,
      star,
    };
  }
  return undefined;
}

const IS_ALIF = new RegExp(ALIF);

export const SERIES = ['letter', 'roman', 'digit', 'dotted', 'bullet'] as const;
export type Series = (typeof SERIES)[number];

/** Its place in a series, from 1, or 0 when it is not of that series. "i" is the ninth letter and the first numeral. */
export function ordinal(marker: Marker | undefined, series: Series): number {
  if (!marker) return 0;
  const token = marker.token.toLowerCase().replace(IS_ALIF, 'ا');
  if (marker.kind === 'bullet') return series === 'bullet' ? 1 : 0;
  if (marker.kind === 'letter') {
    if (series === 'roman') return ROMAN.indexOf(token) + 1 || HAN.indexOf(token) + 1;
    if (series !== 'letter' || token.length > 1) return 0;
    return ALPHABETS.map((alphabet) => alphabet.indexOf(token) + 1).find(Boolean) ?? 0;
  }
  return series === (token.includes('.') ? 'dotted' : 'digit') ? Number(/\d+$/.exec(token)?.[0]) : 0;
}

export function isCapital({ token }: Marker): boolean {
  return token !== token.toLowerCase();
}

export function romanNumeral(index: number): string {
  return ROMAN[index] ?? `${index + 1}`;
}
