import type { Course } from '../course/course.ts';
import { atomically, change, one } from '../storage/database.ts';
import { MAX_ANSWER, MAX_TAG, withinLimit } from './limits.ts';
import { addPassage, GLOSSARY } from './notes.ts';
import { holdingWords, pageOf } from './paging.ts';
import type { Page, Paging, Term } from './views.ts';

const TERMS = `SELECT term, text AS definition, held FROM glossary
  LEFT JOIN passages ON source = '${GLOSSARY}' AND heading = term COLLATE BINARY`;

export function listTerms({ db }: Course, { search, ...paging }: Paging & { search?: string }): Page<Term> {
  const words = holdingWords(['term', 'text'], search);
  return pageOf(db, `${TERMS} WHERE ${words.sql}`, 'term', words.values, paging);
}

function removeDefinition({ db }: Course, term: string): void {
  change(db, 'DELETE FROM passages WHERE source = ? AND heading = ?', GLOSSARY, term);
}

/** A definition is kept as a passage of the notes, and so is searched and held back like them. An empty one changes nothing. */
export function saveTerm(course: Course, typed: string, definition: string): 'added' | 'updated' | 'unchanged' {
  const term = withinLimit('term', typed, MAX_TAG);
  const text = definition.trim() && withinLimit('definition', definition, MAX_ANSWER);
  return atomically(course.db, () => {
    const known = one<Term>(course.db, `${TERMS} WHERE term = ?`, term);
    if (known && (!text || text === known.definition)) return 'unchanged';
    if (known) removeDefinition(course, known.term);
    else change(course.db, 'INSERT INTO glossary VALUES (?)', term);
    if (text) addPassage(course, GLOSSARY, 0, { heading: known?.term ?? term, text });
    return known ? 'updated' : 'added';
  });
}

export function removeTerm(course: Course, term: string): void {
  atomically(course.db, () => {
    const removed = one<Term>(course.db, 'DELETE FROM glossary WHERE term = ? RETURNING term', term);
    if (removed) removeDefinition(course, removed.term);
  });
}
