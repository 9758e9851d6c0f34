import type { ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { isRecord } from '@turnout/core/internal';
import type { MockReply } from './types.ts';

/** A reply as text. A fault that is `true` strikes between `frames` and `closing`. */
export interface Wire {
  type: string;
  frames: string[];
  closing: string[];
}

export function sseFrame(data: unknown): string {
  const name = isRecord(data) && typeof data.type === 'string' ? `event: ${data.type}\n` : '';
  return `${name}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
}

/** A plain body counts as two events, its halves, so that a fault can fall inside it. */
export function bodyWire(body: unknown): Wire {
  const isText = typeof body === 'string';
  const text = isText ? body : (JSON.stringify(body) ?? '');
  // Never between the halves of a surrogate pair.
  const head = text.slice(0, text.length >> 1).replace(/[\uD800-\uDBFF]$/, '');
  return {
    type: isText ? 'text/plain' : 'application/json',
    frames: [head],
    closing: [text.slice(head.length)],
  };
}

/** Writes a reply with its faults. `onCut` runs just before the mock itself drops the connection. */
export async function send(
  res: ServerResponse,
  wire: Wire,
  reply: MockReply,
  onCut: () => void,
): Promise<void> {
  const fault = (['cut', 'hang', 'endEarly'] as const).find((name) => (reply[name] ?? false) !== false);
  const all = [...wire.frames, ...wire.closing];
  const at = fault ? reply[fault] : all.length;
  if (fault === 'hang' && at === 0) return;
  const bytes = Buffer.from(all.slice(0, typeof at === 'number' ? at : wire.frames.length).join(''));

  res.statusCode = reply.status ?? 200;
  res.setHeader('content-type', wire.type);
  for (const [name, value] of Object.entries(reply.headers ?? {})) res.setHeader(name, value);
  if (!fault && !reply.chunkSize) return void res.end(bytes);

  res.flushHeaders();
  const size = reply.chunkSize || bytes.length;
  for (let start = 0; start < bytes.length && !res.destroyed; start += size) {
    res.write(bytes.subarray(start, start + size));
    await setImmediate();
  }
  if (fault === 'cut') {
    onCut();
    res.socket?.destroySoon();
  } else if (fault !== 'hang') res.end();
}
