import type { IncomingMessage } from 'node:http';
import { GatewayError } from '@turnout/core';
import type { Turn } from '@turnout/core/internal';
import { isEventStream, removeHopByHop } from './headers.ts';

/** A client that reads nothing for this long is dropped, and frees its upstream. */
const STALL_MS = 5 * 60_000;
const LINE_FEED = 0x0a;
/** Ends an event that is half sent. Its last `event` line names it, and clients do not read the data of a ping. */
const AS_PING = '\nevent: ping\n\n';

export const brokeOff = (): GatewayError => new GatewayError(502, "Anthropic's reply broke off.");

/** Gives the client the status and the headers of a reply. The reason phrase is left out, since it may be anything. */
function copyHead({ res }: Turn, reply: IncomingMessage): void {
  const headers = { ...reply.headers };
  removeHopByHop(headers);
  delete headers['transfer-encoding'];
  // `compression()` adds `flush`, and would hold the events back.
  if (isEventStream(headers) && 'flush' in res) {
    headers['cache-control'] = `${headers['cache-control'] ?? 'no-cache'}, no-transform`;
  }
  for (const [name, value] of Object.entries(headers)) {
    // CORS is the gateway's own policy, so an `access-control-*` header that it has set stays.
    if (value === undefined || (name.startsWith('access-control-') && res.hasHeader(name))) continue;
    if (name === 'vary') res.appendHeader(name, value);
    else if (!/[^\t -~\x80-\xff]/.test(String(value))) res.setHeader(name, value);
  }
  res.statusCode = reply.statusCode ?? 502;
}

/** Relays a reply as the bytes that it is, beginning with those that were `held`. One that breaks off reaches the client broken off. */
export function pipeReply(
  turn: Turn,
  reply: IncomingMessage,
  held: readonly Buffer[],
  idleTimeoutMs: number,
): void {
  const { res } = turn;
  const streams = isEventStream(reply.headers);
  copyHead(turn, reply);
  if (streams) res.flushHeaders();

  // An error event can be added only to a stream that is not compressed and has no fixed length.
  const isPlain = streams && !reply.headers['content-encoding'] && !reply.headers['content-length'];
  let betweenEvents = true;
  const stall = setTimeout(() => res.writableNeedDrain && res.destroy(), Math.min(STALL_MS, idleTimeoutMs));
  const withdraw = turn.stopper.onStop((reason) => {
    if (reason instanceof GatewayError) {
      turn.noteFailure(reason);
      const event = `event: error\ndata: ${JSON.stringify(reason)}\n\n`;
      if (isPlain) res.end(betweenEvents ? event : AS_PING + event);
    }
    reply.unpipe(res).destroy();
  });

  const follow = (chunk: Buffer): void => {
    betweenEvents = chunk.at(-1) === LINE_FEED && chunk.at(-2) === LINE_FEED;
    stall.refresh();
  };
  const onClose = (): void => {
    withdraw();
    if (reply.readableEnded || res.writableEnded || res.destroyed) return;
    turn.noteFailure(turn.stopped instanceof GatewayError ? turn.stopped : brokeOff());
    res.destroy();
  };
  for (const chunk of held) {
    follow(chunk);
    res.write(chunk);
  }
  reply.on('data', follow);
  if (reply.closed) onClose();
  else reply.once('close', onClose);
  if (res.closed) clearTimeout(stall);
  else res.once('close', () => clearTimeout(stall));
  reply.pipe(res);
}
