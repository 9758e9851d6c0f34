// Uses the parts of `turnout` that load a file or a library of their own, which an install could have left out.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { defineProvider, gateway, textOf, turnout } from 'turnout';
import { lenient } from 'turnout/kit';
import { mockUpstream } from 'turnout/testing';

const shout = defineProvider({
  name: 'shout',
  async *stream({ messages, output_config }) {
    yield { type: 'text', text: output_config?.format ? '{}' : textOf(messages[0]?.content).toUpperCase() };
    yield { type: 'finish', reason: 'end_turn' };
  },
});

// @ts-expect-error The types are real: a route needs a provider.
assert.throws(() => gateway({ routes: [{ model: 'm' }] }));
assert.deepEqual([typeof lenient, typeof mockUpstream], ['object', 'function']);

const router = turnout({
  routes: [{ model: 'loud', provider: shout, vision: false }],
  passthrough: false,
  inspector: true,
  openaiEndpoints: true,
  ledger: { url: 'sqlite::memory:' },
});
const server = express().use(router).listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

async function ask(content: unknown, fields = {}, path = '/v1/messages'): Promise<string> {
  const body = JSON.stringify({
    model: 'loud',
    max_tokens: 99,
    messages: [{ role: 'user', content }],
    ...fields,
  });
  return (await fetch(url + path, { method: 'POST', body })).text();
}

assert.match(await ask('Hi'), /"HI".*"input_tokens":[1-9]/);
assert.match(await ask('Hi', {}, '/v1/chat/completions'), /"content":"HI"/);

// A PDF is read by a worker thread, from a file of its own.
const pdf = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>> endobj
4 0 obj <</Length 40>> stream
BT /F1 10 Tf 20 780 Td (paid twice) Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
trailer <</Root 1 0 R>>
%%EOF`;
const source = { type: 'base64', media_type: 'application/pdf', data: btoa(pdf) };
assert.match(await ask([{ type: 'document', source }]), /PAID TWICE/);

const format = { type: 'json_schema', schema: { type: 'object', required: ['a'] } };
assert.match(await ask('Hi', { output_config: { format } }), /required property/);

assert.match(await (await fetch(`${url}/usage.csv?by=model`)).text(), /loud/);

const page = await (await fetch(`${url}/inspector/`)).text();
const assets = [...page.matchAll(/(?:src|href)="([^"#:]+\.(?:js|css))"/g)];
assert.ok(assets.length > 0);
for (const [, asset] of assets) assert.equal((await fetch(`${url}/inspector/${asset}`)).status, 200, asset);
server.closeAllConnections();
server.close();
await router.close();
