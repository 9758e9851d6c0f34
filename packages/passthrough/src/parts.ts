import type { MessagesRequest, Part, ProviderContext } from '@turnout/core';
import type { Turn } from '@turnout/core/internal';
import { isForced, readMessages } from '@turnout/core/kit';
import { translatedHeaders, upstreamHeaders } from './headers.ts';
import { keyFor } from './key.ts';
import { type Anthropic, toSend } from './relay.ts';

/** The kit's client sets these for the bytes that it sends. */
const FRAMING = /^(host|accept|accept-encoding|content-.*|transfer-encoding)$/;
const FOR_THE_CLIENT = /^(request-id|anthropic-.*)$/;

function pick(headers: Record<string, unknown>, keeps: (name: string) => boolean): Record<string, string> {
  const kept = Object.entries(headers).filter(([name, value]) => value !== undefined && keeps(name));
  return Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
}

/** Anthropic's reply as parts, for a turn whose reply cannot go as the bytes that it is. */
export async function* partsOf(
  anthropic: Anthropic,
  turn: Turn,
  request: MessagesRequest,
  context: ProviderContext,
): AsyncGenerator<Part> {
  const { req, isTranslated } = turn;
  const isClientsOwn = turn.depth === 0 && !isTranslated;
  const body = toSend(isClientsOwn ? request : { ...request, stream: true });
  const given = isTranslated ? translatedHeaders(req.headers) : req.headers;
  const sent = upstreamHeaders(anthropic.url, given, await keyFor(turn, anthropic));
  const query = (isClientsOwn && /\?.*/.exec(req.url)?.[0]) || '';
  let received: Record<string, string> = {};
  const events = anthropic.client.events(body, context, {
    url: `${anthropic.url}/v1/messages${query}`,
    headers: { 'anthropic-version': '2023-06-01', ...pick(sent, (name) => !FRAMING.test(name)) },
    onHeaders: (all) => void (received = pick(all, (name) => FOR_THE_CLIENT.test(name))),
  });
  yield* readMessages(events, {
    // Claude's own signatures go back to it as they are.
    signatures: { seal: (signature) => signature },
    mayRestate: false,
    cap: body.max_tokens,
    forcesTool: isForced(body.tool_choice),
    anthropicHeaders: () => received,
  });
}
