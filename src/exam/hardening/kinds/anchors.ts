import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { listAnchors, listingCalls } from '../engine/anchors.ts';
import { newQuota } from '../engine/quota.ts';
import { paperAsker } from '../engine/session.ts';
import { defineKind } from './kind.ts';

/** Reads the course's material, so that the convener can look through its anchors before any question rests on one. */
export const anchors = defineKind({
  name: 'anchors',
  job: z.object({ kind: z.literal('anchors') }),
  plan(opened) {
    if (opened.material().files.length === 0) throw new UserError('Add some of the course’s material first.');
    return [];
  },
  usesMaterial: true,
  probes: () => [],
  calls: () => ({ least: 0, usual: 0 }),
  sharedCalls: listingCalls,
  async run(session) {
    const { files } = await listAnchors(
      paperAsker(session),
      newQuota(3 * listingCalls(session.material)),
      session.material,
    );
    const unread = files.filter(({ listed }) => !listed).map(({ name }) => name);
    if (unread.length > 0)
      throw new UserError(`The model gave no list that could be read for ${unread.join(', ')}. Try a stronger model.`);
  },
});
