import { existsSync, globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(path, 'utf8');
const notices = read('dist/THIRD-PARTY-NOTICES.txt');
const licences = new Map([...notices.matchAll(/^(\S+) \d+\.\d+\.\S+ \((.+)\)$/gm)].map(([, name, id]) => [name, id]));

/** Those that ask no more of an MIT program than that it pass the notice on. */
const PERMISSIVE = 'MIT ISC 0BSD BSD-2-Clause BSD-3-Clause Apache-2.0 BSL-1.0 BlueOak-1.0.0 OFL-1.1 Unlicense CC0-1.0';

test('names what is bundled into the pages and what is run, but no tool', () => {
  const { dependencies } = JSON.parse(read('package.json'));
  const run = Object.keys(dependencies).filter((name) => name !== 'electron');
  const bundled = ['react', 'scheduler', 'katex', '@mantine/core', '@fontsource-variable/inter'];
  expect([...licences.keys()]).toEqual(expect.arrayContaining([...run, ...bundled]));
  expect(['vitest', 'prettier', 'electron-builder'].filter((name) => licences.has(name))).toEqual([]);
  expect(notices).toContain(read('node_modules/react/LICENSE').trim());
  expect(existsSync('dist/renderer/licences.json')).toBe(false);
});

test('every package has a licence that sits with MIT', () => {
  const isPermissive = (expression) =>
    expression
      .replaceAll(/[()]/g, '')
      .split(' AND ')
      .every((part) => part.split(' OR ').some((id) => PERMISSIVE.split(' ').includes(id)));
  expect([...licences].filter(([, id]) => !isPermissive(id))).toEqual([]);
});

test('names every model that Thistle downloads', () => {
  const models = globSync('src/**/*.ts').flatMap((path) => [...read(path).matchAll(/repository: '(.+)'/g)]);
  expect(models.length).toBeGreaterThanOrEqual(5);
  expect(models.map(([, name]) => name).filter((name) => !notices.includes(`  ${name} `))).toEqual([]);
});

test.each(['node-llama-cpp', '@myriaddreamin/typst-ts-node-compiler'])('lists what is inside this %s', (name) => {
  const { version } = JSON.parse(read(`node_modules/${name}/package.json`));
  expect(read('scripts/notices.txt')).toContain(`In ${name} ${version}\n`);
});
