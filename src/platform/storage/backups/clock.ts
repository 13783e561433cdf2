/**
 * A clock that is wrong for a while must not make anything look old enough to delete. So the time is recorded at each
 * round of upkeep, which a timer spaces out whatever the clock says, and only the earliest of the last readings is
 * trusted.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { ensurePrivateFile } from '../files.ts';
import { inBackupFolder } from './folder.ts';

/** One is taken every ten minutes, so these cover four hours of Thistle being open. */
export const READINGS = 24;

function readings(path: string): number[] {
  try {
    return readFileSync(inBackupFolder(path, 'clock'), 'utf8').split('\n').map(Number).filter(Boolean);
  } catch {
    return [];
  }
}

export function noteTime(path: string): void {
  ensurePrivateFile(inBackupFolder(path, 'clock'));
  writeFileSync(inBackupFolder(path, 'clock'), [...readings(path), Date.now()].slice(-READINGS).join('\n'));
}

/** A time that has surely passed. Zero until there are enough readings. */
export function surelyPast(path: string): number {
  const times = readings(path);
  return times.length < READINGS ? 0 : Math.min(Date.now(), ...times);
}

/** The time to count a wait from: now, unless the clock has fallen behind most of its last readings. */
export function startOfWait(path: string): number {
  const times = readings(path).toSorted((a, b) => a - b);
  return Math.max(Date.now(), times[times.length >> 1] ?? 0);
}
