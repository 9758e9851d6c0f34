import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, jest, test } from '@jest/globals';
import { mockUpstream } from '@turnout/testing';
import { serveProcess } from '../serve-process.ts';
import { FENCED, PAGES } from './pages.ts';

jest.setTimeout(60_000);

const root = mkdtempSync(join(tmpdir(), 'turnout-guides-'));
afterAll(() => rmSync(root, { recursive: true }));

const blockOf = (page, language) =>
  [...PAGES.get(page).matchAll(FENCED)].find((block) => block[1] === language)[2];

/** Nothing is installed in the folder, so the snippet imports the built package by its path. */
const linked = (code) =>
  code.replace(/'turnout(\/kit)?'/g, (_, kit = '/index') =>
    JSON.stringify(new URL(`../../turnout/dist${kit}.js`, import.meta.url)),
  );

/** Serves a config beside one plugin, sends the body of the guide's `curl` command, and gives the reply's text. */
async function follow(page, { file, code, config = blockOf(page, 'yaml'), fields }) {
  const folder = mkdtempSync(join(root, 'app-'));
  writeFileSync(join(folder, file), linked(code));
  writeFileSync(join(folder, 'turnout.yaml'), config);
  const server = await serveProcess(undefined, { args: ['--config', join(folder, 'turnout.yaml')] });
  try {
    const [, json] = /-d '(.*)'/.exec(blockOf(page, 'sh'));
    const body = JSON.stringify({ ...JSON.parse(json), ...fields });
    const headers = { 'content-type': 'application/json' };
    const reply = await fetch(`${server.url}/v1/messages`, { method: 'POST', headers, body });
    const message = await reply.json();
    return message.content?.[0].text ?? message;
  } finally {
    await server.stop();
  }
}

const PROVIDER = 'docs/writing-a-provider.md';
const MIDDLEWARE = 'docs/writing-a-middleware.md';

test('the first provider of the guide answers as the guide says', async () => {
  expect(await follow(PROVIDER, { file: 'shout.mjs', code: blockOf(PROVIDER, 'js') })).toBe('HELLO!');
});

test("the guide's provider for a host streams its text, after a remedy", async () => {
  const host = await mockUpstream([
    { status: 400, body: { error: { message: 'Range of max_tokens should be [1, 4096]' } } },
    { events: [{ text: 'Once ' }, { text: 'upon a time' }, '[DONE]'] },
  ]);
  const config = JSON.stringify({
    providers: { story: { plugin: './story.mts', baseUrl: host.url } },
    routes: [{ model: '*', provider: 'story' }],
  });
  const plugin = { file: 'story.mts', code: blockOf(PROVIDER, 'ts'), config, fields: { max_tokens: 32_000 } };
  const text = await follow(PROVIDER, plugin).finally(() => host.close());
  expect(text).toBe('Once upon a time');
  expect(host.requests.map(({ body }) => body.limit)).toEqual([32_000, 4096]);
});

test("the guide's middleware hides a word from the model, and restores it in the reply", async () => {
  const host = await mockUpstream([{ text: 'PROJECT_X is on time.' }]);
  const plugin = { file: 'hide.mjs', code: blockOf(MIDDLEWARE, 'js') };
  const config = blockOf(MIDDLEWARE, 'yaml').replace(
    'plugin: demo',
    `plugin: openai-chat, baseUrl: "${host.url}"`,
  );
  const text = await follow(MIDDLEWARE, { ...plugin, config }).finally(() => host.close());
  expect(host.requests[0].body.messages).toEqual([{ role: 'user', content: 'Is PROJECT_X late?' }]);
  expect(text).toBe('Bluebird is on time.');
  expect(await follow(MIDDLEWARE, plugin)).toContain('Is Bluebird late?');
});
