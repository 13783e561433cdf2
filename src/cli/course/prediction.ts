import { createInterface } from 'node:readline';
import { UserError } from '../../platform/errors.ts';
import { readSourceFile } from '../../documents/formats/source-file.ts';
import { freshPredictor, importHistory } from '../../course/prediction/live.ts';
import { historyReader, type TypedHistory } from '../../course/prediction/names.ts';
import { classesBehind, type Predictor, topTopics } from '../../course/prediction/predictor.ts';
import type { NextTopic } from '../../course/prediction/views.ts';
import { note, noteProblems, percent, print, printJson, table } from '../terminal.ts';
import { count } from '../../platform/text/counts.ts';
import { type CourseOptions, withCourse } from './open.ts';

interface NextOptions extends CourseOptions {
  top: number;
  classes?: boolean;
}

interface Result {
  next: NextTopic[];
  unknown?: string[];
  path?: string[];
  nextClass?: string;
}

const ADVICE = 'run “thistle predict train FILE” first';
const PROBLEMS_SHOWN = 20;

export async function trainOn(path: string, options: CourseOptions): Promise<void> {
  const file = await readSourceFile(path);
  await withCourse(options, 'create', async (course) => {
    const { students, topics, questions, problems } = await importHistory(course, file);
    noteProblems(problems.slice(0, PROBLEMS_SHOWN));
    if (problems.length > PROBLEMS_SHOWN) note(`And ${count(problems.length - PROBLEMS_SHOWN, 'more row')}.`);
    note(`Learning from ${count(questions, 'question')}…`);
    const check = (await freshPredictor(course))?.model.check ?? null;
    if (options.json) return printJson({ students, topics, questions, check, problems });
    print(`Learned from ${count(students, 'student')} and ${count(topics, 'topic')}.`);
    if (!check) return;
    const [first, inFive] = [check.first, check.inFive].map((right) => percent(right / check.questions));
    const sample = `${count(check.questions, 'question')} by ${count(check.students, 'student')}`;
    print(`On ${sample} held out, the next topic came first for ${first}, and in the first five for ${inFive}.`);
  });
}

function resultFor(predictor: Predictor, { topics, unknown }: TypedHistory, options: NextOptions): Result {
  return {
    next: topTopics(predictor, predictor.forecast(topics), options.top),
    ...(unknown.length > 0 && { unknown: [...new Set(unknown)] }),
    ...(options.classes && classesBehind(predictor, topics)),
  };
}

function show({ next, unknown, path, nextClass }: Result, isAlone: boolean): void {
  if (unknown) note(`Not known, and so passed over: ${unknown.join('; ')}.`);
  const rows = next.map(({ topic, probability }) => [percent(probability), topic]);
  print(isAlone ? table(['Chance', 'Next topic'], rows) : rows.map((row) => row.join(' ')).join('; '));
  if (path) print(`Classes so far: ${path.join(', ') || 'none'}. Likeliest next: ${nextClass}.`);
}

export async function predictNext(typed: string[], options: NextOptions): Promise<void> {
  const predictor = await withCourse(options, { advice: ADVICE }, freshPredictor);
  if (!predictor?.model.questions) throw new UserError(`There are no questions to predict from yet: ${ADVICE}.`);
  const read = historyReader(predictor.topics);
  const results: Result[] = [];
  if (typed.length === 1 && typed[0] === '-') {
    // An empty line is a student who has asked nothing, so that results stay in step with lines.
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      results.push(resultFor(predictor, read(line), options));
    }
  } else {
    const parts = typed.map(read);
    const history = { topics: parts.flatMap((part) => part.topics), unknown: parts.flatMap((part) => part.unknown) };
    results.push(resultFor(predictor, history, options));
  }
  if (options.json) printJson({ results });
  else for (const result of results) show(result, results.length === 1);
}
