import { UserError } from '../../../platform/errors.ts';
import { plainContent, type Content, type Opaque } from '../../questions/content.ts';
import {
  BLANK_LINE,
  blankNode,
  blanksKey,
  mask,
  maskNamed,
  readMasked,
  variableNode,
  type Blank,
} from '../bank/fields.ts';
import {
  choiceKey,
  openKey,
  parseNumber,
  sortedChoices,
  toOrder,
  trueOrFalse,
  UNKNOWN,
  type Draft,
} from '../bank/reading.ts';
import { plainText } from '../bank/writing.ts';
import type { HtmlContext } from '../html/context.ts';
import { readHtml } from '../html/read.ts';
import { escapeHtml } from '../html/write.ts';
import { childElements, findAll, type XmlElement, textOf } from '../xml.ts';
import {
  flowOf,
  hasInnerBox,
  isResponse,
  labelsOf,
  metadata,
  NOTES,
  shapeOf,
  type Layout,
  type Shape,
} from './layout.ts';
import { materialHtml, pieceHtml, piecesOf } from './material.ts';
import { numericKey, rewardedValues, rewardsOf, shortKey, type Reward } from './scoring.ts';

export function readItem(layout: Layout, context: HtmlContext): Draft {
  const { item, xml } = layout;
  const rewards = rewardsOf(item);
  const shape = shapeOf(layout, rewards);

  const read = (parent: XmlElement | undefined): Content =>
    readHtml(materialHtml(findAll(parent, 'material'), xml), context);
  const unread = new Map(childElements(item, 'itemfeedback').map((each) => [each.attributes.ident, each]));
  const feedback = (ident: string | undefined): XmlElement | undefined => {
    const found = unread.get(ident);
    unread.delete(ident);
    return found;
  };
  const body = readBody(shape, { ...layout, rewards, context, read, feedback });
  return {
    title: item.attributes.title?.trim(),
    ...body,
    marks: parseNumber(metadata(item, 'points_possible', 'qmd_absolutescore_max', 'cc_weighting', 'qmd_weighting')),
    feedback: read(feedback('general_fb')),
    shuffled: /^yes$/i.test(findAll(item, 'render_choice')[0]?.attributes.shuffle ?? ''),
    extras: {
      ...body.extras,
      'hints or comments on answers': [...unread.values()].some((each) => textOf(each).trim()),
    },
  };
}

interface Reader extends Layout {
  rewards: Reward[];
  context: HtmlContext;
  read: (parent: XmlElement | undefined) => Content;
  feedback: (ident: string | undefined) => XmlElement | undefined;
}

function readBody(shape: Shape, reader: Reader): Draft {
  const { rewards, context, read, feedback } = reader;
  if (shape === 'blanks' || shape === 'dropdowns') return readNamedBlanks(reader, shape === 'dropdowns');
  if (shape === 'typed') return readTypedBlanks(reader);
  if (shape === 'calculated') return readCalculated(reader);
  const wording = readHtml(
    hasInnerBox(reader) ? flowHtml(reader, () => BLANK_LINE) : materialHtml(reader.stem, reader.xml),
    context,
  );
  if (shape === 'choice') return trueOrFalse({ wording, ...readChoice(reader) });
  if (shape === 'matching') return { wording, ...readMatching(reader) };
  if (shape === 'numeric') return { wording, type: 'numeric', key: numericKey(rewards) };
  if (shape === 'short') return { wording, type: 'short-answer', key: shortKey(rewards) };
  if (shape === 'essay') {
    const [solution, notes] = [read(feedback('solution')), metadata(reader.item, NOTES)];
    return {
      wording,
      type: 'essay',
      key: openKey(notes && solution.children.length === 0 ? plainContent(notes) : solution),
    };
  }
  context.report(
    shape === 'text'
      ? 'This is text with nothing to answer. It is kept as it is.'
      : `Thistle does not know this type of question${reader.named && ` (${reader.named})`}. It is kept as it is.`,
  );
  const [response] = reader.responses;
  const items = /ordered/i.test(response?.attributes.rcardinality ?? '') ? labelsOf(response).map(read) : [];
  return { wording, type: 'other', key: UNKNOWN, ...toOrder(items) };
}

function flowHtml({ flow, xml }: Layout, box: (response: XmlElement) => string): string {
  return flow
    .map((each) =>
      isResponse(each)
        ? box(each)
        : piecesOf([each])
            .map((piece) => pieceHtml(piece, xml))
            .join(''),
    )
    .join(' ');
}

function readChoice({ responses: [response], rewards, read, feedback }: Reader): Omit<Draft, 'wording'> {
  const labels = labelsOf(response);
  if (labels.length < 2) throw new UserError('It has fewer than two options.');
  const single = !/multiple/i.test(response?.attributes.rcardinality ?? '');
  const values = rewardedValues(rewards);
  const shares = labels.map(({ attributes }) => values.get(attributes.ident ?? '') ?? 0);
  return {
    type: single ? 'multiple-choice' : 'multiple-answer',
    options: labels.map((label) =>
      findAll(label, 'material').length > 0 ? read(label) : plainContent(label.attributes.ident ?? ''),
    ),
    optionFeedback: labels.map(({ attributes: { ident } }) => read(feedback(`${ident}_fb`) ?? feedback(ident))),
    key: choiceKey(single ? shares : shares.map(Math.sign), single),
  };
}

/** Canvas repeats the answers under each prompt. Blackboard lists them once, and means them by position. */
function readMatching({ item, responses, rewards, read }: Reader): Omit<Draft, 'wording'> {
  const listed = childElements(flowOf(item, 'RIGHT_MATCH_BLOCK'), 'flow');
  const rows = childElements(flowOf(item, 'RESPONSE_BLOCK'), 'flow');
  const options = new Map<string, Content>();
  const pairs = responses.map((response, position) => {
    const values = rewardedValues(rewards, response);
    const offered = labelsOf(response).map((label, index) => {
      const option = read(listed[index] ?? label);
      const name = `${plainText(option)}\n${JSON.stringify(option)}`;
      options.set(name, option);
      return values.has(label.attributes.ident ?? '') ? name : undefined;
    });
    const prompt = read(rows[position] ?? { ...response, children: childElements(response, 'material') });
    return { prompt, answer: offered.find(Boolean) };
  });
  // Both tend to list the answers in the order of the prompts, which would give the key away.
  const names = sortedChoices([...options.keys()]).filter((name) => options.get(name)!.children.length > 0);
  const asked = pairs.filter(({ prompt }) => prompt.children.length > 0);
  const matches = asked.map(({ answer }) => names.indexOf(answer ?? ''));
  if (asked.length === 0) throw new UserError('It has nothing to match.');
  return {
    type: 'matching',
    prompts: asked.map(({ prompt }) => prompt),
    options: names.map((name) => options.get(name)!),
    key: matches.includes(-1) ? UNKNOWN : { kind: 'matching', matches },
  };
}

function readNamedBlanks({ responses, rewards, read, stem, xml, context }: Reader, dropdowns: boolean): Draft {
  const named = responses.map((response): [string, Blank] => {
    const name = (response.attributes.ident ?? '').replace(/^response_/, '');
    const values = rewardedValues(rewards, response);
    const labels = labelsOf(response)
      .map((label) => ({ label, text: plainText(read(label)) }))
      .filter(({ text }) => text);
    if (labels.length === 0) return [name, { accepted: [...values.keys()] }];
    const texts = labels.map(({ text }) => text);
    if (!dropdowns && !labels.some(({ label }) => /dropdown|wordbank/.test(label.attributes.answer_type ?? '')))
      return [name, { accepted: texts }];
    return [
      name,
      {
        accepted: labels.filter(({ label }) => values.has(label.attributes.ident ?? '')).map(({ text }) => text),
        choices: texts,
      },
    ];
  });
  const { masked, fields, key } = maskNamed(materialHtml(stem, xml), new Map(named), 'qti12');
  return { type: 'cloze', key, wording: readMasked(fields, context, (masking) => readHtml(masked, masking)) };
}

function readTypedBlanks(reader: Reader): Draft {
  const { responses, rewards, context } = reader;
  const fields = responses.map((_, index) => blankNode(index, undefined, 'qti12', BLANK_LINE));
  const html = flowHtml(reader, (response) => mask(responses.indexOf(response)));
  const key = blanksKey(responses.map((response) => ({ accepted: [...rewardedValues(rewards, response).keys()] })));
  return { type: 'cloze', key, wording: readMasked(fields, context, (masking) => readHtml(html, masking)) };
}

function readCalculated({ item, stem, xml, context }: Reader): Draft {
  const names = new Set(findAll(item, 'var').map(({ attributes }) => attributes.name));
  const nodeFor = (match: string): Opaque | undefined =>
    names.has(match.slice(1, -1)) ? variableNode(match.slice(1, -1), 'qti12', escapeHtml(match)) : undefined;
  const fields = { pattern: /\[[^[\]]+\]|`[^`]+`/g, nodeFor, inMaths: true };
  return { type: 'numeric', key: UNKNOWN, wording: readHtml(materialHtml(stem, xml), { ...context, fields }) };
}
