/** Writing several requests as one message for a chatbot. */
import type { ModelRequest } from '../../../platform/models/model.ts';
import { cutText } from '../material/material.ts';
import { paragraphs } from '../prompts.ts';
import type { ChatKind } from '../views.ts';
import { sharedName, factorOutSharedText } from './shared-text.ts';

type Request = Pick<ModelRequest, 'messages' | 'schema'>;

export const NO_PICTURE = 'NO PICTURE';
/** Room for the lines that go round each part of a long message. */
const PART_FRAME = 200;

const ANSWERING =
  'Where a task shows several parts of a question, answer only the last: the others are there for reference. If you seem to lack something, give your best guess all the same, and ask me nothing. Show brief working, and put any “Answer:” on a line of its own.';
const CONFIDENCE = 'End each reply with the line “Confidence:” and a score between 0 and 1 for that answer.';

const BRIEFS: Record<ChatKind, string> = {
  alone: `Each task is a question to answer. ${ANSWERING} ${CONFIDENCE}`,
  sources: `Each task is a question to answer, using any course readings that come with it. ${ANSWERING} ${CONFIDENCE}`,
  staff: 'Each task has its own instructions. Where it asks for JSON, give one valid JSON object in a code block.',
};

export const textOf = ({ messages }: Request): string => messages.map(({ text }) => text).join('\n\n');

export function picturesOf(requests: readonly Request[]): { name: string; url: string }[] {
  const urls = new Set(requests.flatMap(({ messages }) => messages.flatMap(({ images = [] }) => images)));
  return [...urls].map((url, index) => ({ name: `picture-${index + 1}.${/^data:image\/(\w+)/.exec(url)?.[1]}`, url }));
}

function taskText(request: Request, pictures: { name: string; url: string }[]): string {
  const turns = request.messages.map(({ role, text }, index, all) =>
    role === 'assistant'
      ? `The reply to that example: ${text}`
      : all[index + 1]?.role === 'assistant'
        ? `An example:\n${text}`
        : text,
  );
  const own = picturesOf([request]).map(({ url }) => pictures.find((picture) => picture.url === url)!.name);
  return paragraphs(...turns, own.length > 0 && `Its pictures, in order, are attached as: ${own.join(', ')}`);
}

/** The message's opening, which shows when the convener has pasted the message itself back instead of its reply. */
export const headingOf = (code: string): string => `Batch ${code}:`;

export function writeMessage(code: string, chat: ChatKind, requests: readonly Request[]): string {
  const pictures = picturesOf(requests);
  const { shared, texts } = factorOutSharedText(requests.map((request) => taskText(request, pictures)));
  const count = texts.length === 1 ? 'one task' : `${texts.length} separate tasks`;
  return paragraphs(
    `${headingOf(code)} ${count}. Do each in full, and on its own merits. ${BRIEFS[chat]}`,
    pictures.length > 0 && `If you cannot see a picture that a task needs, reply to that task with only ${NO_PICTURE}.`,
    shared.length > 0 &&
      'Text that several tasks share is given once, here. Where a task names one in square brackets, read it as standing in that place.',
    ...shared.map((text, index) => `===== ${sharedName(index)} =====\n${text}`),
    ...texts.map((text, index) => `===== Task ${index + 1} =====\n${text}`),
    `===== How to reply =====\nA program reads your reply, so write it here in the chat, and put these two lines round your reply to each task, with the task’s number in place of n:`,
    `BEGIN ${code}-n\n(your reply to task n)\nEND ${code}-n`,
  );
}

/** The message in pieces that each fit a chat box, to be sent in turn in one chat. */
export function partsOf(message: string, boxSize: number): string[] {
  if (message.length <= boxSize) return [message];
  const pieces = cutText(message, boxSize - PART_FRAME);
  return pieces.map((piece, index) =>
    paragraphs(
      `(Part ${index + 1} of ${pieces.length} of one message.)`,
      piece,
      index + 1 < pieces.length
        ? '(More follows. Do nothing yet, and reply only “OK”.)'
        : '(That was the last part. Now do every task, from all the parts.)',
    ),
  );
}
