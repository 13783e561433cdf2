import { BULLET } from '../../paper/block.ts';
import { child } from '../../xml.ts';
import { implied, plainText } from '../atoms.ts';
import { OPTION_LABEL, type SourceBlock } from '../read/body.ts';
import type { Paragraph } from '../read/paragraphs.ts';
import type { Line } from '../write/lines.ts';
import { STEP } from '../write/lists.ts';
import { literalMark, piecesXml } from '../write/writer.ts';
import { type Properties, propertiesOf, propertiesXml, without } from '../write/properties.ts';
import { tableXml } from '../write/table.ts';
import { type Draft, revision } from './draft.ts';
import { formatLike } from './wording.ts';

const NO_NUMBER = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>';

export function kindOf({ block: { node } }: SourceBlock): Line['kind'] {
  return node.type === 'table' || node.type === 'code' || node.type === 'heading' ? node.type : 'text';
}

/** A new paragraph or table, formatted like the block that it names, or else to suit the one that it stands beside. */
export function insertionXml(draft: Draft, line: Line, model: SourceBlock): string {
  const { writer, document } = draft;
  const paragraph: Paragraph | undefined = model.flows[0].kind === 'paragraph' ? model.flows[0] : undefined;
  const indent = Math.max(paragraph?.indent.rest ?? 0, 0) + STEP * line.depth;
  const indented = `<w:ind w:left="${indent}" w:firstLine="0"/>`;
  const mark = (): string => propertiesXml('rPr', { ins: revision(draft, 'ins') });
  // The empty paragraph keeps the table from joining one that follows it.
  if (line.table)
    return `${tableXml(writer, line.table, indent, () => revision(draft, 'ins'))}<w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="120" w:lineRule="exact"/>${mark()}</w:pPr></w:p>`;

  const isAlike = paragraph !== undefined && kindOf(model) === line.kind;
  const named = line.block.like !== undefined;
  const inList =
    isAlike && named && paragraph.list && line.number && (line.number === BULLET) === (paragraph.number === BULLET);
  let properties: Properties = { ind: indented };
  if (isAlike) {
    properties = without(
      propertiesOf(document.xml, child(paragraph.element, 'pPr')),
      'sectPr',
      'pPrChange',
      'pageBreakBefore',
      'framePr',
      model.block.marked ? 'shd' : '',
    );
    if (paragraph.list && !inList) Object.assign(properties, { numPr: NO_NUMBER, ind: indented });
    else if (!inList && (line.depth > 0 || (paragraph.indent.first !== paragraph.indent.rest && !named)))
      properties.ind = indented;
    if (!named) properties.jc = undefined;
  } else if (line.kind === 'code') properties.spacing = '<w:spacing w:before="0" w:after="0"/>';

  const label = line.number && !inList ? [implied(`${line.number} `)] : [];
  const pieces = [...label, ...line.pieces].map((piece) =>
    line.kind === 'heading' && !isAlike ? { ...piece, emphases: ['strong' as const, ...piece.emphases] } : piece,
  );
  const example = isAlike || kindOf(model) === 'text' ? paragraph : undefined;
  const content = piecesXml(
    writer,
    pieces,
    formatLike(draft, example, !named || (line.block.role === 'option' && !line.block.marked)),
  );
  const literal = line.kind === 'code' ? OPTION_LABEL.test(plainText(pieces)) : line.block.literal;
  return `<w:p>${propertiesXml('pPr', { ...properties, rPr: mark() })}${literal ? literalMark(writer) : ''}${content}</w:p>`;
}
