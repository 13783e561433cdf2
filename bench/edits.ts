// What the same command costs after each kind of edit to a bank, against a simulated server.
// Usage: edits [--questions 60] [--notes]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { describeQuestions } from '../src/documents/formats/json/describe.ts';
import { thistle } from '../tests/support/cli.ts';
import { simulatedExam, simulatedNotes } from '../tests/support/in-memory.ts';
import { startSimulatedServer } from '../tests/support/simulated-server.ts';

const { values } = parseArgs({ options: { questions: { type: 'string', default: '60' }, notes: { type: 'boolean' } } });
const data = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
const file = join(data, 'bank.json');
const questions = describeQuestions(simulatedExam(Number(values.questions), 'open')).map(({ text, answer }) => ({
  text,
  answer,
}));
const server = await startSimulatedServer({ knowledge: [] });
const middle = questions[questions.length >> 1];

const notesFile = join(data, 'notes.md');
let notes = `Wellcome to the course.\n\n${simulatedNotes(40)}`;

const EDITS = {
  'The first run': () => undefined,
  'A newline': () => undefined,
  'One word of one question': () => (middle.text = middle.text.replace('efficiency', 'power')),
  'One key': () => (questions[0].answer += ' (1 mark)'),
  'A new first question': () => questions.unshift({ ...middle, text: 'Why does a kettle sing before it boils?' }),
  ...(values.notes && { 'One word of the notes': () => (notes = notes.replace('Wellcome', 'Welcome')) }),
};
let before = [];
for (const [turn, [name, edit]] of Object.entries(EDITS).entries()) {
  edit();
  writeFileSync(file, JSON.stringify({ questions }) + '\n'.repeat(turn));
  writeFileSync(notesFile, notes);
  const reading = values.notes ? ['--reading', notesFile] : [];
  const made = server.requests.length;
  const model = ['--model', 'simulated', '--base-url', server.baseUrl, '--concurrency', 16];
  const { json, stderr } = await thistle(['harden', file, '--json', '--data', data, ...model, ...reading]);
  if (!json) throw new Error(stderr);
  const rows = json.questions.map(({ original, rewrite, verdict }) => [original, rewrite, verdict]);
  const changed = rows.filter((row) => !before.some((old) => isDeepStrictEqual(old, row))).length;
  console.log(`${name}: ${server.requests.length - made} calls, and ${changed} of ${rows.length} results differ.`);
  before = rows;
}
await server.close();
rmSync(data, { recursive: true });
