import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const HEAP_MB = 512;
const PROCESS_MB = 1024;
/** Of the processor's time, so that a busy machine makes no difference. The inputs are all under 1 MB. */
const CASE_SECONDS = 5;
const HANG_MS = 90_000;

/** Gives what became of each parser's cases, and a line for each that gave neither a result nor a UserError. */
export async function fuzz(from, to, parsers = []) {
  const args = [`--max-old-space-size=${HEAP_MB}`, join(import.meta.dirname, 'fuzz-child.ts'), from, to, ...parsers];
  const child = spawn(process.execPath, args.map(String), { stdio: ['ignore', 'pipe', 'inherit'] });
  const watchdog = setTimeout(() => child.kill('SIGKILL'), HANG_MS);
  const tallies = {};
  const faults = [];
  let place = 'the start';
  createInterface(child.stdout).on('line', (line) => {
    const { parser, number, outcome, fault, seconds, megabytes } = JSON.parse(line);
    watchdog.refresh();
    place = `${parser}, case ${number}`;
    if (!outcome) return;
    const tally = (tallies[parser] ??= { read: 0, refused: 0, 'slowest, s': 0, 'most MB': 0 });
    tally[outcome]++;
    tally['slowest, s'] = Math.max(tally['slowest, s'], Number(seconds.toFixed(2)));
    tally['most MB'] = Math.max(tally['most MB'], Math.round(megabytes));
    if (fault) faults.push(`${place}: ${fault}`);
    if (seconds > CASE_SECONDS || megabytes > PROCESS_MB)
      faults.push(`${place}: ${seconds} s, ${Math.round(megabytes)} MB`);
  });
  const [code] = await once(child, 'close');
  clearTimeout(watchdog);
  if (code !== 0) faults.push(`${place}: it hung, or ran out of memory`);
  return { tallies, faults };
}
