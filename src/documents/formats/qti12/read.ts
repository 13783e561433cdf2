import { posix } from 'node:path';
import { UserError } from '../../../platform/errors.ts';
import {
  checkWhole,
  countIn,
  documentsIn,
  parseDocuments,
  pictureIn,
  type Package,
  type XmlDocument,
} from '../bank/package.ts';
import { newBank, type Bank, type Passage, type Scan } from '../bank/reading.ts';
import { decodeText } from '../encoding.ts';
import { readHtml } from '../html/read.ts';
import { checkQuestionCount } from '../limits.ts';
import { child, childElements, findAll, textOf, type XmlElement } from '../xml.ts';
import { readItem } from './item.ts';
import { layoutOf, metadata } from './layout.ts';
import { materialHtml } from './material.ts';

const OUTLINE = /^(assessment|objectbank|section|item|bankentry_item)$/;
export const STIMULUS = 'parent_stimulus_item_ident';

export interface ItemSite {
  document: XmlDocument;
  item: XmlElement;
  /** The item that holds the passage which this one is about. */
  stimulus?: XmlElement;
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

function titleOf({ root }: XmlDocument): string | undefined {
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
  for (const document of used) {
    const addItem = itemAdder(document, pack, bank);
    const visit = (element: XmlElement, titles: string[], stimulus?: string): void => {
      const where = document.where(element);
      const about = stimulusOf(element) ?? stimulus;
      if (element.local === 'item' && isWanted(element, document)) {
        bank.enter(titles.filter(Boolean).join('/'), where);
        addItem(element, about);
      }
      const drawnFrom = textOf(findAll(child(element, 'selection_ordering'), 'sourcebank_ref')[0]).trim();
      const isDrawn = element.local === 'bankentry_item' || (drawnFrom && !child(element, 'item'));
      if (isDrawn && !banks.has(element.attributes.sourcebank_ref ?? drawnFrom)) {
        bank.report(
          where,
          'The quiz draws here from a bank that is not in the file. Export the whole course to include it.',
        );
      }
      const inner = element.local === 'section' ? [...titles, element.attributes.title?.trim() ?? ''] : titles;
      for (const next of childElements(element).filter(({ local }) => OUTLINE.test(local))) visit(next, inner, about);
    };
    visit(document.root, used.length > 1 ? [titleOf(document) ?? ''] : []);
  }
  return used.length === 1 ? titleOf(used[0]!) : undefined;
}

function stimulusOf(element: XmlElement): string | undefined {
  return element.attributes[STIMULUS] ?? metadata(element, STIMULUS);
}

/** Canvas keeps a quiz's settings in a folder that is named like the quiz's file. */
function shufflesAnswers({ entries }: Package, path: string): boolean {
  const settings = entries.get(`${posix.basename(path).split('.')[0]}/assessment_meta.xml`);
  return settings !== undefined && /<shuffle_answers>\s*true/.test(decodeText(settings));
}

/** In Canvas New Quizzes, an item of text that later items name as their stimulus is the stem that they share. */
function itemAdder(
  document: XmlDocument,
  pack: Package,
  bank: Bank<ItemSite>,
): (item: XmlElement, about?: string) => void {
  const { path, root, text } = document;
  const picture = pictureIn(pack, path, bank.assets);
  const named = new Set(findAll(root, (element) => stimulusOf(element) !== undefined).map(stimulusOf));
  const isQuizShuffled = shufflesAnswers(pack, path);
  const passages = new Map<string | undefined, { item: XmlElement; passage: Passage }>();
  return (item, about) => {
    const where = document.where(item);
    const shared = passages.get(about);
    bank.share(shared?.passage);
    bank.add(
      where,
      `${pack.zipped ? path : ''}:${item.start}`,
      { document, item, stimulus: shared?.item },
      (report) => {
        checkWhole(document, item);
        const layout = layoutOf(item, text);
        if (layout.responses.length > 0 || !named.has(item.attributes.ident ?? ''))
          return { ...readItem(layout, { picture, report }), ...(isQuizShuffled && { shuffled: true }) };
        const stem = readHtml(materialHtml(layout.stem, text), { picture, report });
        passages.set(item.attributes.ident, { item, passage: { stem, place: { where } } });
        return undefined;
      },
    );
  };
}
