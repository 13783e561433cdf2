import type { Exam } from '../../../questions/exam.ts';
import type { Assets, Edition, Written } from '../../format.ts';
import { BULLET } from '../../paper/block.ts';
import { layOut } from '../../paper/layout.ts';
import { tag } from '../../xml.ts';
import { zip, type ZipEntries } from '../../zip.ts';
import { implied, type Piece } from '../atoms.ts';
import {
  addParts,
  CONTENT_TYPES,
  NAMESPACES,
  type NewPart,
  RELATIONSHIP_TYPES,
  writePart,
  xmlDocument,
} from '../package.ts';
import { footerXml, PAGE_XML, SETTINGS_XML, type StyleId, STYLES_XML } from './design.ts';
import { type Line, linesOf } from './lines.ts';
import { type Lists, newLists, STEP } from './lists.ts';
import { literalMark, newWriter, type Writer, piecesXml } from './writer.ts';
import { propertiesXml } from './properties.ts';
import { tableXml } from './table.ts';

function styleOf({ block: { role, level, node }, kind, number }: Line): StyleId {
  if (kind === 'code') return 'Code';
  if (role === 'title') return 'Title';
  if (node.type === 'heading') return node.depth <= 2 ? 'Heading1' : node.depth === 3 ? 'Heading2' : 'Heading3';
  if (role === 'question' && number) return level === 0 ? 'Question' : 'Part';
  return role === 'option' ? 'Option' : role === 'key' ? 'Key' : 'BodyText';
}

/** Marks stand at the right margin. */
function withMarksTab(pieces: Piece[]): Piece[] {
  const last = pieces.at(-1);
  if (!last || last.emphases.length > 0) return pieces;
  return pieces.with(-1, { ...last, text: last.text.replace(/(?:^| )(\[[\d.]+) (marks?\])$/, '\t$1\u00a0$2') });
}

function paragraphXml(writer: Writer, lists: Lists, line: Line, [previous, next]: (Line | undefined)[]): string {
  const { block, number, kind, depth } = line;
  const { level = 0, role } = block;
  const style = styleOf(line);
  const indent = STEP * (level + depth + (number ? 1 : 0));
  if (line.table) return (previous?.table ? '<w:p/>' : '') + tableXml(writer, line.table, indent);
  const numPr = number && lists.numbered(number, level, role === 'option');
  const typed =
    number && !numPr ? [{ ...implied(`${number}\t`), emphases: style === 'Question' ? ['strong' as const] : [] }] : [];
  const pieces = role === 'question' && !block.literal ? withMarksTab(line.pieces) : line.pieces;
  const startsItem = next?.block.role === 'question' && (next.block.level ?? 0) <= level;
  // LibreOffice leaves a heading behind when its question moves on with its key, so there the key may follow overleaf.
  const opensSection = previous?.block.role === 'section' && role === 'question' && next?.block.role === 'key';
  const staysWithNext =
    next &&
    !opensSection &&
    !startsItem &&
    (role === 'question' ||
      next.block.role === 'option' ||
      next.table ||
      (role === 'option' && next.block.role === 'key') ||
      (kind === 'code' && next.kind === 'code'));
  const properties = propertiesXml('pPr', {
    pStyle: `<w:pStyle w:val="${style}"/>`,
    keepNext: staysWithNext ? '<w:keepNext/>' : '',
    numPr,
    spacing: previous?.table && !['Question', 'Heading1'].includes(style) ? '<w:spacing w:before="180"/>' : '',
    ind: indent > 0 ? `<w:ind w:left="${indent}"${number ? ` w:hanging="${STEP}"` : ''}/>` : '',
  });
  const content = piecesXml(writer, [...typed, ...pieces], kind === 'code' ? () => ({}) : undefined);
  return `<w:p>${properties}${block.literal ? literalMark(writer) : ''}${content}</w:p>`;
}

function part(kind: string, xml: string, relationship = kind): NewPart {
  return {
    name: `word/${kind}.xml`,
    contentType: `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind === 'document' ? 'document.main' : kind}+xml`,
    relationship: { id: relationship, type: `${RELATIONSHIP_TYPES}/${relationship}` },
    bytes: Buffer.from(xmlDocument(xml)),
  };
}

export function writeDocx(exam: Exam, assets: Assets, edition: Edition): Written {
  const { blocks, problems } = layOut(exam, edition);
  const [writer, lists, lines] = [newWriter(assets), newLists(), blocks.flatMap(linesOf)];
  const path: string[] = [];
  const body = lines.map((line, index) => {
    if (line.block.role === 'question' && line.number && line.number !== BULLET)
      path.splice(line.block.level ?? 0, Infinity, line.number.replace(/\.$/, ''));
    writer.where = path.length > 0 ? `question ${path.join('')}` : 'the instructions';
    return paragraphXml(writer, lists, line, [lines[index - 1], lines[index + 1]]);
  });
  if (lines.at(-1)?.table ?? lines.length === 0) body.push('<w:p/>');

  const entries: ZipEntries = new Map();
  const relationships = { Extension: 'rels', ContentType: 'application/vnd.openxmlformats-package.relationships+xml' };
  const types = [tag('Default', relationships), tag('Default', { Extension: 'xml', ContentType: 'application/xml' })];
  writePart(
    entries,
    CONTENT_TYPES,
    xmlDocument(tag('Types', { xmlns: 'http://schemas.openxmlformats.org/package/2006/content-types' }, ...types)),
  );
  const document = tag(
    'w:document',
    { ...NAMESPACES, 'xmlns:r': RELATIONSHIP_TYPES },
    `<w:body>${body.join('')}${PAGE_XML}</w:body>`,
  );
  addParts(entries, '', [part('document', document, 'officeDocument')]);
  addParts(entries, 'word/document.xml', [
    part('styles', STYLES_XML),
    part('numbering', lists.xml()),
    part('settings', SETTINGS_XML),
    part('footer', footerXml(edition === 'guide' ? 'Marking guide: not for students  ·  ' : '')),
    ...writer.media.values(),
  ]);
  return { bytes: zip(entries), problems: [...problems, ...writer.problems] };
}
