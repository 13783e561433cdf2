import { z } from 'zod';
import { BLOOM_LEVELS } from './bloom.ts';
import type { Content } from './content.ts';
import { type Exam, type Item, type Key, QUESTION_TYPES, type Question, walkItems } from './exam.ts';

/** Of arrays and objects, so about half as many nodes. Deeper nesting could overflow the stack. */
const MAX_NESTING = 200;

export function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth < MAX_NESTING && Object.values(value).every((inner) => isShallow(inner, depth + 1));
}

function bounded<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z
    .unknown()
    .refine((value) => isShallow(value), `Nested more than ${MAX_NESTING} levels deep`)
    .pipe(schema);
}

const text = z.string();
const parent = <T extends z.ZodType>(types: string, child: T): z.ZodObject =>
  z.looseObject({ type: z.literal(types.split(' ')), children: z.array(child) });
const inner: z.ZodType = z.lazy(() => node);
const span = z.int().min(1).max(1000).optional();
const cell = parent('tableCell', inner).extend({ data: z.looseObject({ colSpan: span, rowSpan: span }).optional() });

/** Properties that are not named here are kept as they are. */
const node: z.ZodType = z.discriminatedUnion('type', [
  z.looseObject({ type: z.literal(['text', 'inlineCode', 'inlineMath', 'math', 'html']), value: text }),
  z.looseObject({ type: z.literal('code'), value: text, lang: text.nullish() }),
  z.looseObject({ type: z.literal(['break', 'thematicBreak']) }),
  z.looseObject({ type: z.literal('image'), url: text, alt: text.nullish(), title: text.nullish() }),
  z.looseObject({
    type: z.literal('opaque'),
    role: z.enum(['field', 'figure', 'markup']),
    value: text,
    format: text,
    source: text,
  }),
  parent('paragraph blockquote emphasis strong delete superscript subscript underline', inner),
  parent('heading', inner).extend({ depth: z.int().min(1).max(6) }),
  parent('link', inner).extend({ url: text, title: text.nullish() }),
  parent('list', parent('listItem', inner)).extend({ ordered: z.boolean().nullish(), start: z.int().nullish() }),
  parent('table', parent('tableRow', cell)).extend({
    align: z.array(z.enum(['left', 'center', 'right']).nullable()).nullish(),
  }),
]);

const content = parent('root', node) as unknown as z.ZodType<Content>;
const credit = z.number().optional();
const tolerance = z.number().min(0);

const key: z.ZodType<Key> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('unknown') }),
  z.object({ kind: z.literal('choice'), correct: z.array(z.int().min(0)), credits: z.array(z.number()).optional() }),
  z.object({ kind: z.literal('boolean'), value: z.boolean() }),
  z.object({
    kind: z.literal('numeric'),
    answers: z.array(z.object({ value: z.number(), tolerance, credit })),
    unit: text.optional(),
  }),
  z.object({
    kind: z.literal('short'),
    accepted: z.array(z.object({ text, credit })),
    caseSensitive: z.boolean().optional(),
    wildcards: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('matching'), matches: z.array(z.int().min(0)) }),
  z.object({
    kind: z.literal('blanks'),
    blanks: z.array(z.object({ accepted: z.array(text), tolerance: tolerance.optional() })),
  }),
  z.object({ kind: z.literal('open'), guide: content }),
]);

const place = z.object({ where: text, anchor: z.json().optional() }).optional();
const base = { id: text.min(1), fileId: text.min(1).optional(), place };
const marks = z.number().optional();
const alternative = z.literal(true).optional();

function keyFitsOptions({ key: answer, options = [] }: Question): boolean {
  const named = answer.kind === 'choice' ? answer.correct : answer.kind === 'matching' ? answer.matches : [];
  return named.every((index) => index < options.length);
}

const question = z
  .object({
    kind: z.literal('question'),
    ...base,
    label: text,
    title: text.optional(),
    type: z.enum(QUESTION_TYPES),
    wording: content,
    options: z.array(content).optional(),
    prompts: z.array(content).optional(),
    key,
    solutionPlace: place,
    marks,
    alternative,
    feedback: content.optional(),
    optionFeedback: z.array(content.nullable()).optional(),
    tags: z.array(text).optional(),
    bloom: z.enum(BLOOM_LEVELS).optional(),
  })
  .refine(keyFitsOptions, { path: ['key'], message: 'Names an option that the question does not have' });

const part: z.ZodType<Exclude<Item, { kind: 'section' }>> = z.lazy(() =>
  z.discriminatedUnion('kind', [question, group]),
);
const group = z.object({
  kind: z.literal('group'),
  ...base,
  label: text,
  stem: content,
  marks,
  alternative,
  items: z.array(part),
});
const item: z.ZodType<Item> = z.lazy(() => z.discriminatedUnion('kind', [question, group, section]));
const section = z.object({
  kind: z.literal('section'),
  ...base,
  title: text,
  intro: content.optional(),
  items: z.array(item),
});

function hasUniqueIds(exam: Exam): boolean {
  const ids = Array.from(walkItems(exam.items), ({ id }) => id);
  return new Set(ids).size === ids.length;
}

export const contentSchema = bounded(content);
export const keySchema = bounded(key);
export const examSchema = bounded<Exam>(
  z
    .object({ title: text, intro: content.optional(), items: z.array(item) })
    .refine(hasUniqueIds, { path: ['items'], message: 'Two items have the same id' }),
);
