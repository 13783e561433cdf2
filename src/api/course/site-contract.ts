export const siteInputs = {};

export interface SiteOutputs {}
