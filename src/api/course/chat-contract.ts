export const chatInputs = {};

export interface ChatOutputs {}
