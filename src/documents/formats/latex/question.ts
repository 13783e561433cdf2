import type { RootContent } from 'mdast';
import { UserError } from '../../../platform/errors.ts';
import { type Content, descendants } from '../../questions/content.ts';
import { type Key, QUESTION_TYPES, type Question, type QuestionType } from '../../questions/exam.ts';
import { nodeText, toText } from '../../questions/text.ts';
import { parseKey, parseNumber } from '../answer-text.ts';
import { choicesOf, isChoiceList, isCorrectChoice } from './choices.ts';
import { type Context, contentOf } from './content.ts';
import type { Secret } from './secrets.ts';
import type { Entry } from './sites.ts';
import type { TexNode } from './tree.ts';

/** The exam class has no way to say a question's type, so a comment does. */
export const TYPE_COMMENT = /^%\s*Type:\s*([a-z-]+)/i;
export const FEEDBACK_HEADING = 'Feedback';

/** What a patch needs to know of an entry. */
export interface Site {
  entry: Entry;
  choices?: TexNode;
  secrets: Secret[];
}

type Body = Pick<Question, 'type' | 'wording' | 'options' | 'prompts' | 'key' | 'feedback'>;

const PARAGRAPH: TexNode = {
  type: 'par',
  name: '',
  source: '',
  start: 0,
  end: 0,
  inner: { start: 0, end: 0 },
  args: [],
  children: [],
};

function root(children: RootContent[]): Content {
  return { type: 'root', children };
}

export function readWording(entry: Entry, context: Context): { wording: Content; site: Site } {
  const secrets: Secret[] = [];
  const lists = entry.nodes.filter((node) => node && isChoiceList(node, context.macros));
  const choices = lists.length === 1 && entry.parts.length === 0 ? (lists[0] ?? undefined) : undefined;
  const nodes = entry.nodes.map((node) => (node === null || node === choices ? PARAGRAPH : node));
  const wording = contentOf(nodes, { ...context, secrets });
  const { item, isInMacro } = entry;
  const printed = item.kind === 'group' ? item.stem : item.wording;
  return { wording: isInMacro ? printed : wording, site: { entry, choices, secrets } };
}

/** The two columns of a table whose cells start "1." and "A.". */
function matchingColumns(table: RootContent | undefined): Pick<Body, 'prompts' | 'options'> | undefined {
  if (table?.type !== 'table') return undefined;
  const [prompts, options] = [0, 1].map((column) =>
    table.children.flatMap((row) => {
      const [first, ...rest] = row.children[column]?.children ?? [];
      if (first?.type !== 'text' || !/^\w{1,3}\./.test(first.value)) return [];
      const value = first.value.replace(/^\w+\. ?/, '');
      return root([{ type: 'paragraph', children: value ? [{ type: 'text', value }, ...rest] : rest }]);
    }),
  );
  return { prompts, options };
}

function choiceBody(
  site: Site,
  wording: Content,
  stated: QuestionType | undefined,
  context: Context,
): Omit<Body, 'wording'> {
  const runs = choicesOf(site.choices!, context.macros);
  const options = runs.map(({ nodes }) => contentOf(nodes, { ...context, secrets: site.secrets }));
  const correct = runs.flatMap(({ marker }, index) => (isCorrectChoice(marker, context.macros) ? index : []));
  if (stated === 'true-false')
    return {
      type: stated,
      key: correct.length > 0 ? { kind: 'boolean', value: correct[0] === 0 } : { kind: 'unknown' },
    };
  const several =
    correct.length > 1 ||
    site.entry.marker?.name === 'questionmult' ||
    /all that apply|select all|one or more/i.test(toText(wording));
  const key: Key = correct.length > 0 ? { kind: 'choice', correct } : { kind: 'unknown' };
  return { type: stated ?? (several ? 'multiple-answer' : 'multiple-choice'), options, key };
}

function inferredType(answers: string[], blanks: number, hasWorking: boolean): QuestionType {
  if (blanks > 1) return 'cloze';
  const [answer = ''] = answers;
  if (answers.length === 1 && /^(T|F|True|False|TRUE|FALSE)$/.test(answer)) return 'true-false';
  if (answers.length === 1 && parseNumber(answer) !== null) return 'numeric';
  // An answer in maths can be put in many ways, so it is marked by its meaning.
  return blanks === 1 && !answer.includes('$') && (answer || !hasWorking) ? 'short-answer' : 'essay';
}

export function readQuestion(
  wording: Content,
  site: Site,
  shared: Secret[],
  context: Context,
  isPlaceholder: (secret: Secret) => boolean,
): Body {
  const comment = site.entry.nodes
    .map((node) => node?.type === 'comment' && TYPE_COMMENT.exec(node.source))
    .find(Boolean);
  const stated = QUESTION_TYPES.find((type) => comment && type === comment[1]);
  const { item, typed } = site.entry;
  // What the shared paper reader made of the printed text.
  const { type: printedType, options, prompts, key: printedKey, feedback } = item as Question;
  const printed = {
    type: printedType,
    key: printedKey,
    ...(options && { options }),
    ...(prompts && { prompts }),
    ...(feedback && { feedback }),
  };
  const choice = site.choices ? choiceBody(site, wording, stated, context) : typed.options.length > 0 && printed;
  const secrets = (site.secrets.length > 0 ? site.secrets : shared).filter((secret) => !isPlaceholder(secret));
  const read = (wanted: boolean): RootContent[][] =>
    secrets
      .filter(({ kind }) => (kind === 'solution') === wanted)
      .map(({ body }) => contentOf(body.children, { ...context, secrets: [] }).children);
  const [answers, all] = [read(false).filter((blocks) => blocks.length > 0), read(true).flat()];
  const split = all.findIndex((block) => block.type === 'paragraph' && nodeText(block) === FEEDBACK_HEADING);
  const [working, notes] = split < 0 ? [all, []] : [all.slice(0, split), all.slice(split + 1)];
  const withFeedback = (blocks: RootContent[]): Pick<Body, 'feedback'> =>
    blocks.length > 0 ? { feedback: root(blocks) } : {};
  const parsed = (text: string, shape: Pick<Body, 'type' | 'options' | 'prompts'>): Key => {
    try {
      return parseKey(text, shape);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      context.report(`${error.message} Its key is unknown.`, site.entry.span);
      return { kind: 'unknown' };
    }
  };
  const texts = answers.map((blocks) => toText(root(blocks)));

  if (choice) {
    // With no \CorrectChoice, the answer line or a solution of one letter may name it.
    const letter = texts[0] ?? /^\(?([A-Z])\)?\.?$/.exec(toText(root(working)))?.[1];
    const key =
      choice.key.kind !== 'unknown'
        ? choice.key
        : letter
          ? parsed(letter, choice)
          : typed.answers.length > 0
            ? printedKey
            : choice.key;
    return { ...choice, wording, key, ...withFeedback([...working, ...notes]) };
  }
  const blanks = [...descendants(wording)].filter((node) => node.type === 'opaque' && node.role === 'field').length;
  if (prompts || (!stated && blanks + answers.length + all.length === 0)) return { ...printed, wording };
  const type = stated ?? inferredType(texts, blanks, working.length > 0);
  if (type === 'essay' || type === 'other') {
    const guide = [...answers.flat(), ...working];
    return {
      type,
      wording,
      key: guide.length > 0 ? { kind: 'open', guide: root(guide) } : { kind: 'unknown' },
      ...withFeedback(notes),
    };
  }
  const columns = type === 'matching' ? matchingColumns(wording.children.at(-1)) : undefined;
  const isComplete = texts.length >= Math.max(1, blanks);
  const given = isComplete ? texts.join('\n') : stated ? toText(root(working)) : '';
  return {
    type,
    wording: columns ? root(wording.children.slice(0, -1)) : wording,
    ...columns,
    key: parsed(given, { type, ...columns }),
    ...withFeedback([...(isComplete || !stated ? working : []), ...notes]),
  };
}
