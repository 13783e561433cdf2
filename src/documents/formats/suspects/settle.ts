import { z } from 'zod';
import { idOf } from '../../../platform/hash.ts';
import type { Content } from '../../questions/content.ts';
import { type Exam, type Group, type Item, type Question, walkItems } from '../../questions/exam.ts';
import { toLeaves, toNodes, withoutStandingOut } from '../paper/leaves.ts';
import { contentsOf, type Finding, type Form } from './find.ts';
import { lettersOf, only, type Stretch, textLines, without } from './stretches.ts';

export const verdictSchema = z.enum(['answer', 'stays']);
export type Verdict = z.infer<typeof verdictSchema>;
/** What the convener said of each suspect, by its id. */
export const settledSchema = z.record(z.string(), verdictSchema);
export type Settled = z.infer<typeof settledSchema>;

/** Text in a question that may be its answer. */
export interface Suspect {
  /** It changes with the lines that hold the text, so a verdict is never applied to other words. */
  id: string;
  itemId: string;
  label: string;
  form: Form;
  content: Content;
  /** In the wording, and then in each option. */
  stretches: Stretch[][];
}

function locate({ pieces, form }: Finding, contents: Content[]): { stretches: Stretch[][]; holders: string[] } {
  const lines = contents.flatMap((content, index) => textLines(content).map((line) => ({ ...line, index })));
  const stretches = contents.map((): Stretch[] => []);
  const holders: string[] = [];
  const taken = new Set<string>();
  for (const piece of pieces.toReversed()) {
    const isFree = ({ index, from, letters }: (typeof lines)[number]): boolean =>
      !taken.has(`${index} ${from + letters.lastIndexOf(piece)}`);
    const line =
      lines.findLast((each) => each.letters === piece && isFree(each)) ??
      lines.findLast(
        (each) => (form === 'marked' ? each.letters.includes(piece) : each.letters.endsWith(piece)) && isFree(each),
      );
    if (!line) continue;
    const from = line.from + line.letters.lastIndexOf(piece);
    taken.add(`${line.index} ${from}`);
    stretches[line.index]!.unshift([from, from + piece.length]);
    holders.push(line.letters);
  }
  return { stretches, holders };
}

/** The findings whose text stands in this exam. Text that two findings share is listed once. */
export function suspectsIn(exam: Exam, findings: Finding[]): Suspect[] {
  const byItem = Map.groupBy(findings, ({ itemId }) => itemId);
  return [...walkItems(exam.items)].flatMap((item) => {
    if (item.kind === 'section') return [];
    const contents = contentsOf(item);
    const suspects: Suspect[] = [];
    for (const finding of byItem.get(item.id) ?? []) {
      const found = locate(finding, contents);
      const isNew = ([from, to]: Stretch, index: number): boolean =>
        !suspects.some((earlier) => earlier.stretches[index]!.some(([start, end]) => start <= from && to <= end));
      const stretches = found.stretches.map((own, index) => own.filter((stretch) => isNew(stretch, index)));
      const children = contents.flatMap((content, index) => only(content, stretches[index]!).children);
      if (stretches.flat().length === 0) continue;
      const id = idOf([item.id, found.holders, children.map(lettersOf)]);
      const content: Content = { type: 'root', children };
      suspects.push({ id, itemId: item.id, label: item.label, form: finding.form, content, stretches });
    }
    return suspects;
  });
}

function plain({ children }: Content): Content {
  return {
    type: 'root',
    children: children.map((node) =>
      node.type === 'paragraph' ? { ...node, children: toNodes(withoutStandingOut(toLeaves(node.children))) } : node,
    ),
  };
}

/** The question with the answers moved from what students see to what markers see. */
function answered(question: Question, answers: Suspect[]): Question {
  const [own = [], ...inOptions] = contentsOf(question).map((_, index) =>
    answers.flatMap(({ stretches }) => stretches[index]!),
  );
  const { options: listed = [], ...rest } = question;
  const remains = listed.map((option, at) => without(option, inOptions[at]!));
  const marked = remains.flatMap(({ children }, at) => (children.length === 0 && inOptions[at]!.length > 0 ? at : []));
  // Options that are all marked are the points of a model answer. A few that are marked are the correct ones.
  const options =
    marked.length < listed.length
      ? remains.map((option, at) => (marked.includes(at) ? plain(listed[at]!) : option))
      : [];
  const bare: Question = {
    ...rest,
    wording: without(question.wording, own),
    ...(options.length > 0 ? { options } : listed.length > 0 && { type: 'essay' }),
  };
  const said = answers.flatMap(({ content }) => content.children);
  if (question.key.kind === 'unknown' && options.length > 0 && marked.length > 0)
    return { ...bare, key: { kind: 'choice', correct: marked }, ...(marked.length > 1 && { type: 'multiple-answer' }) };
  if (question.key.kind === 'unknown' && bare.type === 'essay')
    return { ...bare, key: { kind: 'open', guide: { type: 'root', children: said } } };
  return { ...bare, feedback: { type: 'root', children: [...said, ...(question.feedback?.children ?? [])] } };
}

/** Parts that were nothing but answers are the model answer of their stem. */
function withAnswerParts(group: Group): Question | Group {
  const isAnswer = (part: Item): part is Question => part.kind === 'question' && part.wording.children.length === 0;
  const points = group.items.filter(isAnswer);
  if (points.length < group.items.length) return group;
  const { stem, items: _, ...rest } = group;
  const children = points.flatMap(({ key }) => (key.kind === 'open' ? key.guide.children : []));
  return {
    ...rest,
    kind: 'question',
    type: 'essay',
    wording: stem,
    key: { kind: 'open', guide: { type: 'root', children } },
  };
}

/** The exam in which these suspects are answers, and no longer wording. */
export function withAnswers(exam: Exam, answers: Suspect[]): Exam {
  const byItem = Map.groupBy(answers, ({ itemId }) => itemId);
  const visit = <T extends Item>(items: T[]): T[] =>
    items.map((item): Item => {
      const own = byItem.get(item.id) ?? [];
      if (item.kind === 'question') return own.length > 0 ? answered(item, own) : item;
      if (item.kind === 'section') return { ...item, items: visit(item.items) };
      const group = {
        ...(item as Group),
        stem: without(
          item.stem,
          own.flatMap(({ stretches }) => stretches[0]!),
        ),
        items: visit(item.items),
      };
      return item.items.some(({ id }) => byItem.has(id)) ? withAnswerParts(group) : group;
    }) as T[];
  return answers.length > 0 ? { ...exam, items: visit(exam.items) } : exam;
}
