import { z } from 'zod';
import type { Reply } from '../model.ts';
import { withoutThoughts } from '../thoughts.ts';
import type { Tokens } from '../tokens.ts';
import { readComplaint, type Complaint } from './complaint.ts';

export const Text = z.string().catch('');
const Count = z.int().nonnegative().catch(0);
const Parts = z.array(z.object({ text: Text })).transform((parts) => parts.map((part) => part.text).join(''));

const Choice = z.object({
  finish_reason: Text,
  error: z.unknown().optional(),
  message: z
    .object({
      content: z.union([z.string(), Parts]).nullish(),
      refusal: Text,
      reasoning: Text,
      reasoning_content: Text,
    })
    .nullish(),
});

const Usage = z.object({
  prompt_tokens: Count,
  completion_tokens: Count,
  total_tokens: Count,
  cache_read_input_tokens: Count,
  cache_creation_input_tokens: Count,
  prompt_tokens_details: z.object({ cached_tokens: Count }).nullable().catch(null),
  completion_tokens_details: z.object({ reasoning_tokens: Count }).nullable().catch(null),
});
/** An allowance for the special tokens around a reply, which are counted but not shown. */
const UNSEEN_TOKENS = 64;

/** Some gateways leave cached tokens out of the prompt's count, and Gemini has its thinking in the total alone. */
function tokensIn(usage: z.infer<typeof Usage>): Tokens {
  const { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total } = usage;
  const cached =
    usage.cache_read_input_tokens + usage.cache_creation_input_tokens ||
    (usage.prompt_tokens_details?.cached_tokens ?? 0);
  const inputTokens = cached > prompt || total === prompt + cached + completion ? prompt + cached : prompt;
  return { inputTokens, outputTokens: Math.max(completion, inputTokens > 0 ? total - inputTokens : 0) };
}

const Completion = z.object({
  error: z.unknown().optional(),
  choices: z.array(Choice).nullish(),
  usage: Usage.nullable().catch(null),
});

/** Reads the body of a 200, which may hold a reply or an error. Null if it holds neither. */
export function readReply(body: unknown): Reply | Complaint | null {
  const completion = Completion.safeParse(body).data;
  const choice = completion?.choices?.[0];
  const error = completion?.error ?? choice?.error;
  if (error) return readComplaint(200, { error });
  if (!choice || choice.finish_reason === 'error') return null;

  const { message } = choice;
  const { usage } = completion;
  const { text, thought: thoughtInline } = withoutThoughts(message?.content ?? '');
  const thoughtApart =
    message?.reasoning.trim() ||
    message?.reasoning_content.trim() ||
    usage?.completion_tokens_details?.reasoning_tokens;
  const tokens = usage ? tokensIn(usage) : { inputTokens: 0, outputTokens: 0 };
  // Gemini and Anthropic show no thoughts, but charge for more tokens than the reply has bytes.
  const thoughtUnseen = tokens.outputTokens > Buffer.byteLength(message?.content ?? '') + UNSEEN_TOKENS;
  const spent = { thought: thoughtInline || Boolean(thoughtApart) || thoughtUnseen, ...tokens };

  if (message?.refusal || /^(content_filter|refusal)/.test(choice.finish_reason))
    return { text: message?.refusal || text, finish: 'refused', ...spent };
  if (choice.finish_reason === 'length') return { text, finish: 'cut-off', ...spent };
  // A model that chose to say nothing would do so again with the same seed, so this is a reply and not a fault.
  return text === '' && choice.finish_reason !== 'stop' ? null : { text, finish: 'complete', ...spent };
}
