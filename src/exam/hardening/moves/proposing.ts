/** What the moves that write a new question have in common: the request, and the reading of its reply. */
import { z } from 'zod';
import { type Content, descendants, emptyContent, isFigure } from '../../../documents/questions/content.ts';
import { optionLetter, type QuestionType } from '../../../documents/questions/exam.ts';
import { toMarkdown } from '../../../documents/questions/markdown.ts';
import { toText } from '../../../documents/questions/text.ts';
import { reparse } from '../../library/edit.ts';
import { keyOfAnswer } from '../../marking/key-of-answer.ts';
import type { Rewrite } from '../engine/environment.ts';
import { fullText, guideText, instructed, paragraphs, posedText } from '../prompts.ts';
import { readTyped, shapeOf } from '../../../platform/models/typed-reply.ts';
import { changedStem, contentsOf, type Revision } from '../task.ts';
import type { Brief, Parent, Proposed } from './move.ts';
import { objectionToForm } from './rules.ts';

const ROOM = 1500;
const LONGEST_ANSWER = 2000;
/** A question may grow by a scenario or a table, but not by a chapter. */
const MOST_ADDED = 3000;

const replySchema = z.object({
  none: z.string().nullable().default(null),
  question: z.string().nullable().default(null),
  options: z.array(z.string()).nullable().default(null),
  stem: z.string().nullable().default(null),
  quotes: z.array(z.string()).nullable().default(null),
  working: z.string().nullable().default(null),
  answer: z.string().nullable().default(null),
  extraMinutes: z.number().nullable().default(null),
});
const SHAPE = shapeOf(replySchema);
/** Without a grammar, models also write an answer as a number or a list. */
const lenientSchema = replySchema.extend({
  answer: z
    .union([
      z.string(),
      z.number().transform(String),
      z.boolean().transform(String),
      z.array(z.unknown()).transform((items) => items.join(', ')),
    ])
    .nullable()
    .default(null),
});
export type ProposerReply = z.output<typeof replySchema>;

const ROLE =
  'You help a lecturer to rewrite an exam question so that a student who pastes it into an AI earns fewer marks, while a prepared student can still do it in about the same time. It must test the same learning outcome, in the same language, and read as an examiner would set it: no tricks, no ambiguity, no trivia, no padding. Use the same kind of answer unless told otherwise. Do not write the question’s number or marks.';

export interface ProposalRequest {
  move: string;
  /** What to do to the question. */
  instruction: string;
  sections?: Record<string, string | null>;
  /** The type that the result must have. Left out, the parent's where its answer allows. */
  type?: QuestionType;
  /** What it asks of students beyond the original, with the usual minutes that this takes. */
  demand?: [name: string, minutes: number];
}

/** Questions with blanks, variables or pairs are tied to the shape of their key, so a model cannot write them anew. */
export function canBeRedrafted({ revision }: Rewrite): boolean {
  const hasField = contentsOf(revision).some((content) =>
    [...descendants(content)].some((node) => node.type === 'opaque' && node.role === 'field'),
  );
  return !hasField && !['matching', 'cloze', 'other'].includes(revision.type);
}

function closingFor({ revision }: Parent, { stemIsFree, task }: Brief, request: ProposalRequest): string {
  const type = request.type ?? revision.type;
  const hasOptions = revision.options.length > 0 && type !== 'essay';
  const answer =
    type === 'essay'
      ? `a model answer with the points that earn ${task.marks ? `its ${task.marks} ` : ''}marks, which a general answer would not satisfy`
      : hasOptions
        ? 'the letter of each right option'
        : 'the final answer alone, as briefly as it can be stated';
  const fields = [
    '"question": its whole wording in Markdown, without options',
    hasOptions && '"options": their texts, without letters',
    stemIsFree &&
      '"stem": null, or as a last resort the whole of a changed shared stem, which puts the other parts’ keys out of date',
    request.sections?.['anchors'] && '"quotes": a list of the anchors’ sentences that it needs, copied exactly',
    '"working": how the answer is reached, in brief',
    `"answer": ${answer}`,
    '"extraMinutes": the time that it adds for a student',
  ];
  return `Reply in JSON: {${fields.filter(Boolean).join(', ')}}. If no good question can be made this way, which is common, reply {"none": the reason}.`;
}

export async function askProposer(
  parent: Parent,
  brief: Brief,
  request: ProposalRequest,
): Promise<ProposerReply | null> {
  const { revision, key } = parent;
  const markdown = (content: Content): string => toMarkdown(content).trim();
  const options = revision.options.map((option, index) => `${optionLetter(index)}. ${markdown(option)}`);
  const sections = {
    ...request.sections,
    'also-given': brief.task.context?.map(toText).join('\n\n') || null,
    stem: revision.stems.map(markdown).join('\n\n') || null,
    'earlier-parts': revision.earlier.map(posedText).join('\n\n') || null,
    question: [markdown(revision.wording), ...options].join('\n'),
    key: key.kind === 'unknown' ? null : guideText(parent),
    'how-the-ai-answered': parent.answer?.slice(0, LONGEST_ANSWER) ?? null,
    'other-questions': brief.neighbours?.join('\n\n') || null,
    'already-tried': brief.tried.join('\n\n') || null,
  };
  const others = 'The other questions stay in the paper: they must still make sense, and must not give this one away.';
  const asked = await brief.ask({
    step: 'propose',
    move: request.move,
    messages: instructed(`${ROLE} ${request.instruction} ${others}`, sections, closingFor(parent, brief, request)),
    schema: SHAPE,
    room: ROOM + Math.ceil(sections.question.length / 2),
    draws: 2,
    read(text) {
      const reply = readTyped(text, lenientSchema);
      return reply && (reply.none || (reply.question?.trim() && reply.answer?.trim())) ? reply : null;
    },
  });
  return 'value' in asked ? asked.value : null;
}

/** The links, pictures and HTML in a revision. A rewrite may not add any, since they could point outside the paper. */
function outsideReferences(revision: Revision): string[] {
  return contentsOf(revision)
    .flatMap((content) => [...descendants(content)])
    .filter(({ type }) => /^(?:image|link|html|definition)/.test(type))
    .map((node) => ('url' in node ? node.url : JSON.stringify(node)));
}

/** An AI that fails for want of the picture has not been beaten, and students would lack it too. */
const figureCount = (revision: Revision): number =>
  contentsOf(revision).flatMap((content) => [...descendants(content)].filter(isFigure)).length;

function revisionOf(reply: ProposerReply, was: Revision, type: QuestionType, stemIsFree: boolean): Revision {
  const lettered = reply.options?.every((option, index) =>
    new RegExp(`^\\(?${optionLetter(index)}[.)] `, 'i').test(option),
  );
  const written = reply.options?.map((option, index) =>
    reparse(lettered ? option.replace(/^\S+ /, '') : option, was.options[index] ?? emptyContent()),
  );
  const options =
    type === 'true-false' || (type === 'essay' && was.type !== 'essay') ? [] : written?.length ? written : was.options;
  const stem = stemIsFree && reply.stem?.trim();
  // The fields keep their order, since a revision is named by the hash of its text.
  return {
    ...was,
    type: options.length > 0 && was.options.length === 0 ? 'multiple-choice' : type,
    wording: reparse(reply.question!, was.wording),
    options,
    stems: stem ? was.stems.with(-1, reparse(stem, was.stems.at(-1)!)) : was.stems,
  };
}

/** The reply as a new wording with a key of its own, which nothing has yet confirmed. */
export function rewriteFrom(reply: ProposerReply, from: Parent, brief: Brief, request: ProposalRequest): Proposed {
  if (!reply.question?.trim() || !reply.answer?.trim()) return { declined: reply.none ?? '' };
  const { answer: _, ...parent } = from;
  const was = parent.revision;
  let revision = revisionOf(reply, was, request.type ?? was.type, brief.stemIsFree ?? false);
  let keyed = keyOfAnswer(reply.answer, revision);
  if (!keyed && !reply.options?.length) {
    revision = { ...revision, type: 'short-answer', options: [] };
    keyed = keyOfAnswer(reply.answer, revision);
  }
  const stem = changedStem(was, revision);
  const text = paragraphs(stem && toText(stem), posedText(revision));
  const known = new Set(outsideReferences(was));
  const objection =
    objectionToForm(`${fullText(revision)}\n${reply.answer}`, fullText(was)) ??
    ((outsideReferences(revision).some((reference) => !known.has(reference)) && 'It holds markup or a link.') ||
      (figureCount(revision) < figureCount(was) && 'It leaves out a picture, which must stay as it is written.') ||
      (fullText(revision) === fullText(was) && 'It is the same as the original.') ||
      (fullText(revision).length > fullText(was).length + MOST_ADDED && 'It is far longer than the original.') ||
      (new Set(revision.options.map(toText)).size < revision.options.length && 'Two of its options are the same.'));
  if (objection || !keyed) return { objection: objection || 'Its answer is not one of its options.', text };

  const [demand, usual] = request.demand ?? [null, 0];
  const minutes = Math.min(30, Math.max(0, Math.round(reply.extraMinutes ?? usual)));
  const demands = demand && minutes > 0 ? [demand] : [];
  return {
    text,
    rewrite: {
      ...parent,
      revision: { ...revision, type: keyed.type },
      key: keyed.key,
      keyState: 'drafted',
      keyEvidence: null,
      extendsKey: null,
      addedWork: {
        demands: [...new Set([...parent.addedWork.demands, ...demands])],
        minutes: parent.addedWork.minutes + (demand ? minutes : 0),
      },
    },
  };
}

export async function redraft(parent: Parent, brief: Brief, request: ProposalRequest): Promise<Proposed | null> {
  const keepsAnchor =
    parent.sources.length > 0 && ' It rests on the source, which students know: keep that so, and do not restate it.';
  const reply = await askProposer(parent, brief, {
    ...request,
    instruction: request.instruction + (keepsAnchor || ''),
    sections: { ...request.sections, source: parent.sources.map(({ quote }) => quote).join('\n') || null },
  });
  return reply && rewriteFrom(reply, parent, brief, request);
}
