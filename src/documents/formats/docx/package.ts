import { posix } from 'node:path';
import { UserError } from '../../../platform/errors.ts';
import { FilePartError } from '../problems.ts';
import { childElements, parseXml, tag, type XmlElement } from '../xml.ts';
import type { ZipEntries } from '../zip.ts';
import { rewritePart, withContent } from './markup.ts';

export const CONTENT_TYPES = '[Content_Types].xml';
export const RELATIONSHIP_TYPES = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
export const NAMESPACES = {
  'xmlns:w': 'http://schemas.openxmlformats.org/wordprocessingml/2006/main',
  'xmlns:m': 'http://schemas.openxmlformats.org/officeDocument/2006/math',
};

export interface Part {
  name: string;
  xml: string;
  root: XmlElement;
}

export interface Relationship {
  id: string;
  /** The last word of its type: "image", "styles". */
  kind: string;
  /** The name of an entry, or an outside address, which is never fetched. */
  target: string;
  external: boolean;
}

export function readPart(entries: ZipEntries, name: string | undefined): Part | undefined {
  const bytes = entries.get(name ?? '');
  if (!name || !bytes?.length) return undefined;
  const xml = Buffer.from(bytes).toString();
  try {
    const root = parseXml(xml, `The file's ${name}`);
    if (root.brokenAt === undefined) return { name, xml, root };
  } catch (error) {
    throw error instanceof UserError ? new FilePartError(error.message, { cause: error }) : error;
  }
  throw new FilePartError(`The file is damaged inside (${name}). Open it, save a copy and try that.`);
}

export function writePart(entries: ZipEntries, name: string, xml: string): void {
  entries.set(name, Buffer.from(xml));
}

/** The package's own relationships belong to the part named "". */
export function relationshipsName(part: string): string {
  return posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`);
}

export function relationshipsOf(entries: ZipEntries, part: string): Relationship[] {
  return childElements(readPart(entries, relationshipsName(part))?.root).map(({ attributes }) => {
    const { Id = '', Type = '', Target = '', TargetMode } = attributes;
    const external = TargetMode === 'External';
    const target = external ? Target : posix.resolve('/', posix.dirname(part), Target).slice(1);
    return { id: Id, kind: posix.basename(Type), target, external };
  });
}

export function relatedName(entries: ZipEntries, part: string, kind: string): string | undefined {
  return relationshipsOf(entries, part).find((relationship) => relationship.kind === kind)?.target;
}

/** Filters and extends one of the package's flat lists: relationships or content types. */
export function editList(entries: ZipEntries, name: string, keep: (item: XmlElement) => boolean, added = ''): void {
  const part = readPart(entries, name);
  if (!part) return;
  const xml = rewritePart(part, (element, inner) => {
    if (element === part.root) return added ? withContent(part.xml, element, inner() + added) : undefined;
    return keep(element) ? undefined : '';
  });
  writePart(entries, name, xml);
}

export interface NewPart {
  name: string;
  contentType: string;
  relationship: { id: string; type: string };
  bytes: Uint8Array;
}

export function addParts(entries: ZipEntries, owner: string, parts: NewPart[]): void {
  if (parts.length === 0) return;
  const list = relationshipsName(owner);
  if (!entries.has(list)) {
    const xmlns = 'http://schemas.openxmlformats.org/package/2006/relationships';
    writePart(entries, list, xmlDocument(tag('Relationships', { xmlns })));
  }
  const relationships = parts.map(({ name, relationship: { id, type } }) =>
    tag('Relationship', { Id: id, Type: type, Target: posix.relative(`/${posix.dirname(owner)}`, `/${name}`) }),
  );
  const types = parts.map(({ name, contentType }) =>
    tag('Override', { PartName: `/${name}`, ContentType: contentType }),
  );
  editList(entries, list, () => true, relationships.join(''));
  editList(entries, CONTENT_TYPES, () => true, types.join(''));
  for (const { name, bytes } of parts) entries.set(name, bytes);
}

export function xmlDocument(root: string): string {
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n${root}`;
}
