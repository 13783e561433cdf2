import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';

// Loaded on first use, since the detector's model would slow the app's start.
const load = createRequire(import.meta.url);

/** Several formats may look at one file before it is read. */
const decoded = new WeakMap<Uint8Array, { text: string; encoding: string }>();

const iconv = (): typeof import('iconv-lite') => load('iconv-lite') as typeof import('iconv-lite');

/** The detector reads only the start of what it is given, and ASCII tells it nothing, so the sample starts shortly before that ends. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  for (let start = 0; start < bytes.length; start += 1000)
    if (!isAscii(bytes.subarray(start, start + 2000))) return bytes.subarray(start);
  return bytes;
}

function decoding(bytes: Uint8Array): { text: string; encoding: string } {
  const known = decoded.get(bytes);
  if (known) return known;
  const { chardet } = load('jschardet') as typeof import('jschardet');
  // What editors and spreadsheets save. Older code pages would only win by chance.
  const encodingEra = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC;
  const found = chardet.detect(sampleOf(bytes), { encodingEra });
  // The two libraries name these differently.
  const names: Record<string, string> = { 'UTF-8-SIG': 'utf-8', 'UTF-16': bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le' };
  const encoding = names[found.encoding ?? ''] ?? found.encoding ?? 'utf-8';
  const result = { text: iconv().decode(bytes, encoding), encoding };
  decoded.set(bytes, result);
  return result;
}

/** The text without its byte order mark. Line endings stay as they are. */
export function decodeText(bytes: Uint8Array): string {
  return decoding(bytes).text;
}

/**
 * A patched text in the encoding of the original, or in UTF-8 where it does not fit that. `declaration` matches the
 * name by which a text states its own encoding: that one is then used, or else the name becomes `utf8`.
 */
export function encodeLike(
  text: string,
  original: Uint8Array,
  declaration?: { name: RegExp; utf8: string },
): Uint8Array {
  const { encode, decode, encodingExists } = iconv();
  const addBOM = /^(efbbbf|fffe|feff)/.test(Buffer.from(original.subarray(0, 3)).toString('hex'));
  const encoding = (!addBOM && declaration?.name.exec(text)?.[0]) || decoding(original).encoding;
  if (encodingExists(encoding) && decode(original, encoding) === decodeText(original)) {
    const bytes = encode(text, encoding, { addBOM });
    // iconv-lite treats ASCII and Latin-1 as Windows-1252, and would write characters that they lack.
    const beyond = /ascii/i.test(encoding) ? 0xff : /^(?:latin1|iso-8859-1)$/i.test(encoding) ? 0x9f : 0;
    if (decode(bytes, encoding) === text && !bytes.some((byte) => byte >= 0x80 && byte <= beyond)) return bytes;
  }
  return encode(declaration ? text.replace(declaration.name, declaration.utf8) : text, 'utf-8', { addBOM });
}
