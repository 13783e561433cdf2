import { UserError } from '../../../platform/errors.ts';
import { emptyContent, type Content } from '../../questions/content.ts';
import { pictureIn, type Package, type XmlDocument } from '../bank/package.ts';
import { changesOnly, excerpt, insertAt, replace, replaceInner, type QuestionChange } from '../bank/patching.ts';
import { asDataUrl, type WriteContext } from '../bank/writing.ts';
import { sameValue, type QuestionField } from '../changes.ts';
import { withoutBlanks } from '../html/originals.ts';
import type { HtmlContext } from '../html/context.ts';
import { writeBare, writeHtml, type HtmlStyle } from '../html/write.ts';
import type { Edit } from '../splice.ts';
import { child, findAll, outerSource, tag, type XmlElement } from '../xml.ts';
import { closingBox, interactionsOf, isHidden, isInline, isInteraction, readPart, type ItemSource } from './body.ts';
import { guideOf, readItem } from './item.ts';
import { itemXml, rubricXml } from './write-item.ts';
import { strictStyle } from './write.ts';

export function editItem(
  pack: Package,
  { path, root: item, text: xml }: XmlDocument,
  change: QuestionChange,
  writing: WriteContext,
): Edit[] {
  const { before, after, fields } = change;
  if (before.type === 'other') throw new UserError('Thistle does not know this type of question, so cannot change it.');
  const context: HtmlContext = { picture: pictureIn(pack, path, new Map()), report: () => {}, originals: new Map() };
  const source: ItemSource = { item, xml, context };
  readItem(source);
  const style = { ...strictStyle(writing, asDataUrl, 'qti21'), originals: context.originals };
  const choices = findAll(item, 'simpleChoice');
  const inPlace: QuestionField[] = ['wording'];
  if (before.type === 'essay') inPlace.push('key');
  if (before.type.startsWith('multiple-') && choices.length === after.options?.length) inPlace.push('options');
  if (!changesOnly(change, ...inPlace) || item.name !== item.local) {
    if (child(item, 'templateProcessing'))
      throw new UserError('In a templated item Thistle can change only the wording.');
    writing.advise('The item was written anew, with standard rules for marking. Check its settings after importing.');
    const anew = { ...strictStyle(writing, asDataUrl), originals: withoutBlanks(context.originals) };
    const prefixes = Object.entries(item.attributes).filter(([name]) => name.startsWith('xmlns:'));
    const markup = itemXml(after, item.attributes.identifier ?? 'item', writing, anew, item.attributes.xmlns);
    return [
      replace(
        item,
        markup.replace('<assessmentItem', tag('assessmentItem', Object.fromEntries(prefixes)).slice(0, -2)),
      ),
    ];
  }
  const inner = (fields.has('options') ? after.options! : []).flatMap((option, index) => {
    const choice = choices[index]!;
    const feedback = findAll(choice, isHidden).map((each) => outerSource(xml, each));
    return sameValue(option, before.options?.[index])
      ? []
      : replaceInner(xml, choice, withKept(writeBare(option, style), feedback));
  });
  const body = child(item, 'itemBody')!;
  const rubric = guideOf(item);
  const guide = fields.has('key') ? rubricXml(after.key.kind === 'open' ? after.key.guide : emptyContent(), style) : '';
  if (guide && rubric) inner.push(replace(rubric, guide));
  const edits = fields.has('wording') ? editWording(source, after.wording, style, inner) : inner;
  return guide && !rubric ? [...edits, insertAt(body.innerEnd, guide)] : edits;
}

/** Appends each element of `kept` that the new body does not already hold. */
function withKept(html: string, kept: string[]): string {
  return html + kept.filter((markup) => !html.includes(markup)).join('');
}

/** `inner` are edits inside the interaction and the rubric, which may have to move with them. */
function editWording(source: ItemSource, wording: Content, style: HtmlStyle, inner: Edit[]): Edit[] {
  const { item, xml } = source;
  const body = child(item, 'itemBody')!;
  const interaction = interactionsOf(item).find((each) => !isInline(each));
  const prompt = child(interaction, 'prompt');
  const last = wording.children.at(-1);
  const inPrompt = prompt && last?.type === 'paragraph';
  const lead: Content = { type: 'root', children: inPrompt ? wording.children.slice(0, -1) : wording.children };
  const edits = [
    ...inner,
    ...(prompt
      ? [
          inPrompt
            ? replaceInner(xml, prompt, writeBare({ type: 'root', children: [last] } as Content, style))
            : replace(prompt, ''),
        ]
      : []),
  ];
  const old = readPart(body, source).children;
  const asked = readPart(prompt, source).children;
  if (inPrompt && sameValue([...lead.children, ...asked], old)) return edits;
  if (
    findAll(body, ({ local }) => /^(table|[uo]l)$/.test(local)).some((each) =>
      findAll(each, isInteraction).includes(interaction!),
    )
  ) {
    throw new UserError(
      'Its options stand inside a table or list, where Thistle cannot change the wording around them.',
    );
  }
  const moved = (element: XmlElement): string =>
    excerpt(
      xml,
      element,
      edits.filter(({ start, end }) => element.start <= start && end <= element.end),
    );
  const hidden = findAll(body, (each) => each === interaction || isHidden(each)).filter((each) => each !== interaction);
  const closing = interaction ?? closingBox(item);
  const html = writeHtml(lead, style) + (closing ? `\n${moved(closing)}` : '');
  const kept = hidden
    .filter((each) => !html.includes(outerSource(xml, each)))
    .map((each) => (each.local.endsWith('Block') ? moved(each) : tag('div', {}, moved(each))));
  return [replaceInner(xml, body, `\n${html}${kept.join('')}\n`)];
}
