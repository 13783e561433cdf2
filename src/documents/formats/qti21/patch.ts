import { posix } from 'node:path';
import { UserError } from '../../../platform/errors.ts';
import type { Question } from '../../questions/exam.ts';
import { clearPackage, emptied, feedbackEdits } from '../bank/feedback.ts';
import {
  documentsIn,
  filesUsed,
  identifierFor,
  openPackage,
  parseDocuments,
  repack,
  type Package,
  type XmlDocument,
} from '../bank/package.ts';
import { applyEdits, encodeXml, insertAt, planPatch, replace } from '../bank/patching.ts';
import type { Cleared, PatchRequest, SourceFile, Written } from '../format.ts';
import type { Edit } from '../splice.ts';
import { child, childElements, findAll, type XmlElement } from '../xml.ts';
import { isHidden } from './body.ts';
import { editItem } from './patch-item.ts';
import { scanQti21 } from './read.ts';
import { entriesFor, itemFile, itemReference, itemResource, testPackage, type ItemFile } from './write.ts';

export function patchQti21(request: PatchRequest): Written {
  const pack = openPackage(request.source);
  const { sites, tests } = scanQti21(pack);
  const { edited, removed, added, problems, unchanged } = planPatch(request, {
    sites,
    edit: (document, change, writing) => editItem(pack, document, change, writing),
    add(question, writing) {
      if (!pack.zipped) throw new UserError('This file holds a single item, so no other can be added.');
      return itemFile(question, writing);
    },
  });
  if (unchanged) return { bytes: request.source.bytes, problems };
  const edits = edited.map(({ site, edits: list }) => ({ document: site, edits: list }));
  if (!pack.zipped) {
    if (removed.length > 0)
      problems.push({ where: pack.file.name, message: 'This file holds a single item, which cannot be removed.' });
    return { bytes: repack(pack, edits), problems };
  }
  if (request.onlyChangedIn !== undefined) {
    const items = [...edits.map(({ document, edits: list }) => changedFile(pack, document, list)), ...added];
    const xmlns = edits.map(({ document }) => document.root.attributes.xmlns).find((name) => name?.endsWith('v2p2'));
    return { bytes: testPackage(request.onlyChangedIn, [{ title: '', items }], xmlns), problems };
  }
  const gone = new Set(removed.map(({ path }) => path));
  const entries = new Map<string, Uint8Array | null>([
    ...[...gone].map((path): [string, null] => [path, null]),
    ...added.flatMap(entriesFor),
  ]);
  const manifests = parseDocuments(pack, documentsIn(pack, ['manifest']), {
    report: (where, message) => problems.push({ where, message }),
  });
  const listings = [
    ...tests.map((test, index) => ({
      document: test,
      edits: editTest(pack, test, gone, index === tests.length - 1 ? added : []),
    })),
    ...manifests.map((manifest) => ({ document: manifest, edits: editManifest(pack, manifest, gone, added) })),
  ];
  return { bytes: repack(pack, [...edits, ...listings.filter((each) => each.edits.length > 0)], entries), problems };
}

export function clearQti21Feedback(source: SourceFile, questions: Question[]): Cleared {
  const pack = openPackage(source);
  const isFeedback = (each: XmlElement): boolean =>
    each.local === 'modalFeedback' || (each.local.startsWith('feedback') && isHidden(each));
  const found = feedbackEdits(questions, scanQti21(pack).sites, ({ root }) => emptied(findAll(root, isFeedback)));
  return clearPackage(pack, found, (document) => document);
}

function changedFile(pack: Package, { path, text }: XmlDocument, edits: Edit[]): ItemFile {
  const patched = applyEdits(text, edits);
  return {
    identifier: identifierFor(path, patched),
    path,
    bytes: encodeXml(patched, pack.entries.get(path)!),
    pictures: filesUsed(pack, path, patched),
  };
}

function editTest(pack: Package, { path, root }: XmlDocument, gone: Set<string>, added: ItemFile[]): Edit[] {
  const references = findAll(root, 'assessmentItemRef');
  const dropped = references.filter(({ attributes }) => gone.has(pack.resolve(path, attributes.href ?? '') ?? ''));
  const last = references.at(-1);
  const more = last
    ? added.map((item) => insertAt(last.end, itemReference(item, posix.relative(posix.dirname(path), item.path))))
    : [];
  return [...dropped.map((reference) => replace(reference, '')), ...more];
}

function editManifest(pack: Package, { path, root }: XmlDocument, gone: Set<string>, added: ItemFile[]): Edit[] {
  const list = child(root, 'resources');
  if (!list) return [];
  const dropped = childElements(list, 'resource').filter(({ attributes }) =>
    gone.has(pack.resolve(path, attributes.href ?? '') ?? ''),
  );
  const names = new Set(dropped.map(({ attributes }) => attributes.identifier));
  const dependencies = findAll(list, 'dependency').filter(({ attributes }) => names.has(attributes.identifierref));
  return [
    ...[...dropped, ...dependencies].map((element) => replace(element, '')),
    ...added.map((item) => insertAt(list.innerEnd, itemResource(item))),
  ];
}
