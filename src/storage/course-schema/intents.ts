export const INTENT_TABLES = ``;
