import { idOf } from '../../platform/hash.ts';
import type { Content } from '../../documents/questions/content.ts';
import type { Exam, Item, Key, Question, QuestionType } from '../../documents/questions/exam.ts';

/** A question or part as a student meets it. */
export interface Posed {
  type: QuestionType;
  wording: Content;
  options: Content[];
  prompts: Content[];
}

/**
 * Everything that the answering model is shown. It is stored once under the hash of its contents, so an edit to the
 * question, to its stem or to an earlier part makes a new revision, to which no old sample belongs.
 */
export interface Revision extends Posed {
  stems: Content[];
  earlier: Posed[];
}

export interface Task {
  id: string;
  label: string;
  marks: number | null;
  revision: Revision;
  key: Key;
  /** The paper's rules, and the earlier questions that it cites. */
  context?: Content[];
  /** The labels of its earlier parts and then its own, such as "(a)", by which parts refer to each other. */
  partLabels?: string[];
  /** The words that set its task, where the convener has chosen them. */
  taskWords?: string;
}

export interface Placed {
  question: Question;
  task: Task;
  section: string | null;
  /** The ids of the items that `revision.stems` come from. */
  stemIds: string[];
  /** The id of its last stem, where that is shared by parts of one question and not by a whole section. */
  groupId: string | null;
  citedIds?: string[];
  /** Set where an accepted rewrite of another part has changed its stem. `task` then has the new stem. */
  stemChange?: { byId: string; byLabel: string };
}

/**
 * The hash of the wording that a rewrite, a measurement or a decision was made for. A changed key leaves it the same.
 */
export function basisOf({ revision }: Task): string {
  return idOf(revision);
}

/** Figures that were measured with other rules or cited questions no longer apply. */
export function contextIdOf({ context = [] }: Task): string {
  return idOf(context);
}

/** The stem that a rewrite puts in place of its question's last one. */
export function changedStem(original: Revision, rewrite: Revision): Content | null {
  const stem = rewrite.stems.at(-1);
  return stem && idOf(stem) !== idOf(original.stems.at(-1) ?? null) ? stem : null;
}

export function contentsOf(revision: Revision): Content[] {
  const parts = [...revision.earlier, revision];
  return [...revision.stems, ...parts.flatMap((part) => [part.wording, ...part.prompts, ...part.options])];
}

interface Surroundings {
  section: string | null;
  stems: { id: string; content: Content; ofGroup: boolean }[];
  /** Shared by all the parts under one outermost stem, and growing as they are met. */
  earlier: { posed: Posed; label: string }[] | null;
  /** Each part's share of a stem's marks, for parts that state none. */
  marks: number | null;
}

/** The "(b)(ii)" of "4(b)(ii)", so that renumbering a question changes nothing that is sent. "4.2" has to stay whole. */
function partLabel(label: string): string {
  return /\(.*|^\w+\..+/.exec(label)?.[0] ?? '';
}

function* place(items: readonly Item[], around: Surroundings): Generator<Placed> {
  const withStem = ({ id, kind }: Item, content: Content | undefined): Surroundings['stems'] =>
    content?.children.length ? [...around.stems, { id, content, ofGroup: kind === 'group' }] : around.stems;

  for (const item of items) {
    if (item.kind === 'section') {
      yield* place(item.items, { ...around, section: item.title, stems: withStem(item, item.intro) });
    } else if (item.kind === 'group') {
      const total = item.marks ?? around.marks;
      const unstated = item.items.filter((part) => part.marks === undefined).length;
      const stated = item.items.reduce((sum, part) => sum + (part.marks ?? 0), 0);
      const marks = total === null || unstated === 0 ? null : Math.max(0, total - stated) / unstated;
      yield* place(item.items, {
        ...around,
        stems: withStem(item, item.stem),
        earlier: around.earlier ?? [],
        marks,
      });
    } else {
      const posed = {
        type: item.type,
        wording: item.wording,
        options: item.options ?? [],
        prompts: item.prompts ?? [],
      };
      const revision = {
        ...posed,
        stems: around.stems.map(({ content }) => content),
        earlier: (around.earlier ?? []).map((part) => part.posed),
      };
      around.earlier?.push({ posed, label: partLabel(item.label) });
      const partLabels = around.earlier?.map(({ label }) => label);
      yield {
        question: item,
        task: {
          id: item.id,
          label: item.label,
          marks: item.marks ?? around.marks,
          revision,
          key: item.key,
          ...(partLabels && { partLabels }),
        },
        section: around.section,
        stemIds: around.stems.map(({ id }) => id),
        groupId: around.stems.at(-1)?.ofGroup ? around.stems.at(-1)!.id : null,
      };
    }
  }
}

export function placeQuestions(exam: Exam): Placed[] {
  return [...place(exam.items, { section: null, stems: [], earlier: null, marks: null })];
}
