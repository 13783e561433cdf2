/** Reads the JSON that a database holds. */
import type { z } from 'zod';

export function parsed<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> {
  return schema.parse(JSON.parse(json));
}

/**
 * Validates, but returns the value as it was stored. For values whose id is a hash: zod would reorder their fields, and
 * so change it.
 */
export function checked<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> {
  const value: unknown = JSON.parse(json);
  schema.parse(value);
  return value as z.output<Schema>;
}
