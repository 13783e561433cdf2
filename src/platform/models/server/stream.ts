import { EventSourceParserStream } from 'eventsource-parser/stream';
import { z } from 'zod';
import type { OnText, Reply } from '../model.ts';
import { textStreamer } from '../thoughts.ts';
import { parseJson, readComplaint, type Complaint } from './complaint.ts';
import { readReply, Text } from './reply.ts';

const Delta = z.object({ content: Text, refusal: Text, reasoning: Text, reasoning_content: Text });
const Chunk = z.object({
  error: z.unknown().optional(),
  usage: z.unknown().optional(),
  choices: z.array(z.object({ finish_reason: Text, error: z.unknown().optional(), delta: Delta.nullish() })).nullish(),
});

/** Reads one model's streams as `readReply` reads whole replies. A stream that breaks off, or has a hole in it, is null. */
export function streamReader(): (response: Response, onText: OnText) => Promise<Reply | Complaint | null> {
  /** Where the chat template writes the opening tag, only an earlier reply can show that the first words are thoughts. */
  let beginsInThought = false;

  return async (response, onText) => {
    const message = Delta.parse({});
    const tell = textStreamer(onText);
    let finish = '';
    let usage: unknown;
    const events = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    for await (const { data } of events) {
      if (data === '') continue;
      if (data.startsWith('[DONE]')) {
        finish ||= 'stop';
        break;
      }
      const chunk = Chunk.safeParse(parseJson(data)).data;
      if (!chunk) return null;
      const choice = chunk.choices?.[0];
      const error = chunk.error ?? choice?.error;
      if (error) return readComplaint(200, { error });
      for (const field of Delta.keyof().options) message[field] += choice?.delta?.[field] ?? '';
      finish ||= choice?.finish_reason ?? '';
      usage = chunk.usage ?? usage;
      const hasClosed = message.content.includes('</think>');
      beginsInThought ||= hasClosed && !message.content.includes('<think>');
      if (hasClosed || !beginsInThought) tell(message.content);
    }
    return finish ? readReply({ choices: [{ message, finish_reason: finish }], usage }) : null;
  };
}
