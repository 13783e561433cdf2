import { UserError } from '../../platform/errors.ts';
import type { SourceFile } from '../../documents/formats/format.ts';
import { readExam } from '../../documents/formats/registry.ts';
import type { GivenOutline } from '../../documents/questions/roles.ts';
import type { ExamDraft } from './store.ts';

export async function readDraft(
  file: SourceFile,
  solutions: SourceFile | null,
  outline?: GivenOutline,
): Promise<ExamDraft> {
  const paper = await readExam(file, outline);
  const keyed =
    solutions && (await (await import('../../documents/formats/solutions.ts')).applySolutions(paper.exam, solutions));
  const exam = (keyed ?? paper).exam;
  return {
    source: { file, format: paper.format.id, solutions },
    imported: exam,
    current: exam,
    settled: {},
    assets: new Map([...paper.assets, ...(keyed?.assets ?? [])]),
    problems: [...paper.problems, ...(keyed?.problems ?? [])],
    doubts: paper.doubts,
    blocks: paper.blocks,
  };
}

/** A paper in which no question is found is read as one task, so that its lines can be pointed to. */
export async function readDraftOrWhole(file: SourceFile, solutions: SourceFile | null): Promise<ExamDraft> {
  try {
    return await readDraft(file, solutions);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const whole = await readDraft(file, solutions, { oneTask: true }).catch(() => Promise.reject(error));
    return { ...whole, doubts: [{ where: file.name, message: 'No numbered question was found, so it is one task.' }] };
  }
}

export function emptyDraft(title: string): ExamDraft {
  const exam = { title, items: [] };
  return { source: null, imported: exam, current: exam, settled: {}, assets: new Map(), problems: [] };
}
