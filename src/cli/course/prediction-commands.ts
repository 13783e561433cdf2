import { type Command, InvalidArgumentError } from 'commander';
import { courseCommand, number } from '../arguments.ts';

function count(text: string): number {
  if (!Number.isInteger(number(text)) || number(text) < 1)
    throw new InvalidArgumentError('It must be 1, 2, 3 or more.');
  return number(text);
}

export function addPredictionCommands(program: Command): void {
  const predict = program.command('predict').description('foresee what students will ask next');

  courseCommand(predict, 'train', 'learn from a past class’s questions, in place of any imported before')
    .argument('<file>', 'a CSV or Excel file with the columns student, topic and, if known, class, in time order')
    .action(async (file: string, _, command: Command) => {
      await (await import('./prediction.ts')).trainOn(file, command.optsWithGlobals());
    });

  courseCommand(predict, 'next', 'give the likeliest next topics')
    .argument('[topics...]', 'a student’s topics so far, oldest first, or - for a comma-separated history a line')
    .option('--top <count>', 'how many topics to give', count, 5)
    .option('--classes', 'also give the likeliest class of each question, and of the next')
    .action(async (topics: string[], _, command: Command) => {
      await (await import('./prediction.ts')).predictNext(topics, command.optsWithGlobals());
    });

  predict
    .command('compare')
    .description('compare two groups’ quiz scores by Welch’s t-test')
    .argument('<file>', 'a CSV or Excel file with a column of groups, and a column of scores for each quiz')
    .option('--groups <names...>', 'which two groups, if there are more')
    .action(async (file: string, _, command: Command) => {
      await (await import('./quiz-scores.ts')).compare(file, command.optsWithGlobals());
    });
}
