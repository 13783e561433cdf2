/** Tickets for the draw in `people/draw.ts`. The site and the students' pages both load this, so it needs no Node. */

/** Ranking a ticket takes about half a millisecond, and a script is hardly faster at it than a browser. */
const ITERATIONS = 2000;

/** The lowest rank wins. */
export async function rankOf(puzzle: string, text: string): Promise<number> {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey('raw', encoder.encode(puzzle), 'PBKDF2', false, ['deriveBits']);
  const method = { name: 'PBKDF2', hash: 'SHA-256', salt: encoder.encode(text), iterations: ITERATIONS };
  return new DataView(await crypto.subtle.deriveBits(method, key, 32)).getUint32(0);
}

/** The best of so many random tickets, and of the one in hand. */
export async function bestTicket(puzzle: string, count: number, inHand?: string): Promise<string> {
  const texts = Array.from({ length: count }, (): string => crypto.randomUUID()).concat(inHand ?? []);
  const ranks = await Promise.all(texts.map((text) => rankOf(puzzle, text)));
  return texts[ranks.indexOf(Math.min(...ranks))]!;
}
