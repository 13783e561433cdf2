import type { Exam, Question } from '../../questions/exam.ts';
import { identifierFor, MANIFEST, manifestFile, resourceXml, storeIn, xmlFile } from '../bank/package.ts';
import { htmlStyle, writeEach, type WriteContext } from '../bank/writing.ts';
import type { Assets, Written } from '../format.ts';
import { escapeXml, tag, type Attributes } from '../xml.ts';
import { zip, type ZipEntries } from '../zip.ts';
import { itemXml } from './write-item.ts';

export function writeQti12(exam: Exam, assets: Assets): Written {
  const files: ZipEntries = new Map();
  const store = storeIn(files, '%24IMS-CC-FILEBASE%24/');
  const write = (question: Question, writing: WriteContext): string =>
    itemXml(question, writing, htmlStyle(writing, store));
  // Sections are not written: Canvas would draw questions from each at random.
  const { runs, problems } = writeEach(exam, assets, write, ['sections', 'tags']);
  return {
    bytes: quizPackage(
      exam.title,
      runs.flatMap(({ written }) => written),
      files,
    ),
    problems,
  };
}

/** `namespaces` are those that the items' prefixes need. */
export function quizXml(
  title: string,
  items: string[],
  namespaces: Attributes = {},
): { ident: string; bytes: Uint8Array } {
  const ident = identifierFor(title, items.join(''));
  const section = tag('section', { ident: 'root_section' }, '\n', items.map((item) => `${item}\n`).join(''));
  const root = tag(
    'questestinterop',
    { xmlns: 'http://www.imsglobal.org/xsd/ims_qtiasiv1p2', ...namespaces },
    tag('assessment', { ident, title }, section),
  );
  return { ident, bytes: xmlFile(root) };
}

export function quizPackage(title: string, items: string[], files: ZipEntries, namespaces?: Attributes): Uint8Array {
  const { ident, bytes } = quizXml(title, items, namespaces);
  const [quiz, meta] = [`${ident}/${ident}.xml`, `${ident}/assessment_meta.xml`];
  // Unpublished, so that importing it shows students nothing.
  const settings = [
    tag('title', {}, escapeXml(title)),
    tag('quiz_type', {}, 'assignment'),
    tag('available', {}, 'false'),
  ];
  const resources = [
    resourceXml(ident, 'imsqti_xmlv1p2', [quiz], `${ident}-meta`),
    resourceXml(`${ident}-meta`, 'associatedcontent/imscc_xmlv1p1/learning-application-resource', [meta]),
    ...[...files.keys()].map((path) => resourceXml(identifierFor(path), 'webcontent', [path])),
  ];
  return zip(
    new Map([
      [
        MANIFEST,
        manifestFile('http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1', ['IMS Content', '1.1.3'], resources),
      ],
      [quiz, bytes],
      [
        meta,
        xmlFile(tag('quiz', { xmlns: 'http://canvas.instructure.com/xsd/cccv1p0', identifier: ident }, ...settings)),
      ],
      ...files,
    ]),
  );
}
