import { UserError } from '../../../platform/errors.ts';
import type { Question } from '../../questions/exam.ts';
import { clearPackage, emptied, feedbackEdits } from '../bank/feedback.ts';
import {
  checkWhole,
  countIn,
  documentsIn,
  openPackage,
  parseDocuments,
  pictureIn,
  repack,
  type Package,
  type XmlDocument,
} from '../bank/package.ts';
import { planPatch, replace, setAttribute } from '../bank/patching.ts';
import { newBank, parseNumber, type Scan } from '../bank/reading.ts';
import type { Cleared, PatchRequest, SourceFile, Written } from '../format.ts';
import { checkQuestionCount } from '../limits.ts';
import { editItem, itemFeedbackEdits } from '../qti12/patch.ts';
import { readDocuments, type ItemSite } from '../qti12/read.ts';
import type { Edit } from '../splice.ts';
import { child, childElements, findAll, type XmlElement } from '../xml.ts';
import { editPoolQuestion, readPoolQuestion } from './pool.ts';

function isPool({ root }: XmlDocument): boolean {
  return root.local === 'POOL';
}

/** A pool lists its questions, with their marks, before it gives them. */
function listingOf({ root }: XmlDocument): Map<string | undefined, XmlElement> {
  return new Map(childElements(child(root, 'QUESTIONLIST'), 'QUESTION').map((entry) => [entry.attributes.id, entry]));
}

/** What Blackboard exports: .dat files of pools or of its own QTI, alone or in a zip. */
export function scanExport(pack: Package): Scan<ItemSite> & { documents: XmlDocument[] } {
  const bank = newBank<ItemSite>(pack.file.name);
  const entries = documentsIn(pack, ['POOL', 'questestinterop']);
  checkQuestionCount(pack.file.name, countIn(entries, /<(item[\s>]|QUESTION_)/g));
  const documents = parseDocuments(pack, entries, bank);
  let title = readDocuments(
    documents.filter((document) => !isPool(document)),
    pack,
    bank,
  );
  for (const document of documents.filter(isPool)) {
    const { path, root, text } = document;
    const name = child(root, 'TITLE')?.attributes.value ?? path;
    if (documents.length === 1) title = name;
    else bank.enter(name, path);
    const listing = listingOf(document);
    for (const question of childElements(root).filter(({ local }) => local.startsWith('QUESTION_'))) {
      bank.add(
        document.where(question),
        `${pack.zipped ? path : ''}:${question.start}`,
        { document, item: question },
        (report) => {
          checkWhole(document, question);
          const draft = readPoolQuestion({
            question,
            xml: text,
            context: { picture: pictureIn(pack, path, bank.assets), report },
          });
          return { ...draft, marks: parseNumber(listing.get(question.attributes.id)?.attributes.points) };
        },
      );
    }
  }
  return { ...bank.finish(title), documents };
}

export function patchExport(request: PatchRequest): Written {
  const pack = openPackage(request.source);
  const { sites, documents } = scanExport(pack);
  const { edited, removed, problems, unchanged } = planPatch(request, {
    sites,
    edit(site, change, writing) {
      const { document, item } = site;
      if (!isPool(document)) return editItem(pack, site, change, writing);
      const context = { picture: pictureIn(pack, document.path, new Map()), report: writing.advise };
      return editPoolQuestion({ question: item, xml: document.text, context }, change, writing);
    },
    add(): never {
      throw new UserError('Thistle cannot add a question to a Blackboard export.');
    },
  });
  if (unchanged) return { bytes: request.source.bytes, problems };
  const { onlyChangedIn } = request;
  const changed = new Set(edited.map(({ site }) => site));
  const dropped = onlyChangedIn === undefined ? removed : [...sites.values()].filter((site) => !changed.has(site));
  const listings = new Map(documents.map((document) => [document, listingOf(document)]));
  const edits = [
    ...edited.map(({ site, edits: list }) => ({ document: site.document, edits: list })),
    ...dropped.map(({ document, item }) => {
      const entry = listings.get(document)?.get(item.attributes.id);
      return { document, edits: [replace(item, ''), ...(entry ? [replace(entry, '')] : [])] };
    }),
    ...(onlyChangedIn === undefined
      ? []
      : documents.map((document) => ({ document, edits: rename(document, onlyChangedIn) }))),
  ];
  return { bytes: repack(pack, edits), problems };
}

export function clearExportFeedback(source: SourceFile, questions: Question[]): Cleared {
  const pack = openPackage(source);
  const found = feedbackEdits(questions, scanExport(pack).sites, (site, question) =>
    isPool(site.document)
      ? emptied(findAll(site.item, ({ local }) => local.startsWith('FEEDBACK_')))
      : itemFeedbackEdits(site, question),
  );
  return clearPackage(pack, found, ({ document }) => document);
}

function rename(document: XmlDocument, title: string): Edit[] {
  const [name, attribute] = isPool(document) ? ['TITLE', 'value'] : ['assessment', 'title'];
  return childElements(document.root, name).map((element) => setAttribute(document.text, element, attribute, title));
}
