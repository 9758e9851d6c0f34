import { createGoogle } from '@ai-sdk/google';
import { expect, test } from '@jest/globals';
import { ask } from '../../tests/kit.ts';
import { KEY, start, startGemini } from './test-kit.ts';

test("the wait in Google's error body becomes retry-after", async () => {
  const error = {
    code: 429,
    message: 'Quota exceeded.',
    status: 'RESOURCE_EXHAUSTED',
    details: [{ retryDelay: '33.2s' }],
  };
  const { status, headers, json } = await (await startGemini([{ status: 429, body: { error } }])).post(ask());
  expect([status, headers.get('retry-after'), json.error.message]).toEqual([429, '34', error.message]);
});

test.each([
  { status: 400, error: `API key not valid: ${KEY}` },
  { status: 403, error: `Consumer ${KEY} is suspended` },
  { status: 500, error: 'Seen: header-secret' },
  { text: 'So', error: `Bad key\n${KEY}` },
  { status: 401, error: `Who is\n${KEY}` },
])('no key reaches the client: %j', async (reply) => {
  const { post } = await startGemini([reply], { options: { headers: { 'x-token': 'header-secret' } } });
  const { text: body } = await post(ask());
  expect(body).toContain('[redacted]');
  expect(body).not.toMatch(/0123456789|header-secret/);
});

test('an upstream that is down is a 502 without its address', async () => {
  const { post, mock } = await startGemini();
  await mock.close();
  const { status, text: body } = await post(ask());
  expect([status, body]).toEqual([502, expect.stringContaining('ECONNREFUSED')]);
  expect(body).not.toContain('127.0.0.1');
});

test('an event that is not JSON is a 502 that does not quote it', async () => {
  const { status, text: body } = await (await startGemini([{ events: ['{"private'] }])).post(ask());
  expect([status, body.includes('private')]).toEqual([502, false]);
});

test('a missing key is a 401 that names its variable', async () => {
  delete process.env.GOOGLE_GENERATIVE_AI_API_KEY;
  const { mock } = await startGemini();
  const { status, json } = await (await start(createGoogle({ baseURL: mock.url }))).post(ask());
  expect([status, json.error.message]).toEqual([
    401,
    expect.stringContaining('GOOGLE_GENERATIVE_AI_API_KEY'),
  ]);
});
