import { child, childElements, textOf, type XmlElement } from '../../xml.ts';
import { type Atom, stretches } from '../atoms.ts';
import { sourceOf, withContent } from '../markup.ts';
import { textXml } from '../write/writer.ts';
import { type Properties, propertiesOf, propertiesXml, without } from '../write/properties.ts';
import type { Glyph } from './compare.ts';
import { addTo, deleted, type Draft, prepend, revision } from './draft.ts';

/** A character of the file, and the change to make to it. */
export interface GlyphEdit extends Glyph<Atom> {
  dropped?: boolean;
  properties?: Properties;
  /** New runs that follow it. */
  after?: string;
}

export function runProperties(draft: Draft, run: XmlElement | undefined): Properties {
  return without(propertiesOf(draft.document.xml, child(run, 'rPr')), 'rPrChange', 'ins', 'del');
}

/** Splits a run wherever its characters need different changes. */
function runXml(draft: Draft, run: XmlElement, changes: GlyphEdit[]): string {
  const { xml } = draft.document;
  const byElement = Map.groupBy(changes, (change) => change.piece.element);
  const parts = childElements(run).flatMap((element): { change?: GlyphEdit; text?: string; element: XmlElement }[] => {
    const own = byElement.get(element);
    if (!own) return element.local === 'rPr' ? [] : [{ element }];
    if (element.local !== 't' || own[0]!.piece.node) return [{ change: own[0], element }];
    // The file's own characters, which in a symbol font are not the ones that were read.
    const characters = Array.from(textOf(element).replaceAll('\n', ' '));
    return own.map((change, at) => ({ change, text: characters[at], element }));
  });
  let insertions = 0;
  const groups = stretches(parts, ({ change }) => {
    const key = `${insertions} ${change?.dropped} ${JSON.stringify(change?.properties)}`;
    if (change?.after) insertions++;
    return key;
  });
  const oldProperties = sourceOf(xml, child(run, 'rPr'));
  const written = groups.map((group) => {
    const { dropped, properties } = group[0].change ?? {};
    const content = stretches(group, ({ element }) => element).map((same) =>
      same[0].text === undefined ? sourceOf(xml, same[0].element) : textXml(same.map(({ text }) => text).join('')),
    );
    const rPrChange =
      properties && revision(draft, 'rPrChange', propertiesXml('rPr', runProperties(draft, run)) || '<w:rPr/>');
    const whole = withContent(
      xml,
      run,
      (properties ? propertiesXml('rPr', { ...properties, rPrChange }) : oldProperties) + content.join(''),
    );
    return (dropped ? deleted(draft, whole) : whole) + (group.at(-1)!.change?.after ?? '');
  });
  return written.join('');
}

/** The link, field, displayed equation or earlier tracked insertion that holds a character. New words go outside these. */
function holderOf(holders: XmlElement[], { piece: { element } }: GlyphEdit): XmlElement | undefined {
  return element && holders.find(({ start, end }) => start <= element.start && element.end <= end);
}

function settleHolder(draft: Draft, holder: XmlElement, changes: GlyphEdit[]): void {
  const { xml } = draft.document;
  const isEquation = holder.local === 'oMathPara';
  for (const change of changes.filter(({ after }) => after)) {
    if (change === changes.at(-1) || isEquation) {
      addTo(draft.after, holder, change.after!);
      change.after = undefined;
    } else if (holder.local === 'ins' && childElements(holder).includes(change.piece.run!)) {
      const reopened = xml.slice(holder.start, holder.innerStart).replace(/(?<=:id=")\d+/, `${++draft.writer.lastId}`);
      change.after = `</${holder.name}>${change.after}${reopened}`;
    }
  }
  if (changes.every((change) => change.dropped) && (isEquation || !draft.trackedAt)) {
    draft.replaced.set(holder, () => deleted(draft, sourceOf(xml, holder)));
  } else if (isEquation && draft.trackedAt) {
    // A tracked change cannot stand between the lines of a displayed equation, only inside one.
    for (const { piece } of changes.filter(({ dropped }) => dropped)) {
      draft.replaced.set(piece.element!, (inner) => withContent(xml, piece.element!, deleted(draft, inner())));
    }
  }
}

/** A field goes when all that it shows has gone, and new words go after its end. */
function settleFields(draft: Draft, changes: GlyphEdit[]): void {
  for (const [field, own] of Map.groupBy(changes, (change) => change.piece.field)) {
    if (!field) continue;
    const last = own.at(-1)!;
    if (last.after) addTo(draft.after, field.runs.at(-1)!, last.after);
    last.after = undefined;
    if (own.some((change) => !change.dropped)) continue;
    for (const run of field.runs) draft.replaced.set(run, () => deleted(draft, sourceOf(draft.document.xml, run)));
  }
}

/** Makes the changes to a paragraph's characters. `opening` goes before them all. Untouched runs stay as they are. */
export function applyGlyphEdits(draft: Draft, paragraph: XmlElement, all: GlyphEdit[], opening = ''): void {
  const { xml } = draft.document;
  settleFields(draft, all);
  const changes: GlyphEdit[] = [];
  let start = opening;
  for (const change of all) {
    const previous = changes.at(-1);
    if (change.piece.element) changes.push(change);
    else if (change.after && previous && previous.piece.element!.start > paragraph.start)
      previous.after = (previous.after ?? '') + change.after;
    else start += change.after ?? '';
  }
  if (start) prepend(draft, paragraph, start);
  const holders = childElements(paragraph).filter(({ local }) =>
    /^(hyperlink|fldSimple|oMathPara|ins|moveTo)$/.test(local),
  );
  for (const [holder, own] of Map.groupBy(changes, (change) => holderOf(holders, change)))
    if (holder) settleHolder(draft, holder, own);
  for (const [owner, own] of Map.groupBy(changes, ({ piece }) => piece.run ?? piece.element!)) {
    const [{ piece, dropped, after }] = own as [GlyphEdit];
    if (!own.some((change) => change.dropped ?? change.properties ?? change.after) || draft.replaced.has(owner))
      continue;
    if (piece.run) draft.replaced.set(owner, () => runXml(draft, owner, own));
    else
      draft.replaced.set(
        owner,
        (inner) => (dropped ? deleted(draft, sourceOf(xml, owner)) : withContent(xml, owner, inner())) + (after ?? ''),
      );
  }
}
