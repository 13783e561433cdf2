import { type Content, descendants } from '../../questions/content.ts';
import type { Key } from '../../questions/exam.ts';
import { parseMarkdown } from '../../questions/markdown.ts';
import * as bank from '../bank/reading.ts';
import { checkQuestionCount } from '../limits.ts';
import { withoutHidden } from '../markdown/dialect.ts';
import { excerpt } from '../problems.ts';
import type { Span } from '../splice.ts';
import { dedent, indentOf } from '../text/scan.ts';
import { entriesIn, type Entry, isAnswer } from './entries.ts';

export interface Site extends Span {
  head: Entry;
  points?: Entry;
  /** Its feedback and answers. */
  tail: Entry[];
  /** The title and text that it stands under. */
  region: Entry[];
  isInGroup: boolean;
}

function sourceOf(text: string, { start, end, opener }: Entry): string {
  const [first = '', ...rest] = text.slice(start + opener.length, end).split(/\r\n?|\n/);
  const margin = rest.reduce(
    (least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least),
    Math.max(4, opener.length),
  );
  return `${first}\n${dedent(rest, margin)}`.trim();
}

function contentOf(text: string, entries: Entry[]): Content {
  return parseMarkdown(entries.map((entry) => withoutHidden(sourceOf(text, entry))).join('\n\n'));
}

function numericKey(typed: string, report: bank.Report): Key {
  const plain = typed.replace(/[_\s]/g, '');
  const [, low, high] = /^\[([^,]+),([^,]+)\]$/.exec(plain) ?? [];
  const [, middle, margin = '0', percent] = /^(.+?)(?:\+-(.+?)(%)?)?$/.exec(plain) ?? [];
  const [first, second] = (low ? [low, high] : [middle, margin]).map(bank.parseNumber);
  if (first === undefined || second === undefined) {
    report(`${excerpt(typed)} is not a number or a range, so the key is unknown.`);
    return bank.UNKNOWN;
  }
  const tolerance = percent ? bank.rounded(Math.abs(first * second) / 100) : second;
  return { kind: 'numeric', answers: [low ? bank.rangeAnswer(first, second) : { value: first, tolerance }] };
}

function readQuestion(text: string, { head, tail }: Site, report: bank.Report): bank.Draft {
  const answers = tail.filter(isAnswer);
  const kind = answers[0]?.kind;
  if (answers.some((each) => each.kind !== kind)) report('It has answers of two kinds. Only the first kind was read.');
  const own = answers.filter((each) => each.kind === kind);
  const follows = (at: number): boolean => tail[at + 1]?.kind === 'feedback' && /choice|box/.test(tail[at]?.kind ?? '');
  const solution = tail.filter((entry) => entry.kind === 'solution');
  const notes = tail.filter((entry, at) => entry.kind === 'verdict' || (entry.kind === 'feedback' && !follows(at - 1)));
  const wording = contentOf(text, [head]);
  const shared = { wording, feedback: contentOf(text, [...notes, ...solution]) };
  if ([...descendants(wording)].some(({ type }) => type === 'image'))
    report('Its picture is outside this file, so Thistle cannot see it. The link is kept.');
  if (kind === 'number') return { ...shared, type: 'numeric', key: numericKey(sourceOf(text, own[0]!), report) };
  if (kind === 'accepted')
    return {
      ...shared,
      type: 'short-answer',
      key: { kind: 'short', accepted: own.map((each) => ({ text: sourceOf(text, each) })) },
    };
  if (kind !== 'choice' && kind !== 'box') {
    const extras = { 'file upload': own[0]?.opener.startsWith('^') ?? false };
    return {
      wording,
      feedback: contentOf(text, notes),
      extras,
      type: 'essay',
      key: bank.openKey(contentOf(text, solution)),
    };
  }
  const draft: bank.Draft = {
    ...shared,
    type: kind === 'box' ? 'multiple-answer' : 'multiple-choice',
    options: own.map((each) => contentOf(text, [each])),
    optionFeedback: own
      .map((each) => tail.indexOf(each))
      .map((at) => (follows(at) ? contentOf(text, [tail[at + 1]!]) : null)),
    key: bank.choiceKey(
      own.map(({ opener }) => Number(opener.includes('*'))),
      kind === 'choice',
    ),
  };
  return kind === 'box' ? draft : bank.trueOrFalse(draft);
}

export function scanText2qti(text: string, fileName: string): bank.Scan<Site> {
  const entries = entriesIn(text);
  checkQuestionCount(fileName, entries.filter(({ kind }) => kind === 'question').length);
  const quiz = bank.newBank<Site>(fileName);
  const valueOf = (entry: Entry | undefined): string | undefined => entry && sourceOf(text, entry).replace(/\s+/g, ' ');
  const ofKind = (list: Entry[], kind: Entry['kind']): Entry | undefined => list.find((entry) => entry.kind === kind);
  const shuffled = entries.some((entry) => /^shuffle/i.test(entry.opener) && /true/i.test(sourceOf(text, entry)));
  let [before, region]: [Entry[], Entry[]] = [[], []];
  let group: Entry[] | undefined;
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at]!;
    const { kind } = entry;
    const where = `line ${entry.line}`;
    if (kind === 'question') {
      const tail: Entry[] = [];
      for (
        let next = entries[at + 1];
        next && (isAnswer(next) || /feedback|verdict|solution/.test(next.kind));
        next = entries[++at + 1]
      )
        tail.push(next);
      const points = ofKind(before, 'points');
      const span = { start: (before[0] ?? entry).start, end: (tail.at(-1) ?? entry).end };
      const site = { ...span, head: entry, points, tail, region, isInGroup: group !== undefined };
      const [title, marks] = [valueOf(ofKind(before, 'title')), bank.parseNumber(valueOf(points ?? group?.[0]))];
      quiz.add(where, entry.start, site, (report) => ({ ...readQuestion(text, site, report), title, marks, shuffled }));
      before = [];
    } else if (kind === 'title' || kind === 'points') before.push(entry);
    else if (kind === 'text' || kind === 'textTitle') {
      region = entries[at - 1]?.kind.startsWith('text') ? [...region, entry] : [entry];
      quiz.share({ stem: contentOf(text, region), place: { where } });
    } else if (kind === 'group') group = entry.opener.startsWith('END') ? undefined : [];
    else if (kind === 'groupPoints') group?.push(entry);
    else if (kind === 'code')
      quiz.report(where, 'Thistle runs no code, so the questions that this block prints were not read.');
    else if (!/setting|quizTitle|description/.test(kind))
      quiz.report(
        where,
        `${excerpt(text.slice(entry.start, entry.end))} belongs to no question, and was not read. Indent it if it goes on with the line above.`,
      );
  }
  const scan = quiz.finish(valueOf(ofKind(entries, 'quizTitle')));
  const description = ofKind(entries, 'description');
  if (description) scan.reading.exam.intro = contentOf(text, [description]);
  return scan;
}
