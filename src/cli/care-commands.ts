import type { Command } from 'commander';

const care = (): Promise<typeof import('./care.ts')> => import('./care.ts');

export function addCareCommands(program: Command): void {
  const backup = program.command('backup').description('list, make and restore backups');
  const add = (name: string, description: string): Command =>
    backup.command(name).description(description).option('--course <name>', 'of this course, rather than the exams');

  add('list', 'list the backups, newest first').action(async (_: unknown, command: Command) =>
    (await care()).list(command.optsWithGlobals()),
  );
  add('now', 'make a backup').action(async (_: unknown, command: Command) =>
    (await care()).backUp(command.optsWithGlobals()),
  );
  add('restore', 'go back to a backup; what it replaces becomes a backup too')
    .argument('[backup]', 'its name in the list, or “latest”')
    .action(async (name: string | undefined, _: unknown, command: Command) =>
      (await care()).restore(name, command.optsWithGlobals()),
    );

  program
    .command('diagnostics')
    .description('print what helps to find a fault, with no key and nothing of an exam or a student')
    .action(async (_: unknown, command: Command) => (await care()).diagnose(command.optsWithGlobals()));
}
