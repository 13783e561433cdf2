/** What a student could upload. */
import { all } from '../../../platform/storage/database.ts';
import type { Material } from '../material/material.ts';
import { RESTATED, haveCommonRun } from '../material/quotes.ts';
import type { OpenExam } from '../review/open-exam.ts';
import type { Source } from '../views.ts';

/** What Course Q&A gives to students, which counts as handed out whatever the exam's material says. */
export interface Served {
  /** The notes of the exam's own course. */
  files(): string[];
  text(): string;
}

export const NOTHING_SERVED: Served = { files: () => [], text: () => '' };

const repeats = (text: string, { quote }: Source): boolean =>
  text.includes(quote) || haveCommonRun(quote, text, RESTATED);

interface Known {
  sources: Map<string, boolean>;
  runs: Map<string, boolean>;
}
const known = new WeakMap<Material, Known>();
const knownOf = (material: Material): Known =>
  known.get(material) ?? known.set(material, { sources: new Map(), runs: new Map() }).get(material)!;

/** Whether every source was seen only in class, and no handout repeats it. */
export function seenOnlyInClass(material: Material, sources: Source[]): boolean {
  const answers = knownOf(material).sources;
  const isKeptBack = (source: Source): boolean => {
    const key = JSON.stringify(source);
    if (!answers.has(key)) {
      const inClass = material.files.some(({ name, kind }) => name === source.file && kind === 'in-class');
      answers.set(
        key,
        inClass && !material.files.some(({ kind, text }) => kind !== 'in-class' && repeats(text, source)),
      );
    }
    return answers.get(key)!;
  };
  return sources.length > 0 && sources.every(isKeptBack);
}

/** A cache: the screens ask again after every change, and the served text is seldom what changed. */
let lastServed = { text: '', quotes: new Map<string, boolean>() };

export function servesAny(served: Served, sources: Source[]): boolean {
  const text = served.text();
  if (text !== lastServed.text) lastServed = { text, quotes: new Map() };
  const { quotes } = lastServed;
  return sources.some(
    (source) => quotes.get(source.quote) ?? quotes.set(source.quote, repeats(text, source)).get(source.quote),
  );
}

/** Notes that Course Q&A serves, and that no run can have been given as handouts. */
export function servedButMissing(opened: OpenExam): string[] {
  const served = opened.served.files();
  if (served.length === 0) return [];
  const handedOut = new Set(opened.material().files.flatMap(({ name, kind }) => (kind === 'reading' ? name : [])));
  return served.filter((name) => !handedOut.has(name));
}

/** False once something has been handed out that the run was not given. */
export function hadEveryHandout({ db, material }: OpenExam, runId: string): boolean {
  const answers = knownOf(material()).runs;
  if (!answers.has(runId)) {
    const sql = `SELECT value ->> 'text' AS text FROM plans, json_each(body, '$.material.files')
      WHERE run_id = ? AND value ->> 'kind' = 'reading'`;
    const given = new Set(all<{ text: string }>(db, sql, runId).map(({ text }) => text));
    answers.set(
      runId,
      material().files.every(({ kind, text }) => kind !== 'reading' || given.has(text)),
    );
  }
  return answers.get(runId)!;
}
