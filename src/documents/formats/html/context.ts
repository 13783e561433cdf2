import type { Originals } from './originals.ts';
import type { FieldSyntax } from './text.ts';

export interface HtmlContext {
  /** The `asset:` url of the picture at an address, when the file holds it. */
  picture(address: string): string | undefined;
  report(message: string): void;
  fields?: FieldSyntax;
  /** If given, the reader records in it the markup that each node came from. */
  originals?: Originals;
}
