import { randomBytes } from 'node:crypto';
import { isRaw, rawWire } from '../mock/answer.ts';
import { textOfWire } from '../mock/send.ts';
import type { MockReply, RecordedRequest } from '../mock/types.ts';
import type { ConformanceOptions, WireReply } from './types.ts';

const uniqueId = (): string => randomBytes(12).toString('hex');

function toWireReply(reply: MockReply): WireReply {
  const { status = 500, error, thinking, text = '', toolCalls = [], usage, stop = 'end_turn' } = reply;
  return {
    error: error === undefined ? undefined : { status, message: error },
    thinking: thinking === undefined ? undefined : { text: thinking, signature: uniqueId() },
    text,
    toolCalls: toolCalls.map((call) => ({ id: `call_${uniqueId()}`, ...call })),
    usage: {
      input_tokens: 20,
      output_tokens: 5,
      cache_read_input_tokens: 0,
      cache_creation_input_tokens: 0,
      ...usage,
    },
    stop,
  };
}

/** Renders a neutral reply with an author's `wire`, and notes the signature on the request if it was used. */
export function onWire(
  reply: MockReply,
  request: RecordedRequest,
  wire: NonNullable<ConformanceOptions['wire']>,
): MockReply {
  const said = toWireReply(reply);
  const raw = wire(said, request);
  if (!isRaw({ ...raw })) throw new TypeError('wire must return { events } or { body }');
  const { signature } = said.thinking ?? {};
  if (signature && carries(raw, signature)) request.signature = signature;
  // Nothing says which of these events close the answer, so a fault strikes in the middle.
  const place = (fault: MockReply['cut']): MockReply['cut'] =>
    fault === true && raw.events ? raw.events.length >> 1 : fault;
  return {
    status: reply.status,
    ...raw,
    headers: { ...reply.headers, ...raw.headers },
    chunkSize: reply.chunkSize,
    cut: place(reply.cut),
    endEarly: place(reply.endEarly),
    hang: place(reply.hang),
  };
}

export function carries(raw: MockReply, value: string): boolean {
  return textOfWire(rawWire(raw)).includes(value);
}
