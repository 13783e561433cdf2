import type {
  ChatCompletionCreateParamsNonStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { Message, ModelRequest } from '../model.ts';
import type { Complaint } from './complaint.ts';

/** The parameters that some server refuses, each with what doing without it means. */
export const CONSEQUENCES = {
  max_tokens: 'counts its thinking towards the length limit of a reply.',
  temperature: 'does not accept a temperature, so that setting has no effect.',
  seed: 'does not accept a seed, so a new run may get different replies.',
};
export type Parameter = keyof typeof CONSEQUENCES;

const OBJECTION =
  /unsupported|not support|unknown|unrecogni[sz]ed|not (allowed|permitted)|extra.forbidden|deprecated|only .{0,30}(allowed|supported)/i;

export function refusedParameters({ status, message, codes }: Complaint): Parameter[] {
  const said = `${codes} ${message}`;
  if ((status !== 400 && status !== 422) || !OBJECTION.test(said)) return [];
  return (Object.keys(CONSEQUENCES) as Parameter[]).filter((name) => new RegExp(`\\b${name}\\b`, 'i').test(said));
}

function chatMessage({ role, text, images }: Message): ChatCompletionMessageParam {
  if (!images?.length) return { role, content: text };
  const pictures = images.map((url) => ({ type: 'image_url' as const, image_url: { url } }));
  return { role: 'user', content: [{ type: 'text', text }, ...pictures] };
}

export function requestBody(
  model: string,
  request: ModelRequest,
  refused: Set<Parameter>,
): ChatCompletionCreateParamsNonStreaming {
  return {
    model,
    messages: request.messages.map(chatMessage),
    [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: request.maxTokens,
    ...(!refused.has('temperature') && { temperature: request.temperature }),
    ...(!refused.has('seed') && { seed: request.seed }),
  };
}
