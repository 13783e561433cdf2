export const TUNING_TABLES = ``;
