import type { Problem } from '../../format.ts';
import { child, childElements, findAll, textOf, type XmlElement } from '../../xml.ts';
import type { ZipEntries } from '../../zip.ts';
import { HAS_CROP } from '../crops.ts';
import {
  attribute,
  type Rewrite,
  rewriteElement,
  rewritePart,
  sourceOf,
  switchAt,
  unwrapped,
  withContent,
} from '../markup.ts';
import {
  CONTENT_TYPES,
  editList,
  type Part,
  readPart,
  relationshipsName,
  relationshipsOf,
  writePart,
} from '../package.ts';
import { isDeletedStructure, liveRuns } from '../maths/to-latex.ts';
import { runsOn } from '../read/paragraphs.ts';
import { runLook, type Styles } from '../read/styles.ts';
import { closedByParagraph } from './draft.ts';

/** Parts that the document needs without naming them. Any other is kept only if something refers to its id. */
const NEEDED =
  /^(officeDocument|styles|numbering|settings|fontTable|theme|themeOverride|(foot|end)notes|chart(Color)?Style|diagramDrawing)$/;
const TEXT_PARTS = /^(officeDocument|header|footer|(foot|end)notes|settings|chart)$/;
const REMOVED =
  /^(del|moveFrom|move\w+Range(Start|End)|\w+Change|cell(Ins|Del)|comment(Range\w+|Reference)|docVars|dataBinding|placeholder|trackRevisions|attachedTemplate|mailMerge)$/;

/** A chart or an embedded sheet is drawn from a copy of what shows, so the workbook behind it and its hidden series can go. */
function isBehindObject({ local, attributes }: XmlElement): boolean {
  if (local === 'OLEObject') return !/equation|math/i.test(attributes.ProgID ?? '');
  return /^(externalData|filtered\w+Series)$/.test(local);
}

function isEmpty(paragraph: string): boolean {
  return !/<(\w+:)?(t|drawing|pict|object|sym|sectPr|numPr|pBdr|tab|fldChar)[ />]/.test(paragraph);
}

/** Accepts tracked changes, and removes comments, hidden text and the notes that nothing refers to. */
function cleaner({ xml, root }: Part, styles: Styles, notes: Set<string>): Rewrite {
  // Highlighting usually marks answers or the author's notes, so it goes unless a question refers to it.
  const keepsHighlights = /highlight/i.test(textOf(root));
  let paragraph: XmlElement | undefined;
  let carried = '';
  const clean: Rewrite = (element, inner) => {
    const { local } = element;
    if ((REMOVED.test(local) && !element.name.startsWith('a:')) || isBehindObject(element)) return '';
    if (local === 'highlight' && !keepsHighlights) return '';
    if (local === 'ins' || local === 'moveTo') return inner();
    if (local === 'tr' && child(element, 'trPr', 'del')) return '';
    if (local === 'tbl') {
      const rows = inner();
      return /<(\w+:)?tc[ >]/.test(rows) ? withContent(xml, element, rows) : '';
    }
    if (/^(tc|txbxContent|hdr|ftr)$/.test(local)) return withContent(xml, element, closedByParagraph(inner()));
    if (local === 'r' && paragraph && isHidden(element, paragraph, styles)) return '';
    if (local === 'oMath' && paragraph && liveRuns(element).every((run) => isHidden(run, paragraph!, styles)))
      return '';
    if (isDeletedStructure(element) || (local === 'oMathPara' && liveRuns(element).length === 0)) return '';
    if (/^(foot|end)noteReference$/.test(local)) notes.add(`${local} ${attribute(element, 'id')}`);
    if (/^(foot|end)note$/.test(local) && !/separator|continuation/i.test(attribute(element, 'type') ?? '')) {
      const id = attribute(element, 'id');
      if (childElements(element).length > 0 && !notes.has(`${local}Reference ${id}`)) return '';
    }
    return element.name === 'w:p' ? cleanParagraph(element) : undefined;
  };
  const cleanParagraph = (element: XmlElement): string => {
    const [outer, before] = [paragraph, carried];
    [paragraph, carried] = [element, ''];
    const [properties, content] = [true, false].map((wanted) =>
      childElements(element)
        .filter(({ local }) => (local === 'pPr') === wanted)
        .map((part) => rewriteElement(xml, part, clean))
        .join(''),
    ) as [string, string];
    paragraph = outer;
    const wasHidden =
      switchAt(element, 'pPr', 'rPr', 'vanish') ??
      (findAll(element, 't').length > 0 && runLook(element, element, styles).hidden);
    if (wasHidden && isEmpty(before + content) && !child(element, 'pPr', 'sectPr')) return '';
    if (runsOn(element) && followed.has(element)) {
      carried = before + content;
      return '';
    }
    if (runsOn(element) && isEmpty(before + content)) return '';
    return withContent(xml, element, properties + before + content);
  };
  const followed = new Set<XmlElement>();
  return (element, inner) => {
    const siblings = /^(body|tc|txbxContent|hdr|ftr|sdtContent)$/.test(element.local)
      ? unwrapped(element).filter(({ local }) => local === 'p' || local === 'tbl')
      : [];
    siblings.forEach((sibling, at) => siblings[at + 1]?.local === 'p' && followed.add(sibling));
    return clean(element, inner);
  };
}

function isHidden(run: XmlElement, paragraph: XmlElement, styles: Styles): boolean {
  // An equation's run has two sets of properties, and Word's own are the last.
  const properties = childElements(run, 'rPr').slice(-1);
  return runLook({ ...run, children: properties }, paragraph, styles).hidden;
}

/** Fields that show the document's properties keep their text, since the properties are going. */
function withPropertyFieldsLocked(part: Part): string {
  const showsProperty = /^\s*(DOCPROPERTY|DOCVARIABLE|TITLE|SUBJECT|AUTHOR|KEYWORDS)\b/i;
  const marks = findAll(
    part.root,
    ({ local }) => local === 'fldChar' || local === 'instrText' || local === 'fldSimple',
  );
  const locked = new Set(
    marks.filter((mark, at) =>
      showsProperty.test(attribute(mark, 'instr') ?? (mark.local === 'fldChar' ? textOf(marks[at + 1]) : '')),
    ),
  );
  return rewritePart(part, (element) =>
    locked.has(element) && !attribute(element, 'fldLock')
      ? sourceOf(part.xml, element).replace(' ', ' w:fldLock="1" ')
      : undefined,
  );
}

/** Leaves in the package only what shows on the page. */
export function makeStudentEdition(entries: ZipEntries, styles: Styles): Problem[] {
  const [kept, notes] = [new Set([CONTENT_TYPES]), new Set<string>()];
  const problems: Problem[] = [];
  const keep = (name: string, kind: string): void => {
    if (kept.has(name)) return;
    kept.add(name).add(relationshipsName(name));
    const part = TEXT_PARTS.test(kind) ? readPart(entries, name) : undefined;
    if (part && kind === 'chart')
      writePart(
        entries,
        name,
        rewritePart(part, (each) => (isBehindObject(each) ? '' : undefined)),
      );
    else if (part) {
      writePart(entries, name, rewritePart(part, cleaner(part, styles, notes)));
      if (/DOCPROPERTY|DOCVARIABLE|TITLE|SUBJECT|AUTHOR|KEYWORDS/.test(part.xml))
        writePart(entries, name, withPropertyFieldsLocked(readPart(entries, name)!));
    }
    const related = relationshipsOf(entries, name);
    if (related.length === 0) return;
    const text = Buffer.from(entries.get(name) ?? []).toString();
    const ids = new Set(
      Array.from(
        text.matchAll(/[ :](?:id|embed|link|pict|relid|dm|lo|qs|cs|blip|href)=["']([^"']*)/g),
        (match) => match[1],
      ),
    );
    const used = related.filter((each) => NEEDED.test(each.kind) || ids.has(each.id));
    const usedIds = new Set(used.map(({ id }) => id));
    if (used.length < related.length)
      editList(entries, relationshipsName(name), ({ attributes }) => usedIds.has(attributes.Id ?? ''));
    if (HAS_CROP.test(text) || used.some((each) => each.kind === 'package'))
      problems.push({ where: 'pictures and charts', message: STILL_INSIDE });
    for (const each of used) if (!each.external) keep(each.target, each.kind);
  };
  keep('', 'package');
  for (const name of entries.keys()) if (!kept.has(name)) entries.delete(name);
  editList(entries, CONTENT_TYPES, ({ attributes: { PartName } }) => !PartName || entries.has(PartName.slice(1)));
  return problems.slice(0, 1);
}

const STILL_INSIDE =
  'A picture or object in it holds more than shows, such as cropped edges, and is of a kind that Thistle cannot trim. If that could give an answer away, paste it again as a PNG.';
