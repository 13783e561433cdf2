import { readdirSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import { messageOf, UserError } from '../platform/errors.ts';
import type { ExamDraft } from '../exam/library/store.ts';
import { canPatch, type ExportOutput, writeEdition, writeInPlace } from '../exam/export/write.ts';
import type { Edition, Format, Problem, SourceFile } from '../documents/formats/format.ts';
import { filesIn, isTexPath } from '../documents/formats/latex/folder.ts';
import { formatById, formatForName } from '../documents/formats/registry.ts';
import { isZip, zipNames } from '../documents/formats/zip.ts';
import type { Exam } from '../documents/questions/exam.ts';
import { causeOf } from '../platform/storage/faults.ts';
import type { ConvertOptions, RunOptions } from './options.ts';
import { requireReplaceable, writeReplaceable } from './replacing.ts';
import { underFileIds } from '../exam/library/versions/file-ids.ts';
import { note } from './terminal.ts';

export function editionOf({ format }: Destination, { edition }: ConvertOptions): Edition {
  return edition ?? (format.id === 'pdf' ? 'student' : 'guide');
}

export interface Destination {
  path: string;
  format: Format;
  /** LaTeX that was read from several files, and goes back as a zip, a folder or one file. */
  archive?: SourceFile;
  /** Refuses a path that is, by any name or link, a file that was read, or one that is not Thistle's to replace. */
  protect: (path: string) => void;
  write: (path: string, bytes: Uint8Array) => Promise<void>;
}

/** Checked before any work is done, so that an hour's run cannot end in a mistyped folder. */
export function destinationOf(file: string, draft: ExamDraft, options: RunOptions): Destination | null {
  const { out, to, solutions, reading = [], inClass = [] } = options;
  if (!out && !to) return null;
  const own = formatById(draft.source!.format);
  const archive = own.id === 'latex' && isZip(draft.source!.file) ? draft.source!.file : undefined;
  // If the input was a `.tex` file, an output named `.zip` means a package for an LMS, and not LaTeX.
  const cameWhole = archive && !isTexPath(file);
  const ownEndings = [cameWhole ? '.zip' : extname(file).toLowerCase(), ...(archive ? [''] : [])];
  const keepsFormat = out !== undefined && ownEndings.includes(extname(out).toLowerCase());
  const named = to ? formatById(to) : null;
  // The name can say more than the format does, as ".tsv" does for CSV.
  const byName = out && named?.extensions.includes(extname(out).toLowerCase()) ? formatForName(out) : null;
  const format = named ? (byName?.id === named.id ? byName : named) : keepsFormat ? own : formatForName(out!);
  const path =
    out ??
    join(
      dirname(file),
      `${parse(file).name} (${format.id})${cameWhole && format === own ? '.zip' : format.extensions[0]}`,
    );

  const statOf = (name: string): ReturnType<typeof statSync> => statSync(name, { throwIfNoEntry: false, bigint: true });
  const protect = (target: string): void => {
    const existing = statOf(target);
    const material = [...reading, ...inClass].flatMap((name) =>
      statOf(name)?.isDirectory()
        ? readdirSync(name, { recursive: true, encoding: 'utf8' }).map((inner) => join(name, inner))
        : name,
    );
    const named = archive ? zipNames(archive).map((inner) => join(cameWhole ? file : dirname(file), inner)) : [];
    const inputs = statOf(file)?.isDirectory() || !cameWhole ? named : [];
    const sources = [file, solutions, ...inputs, ...material].flatMap((name) =>
      name && existing ? [statOf(name)] : [],
    );
    if (existing && sources.some((source) => source?.ino === existing.ino && source.dev === existing.dev)) {
      throw new UserError(
        `${target} is the file that was read, and Thistle never writes over that: choose another name.`,
      );
    }
    if (existing?.isDirectory())
      throw new UserError(`${target} is a folder: give ${archive ? 'a new name' : 'the name of a file'}.`);
    requireReplaceable(target, options);
  };
  protect(path);
  if (!statOf(dirname(resolve(path)))?.isDirectory())
    throw new UserError(`The folder ${dirname(path)} does not exist.`);
  const write = (target: string, bytes: Uint8Array): Promise<void> => writeReplaceable(target, bytes, options);
  return { path, format, protect, write, archive: format.id === own.id ? archive : undefined };
}

/** Writes the exam, and beside it its solutions file or the list of changes to a PDF. */
export async function writeOutput(
  draft: ExamDraft,
  exam: Exam,
  destination: Destination,
  options: ConvertOptions,
): Promise<{ paths: string[]; problems: Problem[] }> {
  const { format } = destination;
  const writing = { draft, exam, format, trackChanges: options.trackChanges ?? false };
  const edition = editionOf(destination, options);
  const { files, problems } = await underFileIds(writing, (asRead) =>
    edition === 'guide' && canPatch(asRead) ? writeInPlace(asRead) : writeEdition(asRead, edition),
  );
  return { paths: await writeFiles(files, destination), problems };
}

async function writeArchive({ path, write }: Destination, source: SourceFile, bytes: Uint8Array): Promise<void> {
  if (/\.zip$/i.test(path)) return write(path, bytes);
  if (extname(path))
    return write(path, (await import('../documents/formats/latex/repack.ts')).asOneFile(source, bytes));
  for (const [inner, own] of filesIn({ name: path, bytes })) {
    await mkdir(dirname(join(path, inner)), { recursive: true });
    await write(join(path, inner), own);
  }
}

export async function writeFiles(files: ExportOutput['files'], destination: Destination): Promise<string[]> {
  const { path, protect, write, archive } = destination;
  const paths = files.map(({ name, beside }) =>
    beside ? join(dirname(path), `${parse(path).name} (${beside})${extname(name)}`) : path,
  );
  paths.forEach(protect);
  for (const [index, { bytes }] of files.entries()) {
    const isArchive = archive && paths[index] === path && isZip({ name: path, bytes });
    await (isArchive ? writeArchive(destination, archive, bytes) : write(paths[index]!, bytes)).catch(
      (error: unknown) => {
        throw new UserError(
          `${basename(paths[index]!)} could not be written: ${causeOf(error) ?? messageOf(error).split(',')[0]}.`,
        );
      },
    );
  }
  note(`Wrote ${paths.join(' and ')}.`);
  return paths;
}
