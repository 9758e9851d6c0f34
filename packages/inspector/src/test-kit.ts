import { jest } from '@jest/globals';
import { gateway } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { mockUpstream } from '@turnout/testing';
import express from 'express';
import { afterTest, quiet, scripted, serve, until } from '../../tests/kit.ts';
import { inspector } from './index.ts';
import { prefixCache } from './prompt/test-kit.ts';

/** A provider that answers with the usage that `usageOf(request)` gives. */
export const reporting = (usageOf = prefixCache({ explicit: false }), fields = {}) =>
  scripted(
    (request) => [
      { type: 'text', text: 'Done.' },
      { type: 'finish', reason: 'end_turn', usage: usageOf(request) },
    ],
    fields,
  );

/** Gives a function that moves the clock on by some minutes, until the test ends. */
export function movableClock() {
  const real = Date.now;
  let offset = 0;
  const spy = jest.spyOn(Date, 'now').mockImplementation(() => real() + offset);
  afterTest(() => spy.mockRestore());
  return (minutes) => (offset += minutes * 60_000);
}

/** An inspector before a gateway that maps `gpt-*`, and a passthrough to an upstream with a prefix cache. */
export async function inspected(
  options: any = {},
  { routes = [{ model: 'gpt-*', provider: reporting() }], use = [] }: any = {},
) {
  const cache = prefixCache();
  const upstream = await mockUpstream(({ body, headers }) => ({
    text: 'Done.',
    usage: cache(body, headers['x-api-key'] ?? headers.authorization),
  }));
  afterTest(() => upstream.close());
  const turns = [];
  const warnings = [];
  const inspect = inspector({
    log: { ...quiet, warn: (message) => warnings.push(message) },
    ...options,
    onTurn(turn) {
      turns.push(turn);
      return options.onTurn?.(turn);
    },
  });
  const client = await serve(
    inspect,
    express.Router().use('/inspector', inspect.router).get('/metrics', inspect.metrics),
    gateway({ routes, use, log: quiet }),
    passthrough({ baseUrl: upstream.url }),
  );
  const get = async (path) => (await fetch(client.url + path)).text();
  const report = async (query = '') => JSON.parse(await get(`/inspector/conversations.json${query}`));
  return {
    ...client,
    upstream,
    turns,
    warnings,
    get,
    report,
    threads: async () => (await report()).conversations.flatMap(({ threads }) => threads),
    /** Sends a request, and gives the last record that it led to. */
    async turn(body, headers = {}) {
      const before = turns.length;
      await client.post(body, { headers });
      await until(() => turns.length > before);
      return turns.at(-1);
    },
  };
}
