import type { ServerResponse } from 'node:http';
import type { GatewayError } from '@turnout/core';
import { intercept, type Outlet, type Sink } from './intercept.ts';
import { type Head, judge, type Kind, type Rewrite } from './judge.ts';
import { eventRewriter } from './rewrite-events.ts';

const NOTHING = Buffer.alloc(0);
/** Headers that describe the reply which is replaced. */
const STALE_HEADER = /^(content-(encoding|md5|digest)|transfer-encoding|trailer|etag|retry-after(-ms)?)$/;

function kindOf(res: ServerResponse): Kind | undefined {
  const type = String(res.getHeader('content-type')).toLowerCase();
  if (type.includes('text/event-stream')) return 'events';
  if (res.statusCode >= 400) return 'error';
  return res.statusCode === 200 && type.includes('json') ? 'json' : undefined;
}

/** Sends the error at once, and discards whatever else the handler writes. */
function replace(res: ServerResponse, outlet: Outlet, error: GatewayError, ended: boolean): Sink {
  const body = Buffer.from(JSON.stringify(error));
  for (const name of res.getHeaderNames()) if (STALE_HEADER.test(name)) res.removeHeader(name);
  res.statusCode = error.status;
  res.statusMessage = 'Bad Request';
  res.setHeader('content-type', 'application/json');
  res.setHeader('content-length', body.length);
  res.setHeader('cache-control', 'no-store, no-transform');
  res.setHeader('x-should-retry', 'false');
  // The response stays open until the handler ends it, and the client's next request must not wait for that.
  if (!ended) res.setHeader('connection', 'close');
  outlet.write(body);
  return { write: () => true, end: () => outlet.end(NOTHING), flushHeaders() {} };
}

/** Lets the reply through. A late overflow in a stream can still be reworded. */
function pass(res: ServerResponse, outlet: Outlet, head: Head, rewrite: Rewrite): Sink {
  if (head.kind !== 'events' || head.encoding !== 'identity') return outlet;
  const map = eventRewriter(rewrite);
  res.removeHeader('content-length');
  return {
    write: (chunk) => outlet.write(map(chunk, false)),
    end: (chunk) => outlet.end(map(chunk, true)),
    flushHeaders: () => outlet.flushHeaders(),
  };
}

/** Holds the start of a reply for as long as it may turn out to be an overflow. */
function hold(res: ServerResponse, outlet: Outlet, head: Head, holdMs: number, rewrite: Rewrite): Sink {
  let held: Buffer = NOTHING;
  let onward: Sink | undefined;
  const timer = head.status < 400 ? setTimeout(giveUp, holdMs).unref() : undefined;
  res.once('close', () => clearTimeout(timer));

  function settle(sink: Sink, ended: boolean): boolean {
    const bytes = held;
    clearTimeout(timer);
    onward = sink;
    held = NOTHING;
    if (!ended) return sink.write(bytes);
    sink.end(bytes);
    return true;
  }

  function giveUp(): void {
    settle(pass(res, outlet, head, rewrite), false);
    outlet.flushHeaders();
    outlet.flush();
  }

  function take(chunk: Buffer, ended: boolean): boolean {
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const verdict = judge(head, held, ended, rewrite);
    if (verdict === 'wait') return true;
    return settle(
      verdict === 'pass' ? pass(res, outlet, head, rewrite) : replace(res, outlet, verdict, ended),
      ended,
    );
  }

  return {
    write: (chunk) => (onward ? onward.write(chunk) : take(chunk, false)),
    end: (chunk) => (onward ? onward.end(chunk) : take(chunk, true)),
    flushHeaders: () => onward?.flushHeaders(),
  };
}

/** Rewrites the overflow that a later handler writes to `res`, and leaves any other reply as it is. */
export function watchReply(res: ServerResponse, holdMs: number, rewrite: Rewrite): void {
  intercept(res, (outlet) => {
    const kind = kindOf(res);
    const encoding = String(res.getHeader('content-encoding') ?? 'identity').toLowerCase();
    return kind && hold(res, outlet, { kind, status: res.statusCode, encoding }, holdMs, rewrite);
  });
}
