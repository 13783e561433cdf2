// Loaded ahead of a child's own code. A parent killed outright can pass nothing on, but its end of this pipe closes.
import { Socket } from 'node:net';

const fd = Number(process.env.THISTLE_LIFELINE);
delete process.env.THISTLE_LIFELINE;

if (fd) {
  const die = () => process.kill(process.pid, 'SIGKILL');
  new Socket({ fd, writable: false }).on('close', die).on('error', die).resume().unref();
}
