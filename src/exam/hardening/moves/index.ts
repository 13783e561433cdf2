import { UserError } from '../../../platform/errors.ts';
import { unchanged } from '../engine/subject.ts';
import type { Settings } from '../settings.ts';
import type { MoveInfo } from '../views.ts';
import { anchor } from './anchor.ts';
import { condition } from './condition.ts';
import { context } from './context.ts';
import { critique } from './critique.ts';
import { distractors } from './distractors.ts';
import type { Move, MoveContext } from './move.ts';
import { ownCase } from './own-case.ts';
import { scenario } from './scenario.ts';
import { verbs } from './verbs/index.ts';

/** In the order in which the moves of one chromosome are applied. */
export const MOVES: readonly Move[] = [anchor, ownCase, condition, context, scenario, distractors, critique, verbs];

export function moveNamed(id: string): Move {
  const move = MOVES.find((one) => one.id === id);
  if (!move) throw new UserError(`There is no move “${id}”. The moves are ${MOVES.map((one) => one.id).join(', ')}.`);
  return move;
}

export function infoOf(id: string): MoveInfo {
  const { title = id, summary = '' } = MOVES.find((move) => move.id === id) ?? {};
  return { id, title, summary };
}

export function movesIn({ method, moves }: Settings): Move[] {
  const chosen = moves?.map(moveNamed);
  return method === 'paper' ? [verbs] : MOVES.filter((move) => chosen?.includes(move) ?? true);
}

/** The moves that the convener can ask for by name. Verbs need a search to choose them. */
export function redesignsFor(setting: MoveContext): Move[] {
  return MOVES.filter((move) => move !== verbs && move.applies(unchanged(setting.task), setting));
}
