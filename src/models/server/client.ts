import { ModelError, type Model, type ModelRequest, type Reply } from '../model.ts';
import { complaintIn, parseJson, type Complaint } from './complaint.ts';
import { connect } from './connection.ts';
import { isFiltered, refusal, unreachable } from './failures.ts';
import { CONSEQUENCES, refusedParameters, requestBody, type Parameter } from './parameters.ts';
import { readReply } from './reply.ts';

export async function openServerModel(address: string, name: string): Promise<Model> {
  const connection = await connect(address);
  const refused = new Set<Parameter>();
  let usageIsMissing = false;

  async function send(request: ModelRequest, signal: AbortSignal): Promise<Reply | Complaint | null> {
    let text: string;
    try {
      // A signal of its own for each call, so that listeners never pile up on the run's.
      const options = { headers: { 'X-Thistle-Step': request.step }, signal: AbortSignal.any([signal]) };
      const call = connection.api.chat.completions.create(requestBody(name, request, refused), options);
      text = await (await call.asResponse()).text();
    } catch (error) {
      signal.throwIfAborted();
      const complaint = complaintIn(error);
      if (!complaint) throw unreachable(error, connection);
      return complaint;
    }
    return readReply(parseJson(text));
  }

  async function complete(request: ModelRequest, signal: AbortSignal): Promise<Reply> {
    const alreadyLeftOut = new Set(refused);
    const outcome = await send(request, signal);
    if (!outcome)
      throw new ModelError('passing', `${connection.host} sent a reply that was empty or could not be read.`);
    if ('finish' in outcome) {
      usageIsMissing ||= outcome.inputTokens === 0;
      return outcome;
    }
    if (isFiltered(outcome)) return { text: '', finish: 'refused', thought: false, inputTokens: 0, outputTokens: 0 };

    // Servers object to one parameter at a time, and each is given up only once.
    const objections = refusedParameters(outcome).filter((parameter) => !alreadyLeftOut.has(parameter));
    if (objections.length === 0) throw refusal(outcome, connection, name);
    for (const parameter of objections) refused.add(parameter);
    return complete(request, signal);
  }

  return {
    identity: `${connection.baseUrl} ${name}`,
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
