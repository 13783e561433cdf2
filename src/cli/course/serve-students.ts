import { resolve } from 'node:path';
import { renderUnicodeCompact } from 'uqr';
import { type Course, courseName } from '../../course/course.ts';
import { UserError } from '../../platform/errors.ts';
import { joinCode } from '../../course/site/people/join-code.ts';
import { listPeople } from '../../course/site/people/people.ts';
import { CRASH, startSite } from '../../course/site/process.ts';
import { checkedSettings, type SiteSettings } from '../../course/site/settings.ts';
import { joinLink, type Listening } from '../../course/site/views.ts';
import { hasExams } from '../../course/gate.ts';
import { print } from '../terminal.ts';
import { type CourseOptions, whileScreening, withCourse } from './open.ts';

export interface StudentOptions extends CourseOptions {
  port?: number;
  host?: string;
  cert?: string;
  key?: string;
  publicUrl?: string;
}

export function settingsFrom({ port, host = '127.0.0.1', cert, key, publicUrl }: StudentOptions): SiteSettings {
  if (!cert !== !key) throw new UserError('Give --cert and --key together.');
  const certificate = cert && key ? { cert: resolve(cert), key: resolve(key) } : null;
  const isOwnTls = certificate !== null || !['127.0.0.1', 'localhost'].includes(host);
  const reach = isOwnTls ? 'network' : publicUrl === undefined ? 'computer' : 'proxy';
  return checkedSettings({ reach, port, host, certificate, publicUrl });
}

function greeting(course: Course, { reach }: SiteSettings, { url, port, fingerprint }: Listening): string {
  const code = joinCode(course.db);
  return [
    `The student site of “${courseName(course)}” is running. Press Ctrl+C here to stop.\n${url}`,
    code ? `The join code is ${code}.` : 'Joining is closed: open it with “thistle people code --new”.',
    reach === 'computer' && 'Only this computer can reach it. To let students in, give --host or --public-url.',
    !hasExams(course.db) && 'No exam is stored on this machine, so nothing that staff write is compared with one.',
    reach === 'proxy' && `Point the proxy at http://127.0.0.1:${port}.`,
    fingerprint &&
      `Browsers will warn about its certificate, which Thistle signed itself. Students should go on only if its SHA-256 fingerprint is\n${fingerprint}`,
    listPeople(course.db).every(({ role }) => role === 'student') &&
      'It has no teacher yet: add one with “thistle people add NAME --role admin”.',
    reach !== 'computer' && process.stdout.isTTY && renderUnicodeCompact(code ? joinLink(url, code) : url),
  ]
    .filter(Boolean)
    .join('\n');
}

/** The site's process never opens the exam database. Where there is one, this process has the course screened. */
export function serveStudents(options: StudentOptions, stopped: Promise<void>): Promise<void> {
  const settings = settingsFrom(options);
  // A mistyped name must not put an empty course online.
  const ifMissing = options.course === undefined ? 'create' : { advice: 'start it with “thistle faq import”' };
  return withCourse(options, ifMissing, (course) =>
    whileScreening(course, options, async (screener) => {
      await screener.screenToServe(course);
      const site = await startSite(course, settings);
      const listening = site.listening();
      print(
        options.json
          ? JSON.stringify({ ...listening, joinCode: joinCode(course.db) })
          : greeting(course, settings, listening),
      );
      const hasCrashed = await Promise.race([stopped.then(() => false), site.ended.then(() => true)]);
      await site.stop();
      if (hasCrashed) throw new UserError(CRASH);
    }),
  );
}
