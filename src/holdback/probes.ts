/** The texts of an exam that must not reach students. They are only ever held in memory. */
import { revisionSchema } from '../exam/hardening/stored.ts';
import { idOf } from '../platform/hash.ts';
import type { Content } from '../documents/questions/content.ts';
import { type Key, questionsOf, walkItems } from '../documents/questions/exam.ts';
import { examSchema, keySchema } from '../documents/questions/schema.ts';
import { toText } from '../documents/questions/text.ts';
import { all, type Database, one } from '../platform/storage/database.ts';
import { checked } from '../platform/storage/json.ts';
import { sentencesOf } from '../platform/text/sentences.ts';
import { keyListOf, type ListedKey } from './key-list.ts';
import { clausesOf } from './overlap.ts';
import { examTag } from './reasons.ts';

/** One text of an exam, which is looked for in a course. */
export interface Probe {
  /** Names the exam question, and says nothing of it. */
  id: string;
  /** "question 4 of" and the exam's tag. */
  place: string;
  kind: 'question' | 'answer' | 'keys';
  text: string;
  /** One sentence of a question. Notes may well say something like it, so only its very words match. */
  isSentence?: boolean;
  /** Only for the kind `keys`, which stands for the exam's whole list of answers. */
  keys?: ListedKey[];
  /** Changes with anything that could change a verdict. It is salted, since the course stores it. */
  hash?: string;
  /** Whether a text is part of the material that students have for this exam. */
  isMaterial?: (text: string) => boolean;
}

/** Shorter ones are titles and labels, which the course's notes may well share. */
const SHORTEST_PARAGRAPH = 80;
/** In letters. Shorter phrases are in any material by chance. */
const SHORTEST_QUOTE = 20;

const keyOrWording = revisionSchema.or(keySchema);

/** `isPart` marks one paragraph of several. */
type Texts = [kind: Probe['kind'], text: string, isPart?: boolean][];

/** The whole, and each paragraph or point of it, since a note may hold only one. */
function inParts(kind: Probe['kind'], content: Content | undefined): Texts {
  const text = content ? toText(content) : '';
  return [[kind, text], ...text.split(/\n\n|\n(?=- |\d+\. )/).map((part): Texts[number] => [kind, part, true])];
}

function answersOf(key: Key): Texts {
  if (key.kind === 'open') return inParts('answer', key.guide);
  return key.kind === 'short' ? key.accepted.map(({ text }) => ['answer', text]) : [];
}

function wordingsOf({
  wording,
  options = [],
  prompts = [],
}: {
  wording: Content;
  options?: Content[];
  prompts?: Content[];
}): Texts {
  // "Which of these is true?" is known only by its options.
  return [...inParts('question', wording), ['question', [wording, ...prompts, ...options].map(toText).join('\n')]];
}

/** A paragraph of one sentence is looked for already, as a whole. */
export function sentencesToFind(paragraph: string): string[] {
  const sentences = sentencesOf(paragraph);
  return sentences.length > 1 ? sentences : [];
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

function readingsOf(db: Database, examId: string, kind: string): { name: string; text: string }[] {
  return all(db, 'SELECT name, text FROM readings WHERE exam_id = ? AND kind = ? ORDER BY name', examId, kind);
}

/** What a text says beyond what it quotes from the material. */
function unquoted(text: string, isMaterial: (text: string) => boolean): string {
  const pieces = clausesOf(text).flatMap((clause) => clause.split(/(?<=[“”"])/));
  return pieces.filter((piece) => lettersOf(piece).length < SHORTEST_QUOTE || !isMaterial(piece)).join('');
}

/** From the exam as imported and as edited, and from every rewording and marking guide since. */
export function probesOf(db: Database, examId: string): Probe[] {
  const row = one<Record<'salt' | 'imported' | 'current', string>>(
    db,
    'SELECT concat(source_hash, created_at) AS salt, imported, current FROM exams WHERE id = ?',
    examId,
  );
  if (!row) return [];
  const material = readingsOf(db, examId, 'reading')
    .map(({ text }) => lettersOf(text))
    .join(' ');
  const materialId = idOf(material);
  const isMaterial = (text: string): boolean => material.includes(lettersOf(text));
  const exam = examTag(examId);
  const probes = new Map<string, Probe>();
  const put = (name: string, place: string, kind: Probe['kind'], text: string, more?: Partial<Probe>): void => {
    const hash = idOf([row.salt, name, kind, text, more?.isSentence ?? (kind === 'answer' && materialId)]).slice(0, 16);
    probes.set(hash, { id: idOf([examId, name]).slice(0, 12), place, kind, text, hash, isMaterial, ...more });
  };
  const labels = new Map<string, string>();
  const add = (itemId: string, texts: Texts, isStem = false): void => {
    const place = `${labels.has(itemId) ? `question ${labels.get(itemId)}` : 'a question'} of ${exam}`;
    for (const [kind, text, isPart] of texts) {
      const own = kind === 'question' && material ? unquoted(text, isMaterial) : text;
      // A question that stands whole in the material is still the exam's.
      if (lettersOf(own) || !(isPart || isStem)) put(itemId, place, kind, lettersOf(own) ? own : text);
      for (const sentence of kind === 'question' && isPart ? sentencesToFind(own) : [])
        put(itemId, place, kind, sentence, { isSentence: true });
    }
  };

  for (const paper of [...new Set([row.current, row.imported])].map((body) => checked(examSchema, body))) {
    for (const item of walkItems(paper.items)) {
      if (item.kind === 'section') continue;
      if (!labels.has(item.id)) labels.set(item.id, item.label);
      if (item.kind === 'group') add(item.id, inParts('question', item.stem), true);
      else add(item.id, [...wordingsOf(item), ...answersOf(item.key), ...inParts('answer', item.feedback)]);
    }
    const keys = keyListOf(questionsOf(paper));
    put('the key', `the key of ${exam}`, 'keys', JSON.stringify(keys), { keys });
  }
  const sql = `SELECT DISTINCT question_id AS questionId, body FROM (
      SELECT question_id, wording_id AS id FROM alternatives WHERE exam_id = :examId
      UNION SELECT question_id, guide_id FROM alternatives WHERE exam_id = :examId
      UNION SELECT question_id, guide_id FROM approvals WHERE exam_id = :examId
      UNION SELECT question_id, guide_id FROM key_drafts WHERE exam_id = :examId
    ) JOIN revisions USING (id) WHERE exam_id = :examId`;
  for (const { questionId, body } of all<{ questionId: string; body: string }>(db, sql, { examId })) {
    const revision = checked(keyOrWording, body);
    add(questionId, 'kind' in revision ? answersOf(revision) : wordingsOf(revision));
  }
  for (const { name, text } of readingsOf(db, examId, 'in-class')) {
    for (const paragraph of text.split('\n\n').filter(({ length }) => length >= SHORTEST_PARAGRAPH))
      put(name, `material that was only shown in class, for ${exam}`, 'question', paragraph);
  }
  return [...probes.values()];
}
