import { UserError } from '../../../platform/errors.ts';
import { plainContent, type Content } from '../../questions/content.ts';
import type { Key, NumericAnswer } from '../../questions/exam.ts';
import { blanksKey, type Blank } from '../bank/fields.ts';
import {
  choiceKey,
  creditOf,
  NOT_A_QUESTION,
  openKey,
  parseNumber,
  rounded,
  sortedByText,
  trueOrFalse,
  toOrder,
  UNKNOWN,
  type Draft,
} from '../bank/reading.ts';
import { child, childElements, findAll, textOf, type XmlElement } from '../xml.ts';
import { choiceTexts, interactionsOf, isHidden, isInline, readPart, type ItemSource } from './body.ts';

type Answering = Omit<Draft, 'wording'>;

/** What an item declares about one interaction's answer. */
interface Response {
  id: string;
  isNumeric: boolean;
  isSingle: boolean;
  correct: string[];
  mapped: Map<string, number>;
  unmapped: number;
  caseSensitive: boolean;
}

function declared(item: XmlElement, kind: string, id: string | undefined): XmlElement | undefined {
  return childElements(item, kind).find(({ attributes }) => attributes.identifier === id);
}

function responseOf(item: XmlElement, interaction: XmlElement): Response {
  const id = interaction.attributes.responseIdentifier ?? '';
  const declaration = declared(item, 'responseDeclaration', id);
  const mapping = child(declaration, 'mapping');
  const entries = childElements(mapping, 'mapEntry').map(({ attributes }) => attributes);
  return {
    id,
    isNumeric: /^(float|integer)$/.test(declaration?.attributes.baseType ?? ''),
    isSingle: declaration?.attributes.cardinality !== 'multiple' || interaction.attributes.maxChoices === '1',
    correct: childElements(child(declaration, 'correctResponse'), 'value')
      .map((value) => textOf(value).trim())
      .filter(Boolean),
    mapped: new Map(entries.map(({ mapKey = '', mappedValue }) => [mapKey.trim(), parseNumber(mappedValue) ?? 0])),
    unmapped: parseNumber(mapping?.attributes.defaultValue) ?? 0,
    caseSensitive: entries.length > 0 && entries.every(({ caseSensitive }) => caseSensitive !== 'false'),
  };
}

/** The values that earn marks, each with its share of the best. */
function rewarded({ correct, mapped }: Response): Map<string, number> {
  const best = [...mapped.values()].reduce((a, b) => Math.max(a, b), 0);
  const shares = [...mapped]
    .filter(([, score]) => score > 0)
    .map(([value, score]): [string, number] => [value, score / best]);
  return new Map(shares.length > 0 ? shares : correct.map((value) => [value, 1]));
}

function marksOf(item: XmlElement): number | undefined {
  const most = textOf(child(declared(item, 'outcomeDeclaration', 'MAXSCORE'), 'defaultValue'));
  const bounds = childElements(item, 'responseDeclaration').map(
    (each) => child(each, 'mapping')?.attributes.upperBound,
  );
  return (
    parseNumber(most) ??
    parseNumber(declared(item, 'outcomeDeclaration', 'SCORE')?.attributes.normalMaximum) ??
    (bounds.length === 1 ? parseNumber(bounds[0]) : undefined)
  );
}

export function guideOf(item: XmlElement): XmlElement | undefined {
  return findAll(child(item, 'itemBody'), 'rubricBlock').find(isHidden);
}

export function readItem(source: ItemSource): Draft | undefined {
  const { item, context } = source;
  const interactions = interactionsOf(item);
  if (interactions.length === 0) {
    context.report(NOT_A_QUESTION);
    return undefined;
  }
  const answering = readAnswers(interactions, source);
  if (answering.type === 'other') {
    const names = [...new Set(interactions.map(({ local }) => local))].join(', ');
    context.report(`Thistle does not know this type of question (${names}). It is kept as it is.`);
  }
  const choices = new Set(findAll(item, 'simpleChoice').map(({ attributes }) => attributes.identifier));
  const general = childElements(item, 'modalFeedback').filter(({ attributes }) => !choices.has(attributes.identifier));
  const draft: Draft = {
    title: item.attributes.title?.trim(),
    wording: readPart(child(item, 'itemBody'), source, answering.type === 'other' && !answering.options),
    ...answering,
    // The answer to a templated item is drawn anew for each student.
    ...(child(item, 'templateProcessing') && { key: UNKNOWN }),
    shuffled: interactions[0]!.attributes.shuffle === 'true',
    marks: marksOf(item),
    feedback: { type: 'root', children: general.flatMap((each) => readPart(each, source).children) },
  };
  const inChoices = findAll(item, 'simpleChoice').filter((choice) => child(choice, 'feedbackInline')).length;
  draft.extras = {
    'feedback within the wording':
      findAll(item, ({ local }) => /^feedback(Inline|Block)$/.test(local)).length > inChoices,
    'part marks inside blanks':
      draft.type === 'cloze' &&
      interactions.some((each) => [...rewarded(responseOf(item, each)).values()].some((share) => share < 1)),
  };
  return draft.type === 'multiple-choice' ? trueOrFalse(draft) : draft;
}

function readAnswers(interactions: XmlElement[], source: ItemSource): Answering {
  const { item } = source;
  const first = interactions[0]!;
  const response = responseOf(item, first);
  const kind = interactions.length === 1 ? first.local : '';
  if (kind === 'choiceInteraction') return readChoice(first, response, source);
  if (kind === 'orderInteraction') {
    const place = ({ attributes }: XmlElement): number => response.correct.indexOf(attributes.identifier ?? '');
    const items = childElements(first, 'simpleChoice').sort((a, b) => place(a) - place(b));
    return { type: 'other', key: UNKNOWN, ...toOrder(items.map((each) => readPart(each, source))) };
  }
  if (kind === 'matchInteraction') return readMatching(first, response, source);
  if (kind === 'extendedTextInteraction') {
    const guide = readPart(guideOf(item), source);
    return {
      type: 'essay',
      key: openKey(guide.children.length > 0 ? guide : plainContent(response.correct.join('\n\n'))),
    };
  }
  if (kind === 'textEntryInteraction' && response.isNumeric) {
    const answers = numericAnswers(item, response);
    return { type: 'numeric', key: answers.length > 0 ? { kind: 'numeric', answers } : UNKNOWN };
  }
  if (kind === 'textEntryInteraction') return { type: 'short-answer', key: shortKey(response) };
  if (interactions.every(isInline))
    return { type: 'cloze', key: blanksKey(interactions.map((each) => readBlank(each, source))) };
  return { type: 'other', key: UNKNOWN };
}

function readChoice(interaction: XmlElement, response: Response, source: ItemSource): Answering {
  const choices = childElements(interaction, 'simpleChoice');
  if (choices.length < 2) throw new UserError('It has fewer than two options.');
  const { isSingle, mapped, unmapped, correct } = response;
  const ids = choices.map(({ attributes }) => attributes.identifier ?? '');
  const scores = ids.map((id) => mapped.get(id) ?? unmapped);
  const full = scores.reduce((sum, score) => (isSingle ? Math.max(sum, score) : sum + Math.max(score, 0)), 0);
  const shares =
    full > 0 ? scores.map((score) => Math.max(-1, score / full)) : ids.map((id) => Number(correct.includes(id)));
  const feedbackOn = (choice: XmlElement): Content =>
    readPart(
      child(choice, 'feedbackInline') ?? declared(source.item, 'modalFeedback', choice.attributes.identifier),
      source,
    );
  return {
    type: isSingle ? 'multiple-choice' : 'multiple-answer',
    options: choices.map((choice) => readPart(choice, source)),
    optionFeedback: choices.map(feedbackOn),
    key: choiceKey(shares, isSingle),
  };
}

function readMatching(interaction: XmlElement, response: Response, source: ItemSource): Answering {
  const [left = [], listed = []] = childElements(interaction, 'simpleMatchSet').map((set) =>
    childElements(set, 'simpleAssociableChoice').map((choice) => ({
      id: choice.attributes.identifier,
      content: readPart(choice, source),
    })),
  );
  // Where the LMS shuffles them, the answers tend to be listed in the order of the prompts.
  const right = interaction.attributes.shuffle === 'true' ? sortedByText(listed) : listed;
  const pairs = (response.correct.length > 0 ? response.correct : [...rewarded(response).keys()]).map((pair) =>
    pair.split(/\s+/),
  );
  const answers = new Map(pairs.map(([prompt, answer]) => [prompt, answer]));
  if (answers.size < pairs.length) return { type: 'other', key: UNKNOWN };
  const matches = left.map(({ id }) => right.findIndex((option) => option.id === answers.get(id)));
  return {
    type: 'matching',
    prompts: left.map(({ content }) => content),
    options: right.map(({ content }) => content),
    key: matches.length === 0 || matches.includes(-1) ? UNKNOWN : { kind: 'matching', matches },
  };
}

function shortKey(response: Response): Key {
  const accepted = [...rewarded(response)].map(([text, share]) => ({ text, ...creditOf(share) }));
  return accepted.length > 0
    ? { kind: 'short', accepted, ...(response.caseSensitive && { caseSensitive: true }) }
    : UNKNOWN;
}

/** The tolerance of a number is not declared with it, but stands in the rules that mark it. */
function numericAnswers(item: XmlElement, response: Response): NumericAnswer[] {
  const branches = findAll(
    child(item, 'responseProcessing'),
    (each) => /^response(If|ElseIf)$/.test(each.local) && !child(each, 'responseCondition'),
  );
  const tested = branches.flatMap((branch) => {
    const score =
      parseNumber(
        textOf(childElements(branch, 'setOutcomeValue').find(({ attributes }) => attributes.identifier === 'SCORE')),
      ) ?? 1;
    const tests = findAll(branch, ({ local }) => /^(not|equal|equalRounded)$/.test(local)).filter(
      (test) => child(test, 'variable')?.attributes.identifier === response.id,
    );
    return tests.flatMap((test) => {
      const value = parseNumber(child(test, 'correct') ? response.correct[0] : textOf(child(test, 'baseValue')));
      return value === undefined ? [] : { value, tolerance: toleranceOf(test, value), score };
    });
  });
  const best = tested.reduce((most, { score }) => Math.max(most, score), 0);
  const earning = tested.filter(({ score }) => score > 0 || best === 0);
  if (earning.length > 0)
    return earning.map(({ score, ...answer }) => ({ ...answer, ...creditOf(best === 0 ? 1 : score / best) }));
  return [...rewarded(response)].flatMap(([text, share]) => {
    const value = parseNumber(text);
    return value === undefined ? [] : { value, tolerance: 0, ...creditOf(share) };
  });
}

function toleranceOf({ local, attributes }: XmlElement, value: number): number {
  if (local === 'equalRounded') {
    const digits =
      attributes.roundingMode === 'decimalPlaces' || value === 0 ? 0 : Math.floor(Math.log10(Math.abs(value))) + 1;
    return rounded(0.5 * 10 ** (digits - (parseNumber(attributes.figures) ?? 0)));
  }
  const tolerance = parseNumber(attributes.tolerance?.trim().split(/\s+/)[0]) ?? 0;
  return attributes.toleranceMode === 'relative' ? rounded((Math.abs(value) * tolerance) / 100) : tolerance;
}

function readBlank(interaction: XmlElement, source: ItemSource): Blank {
  const response = responseOf(source.item, interaction);
  if (response.isNumeric) {
    const answers = numericAnswers(source.item, response);
    return { accepted: answers.map(({ value }) => String(value)), tolerance: answers[0]?.tolerance };
  }
  const texts = choiceTexts(interaction, source);
  const right = [...rewarded(response)].filter(([, share]) => share === 1).map(([value]) => value);
  return { accepted: texts.size > 0 ? right.flatMap((id) => texts.get(id) ?? []) : right };
}
