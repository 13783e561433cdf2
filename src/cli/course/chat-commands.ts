import type { Command } from 'commander';
import { choice, courseCommand, number, repeated } from '../arguments.ts';
import type { ChatOptions } from './chat.ts';

function withModel(command: Command): Command {
  return command
    .option('--model <name>', 'a built-in model, a GGUF file, tuned:N, none, or with --base-url a server’s model')
    .option('--base-url <url>', 'an OpenAI-compatible server')
    .option('--allow-host <host>', 'let an outside host see the messages and the notes', repeated)
    .option('--concurrency <n>', 'replies written at once, by a server', number)
    .addOption(choice('--sampling <kind>', 'how temperature and top_p are set', ['fuzzy', 'fixed']));
}

export function addChatCommands(program: Command): void {
  withModel(courseCommand(program, 'chat', 'say something to the course’s assistant'))
    .argument('<text>', 'the message, or - for a separate question on each line of standard input')
    .option('--new', 'clear your conversation first')
    .action(async (text: string, _: unknown, command: Command) =>
      (await import('./chat.ts')).chat(text, command.optsWithGlobals<ChatOptions>()),
    );

  withModel(courseCommand(program, 'chatbot', 'show or set the model that answers the course’s students')).action(
    async (_: unknown, command: Command) => (await import('./chat.ts')).chatbot(command.optsWithGlobals<ChatOptions>()),
  );
}
