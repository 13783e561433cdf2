import type { AskResult, Query } from '../engine/ask.ts';
import type { Assignment, Rewrite } from '../engine/environment.ts';
import type { Material } from '../material/material.ts';
import type { Settings } from '../settings.ts';
import type { MoveInfo } from '../views.ts';

/** The question that a move works on, and what it may draw on. */
export interface MoveContext extends Assignment {
  material: Material;
  settings: Settings;
}

/** The wording that a move starts from, with the AI's answer to it. */
export interface Parent extends Rewrite {
  answer: string | null;
}

export interface Brief extends MoveContext {
  /** The genes' verbs, or the ids of the anchors to work on. With none, the move chooses. */
  targets: string[];
  /** Earlier tries of the same move on this question, and why each came to nothing. */
  tried: string[];
  /** Material that the convener pasted for this one request. */
  pasted?: string;
  /** Asks the rewriting model, and pays for it. */
  ask: <T>(query: Omit<Query<T>, 'role' | 'temperature' | 'identity'>) => Promise<AskResult<T>>;
}

/** `target`: what the move chose to work on. `declined`: the move has nothing to offer. `objection`: what the model wrote broke a rule. */
export type Proposed =
  { rewrite: Rewrite; text: string; target?: string } | { declined: string } | { objection: string; text: string };

/** One way of making a question harder. To add one, write it in a file of its own and name it in `index.ts`. */
export interface Move extends MoveInfo {
  applies(parent: Rewrite, setting: MoveContext): boolean;
  /** The calls that one rewrite takes. */
  cost: number;
  /** The ids of what it could work on in this question (its anchors), likeliest first. */
  targets?(setting: MoveContext): string[];
  /** Null when the model gave nothing usable. */
  propose(parent: Parent, brief: Brief): Promise<Proposed | null>;
  /** What the checking model must find true of the result. */
  check: string;
}
