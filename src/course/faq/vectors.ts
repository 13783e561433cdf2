import type { EncoderName } from '../../platform/models/encoder/catalogue.ts';
import { type Database, insert, one } from '../../platform/storage/database.ts';

export type VectorTable = 'entries' | 'passages' | 'questions';

export function loadVector(db: Database, table: VectorTable, id: number, encoder: EncoderName): Float32Array | null {
  const sql = 'SELECT vector FROM vectors WHERE shelf = ? AND id = ? AND encoder = ?';
  const row = one<{ vector: Uint8Array }>(db, sql, table, id, encoder);
  return row ? new Float32Array(new Uint8Array(row.vector).buffer) : null;
}

export function saveVector(
  db: Database,
  table: VectorTable,
  id: number,
  encoder: EncoderName,
  vector: Float32Array,
): void {
  const bytes = new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
  insert(db, 'vectors', { shelf: table, id, encoder, vector: bytes }, 'IGNORE');
}

/** To the English model, all texts in another script look alike. */
export function canRead(encoder: EncoderName, text: string): boolean {
  return encoder !== 'english' || !/[^\P{L}\p{Script=Latin}\p{Script=Greek}\p{Script=Common}]{2}/u.test(text);
}
