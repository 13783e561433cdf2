export const tuningInputs = {};

export interface TuningOutputs {}
