import type { IncomingMessage } from 'node:http';
import { decompressor, emit, eventReader, LIMITS, parseJson, stateOf } from '@turnout/core/internal';
import { isEventStream } from './headers.ts';
import { ReplyReader } from './reply-reader.ts';

async function readEvents(copy: AsyncIterable<Buffer>, reader: ReplyReader): Promise<void> {
  const read = eventReader();
  for await (const chunk of copy) {
    // Nearly all events are deltas, and those say nothing to an observer.
    for (const { event, data } of read(chunk))
      if (event !== 'content_block_delta') reader.read(parseJson(data));
  }
}

async function readWhole(copy: AsyncIterable<Buffer>, reader: ReplyReader): Promise<void> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of copy) {
    size += chunk.length;
    if (size > LIMITS.replyBytes) return;
    chunks.push(chunk);
  }
  reader.read(parseJson(Buffer.concat(chunks).toString()));
}

/** Tells the observers of `req` what the reply says. It reads a copy, and never holds the reply up. */
export function watchReply(req: IncomingMessage, reply: IncomingMessage): void {
  const state = stateOf(req);
  const copy = state.listeners && decompressor(reply.headers['content-encoding']);
  if (!copy) return;
  reply.on('data', (chunk: Buffer) => copy.destroyed || copy.write(chunk));
  reply.once('close', () => copy.end());

  const reader = new ReplyReader((event) => emit(req, event));
  const streams = isEventStream(reply.headers);
  // The client has the reply whatever happens to the copy, so what was read so far is reported.
  const conclude = (): void => {
    reader.end();
    const failed = streams && reader.outcome.errorType !== undefined;
    state.outcome = { ...state.outcome, ...reader.outcome, ...(failed && { status: 502 }) };
  };
  state.reading = (streams ? readEvents : readWhole)(copy, reader).then(conclude, conclude);
}
