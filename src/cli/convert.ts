import { describeQuestions } from '../documents/formats/json/describe.ts';
import { questionsOf } from '../documents/questions/exam.ts';
import { toText } from '../documents/questions/text.ts';
import { suspectProblems, suspectsOf } from '../exam/library/suspects.ts';
import { readInput } from './input.ts';
import type { ConvertOptions } from './options.ts';
import { destinationOf, writeOutput } from './output.ts';
import { noteReading, print, printJson, table } from './terminal.ts';
import { count } from '../platform/text/counts.ts';

const LISTED = 200;

export async function convert(file: string, options: ConvertOptions): Promise<void> {
  const draft = await readInput(file, options);
  const destination = destinationOf(file, draft, options);
  const written = destination && (await writeOutput(draft, draft.current, destination, options));
  const problems = [...draft.problems, ...suspectProblems(draft), ...(written?.problems ?? [])];
  const doubts = draft.doubts ?? [];
  if (options.json)
    return printJson({
      questions: describeQuestions(draft.current),
      problems,
      format: draft.source!.format,
      trusted: doubts.length === 0,
      doubts,
      suspects: suspectsOf(draft, draft.current).map(({ id, label, form, content, verdict }) => ({
        id,
        label,
        form,
        text: toText(content),
        verdict,
      })),
    });

  const questions = questionsOf(draft.current);
  const rows = questions.slice(0, LISTED).map(({ label, type, marks, key, wording }) => [
    label,
    type,
    String(marks ?? ''),
    key.kind === 'unknown' ? 'no' : 'yes',
    toText(wording)
      .replace(/\s+/g, ' ')
      .replace(/^(.{100}).+/, '$1…'),
  ]);
  if (!written) print(table(['Question', 'Type', 'Marks', 'Key', 'Wording'], rows));
  print(
    `${count(questions.length, 'question')}${!written && questions.length > LISTED ? `; the first ${LISTED} are shown` : ''}.`,
  );
  noteReading(doubts, problems);
}
