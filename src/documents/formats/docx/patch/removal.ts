import { child, type XmlElement } from '../../xml.ts';
import { withContent } from '../markup.ts';
import type { Paragraph } from '../read/paragraphs.ts';
import type { Flow } from '../read/tables.ts';
import { glyphsOf } from './compare.ts';
import { addTo, type Draft, reformat, revision } from './draft.ts';
import { applyGlyphEdits } from './runs.ts';

function removeParagraph(draft: Draft, { element, atoms, holdsBoxes }: Paragraph): void {
  // A paragraph that ends a section or anchors a text box is emptied, and loses its number.
  const stays = holdsBoxes || child(element, 'pPr', 'sectPr') !== undefined;
  applyGlyphEdits(
    draft,
    element,
    glyphsOf(atoms).map((glyph) => ({ ...glyph, dropped: true })),
  );
  if (draft.trackedAt) {
    if (!stays) reformat(draft, element, (own, mark) => [own, { ...mark, del: revision(draft, 'del') }]);
  } else if (stays) reformat(draft, element, ({ sectPr }) => [{ sectPr }, {}]);
  else draft.replaced.set(element, () => '');
}

/** The row's content is removed separately. */
export function removeRow(draft: Draft, row: XmlElement): void {
  const { xml } = draft.document;
  const [properties, firstCell] = [child(row, 'trPr'), child(row, 'tc')];
  const mark = revision(draft, 'del');
  // Word's schema requires `trPrChange` to be the last property.
  const earlier = child(properties, 'trPrChange');
  if (!mark) draft.replaced.set(row, () => '');
  else if (earlier) addTo(draft.before, earlier, mark);
  else if (properties) draft.replaced.set(properties, (inner) => withContent(xml, properties, inner() + mark));
  else if (firstCell)
    draft.replaced.set(row, (inner) =>
      withContent(xml, row, inner().replace(/(?=<w:tc[ >])/, `<w:trPr>${mark}</w:trPr>`)),
    );
}

export function removeFlow(draft: Draft, flow: Flow): void {
  if (flow.kind === 'paragraph') return removeParagraph(draft, flow);
  if (!draft.trackedAt) return void draft.replaced.set(flow.element, () => '');
  for (const { element, cells } of flow.rows) {
    removeRow(draft, element);
    for (const inner of cells.flatMap((cell) => cell.content)) removeFlow(draft, inner);
  }
}
