/** Reading the course's material for anchors, and drafting a case where it has none that work. */
import { z } from 'zod';
import {
  anchorOf,
  cutText,
  isQuoting,
  type Material,
  type MaterialFile,
  sourcesIn,
  sourcesOf,
} from '../material/material.ts';
import { RESTATED, haveCommonRun } from '../material/quotes.ts';
import { objectionToForm } from '../moves/rules.ts';
import { fullText, instructed } from '../prompts.ts';
import { readTyped, shapeOf } from '../../../platform/models/typed-reply.ts';
import type { Task } from '../task.ts';
import { type Anchor, ANCHOR_KINDS, CASE_FILE } from '../views.ts';
import { ask, type Asker } from './ask.ts';
import { type Quota, runAll } from './quota.ts';

/** About ten pages: enough to see what recurs, and within a context of 8,000 tokens. */
const PIECE_CHARACTERS = 18_000;
const PAPER_CHARACTERS = 14_000;
/** One call to draft the case, and one retry. */
export const CASE_CALLS = 2;

const listedSchema = z.object({
  title: z.string(),
  kind: z.enum(ANCHOR_KINDS).catch('case'),
  quotes: z.array(z.string()),
  toLearn: z.boolean().default(true),
});
const listSchema = z.object({ anchors: z.array(listedSchema) });
const caseSchema = z.object({ handout: z.string().min(100), anchors: z.array(listedSchema).default([]) });

const ANCHOR_FIELDS = `{"title": a few words, "kind": ${ANCHOR_KINDS.map((kind) => `"${kind}"`).join(' or ')}, "quotes": a list of the sentences that state it, copied exactly, "toLearn": true if students were told to learn it, or use it so often that they would know it in a closed-book exam}`;

function anchorsOf(file: MaterialFile, listed: z.output<typeof listedSchema>[]): Anchor[] {
  return listed.flatMap((one) => {
    const quotes = sourcesIn([file], one.quotes).map(({ quote }) => quote);
    return quotes.length > 0 ? anchorOf({ ...one, file: file.name, title: one.title.slice(0, 200), quotes }) : [];
  });
}

const piecesToRead = ({ files }: Material): { file: MaterialFile; text: string }[] =>
  files
    .filter(({ listed }) => !listed)
    .flatMap((file) => cutText(file.text, PIECE_CHARACTERS).map((text) => ({ file, text })));

export const listingCalls = (material: Material): number => piecesToRead(material).length;

/** Reads each file that has not been read. One that cannot be, for want of calls or of a usable reply, stays unlisted. */
export async function listAnchors(asker: Asker, quota: Quota, material: Material): Promise<Material> {
  const pieces = piecesToRead(material);
  const jobs = pieces.map(
    ({ text }) =>
      (part: Quota) =>
        ask(asker, part, {
          role: 'rewrite',
          step: 'anchors',
          messages: instructed(
            'You read a course’s teaching material for anchors: things particular to this course, which its students know and an outsider could neither know nor guess. They are its running cases and assignment scenarios, the data and findings of its labs and class activities, and conventions where it departs from the textbooks or picks one of several ways. Standard theory, stock textbook examples and administration are not anchors. List each fact or rule apart, the most used first, and at most twenty. There may be none.',
            { material: text },
            `Reply in JSON: {"anchors": [${ANCHOR_FIELDS}]}.`,
          ),
          schema: shapeOf(listSchema),
          temperature: 0,
          room: 3000,
          draws: 2,
          identity: null,
          read: (reply) => readTyped(reply, listSchema),
        }),
  );
  const replies = await runAll(quota, 1, jobs);
  const anchors = [...material.anchors];
  const files = material.files.map((file) => {
    const own = pieces.flatMap((piece, index) => (piece.file === file ? [replies[index]] : []));
    if (own.length === 0) return file;
    const listed = anchorsOf(
      file,
      own.flatMap((reply) => (reply && 'value' in reply ? reply.value.anchors : [])),
    );
    const isKnown = (anchor: Anchor): boolean =>
      material.anchors.some((old) => sourcesOf(anchor).every((source) => isQuoting(old, source)));
    const fresh = [...new Map(listed.map((anchor) => [anchor.id, anchor])).values()].filter(
      (anchor) => !isKnown(anchor),
    );
    const read = { ...file, listed: own.every((reply) => reply && 'value' in reply) };
    anchors.push(...fresh);
    asker.env.record.anchors(read, fresh);
    return read;
  });
  return { ...material, files, anchors };
}

/** The material with a case of the paper's own, or as it was if none could be drafted. */
export async function draftCase(asker: Asker, quota: Quota, material: Material, tasks: Task[]): Promise<Material> {
  const share = Math.max(200, PAPER_CHARACTERS / tasks.length);
  const texts = tasks.map(({ revision }) => fullText({ ...revision, earlier: [] }));
  const paper = [...new Set(texts.map((text) => text.slice(0, share)))].join('\n\n').slice(0, PAPER_CHARACTERS);
  const asked = await ask(asker, quota, {
    role: 'rewrite',
    step: 'case',
    messages: instructed(
      'You write one short teaching case for a lecturer, in the language of the exam. It is taught before the exam, and the exam’s questions will then refer to it without restating it. Invent one believable organisation, study or system, with no named people, and give it five to eight facts, findings or house rules that bear on the exam’s topics, that are easy to remember, and that an outsider could not guess. It goes to students, so it must not repeat, answer or point to any of the questions, and must not mention the exam’s contents. Keep it to one page, with a title, and end by listing what to learn.',
      { exam: paper },
      `Reply in JSON: {"handout": the case in Markdown, "anchors": [${ANCHOR_FIELDS}]}.`,
    ),
    schema: shapeOf(caseSchema),
    temperature: asker.env.settings.temperature,
    room: 3000,
    draws: CASE_CALLS,
    identity: asker.env.settings.seed,
    read(reply) {
      const drafted = readTyped(reply, caseSchema);
      // Students are given it, so one that holds a question's own words would leak the exam.
      const leaks = drafted && texts.some((text) => haveCommonRun(text, drafted.handout, RESTATED));
      return drafted && !leaks && !objectionToForm(drafted.handout, '') ? drafted : null;
    },
  });
  if ('unscored' in asked) return material;
  const file: MaterialFile = { name: CASE_FILE, kind: 'case', text: asked.value.handout.trim(), listed: true };
  const anchors = anchorsOf(file, asked.value.anchors);
  file.listed = anchors.length > 0;
  asker.env.record.draftedCase(file, anchors);
  return { ...material, files: [...material.files, file], anchors: [...material.anchors, ...anchors] };
}
