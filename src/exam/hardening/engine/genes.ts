/** A gene is a verb ("explain"), a move ("move:condition"), or a move and what it works on ("move:anchor:4f2a"). */
import { type Breeding, type Chromosome, genesOf } from '../../evolution/operators.ts';
import { MOVES } from '../moves/index.ts';
import type { Move, MoveContext } from '../moves/move.ts';
import { verbs } from '../moves/verbs/index.ts';
import type { Settings } from '../settings.ts';

const PREFIX = 'move:';

export const isVerb = (gene: string): boolean => !gene.startsWith(PREFIX);

export function geneFor(move: Pick<Move, 'id'>, target?: string): string {
  return PREFIX + move.id + (target ? `:${target}` : '');
}

export function verbsAllowed({ verbs: listed, levels }: Settings): string[] {
  return [...new Set(listed.filter(({ level }) => levels.includes(level)).map(({ verb }) => verb))];
}

export function rulesOf(setting: MoveContext, moves: readonly Move[]): Settings['genetic'] & Breeding {
  const pool = moves.flatMap((move) =>
    move === verbs
      ? verbsAllowed(setting.settings)
      : (move.targets?.(setting) ?? [undefined]).map((target) => geneFor(move, target)),
  );
  return { ...setting.settings.genetic, pool };
}

export interface MoveStep {
  move: Move;
  targets: string[];
}

/** The moves that the genes call for, in the order in which they are applied. */
export function stepsOf(genes: readonly string[]): MoveStep[] {
  const named = genes.map((gene) => (isVerb(gene) ? [verbs.id, gene] : gene.split(':').slice(1)));
  return MOVES.flatMap((move) => {
    const own = named.filter(([id]) => id === move.id);
    return own.length > 0 ? { move, targets: own.flatMap(([, target]) => target ?? []) } : [];
  });
}

/** What the effects model learns from: each gene, and each move whatever it works on. */
export function featuresOf(chromosome: Chromosome): string[] {
  const genes = genesOf(chromosome);
  return [...new Set([...genes, ...genes.filter((gene) => !isVerb(gene)).map((gene) => gene.split(':', 2).join(':'))])];
}

/** A move can change a score far more than a verb does. */
export const varianceScaleOf = (feature: string): number => (isVerb(feature) ? 1 : 6);
