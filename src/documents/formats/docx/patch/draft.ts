import { child, childElements, escapeXml, type XmlElement } from '../../xml.ts';
import { rewritePart, sourceOf, withContent } from '../markup.ts';
import { NAMESPACES, type Part } from '../package.ts';
import type { Writer } from '../write/writer.ts';
import { type Properties, propertiesOf, propertiesXml } from '../write/properties.ts';

/** The changes to a document, gathered by element and then made in one pass. */
export interface Draft {
  document: Part;
  writer: Writer;
  /** When changes are tracked, the time that they carry. */
  trackedAt?: string;
  replaced: Map<XmlElement, (inner: () => string) => string>;
  before: Map<XmlElement, string>;
  after: Map<XmlElement, string>;
}

export function addTo(map: Map<XmlElement, string>, element: XmlElement, xml: string): void {
  map.set(element, (map.get(element) ?? '') + xml);
}

/** A tracked change of some kind, around its content if it has any. Without tracking there is no mark. */
export function revision({ writer, trackedAt }: Draft, kind: 'ins' | 'del' | 'rPrChange', content = ''): string {
  if (!trackedAt) return '';
  const start = `<w:${kind} w:id="${++writer.lastId}" w:author="Thistle" w:date="${escapeXml(trackedAt)}"`;
  return content ? `${start}>${content}</w:${kind}>` : `${start}/>`;
}

/** What stands in the place of deleted runs: nothing, unless changes are tracked. */
export function deleted(draft: Draft, xml: string): string {
  if (!draft.trackedAt || !xml) return '';
  // The text inside a deleted text box must stay `w:t`, and not become `w:delText`.
  if (/<w:txbxContent/.test(xml)) return revision(draft, 'del', xml);
  return revision(
    draft,
    'del',
    xml.replace(/(<\/?w:)t(?=[ >/])/g, '$1delText').replace(/(<\/?w:)instrText/g, '$1delInstrText'),
  );
}

/** Changes the properties of a paragraph, and those of the mark that ends it. */
export function reformat(
  draft: Draft,
  paragraph: XmlElement,
  change: (own: Properties, mark: Properties) => [Properties, Properties],
): void {
  const { xml } = draft.document;
  const old = child(paragraph, 'pPr');
  const [own, mark] = change(propertiesOf(xml, old), propertiesOf(xml, child(old, 'rPr')));
  const written = propertiesXml('pPr', { ...own, rPr: propertiesXml('rPr', mark) });
  if (old) draft.replaced.set(old, () => written);
  else if (written) draft.replaced.set(paragraph, (inner) => withContent(xml, paragraph, written + inner()));
}

/** Puts runs at the start of a paragraph. */
export function prepend(draft: Draft, paragraph: XmlElement, runs: string): void {
  const first = childElements(paragraph).find((element) => element.local !== 'pPr');
  if (first) addTo(draft.before, first, runs);
  else draft.replaced.set(paragraph, (inner) => withContent(draft.document.xml, paragraph, inner() + runs));
}

export function finishDraft(draft: Draft): string {
  const { document, replaced, before, after } = draft;
  const { xml, root } = document;
  const touched = [...replaced.keys(), ...before.keys(), ...after.keys()]
    .map(({ start }) => start)
    .sort((a, b) => a - b);
  const isTouched = ({ start, end }: XmlElement): boolean => {
    let [low, high] = [0, touched.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (touched[middle]! < start) low = middle + 1;
      else high = middle;
    }
    return low < touched.length && touched[low]! < end;
  };
  const written = rewritePart(document, (element, inner) => {
    if (!isTouched(element)) return sourceOf(xml, element);
    // A text box is stored a second time for Word 2007, and that copy would keep the old words.
    if (element.local === 'AlternateContent') {
      const fallback = child(element, 'Fallback');
      if (fallback) return withContent(xml, element, inner().replace(sourceOf(xml, fallback), ''));
    }
    if (element.local === 'tc' || element.local === 'txbxContent')
      return withContent(xml, element, closedByParagraph(inner()));
    const own =
      replaced.get(element)?.(inner) ??
      xml.slice(element.start, element.innerStart) + inner() + xml.slice(element.innerEnd, element.end);
    return (before.get(element) ?? '') + own + (after.get(element) ?? '');
  });
  const missing = Object.entries(NAMESPACES).filter(
    ([name]) => !root.attributes[name] && written.includes(`<${name.slice(6)}:`),
  );
  const at = root.start + 1 + root.name.length;
  return written.slice(0, at) + missing.map(([name, address]) => ` ${name}="${address}"`).join('') + written.slice(at);
}

/** Word refuses a cell or a text box that does not end in a paragraph. */
export function closedByParagraph(content: string): string {
  const lastParagraph = Math.max(...['</w:p>', '<w:p/>', '<w:p '].map((text) => content.lastIndexOf(text)));
  return lastParagraph > content.lastIndexOf('</w:tbl>') ? content : `${content}<w:p/>`;
}
