import { posix } from 'node:path';
import { UserError } from '../../errors.ts';
import {
  checkWhole,
  countIn,
  documentsIn,
  parseDocuments,
  pictureIn,
  type Package,
  type XmlDocument,
} from '../bank/package.ts';
import { newBank, type Bank, type Scan } from '../bank/reading.ts';
import { checkQuestionCount } from '../limits.ts';
import { child, childElements, findAll, textOf, type XmlElement } from '../xml.ts';
import { readItem } from './item.ts';
import { layoutOf, metadata } from './layout.ts';

export interface ItemSite {
  document: XmlDocument;
  item: XmlElement;
}

export function scanQti12(pack: Package): Scan<ItemSite> & { documents: XmlDocument[] } {
  const bank = newBank<ItemSite>(pack.file.name);
  const entries = documentsIn(pack, ['questestinterop']);
  if (entries.size === 0) {
    throw new UserError(
      `${pack.file.name} holds no quiz that Thistle reads. Export the questions as QTI 1.2 or 2.1, or as Moodle XML.`,
    );
  }
  // A Canvas cartridge holds each quiz twice, and the standard copy lacks the types that the standard does not know.
  for (const path of entries.keys()) {
    const own = posix.join(path, '../../non_cc_assessments', `${posix.basename(posix.dirname(path))}.xml.qti`);
    if (entries.has(own)) entries.delete(path);
  }
  const copies = countIn(entries, /<objectbank/g) > 0 ? countIn(entries, /assessment_question_identifierref/g) : 0;
  checkQuestionCount(pack.file.name, countIn(entries, /<item[\s>]/g) - copies);
  const documents = parseDocuments(pack, entries, bank);
  return { ...bank.finish(readDocuments(documents, pack, bank)), documents };
}

export function titleOf({ root }: XmlDocument): string | undefined {
  const [owner] = findAll(root, ({ local }) => local === 'assessment' || local === 'objectbank');
  return owner && (owner.attributes.title ?? metadata(owner, 'bank_title'));
}

/** Adds the documents' questions to the bank, and gives their title if they have just one. */
export function readDocuments(documents: XmlDocument[], pack: Package, bank: Bank<ItemSite>): string | undefined {
  // Canvas also copies each question of a quiz into a bank.
  const copies = new Set(
    documents
      .flatMap(({ root }) => findAll(child(root, 'assessment'), 'item'))
      .flatMap((item) => metadata(item, 'assessment_question_identifierref') ?? []),
  );
  const isWanted = (item: XmlElement, { root }: XmlDocument): boolean =>
    !child(root, 'objectbank') || !copies.has(item.attributes.ident ?? '');
  const banks = new Set(documents.map(({ root }) => child(root, 'objectbank')?.attributes.ident));
  const used = documents.filter(
    (document) =>
      !child(document.root, 'objectbank') || findAll(document.root, 'item').some((item) => isWanted(item, document)),
  );
  let entered = '';
  for (const document of used) {
    const picture = pictureIn(pack, document.path, bank.assets);
    const visit = (element: XmlElement, titles: string[]): void => {
      const where = document.where(element);
      if (element.local === 'item' && isWanted(element, document)) {
        const title = titles.filter(Boolean).join('/');
        if (title !== entered)
          bank.enter((entered = title) ? { title, place: { where, anchor: 'category' } } : undefined);
        bank.add(
          where,
          `${pack.zipped ? document.path : ''}:${element.start}`,
          { document, item: element },
          (report) => {
            checkWhole(document, element);
            return readItem(layoutOf(element, document.text), { picture, report });
          },
        );
      }
      const drawnFrom = textOf(findAll(child(element, 'selection_ordering'), 'sourcebank_ref')[0]).trim();
      if (drawnFrom && !banks.has(drawnFrom) && !child(element, 'item')) {
        bank.report(
          where,
          'This group draws its questions from a bank that is not in the file. Export the whole course to include it.',
        );
      }
      const inner = element.local === 'section' ? [...titles, element.attributes.title?.trim() ?? ''] : titles;
      for (const next of childElements(element))
        if (/^(assessment|objectbank|section|item)$/.test(next.local)) visit(next, inner);
    };
    visit(document.root, used.length > 1 ? [titleOf(document) ?? ''] : []);
  }
  return used.length === 1 ? titleOf(used[0]!) : undefined;
}
