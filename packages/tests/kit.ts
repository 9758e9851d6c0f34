import { once } from 'node:events';
import { createServer } from 'node:http';
import Anthropic from '@anthropic-ai/sdk';
import { afterEach } from '@jest/globals';
import { defineProvider, observe } from '@turnout/core';
import express from 'express';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** Runs when the current test ends. */
export function afterTest(cleanUp) {
  cleanUps.push(cleanUp);
}

/** Serves a request listener on loopback until the current test ends, and returns its URL. */
export async function listen(listener) {
  // On a stalled machine, the server's idle timer could close a connection just as the client uses it again.
  const server = createServer({ keepAliveTimeout: 0 }, listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterTest(() => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export function parseEvents(text) {
  return text
    .split('\n')
    .filter((line) => line.startsWith('data: ') && line !== 'data: [DONE]')
    .map((line) => JSON.parse(line.slice(6)));
}

/** A client for a gateway. `post` gives `{ status, headers, text, json, events }`. */
export function clientOf(url) {
  async function post(body, { path = '/v1/messages', headers = {}, signal } = {}) {
    const response = await fetch(url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
      signal,
    });
    const text = await response.text();
    const type = response.headers.get('content-type') ?? '';
    return {
      status: response.status,
      headers: response.headers,
      text,
      json: type.includes('json') ? JSON.parse(text) : undefined,
      events: type.includes('event-stream') ? parseEvents(text) : undefined,
    };
  }
  return {
    url,
    post,
    count: (body, options) => post(body, { path: '/v1/messages/count_tokens', ...options }),
    sdk: new Anthropic({
      baseURL: url,
      apiKey: 'client-key',
      authToken: null,
      maxRetries: 0,
      timeout: 60_000,
    }),
  };
}

/** Mounts handlers on a new Express app, and returns a client for it. */
export async function serve(...handlers) {
  return clientOf(await listen(express().use(...handlers)));
}

/** A small valid request. */
export function ask(fields = {}) {
  return { model: 'test', max_tokens: 100, messages: [{ role: 'user', content: 'Hi' }], ...fields };
}

export const say = (text) => [
  { type: 'text', text },
  { type: 'finish', reason: 'end_turn' },
];

/**
 * A provider that yields the given parts, or those that a function of the call returns, and records its
 * `calls`. An error among the parts is thrown.
 */
export function scripted(script = say('Hello'), fields = {}) {
  const calls = [];
  const provider = defineProvider({
    name: 'scripted',
    ...fields,
    async *stream(request, context) {
      calls.push({ request, context });
      for await (const part of typeof script === 'function'
        ? await script(request, context, calls.length)
        : script) {
        if (part instanceof Error) throw part;
        yield part;
      }
    },
  });
  return Object.assign(provider, { calls });
}

export const quiet = { debug() {}, info() {}, warn() {}, error() {} };

/** Waits until a condition holds. It is tried every 10 ms, a bounded number of times. */
export async function until(condition, mostTries = 2000) {
  for (let tries = 0; tries < mostTries; tries++) {
    if (await condition()) return;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  throw new Error(`Never came true: ${condition}`);
}

/** A handler that records the events of every turn. `of(type)` waits for `turns` turns to end. */
export function recorder() {
  const events = [];
  const handler = (req, _res, next) => {
    observe(req, (event) => events.push(event));
    next();
  };
  const all = (type) => events.filter((event) => event.type === type);
  async function of(type, turns = 1) {
    await until(() => all('end').length >= turns);
    return all(type);
  }
  return Object.assign(handler, { events, of });
}

/** The options of `post` for a turn of a named conversation. */
export const inSession = (id, headers = {}) => ({ headers: { 'x-claude-code-session-id': id, ...headers } });

/** Never settles. */
export const forever = () => new Promise(() => {});
