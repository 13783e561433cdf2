import { sameValue } from '../../documents/formats/changes.ts';
import { matchingTable } from '../../documents/formats/paper/matching.ts';
import { array, call, type Code, quote, sequence } from '../../documents/formats/pdf/typeset/code.ts';
import { contentCode, type Setter } from '../../documents/formats/pdf/typeset/content.ts';
import { keyCode, optionsCode } from '../../documents/formats/pdf/typeset/question.ts';
import type { AnswerView, Figures, Mark, QuestionView, WordingView } from '../hardening/views.ts';
import { parseMarkdown } from '../../documents/questions/markdown.ts';
import { decisionSummaryOf } from './decision.ts';
import { points } from '../hardening/stat-text.ts';
import { count } from '../../platform/text/counts.ts';
import { factsCode, listCode, statCode } from './pieces.ts';

const LONGEST_SAMPLE = 900;
const MARKERS: Record<Mark['by'], string> = {
  exact: 'against the key',
  model: 'by a model',
  convener: 'by the convener',
};
const ORIGINS: Record<WordingView['origin'], string> = {
  original: 'The original',
  winner: 'The best that the search found',
  finalist: 'A finalist of the search',
  own: 'The convener’s own wording',
  redesign: 'A redesign that the convener asked for',
};

/** Every answer that the convener judged, and otherwise the middle one by mark, so that none is picked to flatter. */
function sampleAnswers(answers: AnswerView[]): AnswerView[] {
  const judged = answers.filter(({ mark }) => mark?.by === 'convener');
  const marked = answers.filter(({ mark }) => mark);
  const ranked = (marked.length > 0 ? marked : answers).toSorted((a, b) => (a.mark?.value ?? 0) - (b.mark?.value ?? 0));
  return judged.length > 0 ? judged : ranked.slice(ranked.length >> 1, (ranked.length >> 1) + 1);
}

function markText({ mark, overruled }: AnswerView): string {
  if (!mark) return 'Not marked.';
  const verdict =
    mark.by === 'convener' ? ` (${mark.value === 1 ? 'right' : mark.value === 0 ? 'wrong' : 'partly right'})` : '';
  const replaced = overruled ? `, in place of ${points(overruled.value)}% ${MARKERS[overruled.by]}` : '';
  return `Marked ${points(mark.value)}%${verdict} ${MARKERS[mark.by]}${replaced}. ${mark.reason}`;
}

function answerCodes(answers: AnswerView[], name: string, setter: Setter): Code[] {
  // A reply's broken maths is shown as it was typed, which is no loss.
  const quiet = { ...setter, report: (): void => {} };
  return sampleAnswers(answers).map((answer) => {
    const text =
      answer.text.length > LONGEST_SAMPLE ? `${answer.text.slice(0, LONGEST_SAMPLE)}… (shortened)` : answer.text;
    const source = ` ${answer.source}${answer.style === 'pasted' ? ', pasted in' : ''}, ${answers.length > 1 ? `one of ${answers.length} answers` : 'its only answer'}`;
    const head = sequence(call('strong', quote(name)), call('note', setter.text(source)));
    return call(
      'sample',
      head,
      sequence(contentCode(parseMarkdown(text), quiet), 'parbreak()', call('emph', setter.text(markText(answer)))),
    );
  });
}

/** Answers with and without the notes stand behind different figures, so each kind has its own sample. */
function samplesCodes({ answers }: WordingView, name: string, setter: Setter): Code[] {
  const { alone = [], aided = [] } = Object.groupBy(answers, ({ withReadings }) => (withReadings ? 'aided' : 'alone'));
  return [
    ...answerCodes(alone, aided.length > 0 ? `${name}, without the notes` : name, setter),
    ...answerCodes(aided, `${name}, with the notes`, setter),
  ];
}

function figuresCode(before: Figures | null, after: WordingView | undefined): Code {
  const rows: [string, Exclude<keyof Figures, 'undecided' | 'model'>, 'markDrop' | 'drop' | null][] = [
    ['AI’s mark', 'mark', 'markDrop'],
    ['With its best prompt', 'bestMark', null],
    ['With the notes', 'markWithReadings', null],
    ['AI’s confidence', 'confidence', 'drop'],
  ];
  const cells = rows
    .filter(([, name, fall]) => fall ?? before?.[name] ?? after?.figures?.[name])
    .flatMap(([label, name, fall]) => [
      quote(label),
      statCode(before?.[name]),
      ...(after ? [statCode(after.figures?.[name]), fall ? statCode(after.comparison?.[fall], '') : '[]'] : []),
    ]);
  const model = (before ?? after?.figures)?.model ?? '';
  const header = after ? [model, 'Before', 'After', 'Fall, in points'] : [model, 'As written'];
  return call(
    'block',
    'breakable: false',
    'above: 1.4em',
    call('figures', array(header.map((_, at) => (at === 0 ? '34mm' : '1fr'))), array(header.map(quote)), ...cells),
  );
}

function wordingCode({ question }: QuestionView, { type, wording, options }: WordingView, setter: Setter): Code {
  const shown = type === 'matching' ? contentCode(matchingTable(question), setter) : optionsCode(options ?? [], setter);
  return sequence(contentCode(wording, setter), 'parbreak()', shown);
}

/** `said` holds the caveats that the report has already made for the whole paper. */
export function questionCodes(view: QuestionView, said: Set<string>, setter: Setter): Code[] {
  const { row, original, stems, redraws } = view;
  const { after, decision, fairness } = decisionSummaryOf(view);
  const before = row.original;
  const kicker = (text: string): Code => call('kicker', quote(text));
  const title = `Question ${row.label}${row.marks === null ? '' : ` · ${count(row.marks, 'mark')}`}`;
  const samples = [
    ...samplesCodes(original, after ? 'Before' : 'As written', setter),
    ...(after ? samplesCodes(after, 'After', setter) : []),
  ];
  const redrawn = redraws.unreadable + redraws.refused + redraws.cutOff;
  const notes = [
    ...row.flags,
    ...view.caveats.filter((caveat) => !said.has(caveat)),
    ...(after?.elsewhere ?? []).map(({ model, summary }) => `On ${model.name}: ${summary}`),
  ];
  const { demands = [], minutes = 0 } = after?.addedWork ?? {};
  const keyStates = {
    original: '',
    drafted: 'Drafted, and not yet confirmed',
    confirmed: `New. ${after?.keyEvidence ?? ''}`,
    approved: 'Approved by the convener',
    stale: 'Out of date',
  };
  const facts = factsCode(
    [
      ['Decision', decision],
      ['Rewrite', after && ORIGINS[after.origin] + (after.verbs.length > 0 ? ` (${after.verbs.join(', ')})` : '')],
      ['Moves', after?.moves.map(({ title }) => title).join('; ')],
      ['Rests on', after?.sources.map(({ file, quote: words }) => `${file}: “${words}”`).join(' ')],
      [
        'Bloom’s level',
        (after && after.bloom !== original.bloom ? `${original.bloom} → ${after.bloom}` : original.bloom).replace(
          'analyze',
          'analyse',
        ),
      ],
      ['Fairness', fairness],
      [
        'Added work',
        after && (demands.length > 0 ? `${demands.join(', ')}; about ${count(minutes, 'minute')}` : 'None found'),
      ],
      ['Answer key', after && keyStates[after.keyState]],
      [
        'Drawn again',
        redrawn > 0 && `${redraws.unreadable} unreadable, ${redraws.refused} refused, ${redraws.cutOff} cut off`,
      ],
    ],
    setter,
  );
  return [
    call('heading', 'level: 2', setter.text(title)),
    call('block', 'sticky: true', call('emph', setter.text(row.summary))),
    ...(stems.length > 0 ? [kicker('Shared stem'), ...stems.map(({ content }) => contentCode(content, setter))] : []),
    kicker(after ? 'Before' : 'Wording'),
    wordingCode(view, original, setter),
    call('panel', keyCode(original, setter)),
    ...(after
      ? [
          kicker(row.decision === 'accepted' ? 'After' : 'After (proposed, not in the paper)'),
          ...(after.stem ? [contentCode(after.stem, setter), 'parbreak()'] : []),
          wordingCode(view, after, setter),
        ]
      : []),
    ...(after && !sameValue(after.key, original.key) ? [call('panel', keyCode(after, setter))] : []),
    ...((before ?? after?.figures) ? [figuresCode(before, after)] : []),
    call('block', 'breakable: false', facts),
    ...(samples.length > 0 ? [kicker('The AI’s answers'), ...samples] : []),
    ...(notes.length > 0 ? [kicker('To bear in mind'), listCode(notes, setter)] : []),
  ];
}
