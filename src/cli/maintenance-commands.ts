import type { Command } from 'commander';

const load = (): Promise<typeof import('./maintenance.ts')> => import('./maintenance.ts');

export function addMaintenanceCommands(program: Command): void {
  const backup = program.command('backup').description('list, make and restore backups');
  const add = (name: string, description: string): Command =>
    backup.command(name).description(description).option('--course <name>', 'of this course, rather than the exams');

  add('list', 'list the backups, newest first').action(async (_: unknown, command: Command) =>
    (await load()).list(command.optsWithGlobals()),
  );
  add('now', 'make a backup').action(async (_: unknown, command: Command) =>
    (await load()).backUp(command.optsWithGlobals()),
  );
  add('restore', 'go back to a backup; what it replaces becomes a backup too')
    .argument('[backup]', 'its name in the list, or “latest”')
    .action(async (name: string | undefined, _: unknown, command: Command) =>
      (await load()).restore(name, command.optsWithGlobals()),
    );

  program
    .command('diagnostics')
    .description('print what helps to find a fault, with no key and nothing of an exam or a student')
    .action(async (_: unknown, command: Command) => (await load()).diagnose(command.optsWithGlobals()));
}
