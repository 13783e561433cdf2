import { createRequire } from 'node:module';

// Loaded on first use, since the detector's model would slow the app's start.
const load = createRequire(import.meta.url);

/** What editors and spreadsheets save. Rarer code pages would only win by chance on a short file. */
const UNICODE = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be'];
const ENCODINGS = [
  ...UNICODE,
  'cp1250',
  'cp1251',
  'cp1252',
  'cp1253',
  'cp1254',
  'mac-roman',
  'cp932',
  'cp949',
  'gb18030',
];

/** Several formats may look at one file before it is read. */
const decoded = new WeakMap<Uint8Array, string>();

/** The text without its byte order mark. Line endings stay as they are. */
export function decodeText(bytes: Uint8Array): string {
  const known = decoded.get(bytes);
  if (known !== undefined) return known;
  const { chardet } = load('jschardet') as typeof import('jschardet');
  const { decode } = load('iconv-lite') as typeof import('iconv-lite');
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  // The two libraries name these differently.
  const names: Record<string, string> = { 'UTF-8-SIG': 'utf-8', 'UTF-16': bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le' };
  const text = decode(bytes, encoding ? (names[encoding] ?? encoding) : 'utf-8');
  decoded.set(bytes, text);
  return text;
}

/** A patched text as bytes: UTF-8, which holds any rewrite, with a byte order mark if the original had one. */
export function encodeLike(text: string, original: Uint8Array): Uint8Array {
  const marked = /^(efbbbf|fffe|feff)/.test(Buffer.from(original.subarray(0, 3)).toString('hex'));
  return new TextEncoder().encode(marked ? `\uFEFF${text}` : text);
}
