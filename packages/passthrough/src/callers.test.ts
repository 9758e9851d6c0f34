import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { gateway, identify } from '@turnout/core';
import { recorder, serve } from '../../tests/kit.ts';
import { passthrough } from './index.ts';
import { anthropic, ask, json, raw, refusal } from './test-kit.ts';

const PAGE = {
  data: [{ id: 'claude-opus' }, { id: 'claude-haiku' }, { id: 'claude-sonnet' }],
  has_more: false,
  first_id: 'claude-opus',
  last_id: 'claude-sonnet',
};

async function list(models, respond, path = '/v1/models') {
  const { baseUrl } = await anthropic(respond);
  const { url } = await serve(
    identify(() => ({ id: 'ann', models })),
    passthrough({ baseUrl }),
  );
  const reply = await fetch(url + path);
  return [reply.status, await reply.json()];
}

test.each(['/v1/models', '/v1//models?limit=9', '/v1/Models/'])(
  "%s lists only the caller's models",
  async (path) => {
    const haiku = { data: [{ id: 'claude-haiku' }], first_id: 'claude-haiku', last_id: 'claude-haiku' };
    expect(await list(['*haiku'], json(200, PAGE), path)).toEqual([200, { ...PAGE, ...haiku }]);
  },
);

test('the cursor to the next page, the list of a caller with no limit, and a refusal stay as they are', async () => {
  const [, page] = await list(['*haiku'], json(200, { ...PAGE, has_more: true }));
  expect([page.data.length, page.last_id]).toEqual([1, 'claude-sonnet']);
  expect(await list(undefined, json(200, PAGE))).toEqual([200, PAGE]);
  expect(await list(['*haiku'], refusal(401))).toMatchObject([
    401,
    { error: { message: 'From Anthropic.' } },
  ]);
});

test("the company's key goes only to the path that was checked, in its plain spelling", async () => {
  const { baseUrl, seen } = await anthropic();
  const provider = passthrough({ baseUrl, apiKey: 'company-key' });
  const { url } = await serve(gateway({ routes: [{ model: '*', provider }] }));
  for (const path of ['/v1/files/..%2fmessages?beta=true', '/v1//Messages/']) {
    await text(await raw(url, { path }));
  }
  expect(seen.map((request) => request.url)).toEqual(['/v1/messages?beta=true', '/v1/messages']);
});

test.each([
  ['an unknown coding', json(200, {}, { 'content-encoding': 'novel' }), 1],
  ['a body that is no message', (res) => res.end('<html>'), 1],
  ['a refusal in an unknown coding', json(400, {}, { 'content-encoding': 'novel' }), 0],
])('%s is a call in the bill only if it was answered', async (_, respond, calls) => {
  const { baseUrl } = await anthropic(respond);
  const seen = recorder();
  const { url } = await serve(seen, passthrough({ baseUrl }));
  await text(await raw(url, { body: JSON.stringify(ask()) }));
  expect((await seen.of('usage')).map(({ estimated }) => estimated)).toEqual(Array(calls).fill(true));
});

const KEY = 'c2VjcmV0/a2V5+company';
const refusing = (message) => (res) => {
  const body = JSON.stringify({ type: 'error', error: { type: 'authentication_error', message }, more: 1 });
  res
    .writeHead(401, { 'content-type': 'application/json', 'content-encoding': 'gzip' })
    .end(gzipSync(body.replaceAll('/', '\\/')));
};

async function refusals(message) {
  const claude = passthrough({ baseUrl: (await anthropic(refusing(message))).baseUrl, apiKey: KEY });
  const routes = [{ model: 'alias', provider: claude, upstreamModel: 'claude-x' }];
  const { url, post } = await serve(gateway({ routes }), claude);
  return [
    (await post(ask())).json,
    (await post(ask({ model: 'alias', stream: true }))).json,
    await (await fetch(`${url}/v1/models/claude-x`)).json(),
  ];
}

test("a refusal that quotes the company's key reaches the caller without it", async () => {
  const error = { type: 'authentication_error', message: 'Bad key [redacted].' };
  expect(await refusals(`Bad key ${KEY}.`)).toMatchObject([{ error }, { error }, { error }]);
});

test("any other refusal of the company's key is relayed whole, where bytes are relayed", async () => {
  const body = { type: 'error', error: { type: 'authentication_error', message: 'No.' }, more: 1 };
  expect(await refusals('No.')).toEqual([body, { type: 'error', error: body.error }, body]);
});
