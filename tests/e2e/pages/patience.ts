import { expect as hasty } from '@playwright/test';

/** The page models also run outside the test runner, where its configuration does not reach. */
export const expect = hasty.configure({ timeout: 30_000 });
