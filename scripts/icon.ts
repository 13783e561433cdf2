// Draws electron/icon.png from renderer/public/icon.svg. Run it with `node scripts/icon.ts` after changing the drawing.
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import config from '../playwright.config.ts';

const browser = await chromium.launch(config.use?.launchOptions);
const page = await browser.newPage({ viewport: { width: 512, height: 512 } });
await page.goto(new URL('../renderer/public/icon.svg', import.meta.url).href);
await page.screenshot({ path: fileURLToPath(new URL('../electron/icon.png', import.meta.url)), omitBackground: true });
await browser.close();
