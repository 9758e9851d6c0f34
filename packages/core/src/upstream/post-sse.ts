import type { EventSourceMessage } from 'eventsource-parser';
import { GatewayError } from '../spec/errors.ts';
import { parseJson } from '../spec/values.ts';
import { transportError } from './connections.ts';
import { eventReader, STRAY } from './event-reader.ts';
import { isFailure, isStrayFailure, isUsualFailure } from './failures.ts';
import { type PostOptions, post, type Reply, readJson } from './post.ts';
import { scrubbed, withoutSecrets } from '../helpers/redact.ts';
import { upstreamError } from './upstream-error.ts';

export interface SseEvent {
  /** The name of the event, if it has one. `body` when the upstream sent one JSON value and no stream. */
  event: string | undefined;
  /** The parsed JSON, or the string `[DONE]`. */
  data: unknown;
}

/** A secret of this length cannot be a word of the answer, so it is removed from every event. */
const UNMISTAKABLE_SECRET = 20;
/** Some servers leave out the blank line after their last event. */
const LAST_LINES = Buffer.from('\n\n');

/** Makes the function that parses one event. It gives nothing for an event that is to be skipped. */
function eventParser(
  secrets: readonly string[],
  throwsFailures: boolean,
): (message: EventSourceMessage) => SseEvent | undefined {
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
    if (event === 'error' || isFailure(data)) {
      if (throwsFailures) throw failure(data);
    } else if (!event?.endsWith('.failed') && !text.includes('"error"')) return { event, data };
    // A reader may find an error deeper inside the event, and quote it.
    return { event, data: scrubbed(data, secrets) };
  };
}

/** The events of a call. Its options are made only when the first event is asked for. */
export async function* eventsOf(
  url: string | URL,
  optionsOf: () => PostOptions | Promise<PostOptions>,
  throwsFailures: boolean,
): AsyncGenerator<SseEvent> {
  const options = await optionsOf();
  let reply: Reply | undefined;
  try {
    reply = await post(url, 'text/event-stream', options);
    const type = String(reply.headers['content-type']);
    // Some streams have no content type, so only a type that rules one out is believed.
    if (/\/(json\b|html)/.test(type)) {
      return yield {
        event: 'body',
        data: await readJson(reply, throwsFailures ? isFailure : isUsualFailure),
      };
    }
    const read = eventReader({ strays: true, jsonLines: /ndjson|jsonl/.test(type) });
    const parse = eventParser(reply.secrets, throwsFailures);
    const chunks = reply.body[Symbol.asyncIterator]();
    for (let ended = false; !ended; ) {
      const step = await chunks.next();
      ended = step.done === true;
      options.onBytes?.();
      for (const message of read(ended ? LAST_LINES : (step.value as Buffer))) {
        const event = parse(message);
        if (event) yield event;
      }
    }
  } catch (error) {
    reply?.connection.destroy();
    throw transportError(error);
  } finally {
    reply?.connection.linger();
  }
}

/**
 * Posts, and yields the events of the reply. Every failure is a `GatewayError` that holds no credential.
 * Error events are yielded like any other: give them to `upstreamError`.
 *
 * @example
 * for await (const { data } of postSse(url, { headers, body, signal })) yield toPart(data);
 */
export function postSse(url: string | URL, options: PostOptions): AsyncGenerator<SseEvent> {
  return eventsOf(url, () => options, false);
}
