export const faqInputs = {};

export interface FaqOutputs {}
