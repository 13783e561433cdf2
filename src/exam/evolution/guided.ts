import { breed, type Breeding, type Chromosome, type Offspring } from './operators.ts';
import { gaussian, type Random } from '../../platform/random.ts';
import { predict, type QuestionEffects } from './effects.ts';

/** Breeding costs nothing, so far more offspring are bred than can be evaluated. */
const BRED = 150;
const RANDOM_EXTRAS = 50;
const MIN_NOISE = 0.02;
/** Scales the random draws. It is below 1 because a search of a few dozen evaluations cannot afford much exploring. */
const EXPLORATION = 0.6;

export interface Guidance {
  /** The chromosomes whose rewrites were scored. */
  scored: readonly Chromosome[];
  effects: QuestionEffects;
  noise: number;
  featuresOf(chromosome: Chromosome): string[];
  /** How much worse to expect a feature to be, because it costs a call or its rewrites tend to be turned away. */
  penalty(feature: string): number;
}

/**
 * Breeds as the paper does, from parents ranked by predicted fitness, then picks each offspring to evaluate under its
 * own random draw of the features' effects (Thompson sampling).
 */
export function chooseOffspring(
  count: number,
  guidance: Guidance,
  rules: Breeding & { population: number },
  random: Random,
): Offspring[] {
  const { scored, effects } = guidance;
  const population = scored
    .map((chromosome) => ({ chromosome, fitness: predict(effects, guidance.featuresOf(chromosome)) }))
    .toSorted((a, b) => a.fitness - b.fitness)
    .slice(0, rules.population);
  const candidates = [...breed(population, BRED, rules, random), ...breed([], RANDOM_EXTRAS, rules, random)].map(
    (offspring) => ({ offspring, features: guidance.featuresOf(offspring.chromosome) }),
  );
  const features = [...new Set(candidates.flatMap((child) => child.features))];
  const spread = EXPLORATION * Math.max(guidance.noise, MIN_NOISE);

  return Array.from({ length: count }, () => {
    const drawn = new Map(
      features.map((feature) => {
        const { mean, variance } = effects.effect(feature);
        return [feature, mean + guidance.penalty(feature) + spread * Math.sqrt(variance) * gaussian(random)];
      }),
    );
    const values = candidates.map((child) => child.features.reduce((sum, feature) => sum + drawn.get(feature)!, 0));
    return candidates.splice(values.indexOf(Math.min(...values)), 1)[0]!.offspring;
  });
}
