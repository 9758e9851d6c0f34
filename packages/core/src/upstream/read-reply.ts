import { scrubbed, withoutSecrets } from '../helpers/redact.ts';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { parseJson } from '../spec/values.ts';
import { checkValueCount, eventReader, STRAY } from './event-reader.ts';
import { isFailure, isStrayFailure } from './failures.ts';
import type { Reply } from './reply.ts';
import { upstreamError } from './upstream-error.ts';
import { UNMISTAKABLE_SECRET } from './wire-tap.ts';

export interface SseEvent {
  /** The name of the event, if it has one. `body` when the upstream sent one JSON value and no stream. */
  event: string | undefined;
  /** The parsed JSON, or the string `[DONE]`. */
  data: unknown;
}

/** One event of a stream, before its data is parsed as JSON. An event named `error` is a failure. */
export interface Frame {
  event?: string;
  data: string;
}

/** Takes the next bytes of one reply, and gives the events that they complete. */
export type FrameReader = (chunk: Buffer) => Iterable<Frame>;

/** A call whose reply is read as it comes. */
export interface StreamedCall {
  /** Makes the call. That happens when the first of its reply is asked for. */
  open(): Promise<Reply>;
  onBytes(): void;
  /** Gives what to throw for a failure. */
  explained(error: unknown): unknown;
}

/** Some servers leave out the blank line after their last event. */
const LAST_LINES = Buffer.from('\n\n');

/** The content types of one document, such as `application/vnd.api+json` and AWS's `application/x-amz-json-1.1`. */
const DOCUMENT_TYPE = /^[^;]*(\/(json|x-amz-json)\b|\+json\b|html)/;

const unreadable = (): GatewayError =>
  new GatewayError(502, "The upstream answered with neither JSON nor events. Check the provider's baseUrl.");

/** Makes the function that parses one event. It gives nothing for an event that is to be skipped. */
function eventParser(secrets: readonly string[]): (frame: Frame) => SseEvent | undefined {
  const long = secrets.filter((secret) => secret.length >= UNMISTAKABLE_SECRET);
  const failure = (value: unknown): GatewayError => upstreamError(scrubbed(value, secrets));
  return ({ event, data: text }) => {
    if (event === STRAY) {
      const said = text.replace(/^error: ?/, '');
      const json = parseJson(said);
      if (said !== text || isStrayFailure(text, json)) throw failure(json ?? said);
      return undefined;
    }
    const data = parseJson(long.some((secret) => text.includes(secret)) ? withoutSecrets(text, long) : text);
    if (data === undefined) {
      if (event === 'error' || isFailure(text)) throw failure(text);
      if (text.trim() === '') return undefined;
      if (text.trim() === '[DONE]') return { event, data: '[DONE]' };
      throw new GatewayError(502, 'The upstream sent an event that is not valid JSON.');
    }
    if (event === 'error' || isFailure(data)) throw failure(data);
    if (!event?.endsWith('.failed') && !text.includes('"error"')) return { event, data };
    // A reader may find an error deeper inside the event, and quote it.
    return { event, data: scrubbed(data, secrets) };
  };
}

/** Reads a 200 that holds one JSON value. Some hosts put an error there. */
export async function readJson(reply: Reply): Promise<unknown> {
  const { headers, secrets } = reply;
  const chunks: Buffer[] = [];
  if (!(await reply.readUpTo(LIMITS.eventBytes, chunks))) {
    throw new GatewayError(502, `The upstream's reply is larger than ${LIMITS.eventBytes >> 20} MB.`);
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  checkValueCount(text);
  const value = parseJson(text);
  if (value === undefined) throw unreadable();
  if (isFailure(value)) throw upstreamError(scrubbed(value, secrets), { headers });
  return value;
}

export async function* readEvents(
  call: StreamedCall,
  frames: FrameReader | undefined,
): AsyncGenerator<SseEvent> {
  let reply: Reply | undefined;
  try {
    reply = await call.open();
    const type = String(reply.headers['content-type']).toLowerCase();
    // Some streams have no content type, so a reply is read as a stream unless its type is JSON or HTML.
    if (DOCUMENT_TYPE.test(type)) return yield { event: 'body', data: await readJson(reply) };
    const read = frames ?? eventReader({ strays: true, jsonLines: /ndjson|jsonl/.test(type) });
    const parse = eventParser(reply.secrets);
    let hadEvent = false;
    for (let ended = false; !ended; ) {
      const chunk = await reply.read();
      ended = !chunk;
      if (ended && frames) break;
      call.onBytes();
      for (const message of read(chunk ?? LAST_LINES)) {
        const event = parse(message);
        if (!event) continue;
        hadEvent = true;
        yield event;
      }
    }
    if (!hadEvent) throw unreadable();
  } catch (error) {
    reply?.drop();
    throw call.explained(error);
  } finally {
    reply?.release();
  }
}

export async function* readBytes(call: StreamedCall): AsyncGenerator<Buffer> {
  let reply: Reply | undefined;
  try {
    reply = await call.open();
    for (let chunk = await reply.read(); chunk; chunk = await reply.read()) {
      call.onBytes();
      yield chunk;
    }
  } catch (error) {
    throw call.explained(error);
  } finally {
    reply?.release();
  }
}
