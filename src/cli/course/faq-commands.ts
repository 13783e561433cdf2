import type { Command } from 'commander';

export function addFaqCommands(_program: Command): void {}
