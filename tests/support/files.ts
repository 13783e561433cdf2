import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const pathsIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

/** Run elsewhere, since closing a file here would drop the locks that SQLite holds on it. */
function inAnotherProcess(script, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['-e', script, ...args], { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

/** The files under a folder whose bytes hold the text. */
export function filesHolding(folder, text) {
  const script = `const [text, ...paths] = process.argv.slice(1);
    console.log(JSON.stringify(paths.filter((path) => fs.statSync(path).isFile() && fs.readFileSync(path).includes(text))));`;
  return JSON.parse(inAnotherProcess(script, text, ...pathsIn(folder)));
}

/** Writes over some of a file's bytes. */
export function damage(path, from, length) {
  const script = `const [path, from, length] = process.argv.slice(1);
    fs.writeSync(fs.openSync(path, 'r+'), Buffer.alloc(+length, 0x55), 0, +length, +from);`;
  inAnotherProcess(script, path, String(from), String(length));
}
