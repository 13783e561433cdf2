import type { Exam, Question } from '../../questions/exam.ts';
import { hrefOf, identifierFor, MANIFEST, manifestFile, resourceXml, storeIn, xmlFile } from '../bank/package.ts';
import { htmlStyle, writeEach, type Store, type WriteContext } from '../bank/writing.ts';
import type { Assets, Written } from '../format.ts';
import type { HtmlStyle } from '../html/write.ts';
import { tag } from '../xml.ts';
import { zip, type ZipEntries } from '../zip.ts';
import { itemXml, NAMESPACE } from './write-item.ts';

export interface ItemFile {
  identifier: string;
  path: string;
  bytes: Uint8Array;
  pictures: ZipEntries;
}

export function strictStyle(writing: WriteContext, store: Store, own?: string): HtmlStyle {
  return { ...htmlStyle(writing, store, own), strict: true };
}

export function itemFile(question: Question, writing: WriteContext): ItemFile {
  const identifier = identifierFor(JSON.stringify(question));
  const pictures: ZipEntries = new Map();
  const bytes = xmlFile(itemXml(question, identifier, writing, strictStyle(writing, storeIn(pictures, ''))));
  return { identifier, path: `${identifier}.xml`, bytes, pictures };
}

export function writeQti21(exam: Exam, assets: Assets): Written {
  const { runs, problems } = writeEach(exam, assets, itemFile, ['tags']);
  const sections = runs.map((run) => ({ title: run.sections.map(({ title }) => title).join('/'), items: run.written }));
  return { bytes: testPackage(exam.title, sections), problems };
}

export function itemResource({ identifier, path, pictures }: ItemFile, version = 'v2p1'): string {
  return resourceXml(identifier, `imsqti_item_xml${version}`, [path, ...pictures.keys()]);
}

export function itemReference({ identifier }: ItemFile, path: string): string {
  return `${tag('assessmentItemRef', { identifier, href: hrefOf(path) })}\n`;
}

export function entriesFor({ path, bytes, pictures }: ItemFile): [string, Uint8Array][] {
  return [[path, bytes], ...pictures];
}

export function testPackage(
  title: string,
  sections: { title: string; items: ItemFile[] }[],
  xmlns = NAMESPACE,
): Uint8Array {
  const items = sections.flatMap((section) => section.items);
  const identifier = identifierFor(title, items.map((item) => item.identifier).join());
  const version = xmlns.slice(-4);
  const parts = (sections.length > 0 ? sections : [{ title: '', items: [] }]).map((section, index) => {
    const attributes = {
      identifier: `section${index + 1}`,
      title: section.title || title,
      visible: section.title !== '',
    };
    return tag(
      'assessmentSection',
      attributes,
      '\n',
      section.items.map((item) => itemReference(item, item.path)).join(''),
    );
  });
  const part = tag(
    'testPart',
    { identifier: 'part1', navigationMode: 'nonlinear', submissionMode: 'simultaneous' },
    parts.join(''),
  );
  const resources = [
    resourceXml(
      identifier,
      `imsqti_test_xml${version}`,
      [`${identifier}.xml`],
      ...items.map((item) => item.identifier),
    ),
    ...items.map((item) => itemResource(item, version)),
  ];
  return zip(
    new Map([
      [
        MANIFEST,
        manifestFile(
          'http://www.imsglobal.org/xsd/imscp_v1p1',
          [`QTI${version.replace('p', '.')} Package`, '1.0.0'],
          resources,
        ),
      ],
      [`${identifier}.xml`, xmlFile(tag('assessmentTest', { xmlns, identifier, title }, part))],
      ...items.flatMap(entriesFor),
    ]),
  );
}
