import { test as base, expect } from '@playwright/test';
import { startSimulatedServer } from '../../support/simulated-server.ts';
import { pagesOf } from '../pages/index.ts';
import { scenesOf } from './scenes.ts';
import { startThistle, type Thistle } from './thistle.ts';

interface Fixtures {
  thistle: Thistle;
  simulation: Parameters<typeof startSimulatedServer>[0];
  /** The address of the simulated model. */
  baseUrl: string;
  scenes: ReturnType<typeof scenesOf>;
  pages: ReturnType<typeof pagesOf>;
}

export const test = base.extend<Fixtures>({
  viewport: { width: 1280, height: 800 },
  simulation: [{}, { option: true }],
  thistle: async ({}, use) => {
    const thistle = await startThistle();
    await use(thistle);
    await thistle.close();
  },
  baseUrl: async ({ simulation }, use) => {
    const server = await startSimulatedServer(simulation);
    await use(server.baseUrl);
    await server.close();
  },
  scenes: ({ page, thistle, baseUrl }, use) => use(scenesOf(page, thistle, baseUrl)),
  pages: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await use(pagesOf(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
