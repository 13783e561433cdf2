import { Command, CommanderError } from 'commander';
import { messageOf, UserError } from '../platform/errors.ts';
import { explained } from '../platform/storage/faults.ts';
import { log } from '../platform/storage/log.ts';
import { EFFORTS } from '../platform/models/spec.ts';
import { choice, force, list, number, repeated } from './arguments.ts';
import { addMaintenanceCommands } from './maintenance-commands.ts';
import { addChatCommands } from './course/chat-commands.ts';
import { addFaqCommands } from './course/faq-commands.ts';
import { addIntentsCommands } from './course/intents-commands.ts';
import { addPredictionCommands } from './course/prediction-commands.ts';
import { addSiteCommands, withStudentOptions } from './course/site-commands.ts';
import { addTuningCommands } from './course/tuning-commands.ts';
import type { ConvertOptions, RunOptions } from './options.ts';

const program = new Command('thistle')
  .description('Finds the exam questions that an AI can answer, and rewrites them. With no command, opens the app.')
  .option('--data <dir>', 'where everything is stored')
  .option('--json', 'print one JSON document')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({
    outputError: (text, write) =>
      write(
        `${text
          .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
          .trim()
          .replaceAll('\n', ' ')}\n`,
      ),
  })
  .exitOverride()
  .action(async () => (await import('./serve.ts')).openOrServe(program.opts()));

function examCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<file>', 'the exam')
    .option('--solutions <file>', 'its answers, if they are in a second file')
    .option('--ask-outline', 'if the reading is in doubt, let the model say where the questions start')
    .option('--one-task', 'the whole brief is one task');
}

function withOutput(command: Command): Command {
  return command
    .option('-o, --out <file>', 'write the exam here')
    .addOption(force())
    .option('--to <format>', 'the format to write, where the name does not say')
    .addOption(
      choice('--edition <edition>', 'without or with the answers (default: student for PDF, else guide)', [
        'student',
        'guide',
      ]),
    )
    .option('--answers <numbers>', 'in these questions, or all, the text that may be an answer is one', list)
    .option('--stays <numbers>', 'in these questions, or all, it is for students to see', list);
}

function withOneModel(command: Command): Command {
  return command
    .optionsGroup('Models:')
    .option('--model <name>', 'a built-in model, a GGUF file, or with --base-url a server’s model')
    .option('--base-url <url>', 'an OpenAI-compatible server')
    .addOption(choice('--effort <level>', 'how hard a server’s --model thinks', [...EFFORTS]))
    .option('--allow-host <host>', 'let an outside host see this exam; may be repeated', repeated);
}

function withModel(command: Command): Command {
  return withOneModel(command)
    .option('--rewrite-model <name>', 'another model to rewrite with')
    .option('--rewrite-base-url <url>', 'its server, if not --base-url')
    .option('--mark-model <name>', 'another model to mark and check with')
    .option('--mark-base-url <url>', 'its server, if not --base-url')
    .optionsGroup('Limits:')
    .option('--budget <calls>', 'the most calls for one question', number)
    .option('--concurrency <n>', 'calls at once, to a server', number)
    .option('--price <in,out>', 'dollars for a million tokens in, and out', (text) => list(text).map(number))
    .option('--max-cost <dollars>', 'pause before spending more', number)
    .option('--until <time>', 'pause at a time such as 08:00 or 2027-03-01T08:00')
    .option('--estimate', 'show the calls, time and cost, and stop')
    .optionsGroup('Questions:')
    .option('--questions <ids>', 'only these, by number or id', list)
    .option('--reading <file>', 'course material that students have, or a folder of it; may be repeated', repeated)
    .option('--in-class <file>', 'material that they saw but have no copy of; the same', repeated)
    .option('--seed <n>', 'another seed draws other samples', number)
    .option('--temperature <t>', 'default 0.7', number)
    .optionsGroup('How it is sat, which is remembered:')
    .addOption(choice('--sat <how>', 'online is a timed quiz', ['supervised', 'online', 'take-home']))
    .option('--open-book', 'students will have the readings in the exam')
    .option('--no-open-book', 'they will not, which is the default')
    .option('--pass-mark <percent>', 'default 40', number)
    .option('--choose <n>', 'students answer only so many, as in 3 or "Section B=2"; may be repeated', repeated);
}

withOneModel(
  withOutput(examCommand('convert', 'read an exam, and list its questions or write it in another format')),
).action(async (file: string, _: unknown, command: Command) =>
  (await import('./convert.ts')).convert(file, command.optsWithGlobals<ConvertOptions>()),
);

withModel(examCommand('audit', 'find which questions an AI can already answer')).action(
  async (file: string, _: unknown, command: Command) =>
    (await import('./run.ts')).runCommand('audit', file, command.optsWithGlobals<RunOptions>()),
);

withModel(
  withOutput(examCommand('harden', 'search for rewrites that the AI fails and a prepared student can do')).option(
    '--track-changes',
    'in Word, show the rewrites as tracked changes',
  ),
)
  .optionsGroup('Course material:')
  .option('--handout <file>', 'write the case that Thistle drafted, if it did, as Word, PDF or Markdown')
  .option('--case-taught', 'confirm that you will teach that case, so that questions may rest on it')
  .optionsGroup('Search:')
  .option('--moves <moves>', 'only these, such as anchor,verbs; default all', list)
  .addOption(choice('--method <method>', 'default verified', ['verified', 'paper', 'random']))
  .addOption(
    choice('--objective <objective>', 'what to lower; default mark, or confidence for paper', ['confidence', 'mark']),
  )
  .option('--levels <levels>', 'only verbs of these Bloom levels', list)
  .option('--verbs <verbs>', '“standard”, “long”, or a list such as explain,justify,critique:evaluate', list)
  .option('--population <n>', 'default 20', number)
  .option('--generations <n>', 'default 10', number)
  .option('--genes <n>', 'moves and verbs in a chromosome; default 3', number)
  .option('--tournament <n>', 'default 2', number)
  .option('--crossover <rate>', 'default 0.5', number)
  .option('--mutation <rate>', 'default 0.1', number)
  .option('--elites <n>', 'default 1', number)
  .option('--runs <n>', 'default 3', number)
  .option('--remeasure-model <name>', 'afterwards, measure the accepted rewrites and the winners on this model too')
  .option('--remeasure-base-url <url>', 'its server, if not --base-url')
  .action(async (file: string, _: unknown, command: Command) =>
    (await import('./run.ts')).runCommand('harden', file, command.optsWithGlobals<RunOptions>()),
  );

withStudentOptions(
  program
    .command('serve')
    .description('serve the app on this computer, for a browser, or a course’s student site')
    .option('--port <n>', 'default: any that is free', number),
).action(async (_: unknown, command: Command) => (await import('./serve.ts')).serveCommand(command.optsWithGlobals()));

for (const add of [
  addFaqCommands,
  addPredictionCommands,
  addSiteCommands,
  addIntentsCommands,
  addChatCommands,
  addTuningCommands,
  addMaintenanceCommands,
])
  add(program);

// A closed pipe, as with `| head`, is not a failure.
process.stdout.on('error', () => process.exit());

try {
  // Left to find the arguments itself, Commander misreads them under Electron.
  await program.parseAsync(process.argv);
} catch (error) {
  if (!(error instanceof CommanderError || error instanceof UserError)) log('a command failed', error);
  if (!(error instanceof CommanderError)) console.error(messageOf(explained(error)).replaceAll('\n', ' '));
  process.exitCode = error instanceof CommanderError ? error.exitCode : 1;
}
