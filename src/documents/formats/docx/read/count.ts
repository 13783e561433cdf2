import { MAX_QUESTIONS } from '../../limits.ts';
import { checkNumbering } from '../../paper/count.ts';
import { parseXml, type XmlElement } from '../../xml.ts';
import type { ListPosition } from './numbering.ts';

/** Enough to hold "Question 20001". */
const OPENING = 24;

/** A paragraph's properties as XML, without the earlier ones that a tracked change keeps. */
function propertiesOf(paragraph: string): string {
  const from = paragraph.indexOf('<w:pPr>');
  const length = paragraph.slice(from).search(/<\/w:pPr>|<w:pPrChange/);
  return from < 0 || length < 0 ? '' : `${paragraph.slice(from, from + length)}</w:pPr>`;
}

function typedOpening(paragraph: string): string {
  let text = '';
  for (const [, typed = '\t'] of paragraph.matchAll(/<w:t(?: [^<>]*)?>([^<]*)|<w:tab\/>/g)) {
    if ((text += typed).length >= OPENING) break;
  }
  return text.trimStart().slice(0, OPENING);
}

/** Refuses a paper of too many questions from how its paragraphs begin, before the costly work of parsing them. */
export function checkParagraphNumbers(
  xml: string,
  fileName: string,
  numberOf: (paragraph: XmlElement) => ListPosition | undefined,
): void {
  const paragraphs = xml.split('</w:p>');
  if (paragraphs.length <= MAX_QUESTIONS) return;
  // Few paragraphs differ in their properties, which are all that an automatic number depends on.
  const shells = new Map<string, XmlElement>();
  const openings = paragraphs.map((paragraph) => {
    const properties = propertiesOf(paragraph);
    if (!shells.has(properties)) shells.set(properties, parseXml(`<w:p>${properties}</w:p>`, fileName));
    const position = numberOf(shells.get(properties)!);
    // The inner levels of a list are indented, as they would be in a text file.
    return position?.label ? `${' '.repeat(position.depth)}${position.label}\t` : typedOpening(paragraph);
  });
  checkNumbering(fileName, openings);
}
