import { APICallError, type LanguageModelV4StreamResult } from '@ai-sdk/provider';
import type { WireEvent } from '@turnout/core';
import { lenient, redact } from '@turnout/core/kit';
import { errorBodyOf, type Sent, withoutKeysIn } from './errors.ts';

/** The model hides its key, so no header of the reply is passed on that could quote it. */
const PLAIN_HEADER = /^(content-type|(x-|x-amzn-)?request-?id|retry-after(-ms)?)$/;

const bytesOf = (value: unknown): Buffer =>
  Buffer.from(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/**
 * Tells a recorder as much of one call as the AI SDK shows. That is never the model's own headers, and its URL only
 * after a failure. A stream is written anew from its parsed events.
 */
export class WireReport {
  readonly #tell: (event: WireEvent) => void;
  readonly #sent: Sent;
  #hasTold = false;

  constructor(tell: (event: WireEvent) => void, sent: Sent) {
    this.#tell = tell;
    this.#sent = sent;
  }

  answered({ request, response }: LanguageModelV4StreamResult): void {
    if (request?.body === undefined) return;
    this.#tellRequest('', request.body);
    this.#tellReply(200, { ...response?.headers, 'content-type': 'text/event-stream' });
  }

  event(value: unknown): void {
    if (!this.#hasTold) return;
    const { type, error } = lenient.record(value);
    const isError = error !== undefined || /error|failed/.test(lenient.string(type));
    const shown = isError ? withoutKeysIn(value, undefined, this.#sent) : value;
    this.#tell({ type: 'bytes', chunk: bytesOf(`data: ${JSON.stringify(shown)}\n\n`) });
  }

  failed(error: unknown): void {
    if (this.#hasTold || !APICallError.isInstance(error)) return;
    const url = URL.parse(error.url);
    this.#tellRequest(url ? url.origin + url.pathname : '', error.requestBodyValues);
    if (error.statusCode === undefined) return;
    this.#tellReply(error.statusCode, error.responseHeaders);
    this.#tell({ type: 'bytes', chunk: bytesOf(errorBodyOf(error, this.#sent)) });
  }

  #tellRequest(url: string, body: unknown): void {
    this.#hasTold = true;
    const shown = Object.entries(this.#sent ?? {}).map(([name, value]) => [
      name.toLowerCase(),
      redact(value, this.#sent),
    ]);
    const headers = Object.fromEntries(shown) as Record<string, string>;
    this.#tell({ type: 'sent', method: 'POST', url, headers, body: [bytesOf(body)], redact: String });
  }

  #tellReply(status: number, headers: Record<string, string> = {}): void {
    const plain = Object.entries(headers).filter(([name]) => PLAIN_HEADER.test(name));
    this.#tell({ type: 'response', status, headers: Object.fromEntries(plain) });
  }
}
