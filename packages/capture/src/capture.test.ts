import { createGoogle } from '@ai-sdk/google';
import { expect, test } from '@jest/globals';
import { defineMiddleware, requireToken, upstreamError } from '@turnout/core';
import { openaiEndpoints } from '@turnout/openai-endpoints';
import { passthrough } from '@turnout/passthrough';
import { aiSdk } from '@turnout/provider-ai-sdk';
import { anthropic } from '@turnout/provider-anthropic';
import express from 'express';
import { ask, scripted, serve, until } from '../../tests/kit.ts';
import { CLOUD_KEY, CLOUDS, mockCloud } from '../../tests/mock-clouds.ts';
import { capture } from './index.ts';
import { capturing, chatAt, gatewayOf, KEY, upstream } from './test-kit.ts';

const REFUSAL = {
  status: 401,
  body: { error: { message: 'Not you.' } },
  headers: { 'x-request-id': 'host-1' },
};
const ALWAYS = { when: 'always' };

test('keeps a failed turn as it was sent and answered, and no turn that succeeds', async () => {
  const host = await upstream([{ text: 'Fine.' }, REFUSAL]);
  const { post, kept, piece } = await capturing(gatewayOf(chatAt(host)));
  const body =
    '{ "model":"test", "max_tokens":9, "big": 12345678901234567891, "messages":[{"role":"user","content":"h\\u00e9 日本"}]}';
  await post(ask());
  const { headers } = await post(body, { path: '/v1/messages?beta=true' });

  const [{ turn, path }, ...others] = await kept(2);
  expect(others).toEqual([]);
  expect(turn).toMatchObject({
    id: headers.get('request-id'),
    status: 401,
    request: { url: '/v1/messages?beta=true', body: { text: body } },
    calls: [
      {
        request: { url: host.url + host.requests[1].path, body: { text: host.requests[1].text } },
        reply: { status: 401, body: { text: JSON.stringify(REFUSAL.body) } },
        error: { message: expect.stringContaining('Not you.') },
      },
    ],
  });
  expect([await piece.find(turn.id), await piece.find('host-1')]).toEqual([path, path]);
});

test("keeps the client's own request when a handler has edited it in place", async () => {
  const edit = (req, _res, next) => next(void (req.body.messages[0].content = 'Edited'));
  const gateway = gatewayOf(chatAt(await upstream()), {}, { before: [edit] });
  for (const parsers of [[], [express.json()]]) {
    const { post, kept } = await capturing([...parsers, gateway], ALWAYS);
    await post(ask());
    const [{ turn }] = await kept();
    expect(JSON.parse(turn.request.body.text)).toEqual(ask());
    expect(turn.calls[0].request.body.text).toContain('Edited');
  }
});

test('keeps each call of a remedy and of a failover, and the mock plays them again', async () => {
  const unsupported = {
    status: 400,
    error: "Unsupported parameter: 'temperature' is not supported with this model.",
  };
  const [first, second] = [
    await upstream([unsupported, { status: 503, error: 'Away.' }]),
    await upstream([{ text: 'Hi', cut: true }]),
  ];
  const gatewayAt = (a, b) =>
    gatewayOf(chatAt(a), { name: 'a', fallbacks: [{ name: 'b', provider: chatAt(b) }] });
  const { post, kept } = await capturing(gatewayAt(first, second));
  const { events } = await post(ask({ temperature: 0.5, stream: true }));

  const [{ turn }] = await kept();
  expect(turn.calls.map(({ target, after, reply }) => [target, after, reply.status])).toEqual([
    ['a', undefined, 400],
    ['a', expect.stringMatching(/^remedy: /), 503],
    ['b', 'failover', 200],
  ]);
  const played = await serve(
    gatewayAt(await upstream({ capture: turn, target: 'a' }), await upstream({ capture: turn, target: 'b' })),
  );
  const again = await played.post(turn.request.body.text);
  expect(again.events.slice(1)).toEqual(events.slice(1));
  expect(again.events.at(-1).type).toBe('error');
});

test('keeps each step of a trial', async () => {
  const host = await upstream(() => ({ status: 400, error: 'No.' }));
  const { post, kept } = await capturing(gatewayOf(chatAt(host)));
  await post(ask({ temperature: 0.5, max_tokens: 1 }));
  const [{ turn }] = await kept();
  expect(host.requests.length).toBeGreaterThan(1);
  expect(turn.calls.map(({ request }) => request.body.text)).toEqual(host.requests.map(({ text }) => text));
});

test('keeps and plays a call that got no reply', async () => {
  const { post, kept } = await capturing(gatewayOf(chatAt(await upstream(() => ({ reset: true })))));
  const { json } = await post(ask());
  const [{ turn }] = await kept();
  expect([turn.status, turn.calls[0].reply]).toEqual([502, undefined]);
  const played = await serve(gatewayOf(chatAt(await upstream({ capture: turn }))));
  expect((await played.post(ask())).json.error).toEqual(json.error);
});

test('marks a side call', async () => {
  const asking = defineMiddleware({
    name: 'asking',
    handle: async (_request, { exchange }) => {
      if (!exchange.side) await exchange.call(ask({ system: 'Aside' }));
    },
  });
  const { post, kept } = await capturing(gatewayOf(chatAt(await upstream()), {}, { use: [asking] }), ALWAYS);
  await post(ask());
  const [{ turn }] = await kept();
  expect(turn.calls.map(({ side, request }) => [side, request.body.text.includes('Aside')])).toEqual([
    [true, true],
    [undefined, false],
  ]);
});

test("keeps a relayed turn with no gateway, and finds it by Anthropic's id", async () => {
  const claude = await upstream([
    { status: 529, error: 'Overloaded', headers: { 'request-id': 'req_011Theirs' } },
  ]);
  const { post, kept, piece } = await capturing(passthrough({ baseUrl: claude.url }));
  await post(ask({ model: 'claude-x' }), { headers: { 'x-api-key': KEY } });
  const [{ turn, path, text }] = await kept();
  expect(turn.calls).toMatchObject([
    { request: { body: { text: claude.requests[0].text } }, reply: { status: 529 } },
  ]);
  expect(await piece.find('req_011Theirs')).toBe(path);
  expect(text).not.toContain(KEY);
});

test("keeps and plays Bedrock's binary stream", async () => {
  const bedrockAt = ({ url }) =>
    gatewayOf(anthropic({ ...CLOUDS.invoke, apiKey: CLOUD_KEY, baseUrl: url }), {
      upstreamModel: 'claude-opus-5',
    });
  const { post, kept } = await capturing(
    bedrockAt(await mockCloud(await upstream([{ text: 'From AWS' }]))),
    ALWAYS,
  );
  await post(ask());
  const [{ turn }] = await kept();
  const played = await serve(bedrockAt(await upstream({ capture: turn })));
  expect((await played.post(ask())).json.content).toMatchObject([{ type: 'text', text: 'From AWS' }]);
});

test.each([
  ['a refusal', { status: 403, error: `No such key: ${KEY}` }],
  ['a stream that fails', { text: 'Half', error: `No such key: ${KEY}` }],
  ['an answer', { text: 'From Gemini' }],
])('keeps and plays %s of an AI SDK model', async (_name, reply) => {
  const googleAt = ({ url }) => gatewayOf(aiSdk(createGoogle({ baseURL: url, apiKey: KEY })));
  const host = await upstream([reply]);
  const { post, kept } = await capturing(googleAt(host), ALWAYS);
  const { json } = await post(ask());
  const [{ turn, text }] = await kept();
  expect(turn.calls[0].request.body.text).toBe(host.requests[0].text);
  expect(text).not.toContain(KEY);
  const played = await serve(googleAt(await upstream({ capture: turn })));
  const again = (await played.post(ask())).json;
  expect([again.error, again.content]).toEqual([json.error, json.content]);
});

test('keeps what a provider with its own HTTP was given, and plays the error that it read', async () => {
  const said = { error: { message: 'Not you.' } };
  const { post, kept } = await capturing(gatewayOf(scripted([upstreamError(said, { status: 403 })])));
  await post(ask());
  const [{ turn }] = await kept();
  expect(JSON.parse(turn.calls[0].unseen.request.text).messages).toEqual(ask().messages);
  const played = await fetch((await upstream({ capture: turn })).url, { method: 'POST' });
  expect([played.status, await played.json()]).toEqual([403, said]);
});

test("keeps an OpenAI client's request untranslated, with its path below the mount", async () => {
  const router = express
    .Router()
    .use('/secret-mount', openaiEndpoints(), gatewayOf(chatAt(await upstream([REFUSAL]))));
  const { post, kept } = await capturing(router);
  await post({ model: 'test', input: 'Hi' }, { path: '/secret-mount/v1/responses' });
  const [{ turn }] = await kept();
  expect(turn.request).toMatchObject({
    url: '/v1/responses',
    body: { text: '{"model":"test","input":"Hi"}' },
  });
});

test("keeps nothing of a stranger's request, or of a client that only left", async () => {
  const host = await upstream([{ hang: 0 }]);
  const { post, kept } = await capturing([requireToken('made-up-gateway-token'), gatewayOf(chatAt(host))]);
  expect((await post(ask())).status).toBe(401);
  const leaving = new AbortController();
  const left = post(ask(), { headers: { 'x-api-key': 'made-up-gateway-token' }, signal: leaving.signal });
  await until(() => host.requests.length === 1);
  leaving.abort();
  await expect(left).rejects.toThrow('abort');
  expect(await kept(2)).toEqual([]);
});

test.each([
  [{ when: 'failed' }, 'when: expected errors or always'],
  [{ dir: '' }, 'dir: expected the path'],
  [{ maxBytes: 512 }, 'maxBytes: expected a number of bytes'],
  [{ maxAgeDays: 0 }, 'maxAgeDays: expected more than 0'],
])('refuses the options %j', (options, message) => {
  expect(() => capture(options)).toThrow(message);
});
