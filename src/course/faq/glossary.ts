import type { Course } from '../course.ts';
import { UserError } from '../../platform/errors.ts';
import { atomically, change, one } from '../../platform/storage/database.ts';
import { lengthFault, MAX_ANSWER, MAX_TAG } from './limits.ts';
import { addPassage, GLOSSARY } from './notes.ts';
import { holdingWords, pageOf } from './paging.ts';
import { unitsOf } from './terms.ts';
import type { Page, Paging, Term } from './views.ts';

/** Matching tries every length up to the longest term's. */
const MAX_TERM_UNITS = 16;
const TERMS = `SELECT term, text AS definition, id AS passageId, held FROM glossary
  LEFT JOIN passages ON source = '${GLOSSARY}' AND heading = term COLLATE BINARY`;

export function listTerms({ db }: Course, { search, ...paging }: Paging & { search?: string }): Page<Term> {
  const words = holdingWords(['term', 'text'], search);
  return pageOf(db, `${TERMS} WHERE ${words.sql}`, 'term', words.values, paging);
}

function removeDefinition({ db }: Course, term: string): void {
  change(db, 'DELETE FROM passages WHERE source = ? AND heading = ?', GLOSSARY, term);
}

export function termFault(term: string, definition: string): string | undefined {
  const fault =
    lengthFault('term', term, MAX_TAG) ??
    (definition.trim() ? lengthFault('definition', definition, MAX_ANSWER) : undefined);
  return (
    fault ?? (unitsOf(term).length > MAX_TERM_UNITS ? `The term is longer than ${MAX_TERM_UNITS} words.` : undefined)
  );
}

/** A definition is kept as a passage of the notes, and so is searched and held back like them. An empty one changes nothing. */
export function saveTerm(course: Course, typed: string, definition: string): 'added' | 'updated' | 'unchanged' {
  const [term, text] = [typed.trim(), definition.trim()];
  const fault = termFault(term, text);
  if (fault) throw new UserError(fault);
  return atomically(course.db, () => {
    const known = one<Term>(course.db, `${TERMS} WHERE term = ?`, term);
    if (known && (!text || text === known.definition)) return 'unchanged';
    if (known) removeDefinition(course, known.term);
    else change(course.db, 'INSERT INTO glossary (term) VALUES (?)', term);
    if (text) addPassage(course, GLOSSARY, 0, { heading: known?.term ?? term, text });
    return known ? 'updated' : 'added';
  });
}

/** Whether this would replace a definition that is not the one last imported. */
export function wouldLoseDefinition({ db }: Course, term: string, definition: string): boolean {
  const sql = `${TERMS} WHERE term = :term AND :text NOT IN ('', text) AND text IS NOT imported_definition`;
  return one(db, sql, { term: term.trim(), text: definition.trim() }) !== undefined;
}

export function noteImported({ db }: Course, term: string, definition: string): void {
  const sql = `UPDATE glossary SET imported_definition = :text WHERE term = :term AND :text != ''`;
  change(db, sql, { term: term.trim(), text: definition.trim() });
}

export function removeTerm(course: Course, term: string): void {
  atomically(course.db, () => {
    const removed = one<Term>(course.db, 'DELETE FROM glossary WHERE term = ? RETURNING term', term);
    if (removed) removeDefinition(course, removed.term);
  });
}

export function replaceTerm(course: Course, before: string, term: string, definition: string): void {
  atomically(course.db, () => {
    if (before !== term.trim()) removeTerm(course, before);
    else if (!definition.trim()) removeDefinition(course, before);
    const other = before === term.trim() ? undefined : one<Term>(course.db, `${TERMS} WHERE term = ?`, term.trim());
    if (other?.definition && !['', other.definition].includes(definition.trim()))
      throw new UserError(
        `The glossary already defines “${other.term}”. Edit that term, or name this one differently.`,
      );
    saveTerm(course, term, definition);
  });
}
