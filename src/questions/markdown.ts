import type { Content } from './content.ts';

/**
 * Markdown with tables, `$…$` and `\(…\)` maths, `<sup>`, `<sub>` and `<u>`. Prices stay text, other HTML stays text,
 * and no node keeps a position. An opaque node of `keep` whose value appears in the text is put back in its place.
 */
export declare function parseMarkdown(markdown: string, keep?: Content): Content;

/** The inverse of `parseMarkdown`, for files and for editing. An opaque node is written as its value. */
export declare function toMarkdown(content: Content): string;
