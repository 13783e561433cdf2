/** Reading a chatbot's reply as people copy it: with or without its Markdown, among chatter, cut short, or twice over. */
import { splitConfidence } from '../read-reply.ts';
import { NO_PICTURE } from './message.ts';

export const CODE_LENGTH = 6;

/** What a task's reply should be: an object, an answer that ends with its confidence, or any text. */
export type ReplyForm = 'json' | 'answer' | 'text';

const MARKUP = String.raw`[*_\`#=\[\]<>\\]`;
/** Copying from a page can run lines together, so a marker may stand anywhere. */
const MARKER = new RegExp(
  String.raw`${MARKUP}{0,6}(?:(BEGIN|END)(?:${MARKUP}|[ :]){0,6})?(?<![A-Z\d])(T[A-F\d]{${CODE_LENGTH - 1}}) ?\\?[-‐‑‒–—−] ?(\d{1,3})(?!\d)(?:[*_\`=\]>]|\\\]){0,6}`,
  'gi',
);
const FENCE = /^\s*(?:`{3,}|~{3,})\w*\s*$/;
const RULE = /^\s*(?:[-*_=#>] ?)*$/;

interface Block {
  code: string;
  number: number;
  text: string;
  /** Its own closing marker follows it. */
  closed: boolean;
}

function plain(pasted: string): string {
  const text = pasted
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ');
  // A reply that was copied as a quotation has the sign before every line.
  return /^> ?\W{0,6}BEGIN/im.test(text) ? text.replace(/^> ?/gm, '') : text;
}

function blocksIn(pasted: string): Block[] {
  const text = plain(pasted);
  const markers = [...text.matchAll(MARKER)];
  return markers.flatMap((marker, index) => {
    const [whole, word, code, number] = marker;
    if (word?.toUpperCase() === 'END') return [];
    const next = markers[index + 1];
    const closed = next?.[1]?.toUpperCase() === 'END' && Number(next[3]) === Number(number);
    return {
      code: code!.toUpperCase(),
      number: Number(number),
      text: text.slice(marker.index + whole.length, next?.index),
      closed,
    };
  });
}

/** The codes of the messages that a paste replies to. */
export const codesIn = (pasted: string): string[] => [...new Set(blocksIn(pasted).map(({ code }) => code))];

/**
 * Strips the code fences and horizontal rules around a reply. The fences of its own code blocks come in pairs, and
 * stay.
 */
function unwrapped(text: string): string {
  const lines = text.split('\n');
  const trim = (): void => {
    lines.splice(0, lines.findIndex((line) => !RULE.test(line)) >>> 0);
    lines.length = lines.findLastIndex((line) => !RULE.test(line)) + 1;
  };
  trim();
  const fences = lines.filter((line) => FENCE.test(line)).length;
  const [opens, closes] = [FENCE.test(lines[0] ?? ''), FENCE.test(lines.at(-1) ?? '')];
  if (closes && (fences % 2 === 1 || (opens && fences === 2))) lines.pop();
  if (opens && (fences % 2 === 1 ? !closes : closes && fences === 2)) lines.shift();
  return lines.join('\n').trim();
}

/** The object that starts the text, mended where a page has changed it: line breaks in strings, escaped Markdown, a last comma. */
function objectAt(text: string): string | null {
  const json: string[] = [];
  let [depth, inString] = [0, false];
  for (const [piece] of text.matchAll(/\\[^]|[^]/g)) {
    if (piece === '"') inString = !inString;
    if (inString) {
      json.push(piece === '\n' ? '\\n' : piece === '\t' ? ' ' : piece);
      continue;
    }
    const sign = piece.at(-1)!.trim();
    if ((sign === '}' || sign === ']') && json.at(-1) === ',') json.pop();
    if (sign) json.push(sign);
    if (sign === '{') depth++;
    if (sign === '}' && --depth === 0) return json.join('');
  }
  return null;
}

function objectIn(text: string): string | null {
  const start = text.search(/\{\s*["“]/);
  if (start < 0) return null;
  const rest = text.slice(start);
  // A word processor curls every quotation mark. Those next to JSON punctuation are straightened, and those within
  // strings are left.
  return objectAt(/^\{\s*“/.test(rest) ? rest.replace(/(?<=[{[,:]\s{0,40})[“”]|[“”](?=\s{0,40}[:,}\]])/g, '"') : rest);
}

/** The block's reply if it is whole. Without a closing marker, only an object's brace or a confidence shows that. */
function replyIn({ text, closed }: Block, form: ReplyForm, endsAtNextMarker: boolean): string | null {
  const body = unwrapped(text);
  const object = form === 'json' ? objectIn(body) : null;
  if (object) return object;
  if (form === 'answer' && splitConfidence(body).confidence !== null) {
    // At the very end of a paste, "0" may be all that is left of "0.85".
    if (closed || !/[^\d.]0\.?$/.test(text)) return body;
  }
  return body && (closed || (endsAtNextMarker && form !== 'json')) ? body : null;
}

export interface PastedReplies {
  /** By the task's place in the message. Null where it is missing or was cut short. */
  replies: (string | null)[];
  /** How many tasks the chatbot could not do for want of a picture. */
  unseen: number;
}

export function readPasted(pasted: string, code: string, forms: readonly ReplyForm[]): PastedReplies {
  const blocks = blocksIn(pasted).filter((block) => block.code === code);
  // With no END markers at all, and no task repeated, the next BEGIN marks the end of a reply.
  const endsAtNextBegin =
    !blocks.some(({ closed }) => closed) && new Set(blocks.map(({ number }) => number)).size === blocks.length;
  const byTask = Map.groupBy(blocks, ({ number }) => number);
  let unseen = 0;
  const replies = forms.map((form, index) => {
    // Where a task was answered twice, a closed block is surer than an open one, and the first is the one that was meant.
    const own = (byTask.get(index + 1) ?? []).toSorted((a, b) => Number(b.closed) - Number(a.closed));
    const found = own.map((block) => replyIn(block, form, endsAtNextBegin && block !== blocks.at(-1)));
    const isBlind = (text: string | null): boolean => text !== null && text.length < 200 && text.includes(NO_PICTURE);
    const reply = found.find((text) => text !== null && !isBlind(text)) ?? null;
    if (reply === null && found.some(isBlind)) unseen++;
    return reply;
  });
  return { replies, unseen };
}
