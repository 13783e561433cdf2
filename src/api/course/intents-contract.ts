export const intentsInputs = {};

export interface IntentsOutputs {}
