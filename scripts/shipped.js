// Which installed packages Thistle needs in order to run. The desktop app holds these, and the notices name them.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * @typedef {{
 *   name: string, version: string, license?: string | { type: string },
 *   dependencies?: Record<string, string>, optionalDependencies?: Record<string, string>,
 *   peerDependencies?: Record<string, string>, peerDependenciesMeta?: Record<string, { optional?: boolean }>,
 * }} Manifest
 */

/** Electron's package only fetches its binary, and llama.cpp's builds for graphics cards come to 640 MB. */
const UNNEEDED = /^(electron|@types\/.+|@node-llama-cpp\/.+-(cuda|cuda-ext|vulkan))$/;

/**
 * @param {string} folder
 * @returns {Manifest}
 */
export function manifestIn(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/**
 * The folders of the packages that the project in `root` needs on this kind of computer.
 * @param {string} root
 */
export function shippedPackages(root) {
  const folders = new Set([root]);
  for (const folder of folders) {
    const { dependencies, optionalDependencies, peerDependencies = {}, peerDependenciesMeta } = manifestIn(folder);
    const peers = Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta?.[name]?.optional);
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      const found = UNNEEDED.test(name) ? null : find(name, folder);
      if (found && runsHere(manifestIn(found))) folders.add(found);
    }
  }
  return [...folders].slice(1);
}

/**
 * Looks upwards, as Node does. npm leaves out optional packages that are for other systems.
 * @param {string} name
 * @param {string} from
 * @returns {string | null}
 */
function find(name, from) {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  return dirname(from) === from ? null : find(name, dirname(from));
}

/**
 * llama.cpp's builds for Arm claim to suit x64 too, for cross-compiling, so their names are the better guide.
 * @param {Manifest} manifest
 */
function runsHere({ name }) {
  return !name.startsWith('@node-llama-cpp/') || name.split('-').includes(process.arch);
}
