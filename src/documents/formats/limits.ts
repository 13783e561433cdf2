import { UserError } from '../../platform/errors.ts';

export const MEGABYTE = 1024 * 1024;
export const MAX_FILE_BYTES = 100 * MEGABYTE;
export const MAX_UNPACKED_BYTES = 500 * MEGABYTE;
export const MAX_QUESTIONS = 20_000;

export function checkFileSize(fileName: string, size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new UserError(
    `${fileName} is ${Math.ceil(size / MEGABYTE)} MB, and Thistle reads files of up to ${MAX_FILE_BYTES / MEGABYTE} MB. Split it, or make its pictures smaller.`,
  );
}

export function checkUnpackedSize(fileName: string, size: number): void {
  if (size <= MAX_UNPACKED_BYTES) return;
  throw new UserError(
    `${fileName} unpacks to more than ${MAX_UNPACKED_BYTES / MEGABYTE} MB, which is the most that Thistle reads. Export the questions without the rest of the course.`,
  );
}

/** A reader calls this as it counts, before the costly work, so that the refusal is quick. */
export function checkQuestionCount(fileName: string, count: number): void {
  if (count <= MAX_QUESTIONS) return;
  throw new UserError(
    `${fileName} holds more than ${MAX_QUESTIONS.toLocaleString('en')} questions, which is the most that Thistle reads. Split it into smaller files.`,
  );
}
