import { Template } from '@huggingface/jinja';
import type { LlamaModel, Token } from 'node-llama-cpp';
import type { Message } from '../model.ts';
import { CONTROL_TOKEN } from './gguf.ts';

export interface Prompt {
  tokens: Token[];
  /** Whether the template has opened a think block, which the reply therefore starts inside. */
  isThinking: boolean;
}

/**
 * A Unicode non-character that splits the text for tokenising. Put inside a special token's text, it stops that from
 * being read as one.
 */
const BREAK = '\uFDD0';
const USER_DEFINED_TOKEN = 4;

/** Matches the first character of anything that the tokeniser would read as a special token. */
function specialTokenStarts(model: LlamaModel): RegExp {
  const { tokens, token_type: types } = model.fileInfo.metadata.tokenizer.ggml;
  const special = tokens.filter(
    (text, id) => types[id] === CONTROL_TOKEN || (types[id] === USER_DEFINED_TOKEN && /^[<[]/.test(text)),
  );
  const patterns = special.map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`(?=${patterns.join('|') || '(?!)'}).`, 'gu');
}

/** For templates that refuse a system message. */
function withoutSystemRole(messages: Message[]): Message[] {
  const [first, second, ...rest] = messages;
  return first?.role === 'system' && second
    ? [{ ...second, text: `${first.text}\n\n${second.text}` }, ...rest]
    : messages;
}

/** Lays out conversations with the model's own chat template. Only the template can write a special token. */
export function promptWriter(
  model: LlamaModel,
): (messages: Message[], begin: string, skipsThought?: boolean) => Prompt {
  const source = model.fileInfo.metadata.tokenizer.chat_template;
  if (!source) throw new Error('it has no chat template, so choose an “instruct” or “chat” version of the model.');
  const template = new Template(source);
  const starts = specialTokenStarts(model);
  const asText = (text: string): string => text.replace(starts, `$&${BREAK}`);
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;

  function render(messages: Message[]): string {
    return template.render({
      messages: messages.map(({ role, text }) => ({ role, content: asText(text) })),
      add_generation_prompt: true,
      enable_thinking: false,
      bos_token: bosString ?? '',
      eos_token: eosString ?? '',
    });
  }

  return (messages, begin, skipsThought = false) => {
    let text: string;
    try {
      text = render(messages);
    } catch {
      text = render(withoutSystemRole(messages));
    }
    const opensThought = text.trimEnd().endsWith('<think>');
    const isThinking = opensThought && !begin && !skipsThought;
    if (opensThought && !isThinking) text += '</think>\n\n';
    const pieces = (text + asText(begin)).split(BREAK);
    const tokens = pieces.flatMap((piece, index) =>
      model.tokenize(piece, true, index > 0 ? 'trimLeadingSpace' : undefined),
    );
    if (shouldPrependBosToken && bos !== null && tokens[0] !== bos) tokens.unshift(bos);
    return { tokens, isThinking };
  };
}
