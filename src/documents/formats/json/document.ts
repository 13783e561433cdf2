import { createHash } from 'node:crypto';
import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { ASSET_SCHEME } from '../../questions/content.ts';
import type { Exam } from '../../questions/exam.ts';
import { examSchema, isShallow } from '../../questions/schema.ts';
import { addAsset, assetAt } from '../assets.ts';
import type { Assets, Edition, Problem, Reading, Written } from '../format.ts';
import { withoutKeys } from '../without-keys.ts';
import { describeQuestions } from './describe.ts';
import { withHandEdits } from './hand-edits.ts';
import { isObject, type JsonObject } from './objects.ts';

const VERSION = 1;

const documentSchema = z.object({
  title: z.string(),
  /** For people and scripts. `exam` says the same in full. */
  questions: z.array(z.record(z.string(), z.unknown()).refine((entry) => isShallow(entry), 'Nested too deeply')),
  /** A checksum of each entry of `questions`, by which an entry that was edited by hand is noticed. */
  checksums: z.array(z.tuple([z.string(), z.string()])),
  exam: examSchema,
  pictures: z.array(z.object({ mime: z.string(), base64: z.string() })),
});

function checksum(entry: object): string {
  return createHash('sha256').update(JSON.stringify(entry)).digest('hex').slice(0, 12);
}

function assetUrls(json: string): Set<string> {
  return new Set(json.match(new RegExp(`${ASSET_SCHEME}[0-9a-f]{64}`, 'g')));
}

function missingPictures(urls: Set<string>, assets: Assets): Problem[] {
  return [...urls]
    .filter((url) => !assetAt(assets, url))
    .map((url) => ({ where: url, message: 'This picture is missing.' }));
}

export function writeDocument(full: Exam, assets: Assets, edition: Edition): Written {
  const exam = edition === 'student' ? withoutKeys(full) : full;
  // An item's place refers to the file that it was imported from, so it is not written.
  const tree = JSON.stringify(exam, (name, value: unknown) =>
    name === 'place' || name === 'solutionPlace' ? undefined : value,
  );
  const urls = assetUrls(tree);
  const pictures = [...urls].flatMap((url) => {
    const asset = assetAt(assets, url);
    return asset ? { mime: asset.mime, base64: Buffer.from(asset.bytes).toString('base64') } : [];
  });
  const questions = describeQuestions(exam);
  const head = JSON.stringify({ format: 'thistle', version: VERSION, title: exam.title, questions }, null, 2).slice(
    0,
    -2,
  );
  const checksums = JSON.stringify(questions.map((entry) => [entry.id, checksum(entry)]));
  const text = `${head},\n  "checksums": ${checksums},\n  "exam": ${tree},\n  "pictures": ${JSON.stringify(pictures)}\n}\n`;
  return { bytes: new TextEncoder().encode(text), problems: missingPictures(urls, assets) };
}

export function isDocument(root: unknown): root is JsonObject {
  return isObject(root) && root.format === 'thistle' && 'exam' in root;
}

export function readDocument(root: JsonObject, fileName: string): Reading {
  if (Number(root.version) > VERSION)
    throw new UserError(`${fileName} was written by a newer Thistle. Update this one to open it.`);
  const { data, error } = documentSchema.safeParse(root);
  if (!data) {
    const [issue] = error.issues;
    throw new UserError(`${fileName} is damaged at ${z.core.toDotPath(issue?.path ?? [])}: ${issue?.message}.`);
  }
  const assets: Assets = new Map();
  for (const { mime, base64 } of data.pictures) addAsset(assets, new Uint8Array(Buffer.from(base64, 'base64')), mime);
  const written = new Map(data.checksums);
  const entries = data.questions.map((entry) => ({ entry, edited: written.get(String(entry.id)) !== checksum(entry) }));
  const { exam, problems } = withHandEdits({ ...data.exam, title: data.title }, entries, new Set(written.keys()));
  return { exam, assets, problems: [...problems, ...missingPictures(assetUrls(JSON.stringify(exam)), assets)] };
}
