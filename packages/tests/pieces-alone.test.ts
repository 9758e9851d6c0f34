import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { attributionStripper } from '@turnout/attribution-stripper';
import { gateway } from '@turnout/core';
import { countTokens } from '@turnout/count-tokens';
import { effortMapper } from '@turnout/effort-mapper';
import { overflowRewriter } from '@turnout/overflow-rewriter';
import express5 from 'express';
import express4 from 'express4';
import { createProxyMiddleware, fixRequestBody } from 'http-proxy-middleware';
import { ask, listen } from './kit.ts';

const ATTRIBUTION = 'x-anthropic-billing-header: cch=1;\n';
const body = JSON.stringify(ask({ system: `${ATTRIBUTION}Sé breve. ${'x'.repeat(200_000)}` }));
const all = () => [attributionStripper(), effortMapper(), countTokens(), overflowRewriter()];
const PIECES = { attributionStripper, effortMapper, countTokens, overflowRewriter, all };
const SENDINGS = [
  [{ 'content-length': Buffer.byteLength(body) }, body],
  [{ 'transfer-encoding': 'chunked' }, body],
  [{ expect: '100-continue' }, body],
];

async function post(url, [headers, bytes] = SENDINGS[0]) {
  const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
  const [response] = await once(request(`${url}/v1/messages`, options).end(bytes), 'response');
  return text(response);
}

const echo = () => listen(async (req, res) => res.end(await text(req)));

describe.each([
  ['Express 4', express4],
  ['Express 5', express5],
])('in %s', (_, express) => {
  describe.each(Object.keys(PIECES))('behind %s', (name) => {
    const strips = name === 'attributionStripper' || name === 'all';
    const system = JSON.parse(body).system.slice(strips ? ATTRIBUTION.length : 0);

    test.each([[{}], [{ proxyReq: fixRequestBody }]])('an unchanged proxy works, with %o', async (on) => {
      const url = await listen(
        express().use(PIECES[name](), createProxyMiddleware({ target: await echo(), on })),
      );
      for (const sending of SENDINGS) expect(JSON.parse(await post(url, sending)).system).toBe(system);
    });

    test.each([
      ['json', (value) => value],
      ['text', (value) => typeof value === 'string' && JSON.parse(value)],
      ['raw', (value) => Buffer.isBuffer(value) && JSON.parse(value)],
    ])('express.%s() gives what it always gives', async (parser, read) => {
      const parse = express[parser]({ type: '*/*', limit: '1mb' });
      const url = await listen(
        express().use(PIECES[name](), parse, (req, res) => res.send(read(req.body).system)),
      );
      for (const sending of [...SENDINGS, [{ 'content-encoding': 'gzip' }, gzipSync(body)]]) {
        expect(await post(url, sending)).toBe(system);
      }
    });
  });

  test("the proxy sends a later handler's edit too", async () => {
    const redact = (req, _res, next) => ((req.body.system = 'hidden'), next());
    const proxy = createProxyMiddleware({ target: await echo(), on: { proxyReq: fixRequestBody } });
    expect(JSON.parse(await post(await listen(express().use(all(), redact, proxy)))).system).toBe('hidden');
  });

  test("a turn that no route takes reaches the app's proxy as its bytes, past a parser's default limit", async () => {
    const proxy = createProxyMiddleware({ target: await echo() });
    expect(await post(await listen(express().use(gateway({ routes: [] }), express.json(), proxy)))).toBe(
      body,
    );
  });
});
