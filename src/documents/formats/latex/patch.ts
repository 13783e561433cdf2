import { UserError } from '../../../platform/errors.ts';
import type { Content } from '../../questions/content.ts';
import { type Group, type Item, type Question, questionsOf, walkItems } from '../../questions/exam.ts';
import { type Change, changesBetween, type QuestionField, sameValue } from '../changes.ts';
import type { PatchRequest, Problem, SourceFile, Written } from '../format.ts';
import { formatMarks } from '../paper/notation.ts';
import { isRefusal, problemWith, refusalOf } from '../problems.ts';
import { type Edit, splice, withLineEndingsOf } from '../splice.ts';
import { solutionsLabelProblems } from '../suspects.ts';
import { amcAnswerEdits, amcChoices } from './amc-edits.ts';
import { isAmc } from './amc.ts';
import { isReordered } from './choices.ts';
import { insert, isExamItem, marksEdits, optionEdits, optionsEnd, removal, replace } from './edits.ts';
import { environment, type Writer } from './markup.ts';
import { numberEdit, openingLike } from './numbers.ts';
import { packageMacros } from './project.ts';
import { type Site, TYPE_COMMENT } from './question.ts';
import { contains } from './ranges.ts';
import { headersIn, type LatexFile, openLatex } from './read.ts';
import { repack } from './repack.ts';
import { studentEdition } from './secrets.ts';
import type { Entry } from './sites.ts';
import { allNodes } from './syntax.ts';
import { titleEdits } from './title.ts';
import type { TexNode } from './tree.ts';
import { wordingEdits, wordingEnd } from './wording-edits.ts';
import {
  blankAnswers,
  choicesMarkup,
  itemMarkup,
  labelledAnswer,
  listedOptions,
  writerFor,
  solutionMarkup,
  typeComment,
  unusualCharacters,
  wordingBlocks,
  wordingMarkup,
} from './write.ts';

/** A stem's first paragraph may be the title in its heading, which stays there. */
function withoutTitle(stem: Content, old: Content, { entry }: Site): Content {
  return entry.isTitled && sameValue(stem.children[0], old.children[0])
    ? { ...stem, children: stem.children.slice(1) }
    : stem;
}

function changesOptions({ fields }: Change<Question, QuestionField>): boolean {
  return fields.has('type') || fields.has('options') || fields.has('key');
}

/** The name of the environment that the paper has its solutions in. */
function solutionEnvironment({ sites }: LatexFile): string | undefined {
  for (const { secrets } of sites.values()) {
    const found = secrets.find(
      ({ node }) => node.type === 'environment' && node.args.every(({ optional }) => optional),
    );
    if (found) return found.node.name;
  }
  return undefined;
}

function questionEdits(
  { before, after, fields }: Change<Question, QuestionField>,
  site: Site,
  file: LatexFile,
  writer: Writer,
  hidesKeys: boolean,
): Edit[] {
  const { entry, choices, secrets } = site;
  const { typed } = entry;
  const edits: Edit[] = [];
  const own = new Set(entry.nodes);
  const changed = (...names: QuestionField[]): boolean => names.some((name) => fields.has(name));
  const answersChanged = changed('type', 'options', 'prompts', 'key');
  const inWording =
    before.type === 'matching' ||
    after.type === 'matching' ||
    secrets.some(({ kind }) => kind === 'blank') ||
    blankAnswers(after).length > 0;
  const reworded = changed('wording') || (answersChanged && inWording);
  if (reworded)
    edits.push(
      ...wordingEdits(site, wordingBlocks(after), file, { ...writer, answers: blankAnswers(after) }, inWording),
    );
  if (changed('marks')) edits.push(...marksEdits(entry, after.marks, file, writer));
  if (typed.isMatching && answersChanged) writer.lose('Its columns are typed in a way that Thistle cannot change.');

  const { macros } = file.contextFor();
  if (isAmc(macros)) return [...edits, ...amcAnswerEdits({ before, after, fields }, site, writer, macros)];

  const tail: string[] = [];
  const hasChoices =
    choices !== undefined ||
    (typed.options.length === 0 && file.entries.some(({ marker }) => marker && isExamItem(marker)));
  if (answersChanged && !hasChoices) {
    if (typed.options.length === 0) tail.push(listedOptions(after, writer));
    else if (changed('type', 'options') || typed.isKeyShown) edits.push(...optionEdits(entry, after, file, writer));
  } else if (answersChanged) {
    const markup = choicesMarkup(after, writer, changed('type') ? undefined : choices?.name);
    if (choices) edits.push(replace(choices, markup));
    else tail.push(markup);
  }
  // A solution inside a list or a table goes when that is rewritten, so it is written again.
  const nested = secrets.filter(({ node, kind }) => kind !== 'blank' && !own.has(node));
  const blankIsGone = secrets.some(({ kind }) => kind === 'blank') && blankAnswers(after).length === 0;
  if (answersChanged && nested.length > 0)
    writer.lose('Its answer stands inside a formula, list or table, where Thistle cannot change it.');
  if (
    (changed('type', 'key', 'feedback') && (changed('type', 'feedback') || !choices || typed.answers.length > 0)) ||
    (answersChanged && !hasChoices) ||
    (reworded && (nested.length > 0 || blankIsGone))
  ) {
    const solution = solutionMarkup(after, writer, hasChoices);
    const home = solution ? secrets.find(({ node }) => node.type === 'environment' && own.has(node)) : undefined;
    for (const secret of secrets.filter(({ node, kind }) => kind !== 'blank' && own.has(node))) {
      edits.push(
        replace(secret.body, secret === home ? `\n${solution}\n` : secret.node.type === 'command' ? '' : '\n'),
      );
    }
    const comments = entry.nodes.filter(
      (node): node is TexNode => node?.type === 'comment' && TYPE_COMMENT.test(node.source),
    );
    edits.push(...comments.map((comment) => replace(comment)));
    edits.push(...typed.answers.flatMap((span) => removal(span, file)));
    const name = solutionEnvironment(file) ?? (hasChoices && typed.answers.length === 0 ? 'solution' : undefined);
    if (home ?? name) tail.push(typeComment(after), solution && !home ? environment(name!, solution) : '');
    else if (!hidesKeys && typed.answers[0] && isInTable(entry.opening, file))
      edits.push(insert(typed.answers[0].start, ` ${labelledAnswer(after, writer)} `));
    else if (!hidesKeys) tail.push(`\n${labelledAnswer(after, writer)}\n`);
  } else if (answersChanged) {
    // An answer line that names the old choice would now be wrong.
    edits.push(
      ...secrets.filter(({ kind, node }) => kind === 'answer' && own.has(node)).map(({ body }) => replace(body)),
    );
  }
  if (tail.some(Boolean)) {
    const end = Math.max(entry.opening, wordingEnd(site, file), choices?.end ?? 0, optionsEnd(entry, file));
    edits.push(insert(end, `\n${tail.filter(Boolean).join('\n')}\n`));
  }
  return edits;
}

/** The student edition is read once more, since a key may be shown in a way that could not be taken out. */
async function refuseKeys(file: SourceFile): Promise<void> {
  const read = await openLatex(file).catch((error: unknown) =>
    error instanceof UserError ? undefined : Promise.reject(error),
  );
  const keyed = questionsOf(read?.reading.exam ?? { items: [] }).find(({ key }) => key.kind !== 'unknown');
  if (keyed)
    throw new UserError(
      `No student paper was made in LaTeX, because question ${keyed.label} would still show its answer. Choose Word or PDF.`,
    );
}

/** Each added question with the item that it follows at its own level, and that level. */
function* additions(
  items: Item[],
  file: LatexFile,
  level = 0,
  first?: Entry,
): Generator<[Question, Entry, number], Entry | undefined> {
  let previous = first;
  for (const item of items) {
    const own = file.sites.get(item.id)?.entry;
    if (item.kind === 'question' && !own) yield [item, previous ?? file.entries.at(-1)!, level];
    else if (item.kind !== 'question' && !own) previous = yield* additions(item.items, file, level, previous);
    else if (item.kind !== 'question') yield* additions(item.items, file, level + 1);
    previous = own ?? previous;
  }
  return previous;
}

function attemptAdding(
  [question, previous, level]: [Question, Entry, number],
  file: LatexFile,
  edits: Edit[],
  problems: Problem[],
): void {
  const { originals } = file.contextFor();
  const { marker, span } = previous;
  const opening = openingLike(previous, file.project.text, question.label);
  const list = [...allNodes(file.body)].findLast(
    (node) => node.type === 'environment' && marker && contains(node.inner, marker),
  );
  const [end, writer] = [Math.min(span.end, list?.inner.end ?? span.end), writerFor(question, problems, originals)];
  const body = (): string =>
    [
      `${wordingMarkup(question, writer)}${question.marks === undefined ? '' : ` ${formatMarks(question.marks)}`}`,
      listedOptions(question, writer),
      file.entries.some(holdsKey) ? labelledAnswer(question, writer) : '',
    ]
      .filter(Boolean)
      .join('\n\n');
  if (marker && isExamItem(marker))
    edits.push(
      insert(
        previous === file.entries.at(-1) ? (list?.inner.end ?? end) : end,
        `\n${itemMarkup(question, level, problems, originals)}\n`,
      ),
    );
  else if (marker?.name === 'item' && marker.args.length === 0) edits.push(insert(end, `\n\\item ${body()}\n`));
  else if (marker?.type === 'environment' && marker.args.every(({ optional }) => optional))
    edits.push(insert(end, `\n${environment(marker.name, body())}\n`));
  else if (opening && !isInTable(previous.opening, file)) edits.push(insert(end, `\n\n${opening} ${body()}\n\n`));
  else
    problems.push(
      refusalOf(
        question,
        'Thistle cannot tell how this paper numbers a new question, so it was not added. Add it by hand.',
      ),
    );
}

function isInTable(at: number, { questionTables }: LatexFile): boolean {
  return questionTables.some(({ start, end }) => start < at && at < end);
}

function holdsKey({ item }: Entry): boolean {
  return questionsOf({ items: [item] }).some(({ key }) => key.kind !== 'unknown');
}

export async function patchLatex({ source, imported, current, edition }: PatchRequest): Promise<Written> {
  const file = await openLatex(source, imported.outline);
  const { project, sites } = file;
  const [{ text }, { originals, macros }] = [project, file.contextFor()];
  const changes = changesBetween(imported, current);
  const problems: Problem[] = [];
  const edits: Edit[] = [];
  /** All of an item's edits, or none. */
  const attempt = (item: Question | Group, plan: (site: Site, writer: Writer) => Edit[]): void => {
    const losses: string[] = [];
    const planned = plan(sites.get(item.id) as Site, {
      originals,
      answers: [],
      lose: (message) => void losses.push(message),
    });
    if (planned.some((edit) => isInTable(edit.start, file) && /\\begin\{|\\\[/.test(edit.text)))
      losses.push('It stands in a table, whose cells cannot hold a list, a listing or a displayed formula.');
    if (losses.length > 0) return void problems.push(refusalOf(item, `${losses[0]} The question is left as it was.`));
    edits.push(...planned);
    const unseen = [...planned.map((edit) => edit.text).join('')].filter(
      (character) => character > '~' && !text.includes(character),
    );
    problems.push(...unusualCharacters(unseen.join(''), `Question ${item.label}`));
  };

  // The student edition is made from the same edits, without what shows a key that is typed as ordinary text.
  const hidesKeys = edition === 'student';
  for (const change of changes.questions)
    attempt(change.before, (site, writer) => questionEdits(change, site, file, writer, hidesKeys));
  const standing = new Set(Array.from(walkItems(current.items), ({ id }) => id));
  const relisted = new Set(changes.questions.filter(changesOptions).map(({ after }) => after.id));
  for (const [id, { entry, choices }] of hidesKeys ? sites : []) {
    const { item, typed } = entry;
    edits.push(...typed.answers.flatMap((span) => removal(span, file)));
    if (item.kind !== 'question' || !standing.has(id) || relisted.has(id)) continue;
    if (typed.isKeyShown) attempt(item, (_, writer) => optionEdits(entry, item, file, writer));
    if (choices && isReordered(choices, macros))
      attempt(item, (_, writer) => [amcChoices(choices, item, writer, macros)]);
  }
  for (const { before, after, fields } of changes.groups) {
    attempt(before, (site, writer) => [
      ...(fields.has('stem')
        ? wordingEdits(site, withoutTitle(after.stem, before.stem, site).children, file, writer)
        : []),
      ...(fields.has('marks') ? marksEdits(site.entry, after.marks, file, writer) : []),
    ]);
  }
  const refused = new Set(problems.filter(isRefusal).map(({ questionId }) => questionId));
  const applied = changes.questions.filter(({ after }) => !refused.has(after.id));
  const having = (...names: QuestionField[]): Set<string> =>
    new Set(applied.filter(({ fields }) => names.some((name) => fields.has(name))).map(({ after }) => after.id));
  const [rekeyed, outdated] = [having('key'), having('key', 'options', 'feedback')];
  // One solution for all the parts of a question goes once no part needs it.
  for (const group of walkItems(imported.items)) {
    if (group.kind !== 'group') continue;
    const shared = sites.get(group.id)!.secrets.filter(({ kind }) => kind === 'solution');
    const parts = questionsOf(group);
    if (shared.length === 0 || !parts.some(({ id }) => outdated.has(id))) continue;
    if (parts.every(({ id }) => rekeyed.has(id) || sites.get(id)!.secrets.length > 0))
      edits.push(...shared.map(({ body }) => replace(body, ' ')));
    else if (edition === 'guide')
      problems.push(
        problemWith(group, 'Its one solution for all parts still answers the old ones. Take that out of it by hand.'),
      );
  }
  for (const { id } of changes.removed) {
    const site = sites.get(id);
    if (!site) continue;
    const { span, nodes } = site.entry;
    // Its solution may stand with the others, after the last question.
    edits.push(
      ...removal(span, file),
      ...nodes.flatMap((node) => (node?.type === 'environment' && node.start >= span.end ? replace(node) : [])),
    );
  }
  for (const addition of additions(current.items, file)) attemptAdding(addition, file, edits, problems);
  for (const item of walkItems(current.items)) {
    const site = sites.get(item.id);
    const edit = site && item.kind !== 'section' && numberEdit(site.entry, text, item.label);
    if (edit) edits.push(edit);
  }
  if (edition === 'student') {
    const title = titleEdits(file, imported, current);
    edits.push(...title.edits, ...file.looseAnswers.flatMap((span) => removal(span, file)));
    problems.push(...solutionsLabelProblems('Title and cover', title.leftStanding));
  }

  const patched = splice(
    text,
    edits.map((edit) => ({ ...edit, text: withLineEndingsOf(text, edit.text) })),
  );
  const result = edition === 'student' ? studentEdition(patched, packageMacros(project)) : patched;
  if (edition === 'student') problems.push(...solutionsLabelProblems('Page header or footer', headersIn(result)));
  const written = repack(source, project, result, edition);
  if (edition === 'student') await refuseKeys({ ...source, bytes: written.bytes });
  return { bytes: written.bytes, problems: [...problems, ...written.problems] };
}
