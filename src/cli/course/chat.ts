import { resolve } from 'node:path';
import { checkedMessage, clearHistory, converse } from '../../course/chatbot/conversation.ts';
import { changeChatbot, readyModel } from '../../course/chatbot/overview.ts';
import { respond } from '../../course/chatbot/respond.ts';
import { chatSettingsSchema } from '../../course/chatbot/settings-schema.ts';
import { hostOf, loadChatSettings } from '../../course/chatbot/settings.ts';
import type { Answer, ChatModel, ChatSettings, Source } from '../../course/chatbot/views.ts';
import type { Course } from '../../course/course.ts';
import { UserError } from '../../platform/errors.ts';
import { useEnvironmentKeyFor } from '../../platform/models/keys.ts';
import { progressBar } from '../progress.ts';
import { print, printJson } from '../terminal.ts';
import { askConsent } from '../consent.ts';
import { type CourseOptions, screen, textsFrom, whileScreening, withCourse } from './open.ts';

export interface ChatOptions extends CourseOptions, Partial<Pick<ChatSettings, 'concurrency' | 'sampling'>> {
  model?: string;
  baseUrl?: string;
  allowHost?: string[];
  new?: boolean;
}

const NO_COURSE = { advice: 'begin with “faq import” or “intents train”' };

const SOURCES: Partial<Record<Source, string>> = {
  intent: 'Your set reply',
  faq: 'From the FAQ',
  notes: 'Quoted from the notes',
  model: 'Written by AI from the notes',
};

function modelNamed(name: string, baseUrl: string | undefined): ChatModel | null {
  if (baseUrl) return { kind: 'server', baseUrl, name };
  if (name === 'none') return null;
  if (/^tuned:\d+$/.test(name)) return { kind: 'tuned', id: Number(name.slice('tuned:'.length)) };
  // The site may be started from another folder.
  return { kind: 'built-in', name: /\.gguf$/i.test(name) ? resolve(name) : name };
}

/** The course's own settings, with whatever the options change. A model named here is downloaded now. */
async function settingsFrom(course: Course, options: ChatOptions): Promise<ChatSettings> {
  const saved = loadChatSettings(course);
  const { baseUrl, allowHost = [], concurrency = saved.concurrency, sampling = saved.sampling } = options;
  if (baseUrl && !options.model) throw new UserError('--base-url needs --model, with the name that the server uses.');
  if (baseUrl) useEnvironmentKeyFor(baseUrl);
  if (!chatSettingsSchema.shape.concurrency.safeParse(concurrency).success) {
    throw new UserError('--concurrency takes a whole number from 1 to 64.');
  }
  const model = options.model ? modelNamed(options.model, baseUrl) : saved.model;
  const host = hostOf(model);
  if (host && host !== saved.allowedHost) await askConsent('messages and notes', host, allowHost);
  if (options.model) {
    const bar = progressBar();
    await readyModel(course, model, (progress) =>
      bar.show({ ...progress, text: `${progress.stage} the model` }),
    ).finally(bar.clear);
  }
  return { model, allowedHost: host, concurrency, sampling };
}

function documentOf({ reply, source, question, citation, fault }: Answer): object {
  return { reply, source, generated: source === 'model', question, citation, ...(fault && { fault }) };
}

function describe({ reply, source, citation }: Answer): string {
  const origin = [SOURCES[source], citation?.title].filter(Boolean).join(': ');
  return origin ? `${reply}\n[${origin}]` : reply;
}

/** Each is asked as if by a different student, and none is kept. */
async function answerEach(course: Course, texts: string[], settings: ChatSettings): Promise<Answer[]> {
  const answers: Answer[] = [];
  const waiting = texts.map(checkedMessage).entries();
  const watch = { signal: new AbortController().signal, onText: (): void => {}, settings: () => settings };
  const atOnce = settings.model?.kind === 'server' ? settings.concurrency : 1;
  await Promise.all(
    Array.from({ length: atOnce }, async (_, person) => {
      for (const [at, text] of waiting) answers[at] = await respond(course, text, [], { ...watch, person });
    }),
  );
  return answers;
}

export function chat(text: string, options: ChatOptions): Promise<void> {
  return withCourse(options, NO_COURSE, async (course) => {
    const settings = await settingsFrom(course, options);
    await screen(course, options);
    if (options.new) clearHistory(course, null);
    const answers = await whileScreening(course, options, async () =>
      text === '-'
        ? await answerEach(course, await textsFrom(text), settings)
        : [await converse(course, { personId: null, text, settings })],
    );
    if (options.json) printJson(text === '-' ? { results: answers.map(documentOf) } : documentOf(answers[0]!));
    else print(answers.map((answer) => (text === '-' ? `> ${answer.question}\n` : '') + describe(answer)).join('\n\n'));
    const fault = answers.find((answer) => answer.fault)?.fault;
    if (fault) throw new UserError(fault);
  });
}

export function chatbot(options: ChatOptions): Promise<void> {
  return withCourse(options, NO_COURSE, async (course) => {
    const settings = await settingsFrom(course, options);
    if (options.model || options.sampling || options.concurrency) await changeChatbot(course, settings);
    if (options.json) return printJson(settings);
    const { model, sampling } = settings;
    if (!model) return print('No model is chosen, so the chatbot quotes the notes and generates nothing.');
    const name = model.kind === 'tuned' ? `tuned model ${model.id}` : model.name;
    print(
      `Replies are written by ${name}${model.kind === 'server' ? ` at ${model.baseUrl}` : ''}, with ${sampling} sampling.`,
    );
  });
}
