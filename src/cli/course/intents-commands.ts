import type { Command } from 'commander';

export function addIntentsCommands(_program: Command): void {}
