import type { OutgoingHttpHeader, OutgoingHttpHeaders, ServerResponse } from 'node:http';

/**
 * Receives the handler's reply in place of the client. `write` returns false when the writer should wait for `drain`.
 */
export interface Sink {
  write(chunk: Buffer): boolean;
  end(chunk: Buffer): void;
  flushHeaders(): void;
}

/** Writes to the real client. The status and headers can be changed until it is first used. */
export interface Outlet extends Sink {
  /** Pushes what was written through a `compression()` that is mounted earlier. */
  flush(): void;
}

type Method = (...args: unknown[]) => unknown;
type Methods = Record<'writeHead' | 'write' | 'end' | 'flushHeaders', Method> & { flush?: Method };

/** Does to the status and headers what `writeHead` would, and sends nothing. */
function applyHead(res: ServerResponse, [status, ...rest]: unknown[]): void {
  res.statusCode = status as number;
  if (typeof rest[0] === 'string') res.statusMessage = rest[0];
  const headers = rest.find((value) => typeof value === 'object') as
    | OutgoingHttpHeaders
    | unknown[]
    | undefined;
  const list = Array.isArray(headers) ? headers : Object.entries(headers ?? {});
  const flat = (Array.isArray(list[0]) ? list.flat() : list) as OutgoingHttpHeader[];
  for (let at = 0; at < flat.length; at += 2) res.removeHeader(flat[at] as string);
  for (let at = 0; at < flat.length; at += 2) res.appendHeader(flat[at] as string, flat[at + 1] as string);
}

function bytesOf([chunk, encoding]: unknown[]): Buffer {
  if (chunk == null || typeof chunk === 'function') return Buffer.alloc(0);
  // A copy, since the writer may use its buffer again while this one is held.
  if (typeof chunk !== 'string') return Buffer.from(chunk as Uint8Array);
  return Buffer.from(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : 'utf8');
}

function callbackOf(args: unknown[]): (() => void) | undefined {
  return args.find((value): value is () => void => typeof value === 'function');
}

/**
 * Calls `choose` once the status and headers are known. If it returns no sink, the reply goes straight to the client.
 */
export function intercept(res: ServerResponse, choose: (outlet: Outlet) => Sink | undefined): void {
  const methods = res as unknown as Methods;
  const { writeHead, write, end, flushHeaders, flush } = methods;
  let chosen = false;
  let sink: Sink | undefined;
  let ended = false;
  let opened = false;

  function open(method: Method | undefined, ...args: unknown[]): unknown {
    if (!opened) Reflect.deleteProperty(res, 'headersSent');
    opened = true;
    return method?.apply(res, args);
  }
  const outlet: Outlet = {
    write: (chunk) => open(write, chunk) !== false,
    end: (chunk) => void open(end, chunk),
    flushHeaders: () => void open(flushHeaders),
    flush: () => void open(flush),
  };

  function sinkOf(): Sink | undefined {
    if (chosen) return sink;
    chosen = true;
    sink = choose(outlet);
    // The handler must see the reply as begun, or it could start a second one after a failure.
    if (sink) Object.defineProperty(res, 'headersSent', { value: true, configurable: true });
    return sink;
  }

  methods.writeHead = (...args) => {
    if (chosen) return sink && !opened ? res : writeHead.apply(res, args);
    applyHead(res, args);
    return sinkOf() ? res : writeHead.call(res, res.statusCode);
  };
  methods.flushHeaders = () => (sinkOf() ?? outlet).flushHeaders();
  methods.write = (...args) => {
    const target = ended ? undefined : sinkOf();
    if (!target) return write.apply(res, args);
    const hasRoom = target.write(bytesOf(args));
    const done = callbackOf(args);
    if (done && hasRoom) process.nextTick(done);
    else if (done) write.call(res, Buffer.alloc(0), done);
    return hasRoom;
  };
  methods.end = (...args) => {
    const target = ended ? undefined : sinkOf();
    ended = true;
    if (!target) return end.apply(res, args);
    const done = callbackOf(args);
    if (done) res.once('finish', done);
    target.end(bytesOf(args));
    return res;
  };
}
