// These run the built packages in a child process, since Jest has a module loader of its own.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';

const cwd = fileURLToPath(new URL('../turnout', import.meta.url));
const node = (...args) => promisify(execFile)(process.execPath, args, { cwd }).catch((failure) => failure);
const run = (code) => node('--input-type=module', '--eval', code);

/** The files that a script loads, beside Express. */
async function loadedBy(script) {
  const { stdout, stderr } = await run(`
    import { registerHooks } from 'node:module';
    import express from 'express';
    const urls = new Set();
    function resolve(name, context, next) {
      const found = next(name, context);
      urls.add(found.url);
      return found;
    }
    registerHooks({ resolve });
    ${script}
    console.log(JSON.stringify([...urls].filter((url) => url.startsWith('file:'))));`);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

test.each([
  ['attribution-stripper', 'attributionStripper'],
  ['effort-mapper', 'effortMapper'],
  ['count-tokens', 'countTokens'],
  ['overflow-rewriter', 'overflowRewriter'],
])('@turnout/%s has loaded at most 50 modules after its first requests', async (name, factory) => {
  const files = await loadedBy(`
    const app = express();
    const piece = (await import('@turnout/${name}')).${factory}();
    app.use(piece, (_req, res) => res.writeHead(400).end('prompt is too long'));
    const server = app.listen(0, '127.0.0.1');
    await new Promise((resolve) => server.once('listening', resolve));
    const body = JSON.stringify({ model: 'gpt-5', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });
    for (const path of ['/v1/messages', '/v1/messages/count_tokens']) {
      const headers = { 'content-type': 'application/json' };
      await (await fetch('http://127.0.0.1:' + server.address().port + path, { method: 'POST', headers, body })).text();
    }
    server.close();`);
  expect(files).toContainEqual(expect.stringContaining(`/${name}/dist/index.js`));
  expect(files.length).toBeLessThanOrEqual(50);
});

test('a whole gateway loads no undici before it makes a call', async () => {
  const files = await loadedBy(`
    const { openaiChat, turnout } = await import('turnout');
    const baseUrl = 'http://127.0.0.1:1';
    turnout({ routes: [{ model: 'm', provider: openaiChat({ baseUrl, apiKey: 'k' }) }], passthrough: { baseUrl } });`);
  expect(files).toContainEqual(expect.stringContaining('/valibot/'));
  expect(files.filter((file) => file.includes('/undici/'))).toEqual([]);
});

const pretend = (version) => `Object.defineProperty(process.versions, 'node', { value: '${version}' });`;

test.each([
  ['turnout', '20.19.0'],
  ['@turnout/core', '22.14.0'],
  ['@turnout/effort-mapper', '23.11.0'],
])('%s tells Node %s which one it needs', async (name, version) => {
  const { stderr } = await run(`${pretend(version)} await import('${name}');`);
  expect(stderr).toContain(`This is Node ${version}. Turnout needs Node 22.19+ or 24+.`);
});

test.each([
  ['22.18.0', 'turnout: This is Node 22.18.0. Turnout needs Node 22.19+ or 24+.\n'],
  ['22.19.0', ''],
  ['25.0.0', ''],
])('on Node %s the command prints %j', async (version, expected) => {
  const { stderr } = await node(
    '--import',
    `data:text/javascript,${pretend(version)}`,
    'bin/turnout.js',
    '--help',
  );
  expect(stderr).toBe(expected);
});
