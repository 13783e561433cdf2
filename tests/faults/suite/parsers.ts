// Each parser that Thistle has of its own, with valid input to start from.
import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { sampleDraft } from '../../support/sample.ts';
import { listExams } from '../../../src/exam/library/store.ts';
import { openBundle, writeBundle } from '../../../src/exam/export/bundle.ts';
import { parseKey } from '../../../src/documents/formats/answer-text.ts';
import { readColumns } from '../../../src/documents/formats/columns.ts';
import { FORMATS, readExam } from '../../../src/documents/formats/registry.ts';
import { applySolutions } from '../../../src/documents/formats/solutions.ts';
import { keyOfAnswer } from '../../../src/exam/marking/key-of-answer.ts';
import { markByRule } from '../../../src/exam/marking/mark.ts';
import { isLooping, isRefusal, readCheck, readMark, readShare } from '../../../src/exam/hardening/read-reply.ts';
import { openExam } from '../../../src/exam/hardening/review/open-exam.ts';
import { questionView } from '../../../src/exam/hardening/review/question-view.ts';
import { runDetail } from '../../../src/exam/hardening/review/run-view.ts';
import { loadRuns } from '../../../src/exam/hardening/stored-runs/store.ts';
import { placeQuestions } from '../../../src/exam/hardening/task.ts';
import { parseJson } from '../../../src/platform/models/server/complaint.ts';
import { readReply } from '../../../src/platform/models/server/reply.ts';
import { withoutThoughts } from '../../../src/platform/models/thoughts.ts';
import { QUESTION_TYPES, questionsOf } from '../../../src/documents/questions/exam.ts';
import { parseMarkdown, toMarkdown } from '../../../src/documents/questions/markdown.ts';
import { toText } from '../../../src/documents/questions/text.ts';
import { pick } from '../../../src/platform/random.ts';
import { memoryDatabase } from '../../../src/platform/storage/database.ts';
import { EXAM_SCHEMA } from '../../../src/platform/storage/exam-schema.ts';
import { mutated } from './mutate.ts';

const bytesOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const fromTexts = (texts, read) => ({
  seeds: texts.map((text) => Buffer.from(text)),
  read: (bytes) => read(Buffer.from(bytes).toString()),
});

/** What was read must also be fit to store, show and send. */
function use({ exam }) {
  placeQuestions(JSON.parse(JSON.stringify(exam)));
  for (const { wording, options = [] } of questionsOf(exam))
    [wording, ...options].forEach((each) => toText(each) + toMarkdown(each));
}

const formats = FORMATS.map((format) => [
  format.id,
  async () => {
    const { current, assets } = await sampleDraft();
    const seeds = [(await format.write(current, assets, 'guide')).bytes];
    if (format.id === 'latex') seeds.push(bytesOf('documents/formats/latex/sample.tex'));
    if (format.id === 'markdown') seeds.push(bytesOf('../fixtures/sample-exam.md'));
    return { seeds, read: async (bytes) => use(await readExam({ name: `exam${format.extensions[0]}`, bytes })) };
  },
]);

const REPLIES = [
  '<think>Perhaps A.</think>It is the queue, since **order** matters.\n\nAnswer: B and C\nConfidence: 0.85',
  'It makes the point.\nMark: 7/10 (70%)',
  '{"fair": false, "reason": "No. It asks for more."}',
  'So $v = \\boxed{\\frac{9.8 \\times 10^{3}}{2}}$ km/h^2, or 1,234.5 kg·m/s. True.\n1. A\n2) b, c',
];

/** Most damage to a database's bytes is refused at once, so most changes here are to what a cell holds. */
function mutatedBundle(bytes, random) {
  if (random() < 0.3) {
    const copy = Buffer.from(bytes);
    for (let left = 20; left > 0; left--) copy[Math.floor(random() * copy.length)] = random() * 256;
    return copy;
  }
  const db = new Sqlite(Buffer.from(bytes));
  db.pragma('foreign_keys = OFF');
  const column = (sql) => db.prepare(sql).pluck().all() as string[];
  const table = pick([...column(`SELECT name FROM sqlite_schema WHERE type = 'table'`), 'exams', 'runs'], random);
  const name = pick(column(`SELECT name FROM pragma_table_info('${table}') WHERE type = 'TEXT'`), random);
  const row = pick(column(`SELECT rowid FROM ${table}`), random);
  if (name && row) {
    const held = column(`SELECT ${name} FROM ${table} WHERE rowid = ${row}`)[0] ?? '';
    db.prepare(`UPDATE OR IGNORE ${table} SET ${name} = ? WHERE rowid = ?`).run(
      String(mutated(Buffer.from(held), random)),
      row,
    );
  }
  const changed = db.serialize();
  db.close();
  return changed;
}

export const PARSERS = {
  ...Object.fromEntries(formats),

  async solutions() {
    const { exam } = await readExam({
      name: 'paper.txt',
      bytes: Buffer.from('1. Which is odd?\nA. 2\nB. 3\n\n2. Take a heap.\n(a) Define it.\n(b) Give its height.\n'),
    });
    const texts = ['Answers\n1. B\n2(a) An ordered tree.\n2(b) 2\n', 'No;Answer\n1;B\n2a;An ordered tree.\n2(b);2\n'];
    return fromTexts(texts, async (text) =>
      use(await applySolutions(exam, { name: text.includes(';') ? 'key.csv' : 'key.md', bytes: Buffer.from(text) })),
    );
  },

  columns: () =>
    fromTexts(['FAQ\nQuestion;Answer;Topic\n"What is a\nheap?";"A ""tree"".";Heaps\nWhy?;Because.;\n'], (text) =>
      readColumns(
        { name: 'faq.csv', bytes: Buffer.from(text) },
        { question: {}, answer: {}, topic: { optional: true } },
        1000,
      ),
    ),

  'typed Markdown': () =>
    fromTexts(
      [
        bytesOf('../fixtures/sample-exam.md').subarray(0, 2500),
        'H<sub>2</sub>O, $x^2$ and ![a](b)\n\n| a | b |\n|-|-|\n| `c` | *d* |\n',
      ],
      (text) => toText(parseMarkdown(toMarkdown(parseMarkdown(text)))),
    ),

  'typed keys': () =>
    fromTexts(['A, C', '9.8 ± 0.1 m/s', '1,5 to 2e3', 'True', 'heap\npriority queue'], (text) => {
      const options = ['a', 'b', 'c'].map((option) => parseMarkdown(option));
      parseKey(text, { type: QUESTION_TYPES[text.length % QUESTION_TYPES.length], options, prompts: options });
    }),

  replies: () =>
    fromTexts(REPLIES, (reply) => {
      const { text } = withoutThoughts(reply);
      for (const read of [isRefusal, isLooping, readCheck]) read(text);
      for (const type of QUESTION_TYPES) {
        const options = type.startsWith('m')
          ? ['A stack', 'A queue', 'A tree'].map((option) => parseMarkdown(option))
          : [];
        const posed = { type, wording: parseMarkdown('Which?'), options, prompts: type === 'matching' ? options : [] };
        const keyed = keyOfAnswer(text, posed);
        if (keyed) markByRule(text, keyed.key, { ...posed, type: keyed.type });
      }
      for (const score of [readShare(text, 'confidence'), readMark(text)?.value ?? null])
        if (score !== null && !(score >= 0 && score <= 1)) throw new Error(`A score of ${score}`);
    }),

  'server replies': () => {
    const choices = [{ finish_reason: 'stop', message: { content: [{ text: '0.5' }], reasoning: 'So.' } }];
    const bodies = [
      { choices, usage: { prompt_tokens: 9, completion_tokens: 2 } },
      { error: { code: 429, message: 'Try again in 2s.' } },
    ];
    return fromTexts(
      bodies.map((body) => JSON.stringify(body)),
      (text) => readReply(parseJson(text)),
    );
  },

  bundles() {
    const stored = memoryDatabase(EXAM_SCHEMA, {
      name: 'stored',
      bytes: bytesOf('platform/storage/stored/exams-1.db'),
    });
    return {
      seeds: [writeBundle(stored, listExams(stored)[0].id)],
      mutate: mutatedBundle,
      async read(bytes) {
        const db = memoryDatabase(EXAM_SCHEMA);
        try {
          const examId = await openBundle(db, { name: 'exam.thistle', bytes });
          // Once it is taken in, not even a polite refusal will do.
          try {
            listExams(db);
            const opened = openExam(db, examId);
            for (const id of opened.questions.keys()) questionView(opened, id);
            for (const run of loadRuns(db, examId)) runDetail(opened, run);
          } catch (error) {
            throw new Error(`It was taken in, but cannot be shown: ${error.message}`, { cause: error });
          }
        } finally {
          db.close();
        }
      },
    };
  },
};
