export const PEOPLE_TABLES = `
CREATE TABLE people (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL CHECK (role IN ('student', 'teacher', 'admin')),
  study_group TEXT NOT NULL DEFAULT ''
) STRICT;

-- A stretch of time for which a person had the site open.
CREATE TABLE visits (
  person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE, started_at INTEGER NOT NULL, ended_at INTEGER NOT NULL
) STRICT;
CREATE INDEX visits_by_person ON visits (person_id, ended_at);
`;
