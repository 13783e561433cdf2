export const FAQ_TABLES = `
-- "topic" is the knowledge point and "class" the kind of question. "held" says why students may not see the entry.
CREATE TABLE entries (
  id INTEGER PRIMARY KEY AUTOINCREMENT, question TEXT NOT NULL, answer TEXT NOT NULL, topic TEXT, class TEXT,
  source TEXT NOT NULL, held TEXT
) STRICT;

-- What students have asked. "entry_id" is the entry that answered it.
CREATE TABLE questions (
  id INTEGER PRIMARY KEY AUTOINCREMENT, person_id TEXT REFERENCES people ON DELETE CASCADE, text TEXT NOT NULL,
  private INTEGER NOT NULL, topic TEXT, class TEXT, entry_id INTEGER REFERENCES entries ON DELETE SET NULL,
  state TEXT NOT NULL CHECK (state IN ('answered', 'unsure', 'waiting', 'replied')), asked_at INTEGER NOT NULL
) STRICT;
CREATE INDEX questions_by_person ON questions (person_id, id);
`;
