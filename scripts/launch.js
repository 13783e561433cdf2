// What every script in package.json runs: it finds a new enough Node, sets up what the command needs, and runs it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { endAs, runNode } from '../bin/child.js';
import { onNewNode } from '../bin/new-node.js';
import { build, install, ROOT, TOOLS } from './set-up.js';

const [command = '', ...args] = process.argv.slice(2);
/** npm moves to the project's root, but the user's paths are relative to where they typed. */
const typedIn = process.env.INIT_CWD ?? process.cwd();

/** @type {Record<string, () => Promise<void>>} */
const commands = {
  async build() {
    refuseGlobalInstallFromGit();
    await build();
  },

  async start() {
    await build();
    process.chdir(typedIn);
    process.argv.splice(2, 1);
    await import(new URL('../dist/src/cli/main.js', import.meta.url).href);
  },

  async test() {
    await build();
    // Tests run side by side, and a model's threads spin while they wait for a core.
    process.env.THISTLE_THREADS ??= '1';
    const namesSpec = args.some((arg) => /e2e|\.spec/.test(arg));
    if (!namesSpec) await tool([TOOLS.vitest, 'run', ...args]);
    if (namesSpec || args.length === 0) await tool([TOOLS.playwright, 'test', ...args]);
  },

  async lint() {
    await install();
    await tool([TOOLS.oxlint, '--type-aware', '--deny-warnings', '--report-unused-disable-directives']);
    await tool([TOOLS.prettier, '--check', '--log-level=warn', '.']);
  },

  async typecheck() {
    await install();
    for (const project of ['.', 'renderer', 'scripts']) await tool([TOOLS.tsc, '--noEmit', '--project', project]);
  },

  async desktop() {
    await build();
    await tool(['scripts/desktop/build.ts', ...args]);
  },

  async bench() {
    const script = join(ROOT, 'bench', `${args[0]}.ts`);
    if (!existsSync(script)) throw new Error('Name one of the files in bench/, as in "npm run bench -- window".');
    await build();
    await tool([script, ...args.slice(1)], typedIn);
  },
};

/**
 * Runs a tool, and fails as it does.
 * @param {string[]} toolArgs
 */
async function tool(toolArgs, cwd = ROOT) {
  const ending = await runNode(toolArgs, { cwd });
  if (ending.code !== 0) endAs(ending);
}

/** npm hands --global on to the install that prepares a git package, which leaves a link to a clone that it deletes. */
function refuseGlobalInstallFromGit() {
  const { env } = process;
  if (!env['_PACOTE_NO_PREPARE_'] || env.npm_config_global !== 'true' || env.npm_config_install_links === 'true')
    return;
  throw new Error('To install Thistle globally from a git URL, add --install-links to the same command.');
}

/** Some shells stay between npm and its script and pass no signal on, so stopping npm would leave us running. */
function stopWithNpm() {
  const lineage = () => {
    try {
      return /^\d+ \((?:da)?sh\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, 'utf8'))?.[1];
    } catch {
      return undefined;
    }
  };
  const [shell, npm] = [process.ppid, lineage()];
  const watch = setInterval(() => {
    if (process.ppid === shell && lineage() === npm) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 100).unref();
}

if (process.env.npm_lifecycle_event) stopWithNpm();
await onNewNode(async () => {
  const chosen = commands[command];
  if (!chosen) throw new Error(`The commands are: ${Object.keys(commands).join(', ')}.`);
  // Tests and benchmarks run TypeScript directly, which Node 22 does unasked only from 22.18.
  if (!process.features.typescript && command !== 'start') {
    process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --experimental-strip-types`;
  }
  await chosen();
});
