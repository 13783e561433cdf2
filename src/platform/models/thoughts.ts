import type { OnText } from './model.ts';

const OPEN = '<think>';
const CLOSE = '</think>';

/**
 * Takes the thoughts off the front of a reply. A block that never closes leaves no text. The opening tag may be
 * missing, since some chat templates write it for the model. A pair of tags later in the reply is part of the reply.
 */
export function withoutThoughts(reply: string): { text: string; thought: boolean } {
  const close = reply.indexOf(CLOSE);
  const isOpenedByTemplate = close >= 0 && !reply.slice(0, close).includes(OPEN);
  let text = (isOpenedByTemplate ? OPEN + reply : reply).trim();
  let thought = false;
  while (text.startsWith(OPEN)) {
    const end = text.indexOf(CLOSE);
    if (end < 0) return { text: '', thought: true };
    thought ||= text.slice(OPEN.length, end).trim() !== '';
    text = text.slice(end + CLOSE.length).trimStart();
  }
  return { text, thought };
}

/** Passes on a growing reply without its thoughts, when that has changed. Half a tag or half a character waits. */
export function textStreamer(onText: OnText): (replySoFar: string) => void {
  let told = '';
  return (replySoFar) => {
    const { text } = withoutThoughts(replySoFar.replace(/(<\/?[think]{0,5}|\uFFFD|\p{Surrogate})$/u, ''));
    if (text !== told) onText((told = text));
  };
}
