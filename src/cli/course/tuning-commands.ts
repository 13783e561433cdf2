import type { Command } from 'commander';

export function addTuningCommands(_program: Command): void {}
