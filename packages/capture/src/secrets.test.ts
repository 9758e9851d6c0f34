import { expect, test } from '@jest/globals';
import { requireToken } from '@turnout/core';
import { openaiEndpoints } from '@turnout/openai-endpoints';
import { passthrough } from '@turnout/passthrough';
import { anthropic } from '@turnout/provider-anthropic';
import { afterTest, ask, parseEvents } from '../../tests/kit.ts';
import { AWS_KEYS, CLOUDS, mockCloud } from '../../tests/mock-clouds.ts';
import { capturing, chatAt, gatewayOf, KEY, upstream } from './test-kit.ts';

/** A host that refuses, and quotes all that it was sent. */
const echo = () =>
  upstream(
    ({ headers, path, text }) => ({
      status: 403,
      headers: { 'set-cookie': 'id=hush-set-cookie', 'x-odd': 'hush-reply-header' },
      body: { error: { message: JSON.stringify([headers, path, text]) } },
    }),
    { strict: false },
  );
const saying = (content, fields = {}) => ask({ messages: [{ role: 'user', content }], ...fields });

test("holds none of a provider's credentials, nor the gateway's token, wherever they are quoted", async () => {
  const token = 'hush-gateway-token';
  const host = await echo();
  const provider = chatAt(
    { url: `${host.url}/v1?odd=hush-query` },
    { headers: { 'x-anything': 'hush-header' }, body: { api_key: 'hush-field' } },
  );
  const { post, kept } = await capturing([requireToken(token), gatewayOf(provider)]);
  await post(saying(`KEY=${KEY}\nTOKEN=${token}`), {
    headers: { authorization: `Basic ${btoa(`ann:${token}`)}` },
  });
  const [{ text, turn }] = await kept();
  expect(host.requests[0].path).toContain('hush-query');
  expect(text).not.toMatch(new RegExp(`hush|${KEY}|${btoa(`ann:${token}`)}`));
  expect(turn.calls[0].request.headers).toMatchObject({
    'x-anything': '[redacted]',
    'content-type': 'application/json',
  });
});

test("holds no part of a provider's cookie or Basic password that its host quotes", async () => {
  const host = await upstream([{ status: 403, error: 'Neither hush-cookie nor hush-password is known.' }]);
  const headers = { cookie: 'a=1; id=hush-cookie', authorization: `Basic ${btoa('ann:hush-password')}` };
  const { post, kept } = await capturing(gatewayOf(chatAt(host, { apiKey: undefined, headers })));
  expect((await post(ask())).json.error.message).toContain('Neither [redacted] nor [redacted] is known.');
  expect((await kept())[0].text).not.toContain('hush');
});

test("holds none of a client's credentials on passthrough", async () => {
  const { post, kept } = await capturing(passthrough({ baseUrl: (await echo()).url }));
  const server = {
    type: 'url',
    name: 'a',
    url: 'https://ann:hush-user@mcp.test/sse?t=hush-mcp-query',
    authorization_token: 'hush-mcp',
  };
  const headers = {
    'x-api-key': 'hush-key',
    cookie: 'a=hush-cookie-1; b=hush-cookie-2',
    'x-mine': 'hush-mine',
  };
  const body = saying('Hi', {
    model: 'claude-x',
    mcp_servers: [server],
    id: JSON.rawJSON('12345678901234567891'),
  });
  await post(body, { headers, path: '/v1/messages?beta=true&k=hush-query' });
  const [{ text, turn }] = await kept();
  expect(turn.calls[0].reply.status).toBe(403);
  expect(text).not.toContain('hush');
  expect(turn.request.body.text).toContain('"id":12345678901234567891');
});

test("holds no credential of an OpenAI client's MCP tool, or of a body that is not JSON", async () => {
  const { post, kept } = await capturing([openaiEndpoints(), gatewayOf(chatAt(await echo()))]);
  const tools = [{ type: 'mcp', server_label: 'a', authorization: 'hush-1', headers: { 'x-a': 'hush-2' } }];
  await post({ model: 'test', input: 'Hi', tools }, { path: '/v1/responses' });
  await post('{"model":"test","mcp_servers":[{"authorization_token":"hush-3"');
  expect((await kept(2)).map(({ text }) => text.includes('hush'))).toEqual([false, false]);
});

test("holds nothing of AWS's signature, and no key that is quoted inside its binary stream", async () => {
  const before = process.env;
  process.env = { ...AWS_KEYS };
  afterTest(() => (process.env = before));
  const token = 'hush-gateway-token';
  const cloud = await mockCloud(await upstream([{ text: `It is ${token}` }]));
  const provider = anthropic({ ...CLOUDS.invoke, baseUrl: cloud.url });
  const handlers = [requireToken(token), gatewayOf(provider, { upstreamModel: 'claude-opus-5' })];
  const { post, kept } = await capturing(handlers, { when: 'always' });
  expect((await post(ask(), { headers: { 'x-api-key': token } })).status).toBe(200);
  const [{ text, turn }] = await kept();
  expect(text).not.toMatch(/AKIDMADEUP|made-up-se|Signature=/);
  const events = [...atob(turn.calls[0].reply.body.base64).matchAll(/"bytes":"(.*?)"/g)].map(([, event]) =>
    atob(event),
  );
  expect(events.join()).toContain('[redacted]');
});

test('hides a key that the model repeats over several deltas', async () => {
  const pieces = ['It is ', ...KEY.match(/.{1,4}/g), ', I think.'];
  const events = pieces.map((content) => ({ choices: [{ delta: { content } }] }));
  const { post, kept } = await capturing(gatewayOf(chatAt(await upstream([{ events }]))), { when: 'always' });
  await post(ask());
  const [{ turn }] = await kept();
  const said = parseEvents(turn.calls[0].reply.body.text).map(({ choices }) => choices[0].delta.content);
  expect(said.join('')).toMatch(/^It is (\[redacted\])+, I think\.$/);
});

test('hides what looks like a key or a password in a prompt', async () => {
  const { post, kept } = await capturing(gatewayOf(chatAt(await echo())));
  await post(saying('env:\nsk-proj-hush0123456789abcdefghij\npostgres://ann:hush@db.test/app'));
  const [{ turn }] = await kept();
  expect(JSON.parse(turn.request.body.text)).toEqual(
    saying('env:\n[redacted]\npostgres://ann:[redacted]@db.test/app'),
  );
});

test('leaves alone what only resembles a credential', async () => {
  const { post, kept } = await capturing(gatewayOf(chatAt(await upstream())), { when: 'always' });
  const body = JSON.stringify(
    ask({
      tools: [{ name: 'lex', input_schema: { type: 'object', properties: { token: { type: 'string' } } } }],
      messages: [
        { role: 'user', content: 'Ask ollama about sk-learn-pipelines and task-0123456789-0123456789-0123' },
        {
          role: 'assistant',
          content: [{ type: 'tool_use', id: 'a', name: 'lex', input: { token: 'semicolon' } }],
        },
        {
          role: 'user',
          content: [{ type: 'tool_result', tool_use_id: 'a', content: 'http://a.test:80/@b?q=1' }],
        },
      ],
    }),
    null,
    1,
  );
  await post(body, { headers: { 'x-api-key': 'ollama' } });
  expect((await kept())[0].turn.request.body.text).toBe(body);
});

test('keeps no text of a turn that has more credentials than can be searched for', async () => {
  const { post, kept } = await capturing(passthrough({ baseUrl: (await echo()).url }));
  const mcp_servers = Array.from({ length: 150 }, (_, at) => ({ authorization_token: `hush-${at}-token` }));
  await post(ask({ model: 'claude-x', mcp_servers }));
  expect((await kept())[0].text).not.toContain('hush');
});
