import type { Assets, Format } from '../../documents/formats/format.ts';
import type { Content } from '../../documents/questions/content.ts';
import { optionLetter } from '../../documents/questions/exam.ts';
import { parseMarkdown } from '../../documents/questions/markdown.ts';
import { UserError } from '../../platform/errors.ts';
import { followUpsOf } from '../hardening/exposure/plan.ts';
import { loadSafeguards } from '../hardening/exposure/sitting.ts';
import { type OpenExam, placedIn } from '../hardening/review/open-exam.ts';
import { count } from '../../platform/text/counts.ts';
import type { Task } from '../hardening/task.ts';
import type { ExportOutput } from './write.ts';

type Block = Content['children'][number];

const BLANK = '_'.repeat(28);
const OPENING = `Confidential: for markers only. A model drafted these follow-ups, so read them before you use them. Ask each student the same ones, with their own answer in front of them, and judge the understanding rather than the fluency.`;

const plain = (value: string): Block => ({ type: 'paragraph', children: [{ type: 'text', value }] });

function withLeadIn(lead: string, { children: [first, ...rest] }: Content): Block[] {
  const label = { type: 'strong' as const, children: [{ type: 'text' as const, value: lead }] };
  if (first?.type !== 'paragraph')
    return [{ type: 'paragraph', children: [label] }, ...(first ? [first] : []), ...rest];
  return [{ ...first, children: [label, { type: 'text', value: ' ' }, ...first.children] }, ...rest];
}

function blocksFor(opened: OpenExam, { id, label, marks }: Task): Block[] {
  const { wording, followUps } = followUpsOf(opened, id);
  if (followUps.length === 0)
    throw new UserError(`Question ${label} has no follow-ups for its present wording and key. Draft them first.`);
  const { stems, wording: asked, prompts, options } = wording.revision;
  const title = `Question ${label}${marks === null ? '' : ` (${count(marks, 'mark')})`}`;
  return [
    { type: 'thematicBreak' },
    { type: 'heading', depth: 2, children: [{ type: 'text', value: title }] },
    ...[...stems, asked].flatMap(({ children }) => children),
    ...prompts.flatMap((prompt, at) => withLeadIn(`${at + 1}.`, prompt)),
    ...options.flatMap((option, at) => withLeadIn(`${optionLetter(at)}.`, option)),
    ...followUps.flatMap(({ ask, listenFor }) => [
      ...withLeadIn('Ask:', parseMarkdown(ask)),
      { type: 'blockquote', children: withLeadIn('Listen for:', parseMarkdown(listenFor)) } as Block,
    ]),
    plain('Understanding shown:   [  ] Fully     [  ] Partly     [  ] Not'),
  ];
}

/** One student's sheet, with the oral follow-ups of the plan. */
export async function writeMarkersSheet(
  opened: OpenExam,
  format: Format,
  assets: Assets,
  name: string,
): Promise<ExportOutput> {
  if (format.kind !== 'paper')
    throw new UserError(`${format.name} holds questions, not a marker’s sheet. Choose Word or PDF.`);
  const safeguards = loadSafeguards(opened.db, opened.examId);
  const tasks = placedIn(opened).flatMap(({ task }) => (safeguards.get(task.id) === 'oral' ? task : []));
  if (tasks.length === 0) throw new UserError('The plan follows no question up aloud.');
  const children = [
    plain(OPENING),
    plain(`Student: ${BLANK}   Marker: ${BLANK}`),
    ...tasks.flatMap((task) => blocksFor(opened, task)),
  ];
  const sheet = {
    title: `Oral follow-ups: ${opened.exam.title}`,
    intro: { type: 'root' as const, children },
    items: [],
  };
  const { bytes, problems } = await format.write(sheet, assets, 'student');
  return { files: [{ name, bytes }], problems };
}
