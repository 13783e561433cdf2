import { UserError } from '../../platform/errors.ts';
import type { Question } from '../questions/exam.ts';
import type { Problem, SourceFile } from './format.ts';

/** Thrown by code that reads a part of a file, and does not know which file. `namingFile` adds the name. */
export class FilePartError extends UserError {}

export async function namingFile<T>(file: SourceFile, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof FilePartError ? new UserError(`${file.name}: ${error.message}`, { cause: error }) : error;
  }
}

export function problemWith({ id, label, place }: Pick<Question, 'id' | 'label' | 'place'>, message: string): Problem {
  return { where: `Question ${label}${place ? `, ${place.where}` : ''}`, message, questionId: id };
}

export function refusalOf(item: Pick<Question, 'id' | 'label' | 'place'>, message: string): Problem {
  return { ...problemWith(item, message), kind: 'change-refused' };
}

export function isRefusal({ kind }: Problem): boolean {
  return kind === 'change-refused';
}

export function excerpt(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return `“${line.length > 50 ? `${line.slice(0, 50)}…` : line}”`;
}
