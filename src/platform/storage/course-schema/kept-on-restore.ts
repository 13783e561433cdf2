/** A restore must not let anybody back in, cancel a sitting, or renew a consent that has been withdrawn. */

function asNow(table: string, person: string): string {
  return `DELETE FROM main.${table} WHERE ${person} IN (SELECT id FROM replaced.people);
INSERT INTO main.${table} SELECT * FROM replaced.${table} WHERE ${person} IN (SELECT id FROM main.people);`;
}

export const KEPT_ON_RESTORE = `
UPDATE main.people SET role = now.role FROM replaced.people AS now WHERE now.id = people.id;
UPDATE OR IGNORE main.people SET username = now.username FROM replaced.people AS now WHERE now.id = people.id;
${asNow('credentials', 'userId')}
${asNow('sessions', 'userId')}
${asNow('invitations', 'person_id')}
REPLACE INTO main.settings SELECT * FROM replaced.settings WHERE name IN ('join-code', 'site-secret', 'sittings');
UPDATE main.settings
  SET body = json_set(body, '$.allowedHost', (SELECT body ->> 'allowedHost' FROM replaced.settings WHERE name = 'chatbot'))
  WHERE name = 'chatbot';
`;
