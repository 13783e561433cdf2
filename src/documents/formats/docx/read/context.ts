import type { Assets, Problem } from '../../format.ts';
import type { XmlElement } from '../../xml.ts';
import type { ZipEntries } from '../../zip.ts';
import type { Field } from '../atoms.ts';
import type { CroppedPictures } from '../crops.ts';
import type { Part, Relationship } from '../package.ts';
import type { ListPosition } from './numbering.ts';
import type { Styles } from './styles.ts';

/** What is known, and what has been counted so far, while a document is read from top to bottom. */
export interface Context {
  entries: ZipEntries;
  document: Part;
  relationships: Map<string, Relationship>;
  styles: Styles;
  /** By reference element and id: "footnoteReference 2". */
  notes: Map<string, XmlElement>;
  numberOf(paragraph: XmlElement): ListPosition | undefined;
  cropped: CroppedPictures;
  assets: Assets;
  problems: Problem[];
  paragraphCount: number;
  /** A field may span paragraphs. The innermost is last. */
  openFields: Field[];
  counters: Map<string, number>;
}

export function count(context: Context, name: string, restartAt?: number): number {
  const value = restartAt ?? (context.counters.get(name) ?? 0) + 1;
  context.counters.set(name, value);
  return value;
}

export function whereNow(context: Context): string {
  return `paragraph ${context.paragraphCount}`;
}

export function report(context: Context, message: string): void {
  context.problems.push({ where: whereNow(context), message });
}

/** Reports something about the whole document once, where it is first seen. */
export function reportOnce(context: Context, message: string): void {
  if (count(context, message) === 1) report(context, message);
}
