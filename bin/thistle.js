#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { onNewNode } from './new-node.js';

const main = new URL('../dist/src/cli/main.js', import.meta.url);

await onNewNode(async () => {
  if (!existsSync(main)) throw new Error('Thistle has not been built: run "npm run build" in its folder.');
  await import(main.href);
});
