/*
 * A linear model:  score = level of the question + Σ over the rewrite's features (shared effect + own effect) + noise.
 * A feature is a verb, a move, or a move with what it works on.
 * Both kinds of effect have a normal prior around zero, so the fit is ridge regression. Variances are in units of
 * the noise, which lets one setting serve confidences and marks.
 */
const SHARED_VARIANCE = 0.12;
const OWN_VARIANCE = 0.12;
const SWEEPS = 12;

export interface Observation {
  features: readonly string[];
  score: number;
}

interface Belief {
  mean: number;
  variance: number;
}

/** What is known of each feature's effect on questions in general. A feature that is absent is at its prior. */
export type SharedEffects = ReadonlyMap<string, Belief>;

export interface QuestionEffects {
  level: number;
  effect(feature: string): Belief;
}

export interface EffectsFit {
  shared: SharedEffects;
  questions: QuestionEffects[];
  /** The standard deviation of what the model leaves unexplained. */
  noise: number;
}

/** How widely a feature's effect may vary, as a multiple of a verb's. */
export type VarianceScale = (feature: string) => number;

interface QuestionFit {
  level: number;
  residuals: number[];
  /** For each feature, its whole effect here and the observations that used it. */
  features: Map<string, { effect: number; rows: number[] }>;
}

function startFit(observations: readonly Observation[]): QuestionFit {
  const features: QuestionFit['features'] = new Map();
  for (const [row, observation] of observations.entries()) {
    for (const feature of observation.features) {
      if (!features.has(feature)) features.set(feature, { effect: 0, rows: [] });
      features.get(feature)!.rows.push(row);
    }
  }
  return { level: 0, residuals: observations.map(({ score }) => score), features };
}

function refitLevel(question: QuestionFit): void {
  const shift = question.residuals.reduce((sum, value) => sum + value, 0) / Math.max(1, question.residuals.length);
  question.level += shift;
  question.residuals = question.residuals.map((value) => value - shift);
}

/** Refits one feature everywhere, holding the others still, and returns its shared effect. */
function refitFeature(feature: string, questions: QuestionFit[], prior: Belief, ownVariance: number): Belief {
  const uses = questions.flatMap(({ features, residuals }) => {
    const use = features.get(feature);
    if (!use) return [];
    const seen = use.effect + use.rows.reduce((sum, row) => sum + residuals[row]!, 0) / use.rows.length;
    return [{ use, residuals, seen, weight: 1 / (ownVariance + 1 / use.rows.length) }];
  });
  const precision = uses.reduce((sum, { weight }) => sum + weight, 1 / prior.variance);
  const mean = uses.reduce((sum, { weight, seen }) => sum + weight * seen, prior.mean / prior.variance) / precision;
  for (const { use, residuals, seen, weight } of uses) {
    const effect = mean + ownVariance * weight * (seen - mean);
    for (const row of use.rows) residuals[row]! -= effect - use.effect;
    use.effect = effect;
  }
  return { mean, variance: 1 / precision };
}

/** Fits several questions together, starting from what `earlier` questions taught. */
export function fitEffects(
  observations: readonly (readonly Observation[])[],
  earlier: SharedEffects,
  varianceScale: VarianceScale = () => 1,
): EffectsFit {
  const priorOf = (feature: string): Belief =>
    earlier.get(feature) ?? { mean: 0, variance: SHARED_VARIANCE * varianceScale(feature) };
  const questions = observations.map(startFit);
  const features = new Set(questions.flatMap((question) => [...question.features.keys()]));
  const shared = new Map(earlier);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    questions.forEach(refitLevel);
    for (const feature of features)
      shared.set(feature, refitFeature(feature, questions, priorOf(feature), OWN_VARIANCE * varianceScale(feature)));
  }
  const residuals = questions.flatMap((question) => question.residuals);
  return {
    shared,
    noise: Math.sqrt(residuals.reduce((sum, value) => sum + value ** 2, 0) / Math.max(1, residuals.length)),
    questions: questions.map((question) => ({
      level: question.level,
      effect(feature) {
        const general = shared.get(feature) ?? priorOf(feature);
        const use = question.features.get(feature);
        const variance = 1 / (1 / (general.variance + OWN_VARIANCE * varianceScale(feature)) + (use?.rows.length ?? 0));
        return { mean: use?.effect ?? general.mean, variance };
      },
    })),
  };
}

export function predict(effects: QuestionEffects, features: readonly string[]): number {
  return features.reduce((sum, feature) => sum + effects.effect(feature).mean, effects.level);
}
