import type { Course } from '../course.ts';
import { sum } from '../../platform/stats.ts';
import { all, type Database } from '../../platform/storage/database.ts';
import { WINDOW } from './blend/situation.ts';
import { currentPredictor } from './live.ts';
import { nameKey } from './names.ts';
import { hasLearned, knownTopics, type Predictor } from './predictor.ts';
import { loadWeights, revisions, STUDENTS_QUESTIONS } from './store.ts';
import type { Suggestion } from './views.ts';

const OFFERED = 5;
const LARGE_FAQ = { entries: 200, keptMs: 10_000 };

/** A topic's entries, most asked first. */
interface TopicEntries {
  topic: string;
  entryIds: number[];
}

function loadEntriesByTopic(db: Database): Map<string, TopicEntries> {
  const entries = all<{ id: number; topic: string }>(
    db,
    `SELECT id, coalesce(topic, '') AS topic FROM entries LEFT JOIN (
       SELECT entry_id, count(DISTINCT person_id) AS askers FROM ${STUDENTS_QUESTIONS} WHERE NOT private GROUP BY entry_id
     ) ON entry_id = id WHERE held IS NULL ORDER BY askers DESC, id`,
  );
  const byTopic = new Map<string, TopicEntries>();
  for (const [topic, rows] of Map.groupBy(entries, (entry) => entry.topic)) {
    const earlier = byTopic.get(nameKey(topic)) ?? { topic, entryIds: [] };
    byTopic.set(nameKey(topic), { ...earlier, entryIds: [...earlier.entryIds, ...rows.map(({ id }) => id)] });
  }
  return byTopic;
}

/** A large FAQ is too slow to read for each student of a class that is asking all at once. */
function entriesCache({ db }: Course): { get(): Map<string, TopicEntries> } {
  let kept: { revision: number; until: number; byTopic: Map<string, TopicEntries> } | undefined;
  return {
    get() {
      const revision = revisions(db).inputs;
      if (!kept || (kept.revision !== revision && Date.now() >= kept.until)) {
        const byTopic = loadEntriesByTopic(db);
        const entries = sum([...byTopic.values()].map(({ entryIds }) => entryIds.length));
        kept = { revision, until: Date.now() + (entries > LARGE_FAQ.entries ? LARGE_FAQ.keptMs : 0), byTopic };
      }
      return kept.byTopic;
    },
  };
}

function predictedWorth(predictor: Predictor, asked: string[]): Map<string, number> {
  const chances = predictor.forecast(knownTopics(predictor, asked));
  return new Map(predictor.model.topics.map((topic, id) => [nameKey(topic), chances[id]!]));
}

/** With nothing to learn from: the student's latest topic, then those that the teacher weights, then the FAQ's order. */
function startingWorth(db: Database, asked: string[]): Map<string, number> {
  const worth = new Map<string, number>();
  for (const { topic, share } of loadWeights(db)) worth.set(nameKey(topic), (worth.get(nameKey(topic)) ?? 0) + share);
  const latest = asked.at(-1);
  return latest === undefined ? worth : worth.set(nameKey(latest), Infinity);
}

/** Five FAQ entries that this person has not asked, under their topics. It never waits for training. */
export async function suggestNext(course: Course, personId: string | null): Promise<Suggestion[]> {
  const { db } = course;
  const own = all<{ topic: string | null; entryId: number | null; unhelpfulId: number | null }>(
    db,
    'SELECT topic, entry_id AS entryId, unhelpful_id AS unhelpfulId FROM questions WHERE person_id = ? ORDER BY id',
    personId,
  );
  const asked = own.flatMap(({ topic }) => topic || []).slice(-WINDOW);
  const answered = new Set(own.flatMap(({ entryId, unhelpfulId }) => [entryId, unhelpfulId]));
  const predictor = currentPredictor(course);
  const isPredicted = predictor !== null && hasLearned(predictor);
  const worth = isPredicted ? predictedWorth(predictor, asked) : startingWorth(db, asked);

  const open = [...course.part(entriesCache).get()]
    .map(([key, group]) => ({
      ...group,
      worth: worth.get(key) ?? 0,
      questions: [] as Suggestion['questions'],
      read: 0,
    }))
    .toSorted((a, b) => Number(b.worth > a.worth) - Number(b.worth < a.worth));

  /** The lists may be a moment old, so each entry is read afresh: it may have been held back since. */
  function takeFrom(group: (typeof open)[number]): boolean {
    while (group.read < group.entryIds.length) {
      const id = group.entryIds[group.read++]!;
      if (answered.has(id)) continue;
      const sql = 'SELECT id AS entryId, question FROM entries WHERE id = ? AND held IS NULL';
      const found = all<Suggestion['questions'][number]>(db, sql, id);
      group.questions.push(...found);
      if (found.length > 0) return true;
    }
    return false;
  }

  // Two from each topic in turn, so that a wrong first guess does not spoil all five.
  let taken = 0;
  for (let before = -1; taken > before && taken < OFFERED;) {
    before = taken;
    for (const group of open) for (let turn = 0; turn < 2 && taken < OFFERED && takeFrom(group); turn++) taken++;
  }
  return open
    .filter(({ questions }) => questions.length > 0)
    .map(({ topic, questions, worth }) => ({ topic, questions, predicted: isPredicted && worth > 0 }));
}
