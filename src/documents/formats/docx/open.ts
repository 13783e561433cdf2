import { UserError } from '../../../platform/errors.ts';
import type { SourceFile } from '../format.ts';
import type { PaperFile, Material } from '../paper/block.ts';
import { child, childElements, type XmlElement, findAll, textOf } from '../xml.ts';
import { unzip } from '../zip.ts';
import { plainText } from './atoms.ts';
import type { CroppedPictures } from './crops.ts';
import { attribute } from './markup.ts';
import { readPart, relatedName, relationshipsOf } from './package.ts';
import { rewriteDocx } from './patch/rewrite.ts';
import { readBody, readProse } from './read/body.ts';
import type { Context } from './read/context.ts';
import { checkParagraphNumbers } from './read/count.ts';
import { paragraphNumberer } from './read/numbering.ts';
import { readStyles } from './read/styles.ts';

function contextOf(file: SourceFile, cropped: CroppedPictures = new Map()): Context {
  const entries = unzip(file);
  const name = relatedName(entries, '', 'officeDocument') ?? '';
  const related = (kind: string): XmlElement | undefined => readPart(entries, relatedName(entries, name, kind))?.root;
  const [styles, numbering] = [readStyles(related('styles')), related('numbering')];
  checkParagraphNumbers(
    Buffer.from(entries.get(name) ?? []).toString(),
    file.name,
    paragraphNumberer(numbering, styles),
  );
  const document = readPart(entries, name);
  if (!document || !child(document.root, 'body')) {
    throw new UserError(
      `${file.name} is not a Word document. Open it, and use Save As to make a Word Document (.docx).`,
    );
  }
  const notes = [...childElements(related('footnotes')), ...childElements(related('endnotes'))];
  return {
    entries,
    document,
    relationships: new Map(
      relationshipsOf(entries, document.name).map((relationship) => [relationship.id, relationship]),
    ),
    styles,
    notes: new Map(notes.map((note) => [`${note.local}Reference ${attribute(note, 'id')}`, note])),
    numberOf: paragraphNumberer(numbering, styles),
    cropped,
    assets: new Map(),
    problems: [],
    paragraphCount: 0,
    openFields: [],
    counters: new Map(),
  };
}

function headersOf({ entries, relationships }: Context): string[] {
  return [...relationships.values()]
    .filter(({ kind }) => kind === 'header' || kind === 'footer')
    .flatMap(({ target }) => findAll(readPart(entries, target)?.root, 'p'))
    .map((paragraph) =>
      findAll(paragraph, ({ local }) => local === 't' || local === 'tab')
        .map((each) => (each.local === 't' ? textOf(each) : '\t'))
        .join('')
        .trim(),
    );
}

export function openDocxProse(file: SourceFile): Material {
  const context = contextOf(file);
  return { blocks: readProse(context), problems: context.problems };
}

/** `cropped` are read in place of the whole pictures, and `forStudents` replace them in a student paper. */
export function openDocx(file: SourceFile, cropped: CroppedPictures = new Map(), forStudents = cropped): PaperFile {
  const context = contextOf(file, cropped);
  const sources = readBody(context);
  // The title in the file's properties is often left over from another year's paper.
  const title = sources
    .map(({ flows }) => flows[0])
    .find((flow) => flow.kind === 'paragraph' && flow.style === 'title');
  return {
    blocks: sources.map(({ block }) => block),
    assets: context.assets,
    problems: context.problems,
    headers: headersOf(context),
    title:
      title?.kind === 'paragraph'
        ? plainText(title.atoms)
            .replace(/[\s\ufffc]+/g, ' ')
            .trim()
        : undefined,
    rewrite: async (edits, options) => rewriteDocx(file, { ...context, cropped: forStudents }, sources, edits, options),
  };
}
