export const PREDICTION_TABLES = ``;
