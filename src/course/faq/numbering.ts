/** Finds what a question numbers, however it is written: "assignment 2", "HW2", "the second coursework", "作业二". */

/** The things that a course numbers, each with its other names. */
const NAMES: Record<string, string> = {
  assignment: 'assignment|assign|homework|coursework|problem set|problem sheet|pset|hw|cw|作业',
  lab: 'lab|laboratory|practical|experiment|实验',
  lecture: 'lecture|lesson|class|session|讲|节课|课',
  tutorial: 'tutorial|seminar|workshop|recitation',
  week: 'week|wk|周',
  chapter: 'chapter|ch|章',
  unit: 'unit|module|topic|单元',
  section: 'section|节',
  part: 'part|部分',
  question: 'question|problem|exercise|task|q|题|问题|练习',
  quiz: 'quiz|quizzes|测验|小测',
  exam: 'exam|examination|test|midterm|paper|考试',
  project: 'project|项目',
  essay: 'essay|report|论文|报告',
  sheet: 'sheet|worksheet|handout',
  stage: 'stage|phase|step|milestone|checkpoint|round|attempt|draft|阶段',
  term: 'term|semester|trimester|学期',
  year: 'year|level|年级',
  group: 'group|team|cohort|stream|组|班',
  option: 'option|appendix|figure|table|slide|page|version|type|room|页',
};

const CARDINALS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const ORDINALS =
  'zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );
const ROMAN = '- i ii iii iv v vi vii viii ix x xi xii'.split(' ');
const CHINESE = '零一二三四五六七八九';

const KINDS = Object.entries(NAMES).map(([kind, names]) => [kind, new RegExp(`^(?:${names})$`)] as const);
const NAME = `(?<![a-z])(${Object.values(NAMES)
  .flatMap((names) => names.split('|'))
  .toSorted((a, b) => b.length - a.length)
  .join('|')})s?`;
const DIGITS = '\\d+(?:\\.\\d+)*';
const HAN_NUMBER = `[${CHINESE}十两]{1,3}`;
/** "A" and "I" are also words, so they count only as capitals, or where no sentence could go on with them. */
const LETTER = `[b-hj-z]|(?:a|i)(?= *(?:$|[^a-z' ]|(?:of|is|due|and|or|in|for|be|worth|about|deadline)\\b))|ᴀ`;
const WORD = `(?<![a-z])(?:${[...CARDINALS, ...ROMAN.slice(2), LETTER].join('|')})(?![a-z'])`;
const VALUE = `(?:${DIGITS}(?:[a-h](?![a-z])|\\([a-z]{1,3}\\))?|${WORD}|${HAN_NUMBER}(?![般定起样直些共下个次]))`;
const JOINT = ' *(?:,|&|and|or|和|、) *';
const PLACE = `${ORDINALS.join('|')}|\\d+(?:st|nd|rd|th)|last|next|previous`;

/** Unicode's stand-in for an object, which no pattern here matches. */
const NUMBERED_THING = '\uFFFC';

const NUMBERED = [
  new RegExp(`第 ?(?<values>\\d+|${HAN_NUMBER}) ?[次个份道]?(?:编程|大|小)?(?<name>${NAME})`, 'g'),
  new RegExp(`(?<name>${NAME})[ #(-]*(?:(?:no\\.?|number) *)?(?<values>${VALUE}(?:${JOINT}${VALUE}){0,5})`, 'g'),
  new RegExp(`\\b(?<values>${PLACE})[ -](?:[a-z]+ )?(?<name>${NAME})(?![a-z])`, 'g'),
];
const BARE = new RegExp(
  `${DIGITS}|\\b(?:${[...CARDINALS.slice(2), ...ORDINALS.slice(2), 'ii|iii|iv'].join('|')})\\b|(?<=第)${HAN_NUMBER}|[${CHINESE.slice(2)}十两]{1,3}`,
  'g',
);

function valueOf(written: string): string {
  const place = Math.max(...[CARDINALS, ORDINALS, ROMAN].map((names) => names.indexOf(written)));
  if (place >= 0) return String(place);
  if (!new RegExp(`^${HAN_NUMBER}$`).test(written)) {
    return written.replace('ᴀ', 'a').replace(/^0+(?=\d)|(?<=\d)(?:st|nd|rd|th)$|[()]/g, '');
  }
  const [tens = '', ones] = written.replaceAll('两', '二').split('十');
  const digits = (text: string): number => Number(Array.from(text, (digit) => CHINESE.indexOf(digit)).join(''));
  return String(ones === undefined ? digits(tens) : 10 * (digits(tens) || 1) + digits(ones));
}

export interface Numbering {
  /** Each thing's kind, its number or letter, and what the text calls it. */
  named: [kind: string, value: string, name: string][];
  /** The other numbers. */
  bare: string[];
  /** The text in lower case, with `NUMBERED_THING` in the place of each numbered thing. */
  rest: string;
}

export function numberingOf(text: string): Numbering {
  const named: Numbering['named'] = [];
  let rest = text
    .normalize('NFKC')
    .replace(/’/g, "'")
    .replace(/(?<=[a-z] \(?)A\b/g, 'ᴀ')
    .replace(/(?<=\b(?:part|section|paper|phase|stage) )I\b/gi, '1')
    .replace(/\bA(?=\d\b)/g, 'assignment ')
    .toLowerCase();
  for (const pattern of NUMBERED) {
    rest = rest.replace(pattern, (...found: unknown[]) => {
      const { name, values } = found.at(-1) as { name: string; values: string };
      const [kind] = KINDS.find(([, names]) => names.test(name) || names.test(name.slice(0, -1)))!;
      for (const value of values.split(/ *(?:[,&和、]|(?<![a-z])(?:and|or)(?![a-z])) */))
        named.push([kind, valueOf(value), name]);
      return ` ${NUMBERED_THING} `;
    });
  }
  return { named, rest, bare: (rest.match(BARE) ?? []).map(valueOf) };
}

/** Where both number the same one thing, the question is given the title's name for it: "HW2" may become "assignment 2". */
export function spelledAsIn(title: string, question: string): string {
  const [asked, { named }] = [numberingOf(question), numberingOf(title)];
  if (asked.named.length !== 1 || named.length !== 1) return question;
  const [[kind, value, name], [askedKind, askedValue]] = [named[0]!, asked.named[0]!];
  const label = `${name} ${value}`;
  if (kind !== askedKind || value !== askedValue || question.toLowerCase().includes(label)) return question;
  return asked.rest
    .replace(NUMBERED_THING, label)
    .replace(/(?: the)? {2,}/g, ' ')
    .replace(/ (?=\W*$)/, '')
    .trim();
}
