import type { IncomingMessage } from 'node:http';
import { GatewayError, type MessagesRequest } from '@turnout/core';
import {
  type Call,
  mayAskFor,
  OUTAGE_BODY_MS,
  REFUSAL_BODY_MS,
  type RelayedReply,
  type Turn,
  wireTap,
} from '@turnout/core/internal';
import {
  forClaude,
  isRecord,
  lenient,
  type UpstreamClient,
  within,
  withoutWindowSuffix,
} from '@turnout/core/kit';
import { isGuarded } from './endpoints.ts';
import { bodyHeaders, credentialsIn, isEventStream, upstreamHeaders } from './headers.ts';
import { type KeySource, keyFor } from './key.ts';
import { pipeReply } from './pipe-reply.ts';
import type { Send } from './proxy.ts';
import { ReplyReader } from './reply-reader.ts';

/** Anthropic, as one `passthrough()` reaches it. */
export interface Anthropic extends KeySource {
  url: string;
  /** For bytes, through http-proxy-middleware. */
  send: Send;
  /** For a reply that is read. It adds no credential of its own. */
  client: UpstreamClient;
}

const MOST_HELD_BYTES = 1024 * 1024;

/** The request without what Anthropic would refuse: another model's blocks, and the `[1m]` suffix. */
export function toSend(request: MessagesRequest): MessagesRequest {
  const cleaned = forClaude(request);
  const model = withoutWindowSuffix(cleaned.model);
  return model === cleaned.model ? cleaned : { ...cleaned, model };
}

/**
 * Anthropic may read an odd path, such as /v1/files/..%2fmessages, as another endpoint than the one that was checked.
 * So where the gateway checks requests, or lends its key, it sends the plain spelling.
 */
function plainUrl(turn: Turn, key: string | undefined): string {
  const { req, path } = turn;
  return isGuarded(turn) || key !== undefined ? path + (/\?.*/.exec(req.url)?.[0] ?? '') : req.url;
}

/** Keeps the start of a reply from the client, until the reader has seen how it begins or the time is up. */
async function hold(turn: Turn, reply: IncomingMessage, reader: ReplyReader, ms: number): Promise<Buffer[]> {
  const held: Buffer[] = [];
  const full = Promise.withResolvers<void>();
  let size = 0;
  const keep = (chunk: Buffer): void => {
    held.push(chunk);
    if ((size += chunk.length) > MOST_HELD_BYTES) full.resolve();
  };
  const withdraw = turn.stopper.onStop(() => reply.destroy());
  reply.on('data', keep).resume();
  await within(ms, Promise.race([reader.opened, full.promise]));
  reply.pause().off('data', keep);
  withdraw();
  if (turn.stopped) throw turn.stopped;
  return held;
}

interface Outgoing {
  /** Without it, the request's own stream is piped. */
  body: Buffer | undefined;
  /** Set for a turn. */
  call?: Call;
  hasFallback?: boolean;
}

/** Sends a request, and resolves when it is known whether the reply is a failure. */
export async function relay(
  anthropic: Anthropic,
  turn: Turn,
  { body, call, hasFallback }: Outgoing,
): Promise<RelayedReply> {
  const key = await keyFor(turn, anthropic);
  const headers = bodyHeaders(upstreamHeaders(anthropic.url, turn.req.headers, key), body);
  const url = call ? plainUrl(turn, key) : turn.req.url;
  const tell = call?.sending();
  const tap =
    tell && wireTap(tell, { method: turn.req.method, url: new URL(anthropic.url + url), headers, body });
  const reply = await anthropic.send(turn, { headers, body, url });
  const { statusCode: status = 502 } = reply;
  tap?.response(status, reply.headers);
  call?.heard(lenient.string(reply.headers['request-id']) || undefined, status < 300);

  // A host may quote the gateway's own key in a refusal, and no caller may see that.
  const mayLeak = status >= 400 && Boolean(key);
  // Anthropic may answer 200, and say before any content that it is overloaded.
  const isHeld = mayLeak || (hasFallback && (status >= 400 || isEventStream(reply.headers)));
  const isRead = isHeld || tap || (call && (status >= 400 || !turn.observers.isEmpty));
  const reader = isRead
    ? new ReplyReader(turn, reply, { call, tap, credentials: credentialsIn(headers) })
    : undefined;
  if (!reader) call?.close();
  const waitMs = status < 400 ? turn.settings.pingIntervalMs : hasFallback ? OUTAGE_BODY_MS : REFUSAL_BODY_MS;
  const held = reader && isHeld ? await hold(turn, reply, reader, waitMs) : [];
  return {
    failure: reader?.openingFailure,
    deliver() {
      if (!(mayLeak && reader?.failure) || reader.isHarmless) {
        return pipeReply(turn, reply, held, anthropic.idleTimeoutMs);
      }
      reply.destroy();
      turn.fail(reader.failure);
    },
    discard() {
      reader?.drop();
      reply.destroy();
    },
  };
}

/** Gives Anthropic's list of models, without those that the caller may not ask for. */
export async function sendModels(anthropic: Anthropic, turn: Turn): Promise<void> {
  const key = await keyFor(turn, anthropic);
  const sent = upstreamHeaders(anthropic.url, turn.req.headers, key);
  const version = { 'anthropic-version': lenient.string(sent['anthropic-version']) || '2023-06-01' };
  const beta = sent['anthropic-beta'] && { 'anthropic-beta': String(sent['anthropic-beta']) };
  const page = await anthropic.client.json(
    undefined,
    { signal: turn.stopper.signal },
    {
      url: anthropic.url + plainUrl(turn, key),
      headers: { ...credentialsIn(sent), ...version, ...beta },
    },
  );
  if (!isRecord(page)) throw new GatewayError(502, "Anthropic's list of models could not be read.");
  const data = lenient.records(page.data).filter(({ id }) => mayAskFor(turn.caller, lenient.string(id)));
  // While there are more pages, these ids are the client's cursors, and must stay Anthropic's.
  const ends = page.has_more ? {} : { first_id: data[0]?.id ?? null, last_id: data.at(-1)?.id ?? null };
  turn.send(200, { ...page, data, ...ends });
}
