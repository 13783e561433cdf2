/** What a line of a paper is the start of. A `text` line starts nothing, and continues whatever is above it. */
export const BLOCK_ROLES = ['question', 'part', 'subpart', 'option', 'answer', 'section', 'text'] as const;
export type BlockRole = (typeof BLOCK_ROLES)[number];

/** What the convener or a model says of a paper's outline. The reader works out the rest around it. */
export interface GivenOutline {
  /** By the name of a block: "12", or "12.3" for a later line within it. */
  roles?: Record<string, BlockRole>;
  /** No question, part or sub-part begins anywhere else. */
  complete?: boolean;
  /** The whole brief is one task. */
  oneTask?: boolean;
}
