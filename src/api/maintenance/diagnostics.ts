/** What helps to find a fault, made only of numbers and our own fixed words: no title, name, address or path. */
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus, release, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { courseFile, courseIds } from '../../course/courses.ts';
import { gigabytes } from '../../platform/sizes.ts';
import { freeBytes } from '../../platform/storage/disk.ts';
import { knownModel, listCatalogue } from '../../platform/models/catalogue.ts';
import type { ModelSpec } from '../../platform/models/model.ts';
import { outsideHost } from '../../platform/models/servers.ts';
import { listBackups } from '../../platform/storage/backups/index.ts';
import { withFile } from '../../platform/storage/backups/folder.ts';
import { EXAMS_FILE } from '../../platform/storage/data-folder.ts';
import { type Database, one } from '../../platform/storage/database.ts';
import { sizeOfDatabase } from '../../platform/storage/files.ts';
import { latestLogLines, traceOf } from '../../platform/storage/log.ts';
import { loadPreferences } from '../../platform/storage/preferences.ts';
import { preferencesSchema } from '../preferences.ts';

const PACKAGE = new URL(`${import.meta.url.endsWith('.ts') ? '' : '../'}../../../package.json`, import.meta.url);
const LOG_LINES = 40;

function kindOf(spec: ModelSpec | undefined): string {
  if (!spec) return 'not chosen';
  if (spec.kind === 'built-in') return knownModel(spec.name)?.name ?? 'a GGUF file';
  if (spec.kind === 'pasted') return 'a chatbot, by copy and paste';
  return outsideHost(spec) ? 'an outside server' : 'a server on this computer';
}

function counts(db: Database, ...tables: string[]): string[] {
  return tables.map((table) => `${table} ${one<{ n: number }>(db, `SELECT count(*) AS n FROM ${table}`)!.n}`);
}

function aboutDatabase(path: string, details: (db: Database) => string[]): string {
  const backups = listBackups(path);
  const latest = backups[0] ? ` (latest ${new Date(backups[0].madeAt).toISOString()})` : '';
  const facts = [`${(sizeOfDatabase(path) / 1e6).toFixed(1)} MB`, `backups ${backups.length}${latest}`];
  try {
    withFile(path, (db) => facts.push(`format ${Number(db.pragma('user_version', { simple: true }))}`, ...details(db)));
  } catch (error) {
    facts.push(`cannot be read: ${traceOf(error)}`);
  }
  return facts.join(', ');
}

function logOf(heading: string, folder: string): string[] {
  const lines = latestLogLines(folder, LOG_LINES);
  return lines.length > 0 ? ['', `${heading}:`, ...lines] : [];
}

export function diagnostics(dataDir: string): string {
  const { version } = JSON.parse(readFileSync(PACKAGE, 'utf8')) as { version: string };
  const { node, electron } = process.versions;
  const downloaded = listCatalogue().flatMap(({ name, downloaded }) => (downloaded ? name : []));
  const courses = courseIds(dataDir).map((id) => courseFile(dataDir, id));
  const aboutExams = (db: Database): string[] => [
    ...counts(db, 'exams', 'runs'),
    `model: ${kindOf(preferencesSchema.parse(loadPreferences(db)).models?.answer)}`,
  ];
  return [
    `Thistle ${version}, Node ${node}${electron ? `, Electron ${electron}` : ''}`,
    `System: ${process.platform} ${release()} ${process.arch}, ${availableParallelism()} × ${cpus()[0]?.model}`,
    `Memory: ${gigabytes(process.availableMemory())} free of ${gigabytes(totalmem())}`,
    `Disk: ${existsSync(dataDir) ? `${gigabytes(freeBytes(dataDir))} free` : 'there is no data folder'}`,
    `HTTPS_PROXY: ${(process.env.HTTPS_PROXY ?? process.env.https_proxy) ? 'set' : 'none'}`,
    `Downloaded models: ${downloaded.join(', ') || 'none'}`,
    `Exams: ${aboutDatabase(join(dataDir, EXAMS_FILE), aboutExams)}`,
    ...courses.map(
      (path, index) =>
        `Course ${index + 1}: ${aboutDatabase(path, (db) => counts(db, 'entries', 'people', 'questions'))}`,
    ),
    ...logOf('Log', dataDir),
    ...courses.flatMap((path, index) => logOf(`Log of the site of course ${index + 1}`, dirname(path))),
  ].join('\n');
}
