import { idOf } from '../../../platform/hash.ts';
import { type Content, descendants } from '../../../documents/questions/content.ts';
import type { Key } from '../../../documents/questions/exam.ts';
import { toText } from '../../../documents/questions/text.ts';
import { inContext } from '../context.ts';
import type { Material } from '../material/material.ts';
import type { MoveContext } from '../moves/move.ts';
import { posedText } from '../prompts.ts';
import { changedStem, contentsOf, type Revision } from '../task.ts';
import type { Source } from '../views.ts';
import type { Asker } from './ask.ts';
import { type Costs, costsOf, isMarkedByModel } from './budget.ts';
import type { Assignment, Environment, QuestionOutcome, Rewrite, Trust } from './environment.ts';
import { newQuota, type Quota } from './quota.ts';

/** A wording with the key that its answers are marked against. */
export interface KeyedWording {
  id: string;
  revision: Revision;
  key: Key;
  sources: Source[];
}

export function keyedWording(revision: Revision, key: Key, sources: Source[] = []): KeyedWording {
  return { id: idOf(revision), revision, key, sources };
}

/** The question as it stands, before any move. */
export function unchanged({ revision, key }: Pick<Rewrite, 'revision' | 'key'>): Rewrite {
  return {
    revision,
    key,
    keyState: 'original',
    keyEvidence: null,
    extendsKey: null,
    moves: [],
    verbs: [],
    sources: [],
    passagesId: null,
    addedWork: { demands: [], minutes: 0 },
  };
}

/** One question, as a run works on it. */
export interface Subject extends Omit<Asker, 'task'>, MoveContext {
  trust: Trust;
  quota: Quota;
  costs: Costs;
  original: KeyedWording;
  earlierAnswers: string[];
  /** Why the model would not take this question, once it has said so. */
  unsendable: string | null;
}

export function subjectFor(
  item: Assignment,
  env: Environment,
  trust: Trust,
  material: Material,
  calls: number,
): Subject {
  const { task } = item;
  return {
    ...item,
    material,
    settings: env.settings,
    env,
    trust,
    quota: newQuota(calls),
    costs: costsOf(task, isMarkedByModel(task.key) && trust.marking === true, material.files.length > 0),
    original: keyedWording(task.revision, task.key),
    earlierAnswers: [],
    unsendable: null,
    priority: 0,
    isProbe: false,
    // A separate rewriting model has not been tested, so it is given room to think in case it does.
    thinks: (role) =>
      trust.thinks ||
      (role === 'rewrite' && env.models.rewrite.mayThink && env.models.rewrite.identity !== env.models.answer.identity),
    onRedraw: (reason) => env.record.redraw(task, reason),
  };
}

/** The words of the original that a revision stands in for. */
export function replacedBy({ task }: Subject, revision: Revision): string[] {
  const stem = changedStem(task.revision, revision) && task.revision.stems.at(-1);
  return revision === task.revision ? [] : [posedText(task.revision), ...(stem ? [toText(stem)] : [])];
}

export function canMark({ trust }: Subject, key: Key): boolean {
  return key.kind === 'open' ? trust.marking === true : key.kind !== 'unknown';
}

export function finish({ env, task, quota }: Subject, outcome: QuestionOutcome): void {
  env.record.finished(task, outcome, quota.spent);
}

export function imagesOf(env: Environment, contents: Content[]): (string | null)[] {
  return contents
    .flatMap((content) => [...descendants(content)])
    .flatMap((node) =>
      node.type === 'image' ? [env.image(node.url)] : node.type === 'opaque' && node.role === 'figure' ? [null] : [],
    );
}

const CITES_A_PICTURE =
  /\b(?:(?:figure|diagram|picture|photograph|graph|image) (?:shown )?(?:above|below)(?! \d)|(?:in|see|from|to|using) (?:figure|fig\.) \d)/i;

/** Why a question cannot be put to the model fairly: an AI that was not shown the figure has not been beaten. */
export function reasonToSetAside({ env, task, trust }: Subject): string | null {
  const contents = contentsOf(inContext(task, task.revision));
  if (task.revision.type === 'other') return 'Thistle cannot put this type of question to a model.';
  if (contentsOf(task.revision).every((content) => toText(content) === '')) return 'It has no text.';

  const images = imagesOf(env, contents);
  if (images.includes(null)) return 'It depends on a picture that cannot be sent to a model.';
  if (images.length > 0) return trust.sight ? null : 'It depends on a picture, and this model cannot see.';
  const hasExhibit = contents.some(({ children }) =>
    children.some(({ type }) => ['code', 'table', 'math'].includes(type)),
  );
  const cites = contentsOf(task.revision).some((content) => CITES_A_PICTURE.test(toText(content)));
  return cites && !hasExhibit ? 'It refers to a picture that is not in the file.' : null;
}
