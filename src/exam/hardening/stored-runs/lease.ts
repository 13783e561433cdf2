import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../../platform/errors.ts';
import { isAlive } from '../../../platform/processes/alive.ts';
import { atomically, change, type Database, one } from '../../../platform/storage/database.ts';
import { whenUnlocked } from '../../../platform/storage/write-lock.ts';

const LEASE_MS = 12_000;
export const RENEW_MS = 1000;

interface Lease {
  owner: string | null;
  lease_until: number | null;
}

/** By lease owner in this process: why its run ended, where that could not be stored, as on a full disk. */
export const unsavedEndings = new Map<string | null, string>();

function isGone(owner: string): boolean {
  if (unsavedEndings.has(owner)) return true;
  const [host, pid] = owner.split(' ');
  return host === hostname() && !isAlive(Number(pid));
}

/** A lease ends when it expires, or sooner where its process is seen to be gone. */
export function isHeld({ owner, lease_until: until }: Lease): boolean {
  return owner !== null && (until ?? 0) > Date.now() && !isGone(owner);
}

export function ownerOf(db: Database, runId: string): string | null {
  return one<Lease>(db, 'SELECT owner FROM runs WHERE id = ?', runId)?.owner ?? null;
}

/** Becomes the run's one owner. A lease that nobody is renewing is waited out. */
export async function acquire(db: Database, runId: string): Promise<string> {
  const owner = `${hostname()} ${process.pid} ${randomUUID()}`;
  let firstSeen: number | null = null;
  for (;;) {
    const held = await whenUnlocked(db, () =>
      atomically(db, () => {
        const lease = one<Lease>(db, 'SELECT owner, lease_until FROM runs WHERE id = ?', runId)!;
        if (isHeld(lease)) return lease.lease_until;
        change(
          db,
          `UPDATE runs SET owner = ?, lease_until = ?, state = 'running', reason = NULL WHERE id = ?`,
          owner,
          Date.now() + LEASE_MS,
          runId,
        );
        return null;
      }),
    );
    if (held === null) return owner;
    firstSeen ??= held;
    if (held > firstSeen + RENEW_MS)
      throw new UserError('This run is already going on in another Thistle window or command.');
    await sleep(200);
  }
}

/**
 * False once the run has been paused, stopped or taken over from elsewhere. The owner of a paused run keeps it while
 * replies are on their way, or another process would ask for them again.
 */
export function renew(db: Database, runId: string, owner: string): boolean {
  const sql = 'UPDATE runs SET lease_until = ? WHERE id = ? AND owner = ? RETURNING state';
  return one<{ state: string }>(db, sql, Date.now() + LEASE_MS, runId, owner)?.state === 'running';
}

export function release(
  db: Database,
  runId: string,
  owner: string,
  state: 'done' | 'paused',
  reason: string | null,
): void {
  const sql = `UPDATE runs SET owner = NULL, lease_until = NULL, reason = ?, state = iif(state = 'stopped' AND ? = 'paused', state, ?)
    WHERE id = ? AND owner = ?`;
  change(db, sql, reason, state, state, runId, owner);
}

/** Asks the owner, in whichever process, to halt. */
export function requestHalt(db: Database, runId: string, state: 'paused' | 'stopped'): void {
  change(db, `UPDATE runs SET state = ? WHERE id = ? AND state IN ('running', 'paused')`, state, runId);
}
