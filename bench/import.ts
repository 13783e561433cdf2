// Time and memory to import large files, and to refuse those past the limit. Usage: import [--only moodle,pictures,word]
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { UserError } from '../src/platform/errors.ts';
import { readExam } from '../src/documents/formats/registry.ts';
import { readSourceFile } from '../src/documents/formats/source-file.ts';
import { questionsOf } from '../src/documents/questions/exam.ts';
import { docx, p, PNG } from '../tests/documents/formats/docx/wordml.ts';

const REPEATS = Number(process.env.REPEATS ?? 3);

interface Measurement {
  result: string;
  seconds: number;
  /** Of every thread, the compiler's and the collector's included. */
  cpuSeconds: number;
  mainThreadSeconds: number;
  peakMegabytes: number;
}

/** Bytes that no program can compress, the same on every run. */
function noise(seed: number, bytes: number): Buffer {
  return createHash('shake256', { outputLength: bytes }).update(String(seed)).digest();
}

function field(name: string, html: string, attributes = '', more = ''): string {
  return `    <${name}${attributes} format="html">\n      <text><![CDATA[${html}]]></text>\n${more}    </${name}>\n`;
}

function paragraph(html: string): string {
  return `<p dir="ltr" style="text-align: left;">${html}<br></p>`;
}

function answer(fraction: number, text: string, more = ''): string {
  return field(
    'answer',
    text,
    ` fraction="${fraction}"`,
    field('feedback', paragraph('Look again at the worked example.')) + more,
  );
}

/** Of every ten: five multiple-choice questions, and one each of five other types. */
function typeAndAnswers(n: number): [type: string, answers: string] {
  const option = (index: number): string =>
    paragraph(`It grows as \\(n^{${index}}\\), since each of the ${n} steps halves the work.`);
  const pair = (index: number): string =>
    field('subquestion', option(index), '', `<answer><text>Order ${index}</text></answer>\n`);
  const others: [string, string][] = [
    ['truefalse', answer(100, 'true') + answer(0, 'false')],
    ['numerical', answer(100, String(n), '<tolerance>0.5</tolerance>\n')],
    ['matching', [1, 2, 3, 4].map(pair).join('')],
    ['essay', field('graderinfo', option(1) + option(2))],
    ['cloze', ''],
  ];
  return (
    others[n % 10] ?? [
      'multichoice',
      `<single>true</single>\n${[0, 1, 2, 3].map((index) => answer(index === n % 4 ? 100 : 0, option(index))).join('')}`,
    ]
  );
}

/** As Moodle's editor and exporter write it. One in twenty has a picture of its own, and one in eight a table. */
function question(n: number): string {
  const [type, answers] = typeAndAnswers(n);
  const picture = n % 20 === 0 && noise(n, 15_000).toString('base64');
  const stem = [
    paragraph(
      `A <strong>balanced tree</strong> holds ${n} keys, and a search in it takes \\(O(\\log_2 n)\\) steps.&nbsp;The keys then double.`,
    ),
    picture ? paragraph('<img src="@@PLUGINFILE@@/tree.png" alt="The tree" width="300" class="img-fluid">') : '',
    n % 8 === 0 ? `<table><tbody>${'<tr><td>Keys</td><td>1024</td><td>2048</td></tr>'.repeat(3)}</tbody></table>` : '',
    paragraph(
      type === 'cloze'
        ? 'It is {1:MC:=slower#Yes~faster#No} by {1:NM:=1:0} step.'
        : 'What happens to the <em>worst</em> case, and why?',
    ),
  ];
  return [
    n % 100 === 0
      ? `  <question type="category"><category><text>$course$/top/Week ${n / 100}</text></category></question>\n`
      : '',
    `<!-- question: ${n} -->\n  <question type="${type}">\n    <name>\n      <text>Trees ${n}</text>\n    </name>\n`,
    field(
      'questiontext',
      stem.join(''),
      '',
      picture ? `<file name="tree.png" path="/" encoding="base64">${picture}</file>\n` : '',
    ),
    field('generalfeedback', paragraph('Doubling the keys adds one level to the tree.')),
    '    <defaultgrade>1.0000000</defaultgrade>\n    <penalty>0.3333333</penalty>\n    <hidden>0</hidden>\n    <idnumber></idnumber>\n',
    ...['correct', 'partiallycorrect', 'incorrect'].map((name) => field(`${name}feedback`, 'See the notes.')),
    answers,
    '    <tags>\n      <tag><text>trees</text></tag>\n    </tags>\n  </question>\n',
  ].join('');
}

function numbered<T>(count: number, make: (n: number) => T): T[] {
  return Array.from({ length: count }, (_, n) => make(n));
}

/** Each question has a picture of 200 kB, written into its address. */
function pictureQuestion(n: number): string {
  const picture = Buffer.concat([PNG, noise(n, 200_000)]).toString('base64');
  return `${n + 1}. Describe the tissue on slide ${n + 1}. [2 marks]\n\n![Slide](data:image/png;base64,${picture})\n\n`;
}

/** The numbers start again in each section of 100 questions. */
function wordQuestion(n: number): string {
  const heading = n % 100 === 0 ? p(`Section: Week ${n / 100 + 1}`) : '';
  const options = ['a) It halves', 'b) It doubles', 'c) It gains a step', 'd) It stays'].map((option) => p(option));
  return heading + p(`${(n % 100) + 1}. What happens to the search when ${n} keys double?`) + options.join('');
}

const FILES = {
  moodle: {
    name: 'bank.xml',
    sizes: [1250, 2500, 5000, 10_000, 20_000, 20_001],
    make: (size: number) =>
      `<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n${numbered(size, question).join('')}</quiz>\n`,
  },
  pictures: { name: 'paper.md', sizes: [20, 200], make: (size: number) => numbered(size, pictureQuestion).join('') },
  word: {
    name: 'paper.docx',
    sizes: [200, 2000, 20_001],
    make: (size: number) => docx(numbered(size, wordQuestion)).bytes,
  },
};

async function measure(path: string): Promise<Measurement> {
  const [started, cpuBefore, mainBefore] = [performance.now(), process.cpuUsage(), process.threadCpuUsage()];
  const result = await readExam(await readSourceFile(path)).then(
    ({ exam, problems }) => `${questionsOf(exam).length} read, ${problems.length} problems`,
    (error: unknown) => {
      if (error instanceof UserError && error.message.includes('20,000')) return 'refused';
      throw error;
    },
  );
  const inSeconds = ({ user, system }: NodeJS.CpuUsage): number => (user + system) / 1e6;
  const seconds = (performance.now() - started) / 1000;
  return {
    result,
    seconds,
    cpuSeconds: inSeconds(process.cpuUsage(cpuBefore)),
    mainThreadSeconds: inSeconds(process.threadCpuUsage(mainBefore)),
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
  };
}

/** Each import runs in a process of its own, so it starts cold and its peak memory is its own. */
function benchmark(path: string, size: number): Record<string, string | number> {
  const runs = Array.from(
    { length: REPEATS },
    () => JSON.parse(execFileSync(process.execPath, [import.meta.filename, path], { encoding: 'utf8' })) as Measurement,
  );
  const median = (name: 'seconds' | 'cpuSeconds' | 'mainThreadSeconds'): number =>
    runs.map((run) => run[name]).sort((a, b) => a - b)[REPEATS >> 1]!;
  return {
    questions: size,
    'file MB': Math.round(statSync(path).size / 2 ** 20),
    result: runs[0]!.result,
    seconds: Number(median('seconds').toFixed(2)),
    'CPU seconds': Number(median('cpuSeconds').toFixed(2)),
    'of main thread': Number(median('mainThreadSeconds').toFixed(2)),
    'peak MB': Math.round(Math.max(...runs.map((run) => run.peakMegabytes))),
  };
}

const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
if (positionals[0]) console.log(JSON.stringify(await measure(positionals[0])));
else {
  const folder = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
  try {
    for (const kind of values.only?.split(',') ?? Object.keys(FILES)) {
      const { name, sizes, make } = FILES[kind as keyof typeof FILES];
      const path = join(folder, name);
      const rows = sizes.map((size) => {
        writeFileSync(path, make(size));
        return benchmark(path, size);
      });
      console.log(kind);
      console.table(rows);
    }
    console.log(
      `Median of ${REPEATS}. Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}.`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
