import { openCore } from '../api/core.ts';
import type { GivenOutline } from '../documents/questions/roles.ts';
import { proposeOutline } from '../exam/library/propose-outline.ts';
import { type ExamDraft, storedOutline } from '../exam/library/store.ts';
import { useEnvironmentKeyFor } from '../platform/models/keys.ts';
import { outsideHost } from '../platform/models/servers.ts';
import { forkChild } from '../platform/processes/spawn.ts';
import { askConsent } from './consent.ts';
import { modelsFrom, type RunOptions } from './options.ts';

/** An outline stored for the same file is used again, so that the same command resumes the same exam. */
export async function outlineFor(draft: ExamDraft, options: RunOptions): Promise<GivenOutline> {
  const core = openCore({ dataDir: options.data, spawn: forkChild });
  try {
    const stored = storedOutline(core.db, draft.source!.file);
    if (stored) return stored;
    if (options.baseUrl) useEnvironmentKeyFor(options.baseUrl);
    const { answer, rewrite = answer } = modelsFrom(options, (await core.handlers.getPreferences({})).models);
    const host = outsideHost(rewrite);
    if (host) await askConsent('the exam', host, options.allowHost);
    const { signal } = new AbortController();
    return await proposeOutline(draft.blocks!, rewrite, { spawn: forkChild, signal, onProgress: () => undefined });
  } finally {
    await core.close();
  }
}
