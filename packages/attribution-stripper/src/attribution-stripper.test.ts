import { expect, test } from '@jest/globals';
import { bodyOf, GatewayError, gateway } from '@turnout/core';
import express from 'express';
import express4 from 'express4';
import { ask, clientOf, listen, quiet, scripted, serve } from '../../tests/kit.ts';
import { attributionStripper } from './index.ts';

const LINE = 'x-anthropic-billing-header: cc_version=1.2.3; cch=abc;';
const text = (value, fields) => ({ type: 'text', text: value, ...fields });
const cached = { cache_control: { type: 'ephemeral' } };
const echo = (req, res) => res.type('json').send(bodyOf(req));

test.each([
  ['its own block', [text(LINE), text('Be brief.', cached)], [text('Be brief.', cached)]],
  ['a block with more text', [text(`${LINE}\nBe brief.\n`, cached)], [text('Be brief.\n', cached)]],
  ['a later block', [text('Be brief.'), text(LINE)], [text('Be brief.')]],
  ['a string', `${LINE}\r\n\r\n  Be brief.`, '  Be brief.'],
  ['a string with nothing else', `${LINE}\n `, undefined],
  ['the only block', [text(LINE)], undefined],
  ['nowhere when it is only quoted', `Explain:\n${LINE}`, `Explain:\n${LINE}`],
  ['nowhere when there is no system text', undefined, undefined],
])('removes the line from %s', async (_, system, expected) => {
  const provider = scripted();
  const client = await serve(gateway({ routes: [{ model: '*', provider }], use: [attributionStripper()] }));
  await client.post(ask({ system }));
  expect(provider.calls[0].request.system).toEqual(expected);
});

test("a route to Anthropic's own API keeps the line, and its fallback to a cloud does not", async () => {
  const anthropic = scripted([new GatewayError(529, 'Overloaded')], { defaults: { anthropicApi: true } });
  const other = scripted(undefined, { defaults: { anthropicApi: true, cloud: 'bedrock' } });
  const routes = [{ model: '*', provider: anthropic, fallbacks: [{ provider: other }] }];
  const client = await serve(gateway({ routes, use: [attributionStripper()], log: quiet }));
  await client.post(ask({ system: [text(LINE), text('Hi')] }));
  expect([anthropic, other].map(({ calls }) => calls[0].request.system)).toEqual([
    [text(LINE), text('Hi')],
    [text('Hi')],
  ]);
});

test('requests that a gateway does not map keep the line', async () => {
  const routes = [{ model: 'gpt-*', provider: scripted() }];
  const client = await serve(gateway({ routes, use: [attributionStripper()] }), echo);
  expect((await client.post(ask({ system: LINE }))).json.system).toBe(LINE);
});

test.each([
  [4, express4],
  [5, express],
])('works alone on Express %i, and leaves other requests byte for byte', async (_, host) => {
  const client = clientOf(await listen(host().use(attributionStripper({ models: 'test' }), echo)));
  expect((await client.post(ask({ system: `${LINE}\nHi` }))).json).toEqual(ask({ system: 'Hi' }));
  for (const request of [ask({ system: [text('Hi')] }), ask({ model: 'claude', system: LINE })]) {
    const bytes = JSON.stringify(request, null, 1);
    expect((await client.post(bytes)).text).toBe(bytes);
  }
});

test('refuses an unknown option', () => {
  expect(() => attributionStripper({ model: 'x' })).toThrow('attributionStripper: model: unknown key');
});
