/** The names that people give each field, with the commonest first. The order also settles which of two columns wins. */
const SYNONYMS = {
  id: 'id, question id, qid, item id, identifier, ref, reference number',
  label: 'number, label, no, #, q#, q no, nr, num, question number, question no, question #, item number, s no, sr no',
  section: 'section, category, question category, question bank',
  stem: 'shared stem, passage, context, scenario, stimulus',
  title: 'title, name, question name, question title',
  type: 'type, question type, item type, qtype, kind',
  question:
    'question, question text, questions, question wording, question stem, wording, prompt, stem, question body, problem, text, item text, item, frage, pregunta, q',
  options: 'options, choices, answer options, answer choices, alternatives, possible answers',
  distractors: 'distractors, incorrect answers, wrong answers',
  prompts: 'prompts, match these',
  answer:
    'correct answer, answer, correct answers, correct option, correct choice, correct response, correct, right answer, answer key, key, correct letter, answer letter, answer index, correct index, accepted answers, answers, ans, antwort, respuesta, réponse',
  solution:
    'model answer, reference answer, solution, marking guide, mark scheme, marking scheme, rubric, sample answer, expected answer, suggested answer, ideal answer, worked solution, solutions, lösung',
  feedback: 'feedback, general feedback, explanation, rationale, answer explanation',
  marks: 'marks, mark, points, point, pts, score, max marks, max score, max points, default mark, weight, punkte',
  bloom: 'bloom, bloom level, blooms level, blooms, blooms taxonomy, cognitive level',
  tags: 'tags, tag, topic, topics, keywords',
};

export type Field = keyof typeof SYNONYMS;
type ListField = 'options' | 'distractors' | 'prompts';

/** One question as a row or a JSON object gives it. A field is undefined when the file has no place for it. */
export type Fields = Partial<Record<Exclude<Field, ListField>, string> & Record<ListField, string[]>>;

/** Where each field stands among a record's names. A list is in one place, or `spread` over several. */
export interface Layout {
  single: Partial<Record<Field, number>>;
  spread: Record<'options' | 'distractors', number[]>;
}

export function normalise(name: string): string {
  return name
    .slice(0, 120)
    .toLowerCase()
    .replace(/(?<=\S ?)[([].*[)\]]/, '')
    .replace(/[^\p{L}\p{N}#]/gu, '');
}

const NAMES = Object.entries(SYNONYMS).map(
  ([field, names]) => [field as Field, names.split(', ').map(normalise)] as const,
);
const OPTION =
  /^(?:(?:answer)?(?:option|choice|opt|alternative)(?:[a-z]|\d{1,2})|(?:answer|ans|response)(?:[a-j]|\d{1,2})|[a-j])$/;
const DISTRACTOR = /^(?:distract[oe]r|(?:incorrect|wrong)(?:answer|option|choice)?)(?:[a-j]|\d{0,2})$/;

function optionRank(name = ''): number {
  return Number(/\d+$/.exec(name)?.[0] ?? name.charCodeAt(name.length - 1) - 96);
}

export function layoutOf(typedNames: string[]): Layout {
  const names = typedNames.map(normalise);
  const single: Layout['single'] = {};
  for (const [field, synonyms] of NAMES) {
    const found = synonyms.find((synonym) => names.includes(synonym));
    if (found) single[field] = names.indexOf(found);
  }
  // Beside a question, a stem is the shared one; beside a key, "answers" are the options.
  const spare = (name: string): number | undefined => {
    const index = names.indexOf(name);
    return index < 0 || Object.values(single).includes(index) ? undefined : index;
  };
  single.stem ??= spare('stem');
  single.options ??= spare('answers');
  const taken = new Set(Object.values(single));
  const matching = (pattern: RegExp): number[] =>
    names.flatMap((name, index) => (pattern.test(name) && !taken.has(index) ? index : []));
  // An option's letter is the one in its heading, wherever its column stands.
  const options = matching(OPTION).sort((a, b) => optionRank(names[a]) - optionRank(names[b]));
  // A lone "A" beside "Q" is the answer.
  if (options.length === 1) single.answer ??= options.pop();
  return { single, spread: { options: options.length > 1 ? options : [], distractors: matching(DISTRACTOR) } };
}

/** How many of the names are known; 0 without one for the question. */
export function layoutScore({ single, spread }: Layout): number {
  const known = Object.values(single).filter((index) => index !== undefined).length;
  return single.question === undefined ? 0 : known + spread.options.length + spread.distractors.length;
}
