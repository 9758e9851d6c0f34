import type { Response } from 'express';
import type { ClientProtocol, StreamWriter } from '../spec/client-protocol.ts';
import { type GatewayError, sendable } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { EventStream } from './event-stream.ts';

/** Anthropic's own protocol, which needs no translation. */
export const MESSAGES: ClientProtocol = {
  name: 'messages',
  request: (body) => body as MessagesRequest,
  reply: (reply) => reply,
  stream: (send) => ({
    event: (event) => send(event.type, JSON.stringify(event)),
    error: (error) => send('error', JSON.stringify(error)),
  }),
  error: (error) => ({ status: error.status, body: error }),
};

/** Writes a turn's response, in the client's protocol. */
export class Responder {
  protocol = MESSAGES;
  /** Set when the client asked for a stream that the gateway writes itself. */
  events: EventStream | undefined;
  /** Writes the errors of a request that is no turn, but comes from a client of another protocol. */
  errorReply: ClientProtocol['error'] | undefined;
  readonly #res: Response;
  #writer: StreamWriter | undefined;

  constructor(res: Response) {
    this.#res = res;
  }

  get isClosed(): boolean {
    return this.#res.destroyed || this.#res.writableEnded;
  }

  /** Prepares a stream. Nothing is sent before the writer's first event. */
  openStream(silenceMs: number, onSilence: () => void): StreamWriter {
    this.events = new EventStream(this.#res, silenceMs, onSilence);
    return (this.#writer = this.protocol.stream(this.events.send));
  }

  setHeaders(headers: Record<string, unknown>): void {
    if (this.#res.headersSent) return;
    for (const [name, value] of Object.entries(sendable(headers))) this.#res.setHeader(name, value);
  }

  /** Not `res.json`: the app's JSON settings and ETags have no place in this API. */
  send(status: number, value: unknown): void {
    const res = this.#res;
    const text = JSON.stringify(value);
    res.statusCode = status;
    res.setHeader('content-type', 'application/json');
    res.setHeader('content-length', Buffer.byteLength(text));
    res.end(text);
  }

  /** Answers with an error, or ends a stream that has begun with one. */
  fail(error: GatewayError, requestId: string): void {
    const { events } = this;
    if (events?.begun) {
      this.#writer?.error(error);
      return events.end();
    }
    events?.pause();
    if (this.#res.headersSent) return void this.#res.destroy();
    const { status, body, headers } = this.errorReply?.(error) ?? this.protocol.error(error);
    const retry = error.retryable ? undefined : { 'x-should-retry': 'false' };
    this.setHeaders({ 'request-id': requestId, ...error.headers, ...retry, ...headers });
    this.send(status, body);
  }
}
