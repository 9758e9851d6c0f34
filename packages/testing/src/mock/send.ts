import type { ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { isUint8Array } from 'node:util/types';
import { isRecord } from '@turnout/core/kit';
import type { MockReply } from './types.ts';

/** A reply as it is sent. A fault that is `true` strikes between `frames` and `closing`. */
export interface Wire {
  type: string;
  frames: Buffer[];
  closing: Buffer[];
}

export function sseFrame(data: unknown): Buffer {
  const name = isRecord(data) && typeof data.type === 'string' ? `event: ${data.type}\n` : '';
  return Buffer.from(`${name}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`);
}

/** A plain body counts as two events, its halves, so that a fault can fall inside it. */
export function bodyWire(body: unknown): Wire {
  const halves = (type: string, bytes: Buffer): Wire => {
    const middle = bytes.length >> 1;
    return { type, frames: [bytes.subarray(0, middle)], closing: [bytes.subarray(middle)] };
  };
  if (isUint8Array(body)) return halves('application/octet-stream', Buffer.from(body));
  if (typeof body === 'string') return halves('text/plain', Buffer.from(body));
  return halves('application/json', Buffer.from(JSON.stringify(body) ?? ''));
}

export function textOfWire({ frames, closing }: Wire): string {
  return Buffer.concat([...frames, ...closing]).toString();
}

/** Writes a reply with its faults. `onCut` runs just before the mock itself drops the connection. */
export async function send(
  res: ServerResponse,
  wire: Wire,
  reply: MockReply,
  onCut: () => void,
): Promise<void> {
  if (reply.reset) {
    onCut();
    return void res.destroy();
  }
  const fault = (['cut', 'hang', 'endEarly'] as const).find((name) => (reply[name] ?? false) !== false);
  const all = [...wire.frames, ...wire.closing];
  const at = fault ? reply[fault] : all.length;
  if (fault === 'hang' && at === 0) return;
  const bytes = Buffer.concat(all.slice(0, typeof at === 'number' ? at : wire.frames.length));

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
