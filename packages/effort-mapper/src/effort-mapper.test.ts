import { expect, test } from '@jest/globals';
import { bodyOf, gateway } from '@turnout/core';
import express from 'express';
import express4 from 'express4';
import { ask, clientOf, listen, quiet, scripted, serve } from '../../tests/kit.ts';
import { effortMapper } from './index.ts';

const MODELS = {
  new: { efforts: ['none', 'low', 'medium', 'high', 'xhigh', 'max'] },
  old: { efforts: ['none', 'low', 'medium', 'high', 'xhigh'] },
  gapped: { efforts: ['max', 'high', 'low'] },
  plain: { efforts: [] },
};
const asks = (effort) => ({ output_config: { effort } });
const enabled = { thinking: { type: 'enabled', budget_tokens: 2048 } };
const hi = { role: 'user', content: 'Hi' };
const change = (effort, content = []) => ({ role: 'system', content, ...asks(effort) });

async function sent(fields, { route, defaults, options } = {}) {
  const provider = scripted(undefined, { defaults, model: (id) => MODELS[id] });
  const routes = [{ model: '*', provider, ...route }];
  const client = await serve(gateway({ routes, use: [effortMapper(options)], log: quiet }));
  expect((await client.post(ask(fields))).status).toBe(200);
  return provider.calls[0].request;
}

test.each([
  ['the route', asks('low'), { route: { effort: 'xhigh' }, defaults: { effort: 'high' } }, 'xhigh'],
  ['the provider', asks('low'), { defaults: { effort: 'high' }, options: { effort: 'xhigh' } }, 'high'],
  ['the option', asks('low'), { options: { effort: 'xhigh' } }, 'xhigh'],
  ['the request', { ...asks('low'), ...enabled, messages: [hi, change('high')] }, {}, 'low'],
  ['the request, with adaptive thinking', { ...asks('low'), thinking: { type: 'adaptive' } }, {}, 'low'],
  ['the last system message', { ...enabled, messages: [hi, change('xhigh'), change('low')] }, {}, 'low'],
  ['enabled thinking', { ...enabled, model: 'new-low' }, {}, 'high'],
  ['a suffix', { model: 'new-xhigh[1m]' }, {}, 'xhigh'],
  ['the suffix of an alias', { model: 'sol-low' }, { route: { upstreamModel: 'new-high' } }, 'low'],
  ['the suffix of the upstream id', {}, { route: { upstreamModel: 'new-high' } }, 'high'],
  ['-spark', { model: 'new-spark' }, {}, 'low'],
  ['the default', asks(null), {}, 'medium'],
  ['the default, with thinking off', { thinking: { type: 'disabled' } }, {}, 'medium'],
  ['another default', {}, { options: { defaultEffort: 'low' } }, 'low'],
])('takes the effort from %s', async (_, fields, setting, effort) => {
  expect((await sent(fields, setting)).output_config).toEqual({ effort });
});

test.each([
  ['max', 'new', 'max'],
  ['max', 'new-low', 'max'],
  ['max', 'old', 'xhigh'],
  ['max', 'unknown', 'xhigh'],
  ['none', 'unknown', 'low'],
  ['none', 'old', 'none'],
  ['minimal', 'old', 'low'],
  ['xhigh', 'gapped', 'high'],
])('folds %s on the model "%s" to %s', async (wanted, model, effort) => {
  expect((await sent({ model, ...asks(wanted) })).output_config).toEqual({ effort });
});

test('removes the effort for a model with none, and keeps the other settings', async () => {
  const format = { type: 'json_schema', schema: {} };
  expect(await sent({ model: 'plain', ...asks('high') })).not.toHaveProperty('output_config');
  const request = await sent({ output_config: { effort: 'high', format } }, { route: { efforts: [] } });
  expect(request.output_config).toEqual({ format });
});

test.each([
  ['new-high', 'new'],
  ['new-spark', 'new-spark'],
  ['mistral-medium', 'mistral-medium'],
])('sends %s upstream as %s', async (model, upstream) => {
  expect((await sent({ model })).model).toBe(upstream);
});

test('the efforts of system messages are folded, overridden and removed in place', async () => {
  const messages = [hi, change('max'), change('low', 'Note')];
  expect((await sent({ messages })).messages).toEqual([hi, change('xhigh'), change('low', 'Note')]);
  const fixed = await sent({ messages }, { route: { effort: 'high' } });
  expect(fixed.messages).toEqual([hi, change('high'), change('high', 'Note')]);
  expect((await sent({ messages, model: 'plain' })).messages).toEqual([
    hi,
    { role: 'system', content: 'Note' },
  ]);
});

test.each([
  [4, express4],
  [5, express],
])('works alone on Express %i', async (_, host) => {
  const mapper = effortMapper({ models: 'gpt-*', efforts: ['low', 'high'] });
  const client = clientOf(await listen(host().use(mapper, (req, res) => res.type('json').send(bodyOf(req)))));
  const model = 'gpt-x-xhigh';
  expect((await client.post(ask({ model }))).json).toEqual(ask({ model, ...asks('high') }));
  expect((await client.post(ask())).json).toEqual(ask());
  const unchanged = JSON.stringify(ask({ model, ...asks('low') }), null, 1);
  expect((await client.post(unchanged)).text).toBe(unchanged);

  const wrong = await client.post(ask({ model, messages: [hi, change('huge')] }));
  expect(wrong.status).toBe(400);
  expect(wrong.json.error.message).toMatch(/^messages\.1\.output_config\.effort: /);
});

test.each([
  [{}, 'claude-haiku-4-5', undefined],
  [{ defaultEffort: 'low' }, 'us.anthropic.Claude-opus-5[1m]', undefined],
  [{}, 'gpt-x', 'medium'],
  [{ models: 'claude-*' }, 'claude-opus-5', 'medium'],
  [{ effort: 'low' }, 'claude-opus-5', 'low'],
])('alone with %j, %s gets the effort %s', async (options, model, effort) => {
  const client = await serve(effortMapper(options), (req, res) => res.type('json').send(bodyOf(req)));
  const bytes = JSON.stringify(ask({ model }), null, 1);
  const { text } = await client.post(bytes);
  expect(text).toBe(effort ? JSON.stringify(ask({ model, ...asks(effort) })) : bytes);
});

test('refuses a wrong option', () => {
  expect(() => effortMapper({ effort: 'huge' })).toThrow(/effortMapper: effort: .*"huge"/);
});
