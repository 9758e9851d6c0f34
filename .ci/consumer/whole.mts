import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { countTokens, defineProvider, gateway, inspector } from 'turnout';

const shout = defineProvider({
  name: 'shout',
  async *stream(_request, { model }) {
    yield { type: 'text', text: model.toUpperCase() };
    yield { type: 'finish', reason: 'end_turn' };
  },
});

// @ts-expect-error The types are real: a route needs a provider.
assert.throws(() => gateway({ routes: [{ model: 'm' }] }));

const watch = inspector();
const app = express().use('/inspector', watch.router);
app.use(watch, gateway({ routes: [{ model: 'loud', provider: shout }], use: [countTokens()] }));
const server = app.listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const body = JSON.stringify({ model: 'loud', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });
assert.match(
  await (await fetch(`${url}/v1/messages`, { method: 'POST', body })).text(),
  /"LOUD".*"input_tokens":[1-9]/,
);

const page = await (await fetch(`${url}/inspector/`)).text();
const assets = [...page.matchAll(/(?:src|href)="([^"#:]+\.(?:js|css))"/g)];
assert.ok(assets.length > 0);
for (const [, asset] of assets) assert.equal((await fetch(`${url}/inspector/${asset}`)).status, 200, asset);
server.closeAllConnections();
server.close();
