/** Brings a rewrite that was made for an earlier wording of a question to the question as it is now. */
import { sameValue } from '../../../documents/formats/changes.ts';
import { type Content, descendants } from '../../../documents/questions/content.ts';
import { toText } from '../../../documents/questions/text.ts';
import { idOf } from '../../../platform/hash.ts';
import { changedStem, type Revision, type Task } from '../task.ts';
import type { StoredRewrite } from './evidence.ts';

const WORD = /\p{L}+/gu;
/** An edit of more words than this is no correction of typos. */
const MOST_CORRECTED = 10;

/** A word that was replaced throughout the question, as a typo is, is replaced in its rewrite too. */
function withCorrections(wording: Content, was: Content, now: Content): Content {
  const [before, after] = [toText(was).match(WORD) ?? [], toText(now).match(WORD) ?? []];
  if (before.length !== after.length) return wording;
  const kept = new Set(after);
  const corrections = new Map(before.flatMap((word, at) => (kept.has(word) ? [] : [[word, after[at]!] as const])));
  if (corrections.size === 0 || before.filter((word, at) => word !== after[at]).length > MOST_CORRECTED) return wording;
  const corrected = structuredClone(wording);
  for (const node of descendants(corrected))
    if (node.type === 'text') node.value = node.value.replace(WORD, (word) => corrections.get(word) ?? word);
  return corrected;
}

/**
 * The rewrite keeps its own words, and takes the edited stems, earlier parts and options wherever it had not changed
 * them. Its key stands only if the edit cannot have affected it. `was` is the question that it was made for, if that
 * was stored.
 */
export function rebased(rewrite: StoredRewrite, was: Pick<Task, 'revision' | 'key'> | null, now: Task): StoredRewrite {
  const [own, present] = [rewrite.revision, now.revision];
  const choicesOf = ({ type, options, prompts }: Revision): unknown => [type, options, prompts];
  const sharesKey =
    was !== null &&
    rewrite.keyState === 'original' &&
    (sameValue(was.revision.wording, present.wording) || sameValue(was.key, now.key));
  const takesChoices = sharesKey && sameValue(choicesOf(own), choicesOf(was.revision));
  const ownStem = was?.revision.stems.length === present.stems.length ? changedStem(was.revision, own) : null;
  const revision: Revision = {
    ...own,
    ...(was &&
      rewrite.origin !== 'own' &&
      sameValue(was.key, now.key) && { wording: withCorrections(own.wording, was.revision.wording, present.wording) }),
    ...(takesChoices && { type: present.type, options: present.options, prompts: present.prompts }),
    stems: ownStem ? present.stems.with(-1, ownStem) : present.stems,
    earlier: present.earlier,
  };
  const id = idOf(revision);
  const moved = { ...rewrite, id, revision, outOfDate: true, fairness: { status: 'unchecked' } } as const;
  if (takesChoices) return { ...moved, key: now.key, guideId: idOf(now.key) };
  if (rewrite.keyState === 'stale' || (rewrite.keyState !== 'original' && id === rewrite.id)) return moved;
  return { ...moved, keyState: rewrite.key.kind === 'unknown' ? 'original' : 'drafted', keyEvidence: null };
}
