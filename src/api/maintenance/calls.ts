/** The calls for backups and diagnostics. They work even when a database cannot be opened. */
import { join } from 'node:path';
import { z } from 'zod';
import { courseFile } from '../../course/courses.ts';
import type { Spawn } from '../../platform/processes/child.ts';
import { backUpNow, listBackups, restoreBackup } from '../../platform/storage/backups/index.ts';
import { inBackupFolder } from '../../platform/storage/backups/folder.ts';
import { COURSE_SCHEMA } from '../../platform/storage/course-schema/index.ts';
import { EXAMS_FILE } from '../../platform/storage/data-folder.ts';
import { EXAM_SCHEMA } from '../../platform/storage/exam-schema.ts';
import { action, call, type Context, handlersOf, type HandlersOf } from '../calls.ts';
import { bringsExamText } from '../effects.ts';
import { none } from '../fields.ts';
import { diagnostics } from './diagnostics.ts';

type MaintenanceContext = Pick<Context, 'dataDir' | 'spawn'> & Partial<Pick<Context, 'runner' | 'screener'>>;

/** With no `courseId`, the exams. */
const store = z.object({ courseId: z.string().optional() });

function pathOf(dataDir: string, courseId: string | undefined): string {
  return courseId ? courseFile(dataDir, courseId) : join(dataDir, EXAMS_FILE);
}

export const maintenanceCalls = {
  listBackups: call(store, ({ courseId }, { dataDir }: MaintenanceContext) => {
    const path = pathOf(dataDir, courseId);
    return { folder: inBackupFolder(path), backups: listBackups(path) };
  }),
  backUpNow: action(store, ({ courseId }, { dataDir, spawn }: MaintenanceContext) =>
    backUpNow(spawn, pathOf(dataDir, courseId)),
  ),
  restoreBackup: bringsExamText(
    action(
      store.extend({ backupId: z.string() }),
      async ({ courseId, backupId }, { dataDir, spawn, runner }: MaintenanceContext) => {
        // Paused first, so that the replies on their way are kept with what is replaced.
        if (!courseId) await runner?.pauseAll();
        const schema = courseId ? COURSE_SCHEMA : EXAM_SCHEMA;
        await restoreBackup(spawn, { path: pathOf(dataDir, courseId), schema, backupId });
      },
    ),
  ),
  getDiagnostics: call(none, (_, { dataDir }: MaintenanceContext) => diagnostics(dataDir)),
};

export type MaintenanceHandlers = HandlersOf<typeof maintenanceCalls>;

/** For use with no core open, when there are no runs to pause and no open exams to screen against. */
export function maintenanceHandlers(dataDir: string, spawn: Spawn): MaintenanceHandlers {
  return handlersOf(maintenanceCalls, { dataDir, spawn });
}
