import {
  GREETING,
  ModelError,
  PromptCut,
  type Model,
  type ModelRequest,
  type OnText,
  type Reply,
  type ServerSpec,
} from '../model.ts';
import { isLoopback, parseBaseUrl } from '../address.ts';
import { outsideHost } from '../servers.ts';
import { modelName } from '../spec.ts';
import { likelyPromptTokens } from '../tokens.ts';
import { complaintIn, parseJson, type Complaint } from './complaint.ts';
import { connect, isEventStream, STREAM_HEADER } from './connection.ts';
import { cutDetector } from './cut-prompt.ts';
import { ignoresEffort } from './dialect.ts';
import { isFiltered, refusal, unreachable } from './failures.ts';
import { OLLAMA_PORT, refuseRenamedCloudModel } from './ollama.ts';
import { CONSEQUENCES, mayRefuseSchema, refusedParameters, requestBody, type Parameter } from './parameters.ts';
import { readReply } from './reply.ts';
import { ceilingIn, ranOutOfRoom, roomInContext } from './room.ts';
import { streamReader } from './stream.ts';

export async function openServerModel(spec: ServerSpec): Promise<Model> {
  const { name } = spec;
  const url = parseBaseUrl(spec.baseUrl);
  // Otherwise the results would be labelled with an effort that had no effect.
  if (spec.effort && ignoresEffort(url))
    throw new ModelError('fatal', `${url.host} ignores the reasoning effort: leave it unset.`);
  const connection = await connect(spec.baseUrl);
  if (url.port === OLLAMA_PORT && !outsideHost(spec)) {
    await refuseRenamedCloudModel(connection, name).catch(async (error: unknown) => {
      await connection.close();
      throw error;
    });
  }
  const refused = new Set<Parameter>();
  let usageIsMissing = false;
  let schemas: 'untried' | 'taken' | 'refused' = 'untried';
  /** The longest reply that the model allows, once it has said so. */
  let ceiling = Infinity;
  const readStream = streamReader();
  const wasCut = cutDetector();

  async function send(
    { step, move }: ModelRequest,
    body: ReturnType<typeof requestBody>,
    signal: AbortSignal,
    onText: OnText = () => {},
  ): Promise<Reply | Complaint | null> {
    try {
      const headers = {
        'X-Thistle-Step': step,
        'X-Thistle-Move': move,
        ...(body.stream && { [STREAM_HEADER]: 'yes' }),
      };
      // A signal of its own for each call, so that listeners never pile up on the run's.
      const options = { headers, signal: AbortSignal.any([signal]) };
      const response = await connection.api.chat.completions.create(body, options).asResponse();
      if (body.stream && isEventStream(response.headers)) return await readStream(response, onText);
      return readReply(parseJson(await response.text()));
    } catch (error) {
      signal.throwIfAborted();
      const complaint = complaintIn(error);
      if (!complaint) throw unreachable(error, connection);
      return complaint;
    }
  }

  async function negotiate(request: ModelRequest, signal: AbortSignal, onText?: OnText): Promise<Reply | Complaint> {
    const maxTokens = Math.min(request.maxTokens, ceiling);
    const body = requestBody(spec, { ...request, maxTokens }, refused, Boolean(onText) && !refused.has('stream'));
    const outcome = await send(request, body, signal, onText);
    if (!outcome)
      throw new ModelError('passing', `${connection.host} sent a reply that was empty or could not be read.`);
    if ('finish' in outcome) {
      usageIsMissing ||= outcome.inputTokens === 0;
      return outcome;
    }
    if (isFiltered(outcome)) return { text: '', finish: 'refused', thought: false, inputTokens: 0, outputTokens: 0 };

    const inputTokens = likelyPromptTokens(request.messages);
    if (ranOutOfRoom(outcome))
      return { text: '', finish: 'cut-off', thought: true, inputTokens, outputTokens: maxTokens };
    const stated = ceilingIn(outcome, maxTokens);
    ceiling = Math.min(ceiling, stated ?? Infinity);
    const room = stated ?? roomInContext(outcome, maxTokens, inputTokens);
    if (room) return negotiate({ ...request, maxTokens: room }, signal, onText);

    // Servers object to one parameter at a time, and each is given up only once.
    const objections = refusedParameters(outcome, body);
    if (objections.length === 0) return outcome;
    for (const parameter of objections) refused.add(parameter);
    return negotiate(request, signal, onText);
  }

  async function obtain(request: ModelRequest, signal: AbortSignal, onText?: OnText): Promise<Reply> {
    const schema = schemas === 'refused' ? undefined : request.schema;
    const outcome = await negotiate({ ...request, schema }, signal, onText);
    if ('finish' in outcome) {
      if (schema && schemas === 'untried') schemas = 'taken';
      return outcome;
    }
    if (!schema || !mayRefuseSchema(outcome, schemas === 'taken')) throw refusal(outcome, connection, name);

    // The schema was at fault only if the request succeeds without it. The prompt gives the shape too, so no notice is due.
    const reply = await obtain({ ...request, schema: undefined }, signal, onText);
    schemas = 'refused';
    return reply;
  }

  async function complete(request: ModelRequest, signal: AbortSignal, onText?: OnText): Promise<Reply> {
    const reply = await obtain(request, signal, onText);
    const used = { inputTokens: reply.inputTokens, outputTokens: reply.outputTokens };
    const isCut = await wasCut(request.messages, reply, async (messages) => {
      const check = { ...request, messages, maxTokens: GREETING.maxTokens, schema: undefined };
      const outcome = await negotiate(check, signal);
      if (!('finish' in outcome)) {
        // If the check itself fails, so does the call: the reply might be to a cut prompt.
        const error = refusal(outcome, connection, name);
        if (error.failure === 'request') return null;
        throw error;
      }
      used.inputTokens += outcome.inputTokens;
      used.outputTokens += outcome.outputTokens;
      return outcome.inputTokens || null;
    });
    if (!isCut) return { ...reply, ...used };
    const advice = isLoopback(url) ? 'raise the server’s context length' : 'choose a model with a longer context';
    throw new PromptCut(
      `The question is too long for ${name}: the server cut it to ${reply.inputTokens} tokens, so ${advice}.`,
      used,
    );
  }

  return {
    identity: `${connection.baseUrl} ${modelName(spec)}`,
    complete,
    notices: () => [
      ...[...refused].map((parameter) => `${name} ${CONSEQUENCES[parameter]}`),
      ...(usageIsMissing
        ? [`${connection.host} did not count the tokens of every reply, so the tokens and cost shown are too low.`]
        : []),
    ],
    close: () => connection.close(),
  };
}
