import { fork } from 'node:child_process';
import type { Spawn } from './child.ts';

export const forkChild: Spawn = (modulePath) => {
  // The parent's Node options (--eval, --inspect) are not the child's, and stdout is kept for --json.
  const child = fork(modulePath, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  // A child that cannot be started or written to also closes, which is how the caller hears of it.
  child.on('error', () => child.kill('SIGKILL'));
  return {
    send: (message) => void child.send(message as object),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.once('close', listener),
    kill: () => void child.kill('SIGKILL'),
  };
};
