import { call, type Code, quote, sequence } from '../../documents/formats/pdf/typeset/code.ts';
import type { Setter } from '../../documents/formats/pdf/typeset/content.ts';
import { boundPoints, points, thinCount } from '../hardening/stat-text.ts';
import type { Stat } from '../hardening/views.ts';

export const DEFINITIONS = String.raw`
#set text(size: 10.5pt)
#show heading.where(level: 1): set text(fill: accent)
#let note(body) = text(9pt, fill: muted, body)
#let kicker(body) = block(sticky: true, above: 1.3em, below: 0.7em, text(9pt, weight: "bold", fill: muted, tracking: 0.04em, upper(body)))
#let figures(columns, header, ..cells) = table(
  columns: columns,
  stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { hairline }),
  inset: (x, _) => (left: if x == 0 { 0pt } else { 5pt }, right: 5pt, y: 5pt),
  table.header(..header.map(strong)),
  ..cells.pos().map(cell => table.cell(breakable: false, cell)),
)
#let facts(..cells) = grid(columns: (30mm, 1fr), row-gutter: 0.75em, ..cells.pos().enumerate().map(((at, cell)) => if calc.even(at) { text(fill: muted, cell) } else { cell }))
#let sample(head, body) = block(width: 100%, stroke: (left: 1.5pt + luma(200)), inset: (left: 9pt, y: 2pt), {
  set text(9.5pt)
  block(sticky: true, below: 0.7em, head)
  body
})
`;

/** A figure, always with its interval and sample size, or its count. For a fall, pass an empty unit. */
export function statCode(stat: Stat | null | undefined, unit = '%'): Code {
  if (!stat) return call('note', quote('Not measured'));
  const end = unit === '%' ? points : boundPoints;
  const interval = `(${stat.thin ? thinCount(stat) : `${end(stat.low)} to ${end(stat.high)}, n = ${stat.n}`})`;
  return sequence(
    call('strong', quote(points(stat.mean) + unit)),
    quote(' '),
    call('box', call('note', quote(interval))),
  );
}

/** Those with no value are left out. */
export function factsCode(facts: [name: string, value: string | false | null | undefined][], setter: Setter): Code {
  return call('facts', ...facts.flatMap(([name, value]) => (value ? [quote(name), setter.text(value)] : [])));
}

export function listCode(items: string[], setter: Setter): Code {
  return call('list', 'spacing: 0.75em', ...items.map((item) => setter.text(item)));
}

export function headingCode(text: string): Code {
  return call('heading', quote(text));
}
