import type { Format } from '../../documents/formats/format.ts';
import { parseMarkdown } from '../../documents/questions/markdown.ts';
import { nodeText } from '../../documents/questions/text.ts';
import { UserError } from '../../platform/errors.ts';
import type { OpenExam } from '../hardening/review/open-exam.ts';
import type { ExportOutput } from './write.ts';

/** The drafted case, for students. Neither its text nor its name says anything of the exam. */
export async function writeHandout(opened: OpenExam, format: Format): Promise<ExportOutput> {
  const drafted = opened.material().files.find(({ kind }) => kind === 'case');
  if (!drafted) throw new UserError('No case has been drafted for this exam.');
  if (format.kind !== 'paper')
    throw new UserError(`${format.name} holds questions, not a handout. Choose Word or PDF.`);
  const intro = parseMarkdown(drafted.text);
  const title = intro.children[0]?.type === 'heading' ? nodeText(intro.children.shift()!) : 'Case study';
  const { bytes, problems } = await format.write({ title, intro, items: [] }, new Map(), 'student');
  return { files: [{ name: `Case handout${format.extensions[0]!}`, bytes }], problems };
}
