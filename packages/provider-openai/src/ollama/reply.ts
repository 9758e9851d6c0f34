import { GatewayError, type SseEvent, upstreamError } from '@turnout/core';
import { hasCause, lenient, type Wire } from '@turnout/core/kit';

/** Ollama's own 404 is about a model, and says so. */
const lacksPath = ({ status, message }: GatewayError): boolean =>
  (status === 404 || status === 405) && !/\bmodel\b/i.test(message);

/** One line of the native stream as a chunk of Chat Completions. Each call comes whole, with parsed arguments. */
function toChunk(line: Wire, callsBefore: number): { chunk: Wire; calls: number } {
  const message = lenient.record(line.message);
  const tool_calls = lenient.records(message.tool_calls).map(({ id, function: call }, at) => {
    const { name, arguments: input } = lenient.record(call);
    return { index: callsBefore + at, id, function: { name, arguments: JSON.stringify(input ?? {}) } };
  });
  const delta = { content: message.content, reasoning: message.thinking, tool_calls };
  if (line.done !== true) return { chunk: { choices: [{ delta }] }, calls: tool_calls.length };
  const usage = {
    prompt_tokens: line.prompt_eval_count,
    completion_tokens: line.eval_count,
    prompt_tokens_details: { cached_tokens: line.prompt_eval_cached_count },
  };
  const finish_reason = line.done_reason === 'length' ? 'length' : 'stop';
  return { chunk: { choices: [{ delta, finish_reason }], usage }, calls: tool_calls.length };
}

/** The lines of Ollama's `/api/chat` as the events of a Chat Completions stream. `instead` serves a host with no such path. */
export async function* asChatEvents(
  lines: AsyncIterable<SseEvent>,
  instead: () => Promise<AsyncIterable<SseEvent>>,
): AsyncGenerator<SseEvent> {
  let callsSoFar = 0;
  let hasBegun = false;
  try {
    for await (const { data } of lines) {
      hasBegun = true;
      const line = lenient.record(data);
      if (line.error) throw upstreamError(line);
      const { chunk, calls } = toChunk(line, callsSoFar);
      callsSoFar += calls;
      yield { event: undefined, data: chunk };
      if (line.done === true) return yield { event: undefined, data: '[DONE]' };
    }
  } catch (error) {
    if (!(error instanceof GatewayError)) throw error;
    if (!hasBegun && lacksPath(error)) return yield* await instead();
    throw hasCause(error, 'overflow') ? GatewayError.promptTooLong(error.overflow, error) : error;
  }
}
