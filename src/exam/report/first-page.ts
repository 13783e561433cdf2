/** The page that a board reads: the answer, its picture, the plan, and what is asked of students. */
import { call, type Code, quote } from '../../documents/formats/pdf/typeset/code.ts';
import type { Setter } from '../../documents/formats/pdf/typeset/content.ts';
import { barsWith, chartKey, ROUTE_NAMES, STAGE_NAMES } from '../hardening/stat-text.ts';
import { count } from '../../platform/text/counts.ts';
import type { Bar, Report } from '../hardening/views.ts';
import { listCode } from './pieces.ts';

/** Bars differ in lightness and hatching, so that they survive a black-and-white printer. */
export const FIRST_PAGE_DEFINITIONS = String.raw`
#let hatch = tiling(size: (4pt, 4pt), line(start: (0pt, 4pt), end: (4pt, 0pt), stroke: 0.5pt + luma(110)))
#let bar(earned, unmeasured, low, high, pass, changed, whisker) = box(width: 100%, height: 11pt, fill: luma(240), {
  let place = place.with(top + left)
  place(rect(width: earned, height: 100%, fill: if changed { accent.lighten(25%) } else { luma(185) }))
  place(dx: earned, rect(width: unmeasured, height: 100%, fill: hatch))
  if whisker {
    place(dx: low, dy: 50%, line(length: high - low, stroke: 0.8pt))
    for end in (low, high) { place(dx: end, dy: 25%, line(angle: 90deg, length: 5.5pt, stroke: 0.8pt)) }
  }
  place(dx: pass, dy: -2pt, line(angle: 90deg, length: 15pt, stroke: 1.4pt))
})
#let pass-label(pass, body) = box(width: 100%, height: 8pt, place(dx: pass - 20mm, box(width: 40mm, align(center, text(9pt, weight: "bold", body)))))
#let chart(..cells) = block(breakable: false, above: 1.2em, below: 1em, text(9.5pt, grid(columns: (27mm, 1fr, 44mm), column-gutter: 3mm, row-gutter: 6pt, align: horizon, ..cells)))
#let route(body) = grid.cell(colspan: 3, inset: (top: 2pt), strong(body))
#let lesser(body) = heading(level: 2, text(fill: accent, body))
`;

function chartCode({ exposure, plan }: Report): Code {
  const { total, toPass, thin, lead } = exposure;
  const share = (marks: number): Code => `${((100 * marks) / total).toFixed(2)}%`;
  const barCodes = ({ stage, earned, unmeasured, low, high, text }: Bar): Code[] => [
    quote(STAGE_NAMES[stage]),
    call('bar', ...[earned, unmeasured, low, high, toPass].map(share), String(stage !== 'before'), String(!thin)),
    quote(text),
  ];
  const cells = [...Map.groupBy(barsWith(exposure, plan), ({ route }) => route)].flatMap(([route, own]) => [
    call(
      'route',
      quote(ROUTE_NAMES[route] + (route === lead && exposure.sitting.setting ? ' (fits how it is sat)' : '')),
    ),
    ...own.flatMap(barCodes),
  ]);
  const marks = total.toLocaleString('en-GB', { maximumFractionDigits: 1 });
  return call(
    'chart',
    '[]',
    call('pass-label', share(toPass), quote('Pass')),
    call('strong', quote(`Marks out of ${marks}`)),
    ...cells,
  );
}

function evidenceOf({ summary, exposure, rows }: Report): string[] {
  const { tested, gains, gainsByChance, accepted, toReview, carryOver, caveats } = summary;
  const chance = gainsByChance < 1 ? 'less than one' : `up to ${Math.ceil(gainsByChance)}`;
  const promising = rows.filter(({ state }) => state === 'promising').length;
  const found = exposure.thin
    ? `Of ${count(rows.length, 'question')}, ${promising} had a promising rewrite, on too few answers to confirm a gain. `
    : `Of ${count(tested, 'rewrite')} measured, ${gains} had a confirmed fall in the AI’s mark or its confidence, where chance would give ${chance}. `;
  const measured = tested > 0 ? found : '';
  return [
    `${measured}The convener has accepted ${count(accepted, 'rewrite')}${toReview > 0 ? `, and has yet to review ${toReview}` : ''}.`,
    ...carryOver.map(({ sentence }) => sentence),
    ...exposure.otherModels.map((answer) => `Another model’s answer. ${answer}`),
    ...caveats.slice(0, 1),
    'No student has sat these rewrites, and a student’s AI may be stronger. The next page gives all the limits.',
  ];
}

export function firstPageCodes(report: Report, setter: Setter): Code[] {
  const { exposure, plan } = report;
  const { answer, notes, sitting, demands } = exposure;
  const section = (title: string, sentences: string[]): Code[] => [
    call('lesser', quote(title)),
    sentences.length === 1 ? call('par', setter.text(sentences[0]!)) : listCode(sentences, setter),
  ];
  return [
    call('heading', quote('Could a student pass with an AI alone?')),
    call('panel', call('text', '12pt', call('strong', setter.text(answer)))),
    call('par', setter.text([`${sitting.text}.`, ...notes].join(' '))),
    ...(exposure.model && exposure.total > 0
      ? [chartCode(report), call('note', quote(chartKey(barsWith(exposure, plan), exposure.thin)))]
      : []),
    ...section('What to do about the marks that stay exposed', plan.sentences),
    ...(plan.questions.some(({ safeguard }) => safeguard === 'oral')
      ? [call('note', quote('This holds only if the mark for a question depends on its follow-up.'))]
      : []),
    call('lesser', quote('What the changes ask of students')),
    call('par', setter.text(demands.sentences.slice(0, 2).join(' ') || 'No question has changed.')),
    listCode(demands.sentences.slice(2), setter),
    ...section('The evidence', evidenceOf(report)),
  ];
}
