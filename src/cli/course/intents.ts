import { classifyIntent } from '../../course/chatbot/intents/classify.ts';
import { PAPER_MINUTES } from '../../course/chatbot/intents/limits.ts';
import { importIntents, listIntents } from '../../course/chatbot/intents/store.ts';
import { trainByPaper, trainQuick } from '../../course/chatbot/intents/train.ts';
import type { IntentsImported, Metrics, Server, TrainingProgress } from '../../course/chatbot/intents/views.ts';
import type { Course } from '../../course/course.ts';
import { UserError } from '../../platform/errors.ts';
import { readSourceFile } from '../../documents/formats/source-file.ts';
import { sum } from '../../platform/stats.ts';
import { progressBar } from '../progress.ts';
import { noteProblems, percent, print, printJson, table } from '../terminal.ts';
import { count } from '../../platform/text/counts.ts';
import { type CourseOptions, screen, textsFrom, withCourse } from './open.ts';

interface TrainOptions extends CourseOptions {
  add?: boolean;
  method: 'quick' | 'paper';
  minutes?: number;
}

const ADVICE = 'run “thistle intents train FILE” first';
const HELD = 'Its reply matches an exam, and is held back from students. You can release it in the app.';
const SERVERS: Record<Server, string> = {
  quick: 'The quick classifier',
  blend: 'A blend of the two',
  paper: 'The deep network',
};

function metricsTable(metrics: Partial<Record<Server, Metrics>>): string {
  const rows = Object.entries(metrics).map(([server, { accuracy, precision, recall, f1, mcc }]) => [
    SERVERS[server as Server],
    ...[precision, recall, f1].map(percent),
    mcc.toFixed(2),
    `${percent(accuracy.mean)} (${percent(accuracy.low)} to ${percent(accuracy.high)}, n = ${accuracy.n})`,
  ]);
  return table(['On held-out examples', 'Precision', 'Recall', 'F1', 'MCC', 'Accuracy'], rows);
}

function stored(course: Course): IntentsImported {
  const intents = listIntents(course);
  if (intents.length === 0) throw new UserError(`There are no intents yet: ${ADVICE}.`);
  return { intents: intents.length, examples: sum(intents.map(({ examples }) => examples.length)), problems: [] };
}

export async function train(path: string | undefined, options: TrainOptions): Promise<void> {
  const file = path === undefined ? undefined : await readSourceFile(path);
  await withCourse(options, file ? 'create' : { advice: ADVICE }, async (course) => {
    const counts = file ? importIntents(course, file, options.add ? 'add' : 'replace') : stored(course);
    await screen(course, options);
    noteProblems(counts.problems);
    const held = listIntents(course).filter((intent) => intent.held !== null);
    noteProblems(held.map(({ name }) => ({ where: name, message: HELD })));
    const bar = progressBar();
    const watch = { onProgress: (progress: TrainingProgress): void => bar.show(progress) };
    const quick = await trainQuick(course, watch).finally(bar.clear);
    const minutes = options.minutes ?? PAPER_MINUTES.usual;
    const paper = options.method === 'paper' ? await trainByPaper(course, minutes, watch).finally(bar.clear) : null;
    if (options.json) return printJson({ ...counts, quick, paper });
    print(`Learnt ${count(counts.intents, 'intent')} from ${count(counts.examples, 'example')}.`);
    if (paper) print(`${metricsTable(paper.metrics)}\n${SERVERS[paper.serves]} will answer.`);
    else if (quick) print(metricsTable({ quick }));
  });
}

export async function classify(argument: string, options: CourseOptions): Promise<void> {
  await withCourse(options, { advice: ADVICE }, async (course) => {
    await screen(course, options);
    const results = [];
    for (const text of await textsFrom(argument)) {
      const found = await classifyIntent(course, text);
      if (!found) throw new UserError(`No intents have been learnt yet: ${ADVICE}.`);
      results.push({ text, ...found });
    }
    if (options.json) return printJson({ results });
    for (const { text, intent, best, score } of results) {
      print(`${intent ?? `(none; nearest is ${best})`}  ${score.toFixed(2)}  ${text}`);
    }
  });
}
