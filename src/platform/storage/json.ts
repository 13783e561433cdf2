/** Reads the JSON that a database holds. */
import type { z } from 'zod';

export function parsed<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> {
  return schema.parse(JSON.parse(json));
}

/** For what is named by the hash of its text: parsing would put its fields in another order, and so rename it. */
export function checked<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> {
  const value: unknown = JSON.parse(json);
  schema.parse(value);
  return value as z.output<Schema>;
}
