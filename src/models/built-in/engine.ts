import { availableParallelism } from 'node:os';
import { getLlama, LlamaLogLevel, type LlamaContextSequence, type Token } from 'node-llama-cpp';
import { ModelError, type ModelRequest, type Reply } from '../model.ts';
import { withoutThoughts } from '../thoughts.ts';
import { promptWriter } from './prompt.ts';

export interface Engine {
  complete(request: ModelRequest, signal: AbortSignal): Promise<Reply>;
}

export async function loadEngine(path: string, onProgress: (done: number) => void): Promise<Engine> {
  const llama = await getLlama({
    build: 'never',
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.disabled,
  });
  const threads = Number(process.env.THISTLE_THREADS) || Math.min(llama.cpuMathCores, availableParallelism());
  llama.maxThreads = threads;
  const model = await llama.loadModel({ modelPath: path, onLoadProgress: onProgress });
  const write = promptWriter(model);
  const sequences = new Map<string, LlamaContextSequence>();
  return {
    async complete(request, signal) {
      const begin = request.begin ?? '';
      const { tokens } = write(request.messages, begin);
      const room = Math.min(request.maxTokens, 4095 - tokens.length);
      if (room < 1) throw new ModelError('request', 'The question is too long for this model.');
      const family = request.step === 'confidence' ? 'answer' : request.step;
      const sequence =
        sequences.get(family) ?? (await model.createContext({ contextSize: 4096, threads })).getSequence();
      sequences.set(family, sequence);
      await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
      const output: Token[] = [];
      const { temperature, seed } = request;
      for await (const token of sequence.evaluate(tokens.slice(sequence.nextTokenIndex), {
        temperature,
        seed,
        minP: 0.05,
      })) {
        signal.throwIfAborted();
        if (output.push(token) === room) break;
      }
      const finish = output.length === room ? 'cut-off' : 'complete';
      return {
        ...withoutThoughts(begin + model.detokenize(output, false, tokens)),
        finish,
        inputTokens: tokens.length,
        outputTokens: output.length,
      };
    },
  };
}
