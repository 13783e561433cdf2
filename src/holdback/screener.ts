/** Keeps courses screened for as long as Thistle runs, whichever process writes to them or to the exams. */
import type { PairFile } from '../course/chatbot/tuning/pairs.ts';
import type { Course } from '../course/course.ts';
import { hasUnchecked, SCREENED_TABLES, setHasExams, STAFF_TABLES, untilScreened } from '../course/gate.ts';
import { UserError } from '../platform/errors.ts';
import { moduleBeside, type Service, startService, withService } from '../platform/processes/service.ts';
import { log } from '../platform/storage/log.ts';
import { type ExamVersions, isExposed, needsScreening } from './exam-versions.ts';
import type { ScreeningWorker } from './worker.ts';

const WATCH_MS = 200;
/** A run changes an exam all the time, and is not worth following more closely. */
const REST_MS = 2000;
const RETRY_MS = 10_000;
/** After this long unused, the process gives back its memory. Starting it again adds a second or two to a student's wait. */
const IDLE_MS = 10 * 60_000;
const MISSED = 'a course was not compared with the exams';
const CRASH = 'The comparison with your exams stopped unexpectedly. What is new stays hidden from students: try again.';

export interface Screener {
  /** Resolves once the whole course has been compared with the exams as they are now. */
  screen(course: Course): Promise<void>;
  /** Resolves once `isPending` is false, which may be long before the rest. By default it awaits all that staff wrote. */
  screenNew(course: Course, isPending?: () => boolean): Promise<void>;
  /** Resolves once nothing is on show that has not met the exams as they are now. What still awaits a verdict is hidden. */
  screenToServe(course: Course): Promise<void>;
  /** For a command that is about to end. It never fails: a course that was missed is screened before it is served. */
  screenAll(): Promise<void>;
  withoutExamMatches(course: Course, file: PairFile): Promise<PairFile>;
  /** Starts on every course that needs it, without waiting. */
  prompt(): void;
  stop(): void;
}

function startWorker({ spawn }: Course): Service<ScreeningWorker> {
  return startService(spawn, moduleBeside(import.meta, 'worker'), new UserError(CRASH));
}

/** A course has a process of its own, which ends before the course is closed or erased. */
function screeningProcess(course: Course): {
  run(dataDir: string): Promise<void>;
  restsUntil: number;
  close(): Promise<void>;
} {
  let worker: Service<ScreeningWorker> | undefined;
  let running: Promise<void> | undefined;
  let idle: NodeJS.Timeout | undefined;

  async function pass(dataDir: string): Promise<void> {
    clearTimeout(idle);
    if (!worker?.isRunning()) worker = startWorker(course);
    try {
      await worker.call('screen', { dataDir, path: course.db.name });
    } finally {
      running = undefined;
      idle = setTimeout(() => void worker?.stop(), IDLE_MS).unref();
    }
  }

  return { run: (dataDir) => (running ??= pass(dataDir)), restsUntil: 0, close: async () => worker?.stop() };
}

export function startScreener(dataDir: string, courses: () => Course[], versionsNow: () => ExamVersions): Screener {
  const busy = new Set<Course>();
  const retryAt = new WeakMap<Course, number>();
  let isClosed = false;

  function isBehind({ db }: Course, versions: ExamVersions): boolean {
    setHasExams(db, versions.size > 0);
    return needsScreening(db, versions);
  }

  async function screen(course: Course): Promise<void> {
    // A pass that is under way may have begun before the last change, so it can take a second.
    for (let pass = 0; pass < 2 && isBehind(course, versionsNow()); pass++)
      await course.part(screeningProcess).run(dataDir);
  }

  async function screenNew(
    course: Course,
    isPending = (): boolean => hasUnchecked(course.db, STAFF_TABLES),
  ): Promise<void> {
    const over = new AbortController();
    await Promise.race([screen(course), untilScreened(course, isPending, over.signal)]).finally(() => over.abort());
  }

  async function follow(course: Course, versions: () => ExamVersions, isPrompted: boolean): Promise<void> {
    if (busy.has(course) || !course.db.open || Date.now() < (retryAt.get(course) ?? 0)) return;
    busy.add(course);
    try {
      const its = course.part(screeningProcess);
      const isDue = isPrompted || Date.now() >= its.restsUntil || hasUnchecked(course.db, SCREENED_TABLES);
      if (!isDue || !isBehind(course, versions())) return;
      await its.run(dataDir);
      its.restsUntil = Date.now() + REST_MS;
    } catch (error) {
      retryAt.set(course, Date.now() + RETRY_MS);
      if (!isClosed) log(MISSED, error);
    } finally {
      busy.delete(course);
    }
  }

  function look(isPrompted: boolean): void {
    let versions: ExamVersions | undefined;
    for (const course of isClosed ? [] : courses()) void follow(course, () => (versions ??= versionsNow()), isPrompted);
  }

  const timer = setInterval(() => look(false), WATCH_MS).unref();
  return {
    screen,
    screenNew,
    screenToServe: (course) => screenNew(course, () => isExposed(course.db, versionsNow())),
    async screenAll() {
      for (const course of courses()) await screen(course).catch((error: unknown) => log(MISSED, error));
    },
    withoutExamMatches: (course, file) =>
      withService(startWorker(course), (worker) => worker.call('withoutExamMatches', { dataDir, file })),
    prompt: () => look(true),
    stop() {
      isClosed = true;
      clearInterval(timer);
    },
  };
}
