import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { delimiter, dirname } from 'node:path';

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending */

const SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);
const LIFELINE = new URL('./lifeline.js', import.meta.url).href;

/**
 * Runs a program to its end, passing signals on.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<Ending>}
 */
export async function run(program, args, options) {
  const child = spawn(program, args, options);
  const pass = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, pass);
  try {
    const [code, signal] = await once(child, 'exit');
    return { code, signal };
  } finally {
    for (const signal of SIGNALS) process.off(signal, pass);
  }
}

/**
 * Runs a script in a Node that cannot outlive this process. With `aside`, it gets no input and prints to stderr.
 * @param {string[]} args
 * @param {{ node?: string, cwd?: string, aside?: boolean }} options
 * @returns {Promise<Ending>}
 */
export function runNode(args, { node = process.execPath, cwd, aside = false }) {
  return run(node, ['--import', LIFELINE, ...args], {
    cwd,
    stdio: aside ? ['ignore', 2, 2, 'pipe'] : [0, 1, 2, 'pipe'],
    env: { ...process.env, THISTLE_LIFELINE: '3', PATH: dirname(node) + delimiter + process.env.PATH },
  });
}

/**
 * Ends this process the way that a child ended.
 * @param {Ending} ending
 * @returns {never}
 */
export function endAs({ code, signal }) {
  if (signal) process.kill(process.pid, signal);
  process.exit(signal ? 128 + constants.signals[signal] : code);
}
