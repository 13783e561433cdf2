import type { Content, Opaque } from '../../questions/content.ts';
import { BLANK_LINE, blankNode, mask, readMasked, variableNode } from '../bank/fields.ts';
import { plainText } from '../bank/writing.ts';
import type { HtmlContext } from '../html/context.ts';
import { readMarkup } from '../html/read.ts';
import { child, childElements, findAll, outerSource, textOf, type XmlElement, type XmlNode } from '../xml.ts';
import { sortedChoices } from '../bank/reading.ts';

export interface ItemSource {
  item: XmlElement;
  xml: string;
  context: HtmlContext;
}

export function isInteraction({ local }: XmlElement): boolean {
  return local.endsWith('Interaction') && local !== 'endAttemptInteraction';
}

export function isInline({ local }: XmlElement): boolean {
  return local === 'textEntryInteraction' || local === 'inlineChoiceInteraction';
}

export function interactionsOf(item: XmlElement): XmlElement[] {
  return findAll(child(item, 'itemBody'), isInteraction);
}

/** Feedback and the marker's rubric stand in the body, but a student does not see them with the question. */
export function isHidden(element: XmlElement): boolean {
  const { local, attributes } = element;
  if (local === 'rubricBlock') return !attributes.view?.includes('candidate');
  return (
    local === 'endAttemptInteraction' ||
    (/^feedback(Inline|Block)$/.test(local) && findAll(element, isInteraction).length === 0)
  );
}

/** The box of a short answer that stands alone after the question, and so is no part of its wording. */
export function closingBox(item: XmlElement): XmlElement | undefined {
  const [box, ...others] = interactionsOf(item);
  const last = childElements(child(item, 'itemBody')).findLast((element) => !isHidden(element));
  const isAlone =
    box?.local === 'textEntryInteraction' &&
    others.length === 0 &&
    last &&
    last.start <= box.start &&
    box.end <= last.end;
  return isAlone && !textOf(last).trim() && findAll(last, ({ local }) => /^(img|object|math)$/.test(local)).length === 0
    ? last
    : undefined;
}

export function choiceTexts(interaction: XmlElement, source: ItemSource): Map<string, string> {
  return new Map(
    childElements(interaction, 'inlineChoice').map((choice) => [
      choice.attributes.identifier ?? '',
      plainText(readPart(choice, source)),
    ]),
  );
}

/** The content of the body, a choice or a feedback. An interaction gives its prompt, or with `whole` its choices too. */
export function readPart(parent: XmlElement | undefined, source: ItemSource, whole = false): Content {
  const { item, xml, context } = source;
  const skipped = parent?.local === 'itemBody' ? closingBox(item) : undefined;
  const fields: Opaque[] = [];
  let blanks = 0;
  const masked = (node: Opaque): string => mask(fields.push(node) - 1);
  const visible = (node: XmlNode): XmlNode => {
    if (typeof node === 'string') return node;
    if (node === skipped || isHidden(node)) return '';
    if (node.local === 'printedVariable')
      return masked(variableNode(node.attributes.identifier ?? '', 'qti21', outerSource(xml, node)));
    if (isInline(node)) {
      const texts = [...choiceTexts(node, source).values()];
      const choices = node.attributes.shuffle === 'true' ? sortedChoices(texts) : texts;
      return masked(blankNode(blanks++, texts.length > 0 ? choices : undefined, 'qti21', outerSource(xml, node)));
    }
    if (node.local === 'gap') return BLANK_LINE;
    const children = isInteraction(node) && !whole ? childElements(node, 'prompt') : node.children;
    const isBlock = isInteraction(node) || /^(prompt|simple\w*Choice|gapText|\w+Block)$/.test(node.local);
    return { ...node, local: isBlock ? 'div' : node.local, children: children.map(visible) };
  };
  const nodes = parent?.children.map(visible) ?? [];
  return readMasked(fields, context, (masking) => readMarkup(nodes, xml, masking));
}
