import { UserError } from '../../../platform/errors.ts';
import { descendants, emptyContent, type Content } from '../../questions/content.ts';
import type { Question } from '../../questions/exam.ts';
import { clearPackage, emptied, feedbackEdits } from '../bank/feedback.ts';
import { filesUsed, identifierFor, openPackage, pictureIn, repack, type Package } from '../bank/package.ts';
import {
  changesOnly,
  excerpt,
  insertAt,
  movedKey,
  planPatch,
  replace,
  replaceInner,
  setAttribute,
  type QuestionChange,
} from '../bank/patching.ts';
import { asDataUrl, htmlStyle, plainText, type WriteContext } from '../bank/writing.ts';
import { sameValue, type QuestionField } from '../changes.ts';
import type { Cleared, PatchRequest, SourceFile, Written } from '../format.ts';
import { identityOf, withoutBlanks } from '../html/originals.ts';
import type { HtmlContext } from '../html/context.ts';
import { readHtml } from '../html/read.ts';
import { writeBare, writeHtml, type HtmlStyle } from '../html/write.ts';
import { type Edit, splice } from '../splice.ts';
import { child, childElements, escapeXml, findAll, parseXml, tag, textOf, type XmlElement } from '../xml.ts';
import { readItem } from './item.ts';
import { hasInnerBox, labelsOf, layoutOf, metadata, metadataEntry, NOTES, type Layout } from './layout.ts';
import { isAttachment, isHtml, isText, materialHtml, pieceHtml, piecesOf } from './material.ts';
import { scanQti12, STIMULUS, type ItemSite } from './read.ts';
import { feedbackXml, itemXml, metadataField } from './write-item.ts';
import { quizPackage, quizXml } from './write.ts';

/** Blackboard's and Brightspace's items would not work if written anew as plain Canvas ones. */
const BOUND = ['bbmd_questiontype', 'qmd_questiontype'];

const BANK_COPY = 'assessment_question_identifierref';

export function patchQti12(request: PatchRequest): Written {
  const pack = openPackage(request.source);
  const { sites, documents } = scanQti12(pack);
  const { edited, removed, added, follows, problems, unchanged } = planPatch(request, {
    sites,
    edit: (site, change, writing) => editItem(pack, site, change, writing),
    editStem: (part, stem, writing) => editStimulus(pack, part, stem, writing),
    add: (question, writing) => itemXml(question, writing, htmlStyle(writing, asDataUrl)),
  });
  if (unchanged) return { bytes: request.source.bytes, problems };
  if (request.onlyChangedIn !== undefined) {
    const given = new Set<XmlElement>();
    const editsOf = new Map(edited.map(({ site, edits }) => [site.item, edits]));
    const inOrder = [...sites.values()].filter(({ item }) => editsOf.has(item));
    const changed = inOrder.map(({ document, item, stimulus }) => {
      const edits = editsOf.get(item)!;
      const passage =
        stimulus && !given.has(stimulus) ? excerpt(document.text, stimulus, editsOf.get(stimulus) ?? []) : '';
      if (stimulus) given.add(stimulus);
      // With its old identifiers, Canvas would tie the item to the bank question that has the earlier wording.
      const linked = excerpt(document.text, item, edits);
      const reference = metadataEntry(parseXml(linked, 'The item'), BANK_COPY);
      const markup = splice(linked, reference ? [replaceInner(linked, reference, '')] : []);
      return {
        path: document.path,
        markup: passage + markup.replace(/\sident=("[^"]*"|'[^']*')/, ` ident="${identifierFor(markup)}"`),
      };
    });
    const items = [...changed.map(({ markup }) => markup), ...added];
    const namespaces = Object.fromEntries(
      documents.flatMap(({ root }) => Object.entries(root.attributes)).filter(([name]) => name.startsWith('xmlns:')),
    );
    if (!pack.zipped) return { bytes: quizXml(request.onlyChangedIn, items, namespaces).bytes, problems };
    const files = changed.flatMap(({ path, markup }) => [...filesUsed(pack, path, markup)]);
    // In a cartridge the address of a file starts inside web_resources; in a quiz package, at the top.
    const moved = new Map(files.map(([path, bytes]) => [path.replace(/^web_resources\//, ''), bytes]));
    return { bytes: quizPackage(request.onlyChangedIn, items, moved, namespaces), problems };
  }
  const edits = [
    ...edited.map(({ site, edits: list }) => ({ document: site.document, edits: list })),
    ...removed.map(({ document, item }) => ({ document, edits: [replace(item, '')] })),
  ];
  if (edited.length > 0 && [...pack.entries.keys()].some((path) => path.includes('non_cc_assessments/'))) {
    const message =
      'A cartridge holds further copies of each quiz, for question banks and for other systems. Only the quiz that Canvas imports was changed.';
    problems.push({ where: pack.file.name, message });
  }
  follows.forEach((site, at) => {
    if (site) edits.push({ document: site.document, edits: [insertAt(site.item.end, `\n${added[at]}`)] });
  });
  const [last, atEnd] = [[...sites.values()].at(-1), added.filter((_, at) => !follows[at])];
  if (last && atEnd.length > 0)
    edits.push({
      document: last.document,
      edits: [insertAt(last.item.end, atEnd.map((item) => `\n${item}`).join(''))],
    });
  return { bytes: repack(pack, edits), problems };
}

interface Target extends Layout {
  context: HtmlContext;
  style: HtmlStyle;
}

/** An essay's "solution" is its key. */
export function itemFeedbackEdits({ item }: ItemSite, { type }: Question): Edit[] {
  const feedback = childElements(item, 'itemfeedback').filter(
    ({ attributes }) => type !== 'essay' || attributes.ident !== 'solution',
  );
  return emptied(feedback.flatMap((each) => findAll(each, isText)));
}

export function clearQti12Feedback(source: SourceFile, questions: Question[]): Cleared {
  const pack = openPackage(source);
  const found = feedbackEdits(questions, scanQti12(pack).sites, itemFeedbackEdits);
  return clearPackage(pack, found, ({ document }) => document);
}

function targetOf(pack: Package, { document, item }: ItemSite, writing: WriteContext): Target {
  const layout = layoutOf(item, document.text);
  const context: HtmlContext = {
    picture: pictureIn(pack, document.path, new Map()),
    report: () => {},
    originals: new Map(),
  };
  if (layout.responses.length > 0) readItem(layout, context);
  else readHtml(materialHtml(layout.stem, document.text), context);
  return { ...layout, context, style: { ...htmlStyle(writing, asDataUrl, 'qti12'), originals: context.originals } };
}

function editStimulus(
  pack: Package,
  part: ItemSite,
  stem: Content,
  writing: WriteContext,
): { site: ItemSite; edits: Edit[] } {
  const site = { document: part.document, item: part.stimulus! };
  const target = targetOf(pack, site, writing);
  return { site, edits: editMaterials(target, target.stem, stem, writeHtml) };
}

/** Another option becomes the right one when the two change places in the rules for marking. */
function swapInRules({ item, xml }: Target, one: string, other: string): Edit[] {
  const partner = (ident: string | undefined): string | undefined =>
    ident === one ? other : ident === other ? one : undefined;
  return findAll(child(item, 'resprocessing'), 'varequal').flatMap((test) => {
    const [value, named] = [partner(textOf(test).trim()), partner(test.attributes.respident)];
    return [
      ...(value ? [replaceInner(xml, test, escapeXml(value))] : []),
      ...(named ? [setAttribute(xml, test, 'respident', named)] : []),
    ];
  });
}

export function editItem(pack: Package, site: ItemSite, change: QuestionChange, writing: WriteContext): Edit[] {
  const { before, after, fields } = change;
  const { document, item } = site;
  const target = targetOf(pack, site, writing);
  const points = metadataEntry(item, 'points_possible');
  const labels = labelsOf(target.responses[0]);
  const inPlace: QuestionField[] = ['wording'];
  if (points) inPlace.push('marks');
  if (before.type === 'essay') inPlace.push('key');
  if (before.type.startsWith('multiple-') && labels.length === after.options?.length) inPlace.push('options');
  const moved = inPlace.includes('options') && !before.optionFeedback ? movedKey(change) : undefined;
  if (moved) inPlace.push('key');
  if (!changesOnly(change, ...inPlace) || (fields.has('wording') && hasInnerBox(target)))
    return [rebuild(target, change, writing)];
  const edits = fields.has('wording') ? editMaterials(target, target.stem, after.wording, writeHtml) : [];
  if (points && fields.has('marks')) edits.push(replaceInner(document.text, points, String(after.marks ?? 1)));
  if (moved)
    edits.push(...swapInRules(target, labels[moved.from]!.attributes.ident!, labels[moved.to]!.attributes.ident!));
  else if (fields.has('key'))
    edits.push(...editGuide(target, after.key.kind === 'open' ? after.key.guide : emptyContent()));
  const options = (fields.has('options') ? after.options! : []).flatMap((option, index) =>
    sameValue(option, before.options?.[index])
      ? []
      : editMaterials(target, findAll(labels[index], 'material'), option, writeBare),
  );
  if (
    !before.feedback &&
    !before.optionFeedback &&
    fields.has('wording') &&
    childElements(item, 'itemfeedback').some((each) => each.attributes.ident !== 'solution' && textOf(each).trim())
  ) {
    writing.advise(
      'Its comments on right and wrong answers were written for the earlier question. Check that they still fit.',
    );
  }
  return [...edits, ...options];
}

function rebuild({ item, named, style }: Target, { before, after }: QuestionChange, writing: WriteContext): Edit {
  if (BOUND.some((label) => metadataEntry(item, label)) || before.type === 'other' || named.startsWith('calculated')) {
    throw new UserError(
      'In this item Thistle can change only the wording, the text of the options, which one is right and a model answer.',
    );
  }
  if (childElements(item, 'itemfeedback').some((each) => each.attributes.ident !== 'solution' && textOf(each).trim()))
    writing.advise('The item was written anew, and keeps only its general feedback and that on its options.');
  const markup = itemXml(
    after,
    writing,
    { ...style, originals: withoutBlanks(style.originals) },
    item.attributes.ident,
  );
  // The new item keeps the old one's links to its passage and to its copy in a question bank.
  const links = [STIMULUS, BANK_COPY].flatMap((label) => {
    const entry = metadata(item, label);
    return entry ? metadataField(label, entry) : [];
  });
  return replace(
    item,
    markup
      .replace('<item', () => tag('item', { [STIMULUS]: item.attributes[STIMULUS] }).slice(0, -2))
      .replace('</qtimetadata>', (end) => links.join('') + end),
  );
}

function editGuide(target: Target, guide: Content): Edit[] {
  const materials = findAll(
    childElements(target.item, 'itemfeedback').find(({ attributes }) => attributes.ident === 'solution'),
    'material',
  );
  const entry = metadataEntry(target.item, NOTES);
  const notes = entry ? [replaceInner(target.xml, entry, escapeXml(plainText(guide)))] : [];
  if (materials.length > 0) return [...notes, ...editMaterials(target, materials, guide, writeHtml)];
  const fields = entry ? undefined : child(target.item, 'itemmetadata', 'qtimetadata');
  const added =
    fields && fields.innerEnd > fields.innerStart
      ? [insertAt(fields.innerEnd, metadataField(NOTES, plainText(guide)))]
      : [];
  return [...notes, ...added, insertAt(target.item.innerEnd, feedbackXml('solution', guide, target.style))];
}

/** Puts the new content into the first text element and empties the others. Picture elements stay. */
function editMaterials(
  { xml, context, style }: Target,
  materials: XmlElement[],
  content: Content,
  write: (content: Content, style: HtmlStyle) => string,
): Edit[] {
  const pieces = piecesOf(materials);
  const carrier = pieces.find(isText);
  if (!carrier) throw new UserError('The item has no text there to replace.');
  const wanted = new Set(Array.from(descendants(content), identityOf));
  const originals = new Map(style.originals);
  const dropped = pieces.filter((piece) => {
    if (!isAttachment(piece)) return piece !== carrier && (!isText(piece) || textOf(piece).trim());
    const nodes = [...descendants(readHtml(pieceHtml(piece, xml), context))].slice(1).map(identityOf);
    for (const node of nodes) originals.set(node, '');
    return !nodes.some((node) => wanted.has(node));
  });
  for (const [node, markup] of originals) if (/^<\w+:math/.test(markup)) originals.delete(node);
  const html = write(content, { ...style, originals });
  const plain = isHtml(carrier) ? undefined : /^(?:<p>)?([^<&]*)(?:<\/p>)?$/.exec(html)?.[1];
  const [name, type] = carrier.local === 'mat_formattedtext' ? ['type', 'HTML'] : ['texttype', 'text/html'];
  const staysAsItIs = plain !== undefined || isHtml({ ...carrier, children: [] });
  return [
    ...(staysAsItIs ? [] : [setAttribute(xml, carrier, name, type)]),
    replaceInner(xml, carrier, escapeXml(plain ?? html)),
    ...dropped.map((piece) => replace(piece, '')),
  ];
}
