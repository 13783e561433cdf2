/** What is held back from students also leaves the conversations in which it was given. */
function withdrawn(table: string, column: string): string {
  return `
CREATE INDEX chat_turns_by_${column} ON chat_turns (${column}) WHERE ${column} IS NOT NULL;
CREATE TRIGGER ${table}_withdrawn AFTER UPDATE OF held ON ${table} WHEN NEW.held IS NOT NULL BEGIN
  UPDATE chat_turns SET reply = 'This reply has been withdrawn.', source = 'none', citation = NULL WHERE ${column} = NEW.id;
END;`;
}

export const CHAT_TABLES = `
-- No "person_id" means the convener. "question" is "text" in a form that stands alone, and "citation" is JSON.
CREATE TABLE chat_turns (
  id INTEGER PRIMARY KEY AUTOINCREMENT, person_id TEXT REFERENCES people ON DELETE CASCADE,
  text TEXT NOT NULL, question TEXT NOT NULL, reply TEXT NOT NULL, source TEXT NOT NULL, citation TEXT, fault TEXT,
  question_id INTEGER REFERENCES questions ON DELETE SET NULL, entry_id INTEGER, passage_id INTEGER
) STRICT;
CREATE INDEX chat_turns_by_person ON chat_turns (person_id, id);
CREATE INDEX chat_turns_by_question ON chat_turns (question_id);
CREATE INDEX chat_turns_by_model ON chat_turns (id) WHERE source = 'model' OR fault IS NOT NULL;
${withdrawn('entries', 'entry_id')}
${withdrawn('passages', 'passage_id')}
`;

/** In format 1, a question counted as answered only if the FAQ answered it. Now any of the chatbot's sources counts. */
export const ANSWERED_BY_ANY = `
UPDATE questions SET state = 'answered'
WHERE state = 'unsure' AND id IN (SELECT question_id FROM chat_turns WHERE source IN ('intent', 'notes', 'model'));
`;
