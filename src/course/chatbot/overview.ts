/** The chatbot as its convener sees and sets it. */
import type { Course } from '../course.ts';
import { UserError } from '../../platform/errors.ts';
import type { Preparation } from '../../platform/models/model.ts';
import { one } from '../../platform/storage/database.ts';
import { forgetFaults, lastFault } from './conversation.ts';
import { createModelCache, missingDownload } from './model-cache.ts';
import { samplingMapping } from './sampling/fuzzy.ts';
import { loadChatSettings, requireConsent, saveChatSettings } from './settings.ts';
import { listTunedModels } from './tuning/models.ts';
import type { ChatbotView, ChatModel, ChatSettings } from './views.ts';

export function chatbotView(course: Course): ChatbotView {
  const settings = loadChatSettings(course);
  const missing = missingDownload(settings.model);
  return {
    settings,
    tunedModels: listTunedModels(course),
    hasNotes: one(course.db, 'SELECT 1 FROM passages WHERE held IS NULL') !== undefined,
    download: missing ? { bytes: missing.downloadBytes, ...course.part(createModelCache).download } : null,
    fault: lastFault(course),
    mapping: samplingMapping(course),
  };
}

/** Rejects unless the model is there to be used, downloading a built-in one if need be. */
export async function readyModel(
  course: Course,
  model: ChatModel | null,
  onProgress?: (progress: Preparation) => void,
): Promise<void> {
  if (model?.kind === 'tuned' && !listTunedModels(course).some(({ id }) => id === model.id)) {
    throw new UserError(`This course has no finished tuned model numbered ${model.id}.`);
  }
  await course.part(createModelCache).fetch(model, onProgress);
}

/** A download goes on in the background, and `chatbotView` shows how it fares. */
export async function changeChatbot(course: Course, settings: ChatSettings): Promise<void> {
  requireConsent(settings);
  const ready = readyModel(course, settings.model);
  await (missingDownload(settings.model) ? void ready.catch(() => {}) : ready);
  saveChatSettings(course, settings);
  forgetFaults(course);
  await course.part(createModelCache).forget();
}
