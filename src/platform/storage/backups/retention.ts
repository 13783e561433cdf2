export const REASONS = ['automatic', 'manual', 'before-update', 'before-restore', 'damaged'] as const;

export interface Backup {
  /** Its file's name. */
  id: string;
  /** `damaged` is a database that a restore replaced, kept in case something can be salvaged. */
  reason: (typeof REASONS)[number];
  madeAt: number;
  bytes: number;
}

const DAY_MS = 24 * 3600 * 1000;
const LATEST = 3;
const DAYS = 7;
const WEEKS = 4;
const OLDEST_MS = 90 * DAY_MS;
const MOST_AUTOMATIC_BYTES = 2e9;

function lastOfEach(backups: Backup[], periodMs: number, periods: number): Backup[] {
  const groups = Map.groupBy(backups, ({ madeAt }) => Math.floor(madeAt / periodMs));
  return [...groups.values()].slice(0, periods).map(([last]) => last!);
}

function keptAutomatic(backups: Backup[]): Backup[] {
  const spread = new Set([...lastOfEach(backups, DAY_MS, DAYS), ...lastOfEach(backups, 7 * DAY_MS, WEEKS)]);
  let total = 0;
  return backups
    .filter((backup, index) => index < LATEST || spread.has(backup))
    .filter(({ bytes }, index) => (total += bytes) <= MOST_AUTOMATIC_BYTES || index < LATEST);
}

function keptOf(reason: Backup['reason'], backups: Backup[]): Backup[] {
  // What a restore replaced may be the only copy of that work, however many restores follow.
  if (reason === 'before-restore' || reason === 'damaged') return backups;
  return reason === 'automatic' ? keptAutomatic(backups) : backups.slice(0, LATEST);
}

/** The backups to delete, from a list with the newest first. The newest three are never deleted for their age. */
export function expired(backups: Backup[], now: number): Backup[] {
  const kept = new Set(
    [...Map.groupBy(backups, ({ reason }) => reason)].flatMap(([reason, its]) => keptOf(reason, its)),
  );
  return backups.filter((backup, index) => !kept.has(backup) || (index >= LATEST && now - backup.madeAt > OLDEST_MS));
}
