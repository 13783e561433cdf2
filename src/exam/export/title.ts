import { solutionsLabel } from '../../documents/formats/suspects.ts';
import { formatById } from '../../documents/formats/registry.ts';
import { plainContent } from '../../documents/questions/content.ts';
import type { Exam } from '../../documents/questions/exam.ts';
import type { ExamDraft } from '../library/store.ts';

/**
 * The line that was read as the title may be any line of the cover, such as the university's name. So when the convener
 * has typed another title, that line is kept below it, unless the new title includes it or it labels the paper as
 * solutions.
 */
export function withOwnTitleLine({ source, imported: { title } }: ExamDraft, exam: Exam): Exam {
  const isLine =
    source && formatById(source.format).kind === 'paper' && title !== source.file.name.replace(/\.\w+$/, '');
  if (!isLine || exam.title.includes(title) || solutionsLabel([title])) return exam;
  const children = [...plainContent(title).children, ...(exam.intro?.children ?? [])];
  return { ...exam, intro: { type: 'root', children } };
}
