import {
  type BlockPart,
  type FinishPart,
  GatewayError,
  type MessagesRequest,
  type Next,
  type Part,
  type ToolChoice,
  type Usage,
} from '@turnout/core';
import { foldReply, mergeUsage } from '@turnout/core/kit';
import type { GatewayTool } from './gateway-tool.ts';
import { withPlainCalls } from './history.ts';
import { type GatewayCall, Round } from './round.ts';
import { replyUsage } from './usage.ts';

/** After this many calls to the model the turn pauses, as Anthropic's own loop does. */
const MOST_ROUNDS = 16;

async function resultOf({ id, tool, input }: GatewayCall): Promise<BlockPart> {
  return { type: 'block', block: { type: tool.resultType, tool_use_id: id, content: await tool.run(input) } };
}

/**
 * The `tool_choice` of the next round. A forced choice ends once it is met, or the model would have to search for
 * ever. When every tool has reached its limit, the model is told to answer.
 */
function nextChoice(
  { tools, tool_choice: choice }: MessagesRequest,
  called: readonly GatewayTool[],
): ToolChoice | null | undefined {
  const isSpent = (name: unknown): boolean => called.some((tool) => tool.name === name && tool.isSpent());
  if (tools?.every(({ name }) => isSpent(name))) return { type: 'none' };
  if (!choice) return choice;
  const { type, name, ...rest } = choice;
  const isMet = called.some((tool) =>
    type === 'any' ? tool.meetsChoice : type === 'tool' && tool.name === name,
  );
  return isMet ? { ...rest, type: 'auto' } : choice;
}

/** The request after a round. Its parts are folded as they are for the client, who sends the same blocks back. */
async function nextRequest(
  request: MessagesRequest,
  parts: readonly Part[],
  tools: readonly GatewayTool[],
  called: readonly GatewayTool[],
): Promise<MessagesRequest> {
  const { content } = await foldReply([...parts, { type: 'finish', reason: 'end_turn' }], request);
  const messages = [...request.messages, ...withPlainCalls([{ role: 'assistant', content }], tools)];
  const prepared = tools.reduce<MessagesRequest>((edited, tool) => tool.prepare?.(edited) ?? edited, {
    ...request,
    messages,
  });
  const choice = nextChoice(prepared, called);
  return choice ? { ...prepared, tool_choice: choice } : prepared;
}

/**
 * Whether `pause_turn` can cure this failure. Clearing and compaction run only at the start of a turn. So when search
 * results have filled the window, a client that uses either gets room by sending the paused reply back.
 */
function pauseMakesRoom(error: unknown, { context_management }: MessagesRequest): boolean {
  const overflowed = error instanceof GatewayError && error.overflow !== undefined;
  return (
    overflowed && Boolean(context_management?.edits?.some(({ type }) => /^(clear_tool|compact)/.test(type)))
  );
}

/**
 * Alternates between calling the model and running the gateway's tools, until the model answers or needs the client.
 * `original` is the client's own request.
 */
export async function* loop(
  tools: readonly GatewayTool[],
  first: MessagesRequest,
  next: Next,
  original: MessagesRequest,
): AsyncGenerator<Part> {
  const usages: Usage[] = [];
  const usage = (): Usage => replyUsage(usages, tools, original.model);
  let request = first;
  let bytes = 0;
  while (usages.length < MOST_ROUNDS) {
    const round = new Round(tools, bytes);
    let finish: FinishPart | undefined;
    try {
      for await (const part of next(request)) {
        if (part.type === 'finish') finish = part;
        else if (part.type === 'start' ? usages.length === 0 : round.push(part)) yield part;
      }
    } catch (error) {
      const isBetweenRounds = usages.length > 0 && round.bytes === bytes;
      if (isBetweenRounds && pauseMakesRoom(error, original)) break;
      throw error;
    }
    if (!finish) return;
    usages.push(mergeUsage(finish.usage));
    bytes = round.bytes;

    const { parts, calls } = round.end(finish.reason === 'end_turn' || finish.reason === 'tool_use');
    yield* parts;
    const results = await Promise.all(calls.map(resultOf));
    yield* results;

    if (calls.length === 0 || round.needsClient) return yield { ...finish, usage: usage() };
    const called = calls.map(({ tool }) => tool);
    request = await nextRequest(request, [...round.passed, ...results], tools, called);
  }
  yield { type: 'finish', reason: 'pause_turn', usage: usage() };
}
