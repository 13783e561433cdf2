import { breed, type Breeding, type Individual, type Offspring } from './operators.ts';
import type { Random } from '../../platform/random.ts';

export interface Evolution extends Breeding {
  population: number;
  generations: number;
  elites: number;
}

/** Gives a fitness for each offspring, or null for one that may not enter. A shorter list ends the search. */
export type Evaluate = (offspring: Offspring[], generation: number) => Promise<(number | null)[]>;

const byFitness = (a: Individual, b: Individual): number => a.fitness - b.fitness;

/**
 * The old population's elites replace the worst offspring, and its next best fill in for offspring that were rejected.
 */
export function nextPopulation(old: Individual[], offspring: Individual[], rules: Evolution): Individual[] {
  const survivors = old.toSorted(byFitness).slice(0, Math.max(rules.elites, rules.population - offspring.length));
  return [...survivors, ...offspring.toSorted(byFitness)].slice(0, rules.population);
}

/** One run of the algorithm of Elsayed (2023). Resolves with whether it reached its last generation. */
export async function evolve(rules: Evolution, evaluate: Evaluate, random: Random): Promise<boolean> {
  let population: Individual[] = [];
  for (let generation = 0; generation <= rules.generations; generation++) {
    const offspring = breed(population, rules.population, rules, random);
    const scores = await evaluate(offspring, generation);
    if (scores.length < offspring.length) return false;
    const entrants = offspring.flatMap(({ chromosome }, index) => {
      const fitness = scores[index] ?? null;
      return fitness === null ? [] : [{ chromosome, fitness }];
    });
    population = nextPopulation(population, entrants, rules);
  }
  return true;
}
