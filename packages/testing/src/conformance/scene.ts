import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { gateway, type Logger, type MessagesRequest, type Provider, type Reply } from '@turnout/core';
import express from 'express';
import { type Listening, listen } from '../listen.ts';
import { mockUpstream } from '../mock/mock-upstream.ts';
import type { MockReply, RecordedRequest } from '../mock/types.ts';
import { carries, onWire } from './on-wire.ts';
import type { ConformanceOptions } from './types.ts';

const SILENT: Logger = { debug() {}, info() {}, warn() {}, error() {} };

type Fields = Partial<MessagesRequest>;

/** A provider between a real gateway and a mock upstream, for the length of one check. */
export class Scene {
  readonly options: ConformanceOptions;
  readonly model: string;
  /** What the upstream has received. */
  requests: RecordedRequest[] = [];
  /** Each request that the provider was given, and a copy from before. */
  readonly given: { request: MessagesRequest; before: string }[] = [];
  /** What a timeout should be blamed on. */
  waitingFor = 'the provider to answer';
  /** The header `x-turnout-omitted` of the last reply to `ask`. */
  omitted = '';
  readonly #servers: Listening[] = [];
  readonly #signal: AbortSignal;
  #url = '';
  #reply: MockReply = {};
  #raw: MockReply | undefined;

  constructor(options: ConformanceOptions, signal: AbortSignal) {
    this.options = options;
    this.model = options.model ?? 'test-model';
    this.#signal = signal;
  }

  async open(): Promise<void> {
    const { wire } = this.options;
    const mock = await mockUpstream(
      (request) => (wire ? (this.#raw = onWire(this.#reply, request, wire)) : this.#reply),
      { strict: !wire },
    );
    this.#servers.push(mock);
    this.requests = mock.requests;
    const provider = this.#watched(await this.options.provider(mock.url));
    const routes = [{ model: 'client-alias', provider, upstreamModel: this.model }];
    const server = await listen(express().use(gateway({ routes, log: SILENT })));
    this.#servers.push(server);
    this.#url = server.url;
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((server) => server.close()));
  }

  /** Sends a request that the upstream answers with `reply`. */
  post(reply: MockReply, fields: Fields = {}, signal: AbortSignal = this.#signal): Promise<Response> {
    this.#reply = reply;
    const messages = [{ role: 'user', content: 'Hello' }];
    return fetch(`${this.#url}/v1/messages`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'anthropic-version': '2023-06-01' },
      body: JSON.stringify({ model: 'client-alias', max_tokens: 4096, messages, ...fields }),
      signal,
    });
  }

  /** Like `post`, for a request that must succeed at the first try. */
  async ask(reply: MockReply, fields?: Fields): Promise<Reply> {
    const before = this.requests.length;
    const response = await this.post(reply, fields);
    const text = await response.text();
    this.omitted = response.headers.get('x-turnout-omitted') ?? '';
    const refused = this.requests.find((request) => request.refused)?.refused;
    const hint =
      this.requests[0]?.protocol === 'other' ? ' Give providerConformance a `wire` for this protocol.' : '';
    assert.ok(refused === undefined, `The upstream refused the request: ${refused}${hint}`);
    assert.ok(response.ok, `The client got a ${response.status}: ${text}`);
    assert.ok(this.requests.length > before, 'The provider did not call the URL that it was given.');
    return JSON.parse(text) as Reply;
  }

  get last(): RecordedRequest {
    const request = this.requests.at(-1);
    assert.ok(request, 'The provider did not call the URL that it was given.');
    return request;
  }

  /** Asserts that each value, by its description, is somewhere in the last upstream request. */
  assertSent(values: Record<string, string>): void {
    const { path, text } = this.last;
    for (const [what, value] of Object.entries(values)) {
      assert.ok(
        text.includes(value) || decodeURIComponent(path).includes(value),
        `The upstream did not get ${what}.`,
      );
    }
  }

  /** Whether the protocol had a place for this value of the last reply. */
  carried(value: string): boolean {
    return !this.#raw || carries(this.#raw, value);
  }

  async until(waitingFor: string, condition: () => boolean): Promise<void> {
    this.waitingFor = waitingFor;
    while (!condition()) await sleep(5, undefined, { signal: this.#signal });
  }

  #watched(provider: Provider): Provider {
    assert.ok(typeof provider?.stream === 'function', '`provider` must return { name, async *stream() }.');
    return {
      name: provider.name,
      defaults: provider.defaults,
      model: (id) => provider.model?.(id),
      stated: (id) => provider.stated?.(id),
      stream: (request, context) => {
        this.given.push({ request, before: JSON.stringify(request) });
        return provider.stream(request, context);
      },
    };
  }
}
