export const predictionInputs = {};

export interface PredictionOutputs {}
