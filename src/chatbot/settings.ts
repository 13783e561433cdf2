import { z } from 'zod';
import { type Course, loadSetting, saveSetting } from '../course/course.ts';
import { UserError } from '../errors.ts';
import { outsideHost } from '../models/servers.ts';
import type { ChatModel, ChatSettings } from './views.ts';

const name = z.string().trim().min(1).max(1000);

export const chatSettingsSchema = z.object({
  model: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.literal('built-in'), name }),
      z.object({ kind: z.literal('server'), baseUrl: name, name }),
      z.object({ kind: z.literal('tuned'), id: z.int() }),
    ])
    .nullable()
    .default(null),
  allowedHost: name.toLowerCase().nullable().default(null),
  sampling: z.enum(['fuzzy', 'fixed']).default('fuzzy'),
  concurrency: z.int().min(1).max(64).default(4),
}) satisfies z.ZodType<ChatSettings>;

export function hostOf(model: ChatModel | null): string | null {
  return model?.kind === 'server' ? outsideHost(model) : null;
}

export function requireConsent({ model, allowedHost }: ChatSettings): void {
  const host = hostOf(model);
  if (host === null || host === allowedHost) return;
  throw new UserError(`This would send students’ messages to ${host}, which you have not allowed for this chatbot.`);
}

export function loadChatSettings({ db }: Course): ChatSettings {
  return loadSetting(db, 'chatbot', chatSettingsSchema.prefault({}));
}

/** Consent lasts only while its host is the one in use. */
export function saveChatSettings({ db }: Course, settings: ChatSettings): void {
  requireConsent(settings);
  saveSetting(db, 'chatbot', { ...settings, allowedHost: hostOf(settings.model) });
}
