import { expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { anthropic } from '@turnout/provider-anthropic';
import { openaiChat } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, scripted, serve } from '../../tests/kit.ts';
import { ledger } from './index.ts';

const usage = { input_tokens: 100_000, output_tokens: 0 };

/** The bill for one turn under a budget. With no plugin, the turn is passed through. */
async function billOf(model, plugin, options, upstreamModel) {
  const host = await mockUpstream(() => ({ text: 'Hi', usage }));
  const bill = ledger({ url: 'sqlite::memory:', budget: { limit: 9, per: 'day' }, log: quiet });
  afterTest(() => Promise.all([host.close(), bill.close()]));
  const provider = plugin?.({ baseUrl: host.url, apiKey: 'made-up', ...options });
  // The plugin only has to say where the call goes, and under which id.
  const { stream } = scripted([{ type: 'finish', reason: 'end_turn', usage }]);
  const routes = provider ? [{ model, provider: { ...provider, stream }, upstreamModel }] : [];
  const { post } = await serve(bill, gateway({ routes, log: quiet }), passthrough({ baseUrl: host.url }));
  expect((await post(ask({ model }))).status).toBe(200);
  return (await bill.usage()).rows[0];
}

test.each([
  ['claude-opus-5[1m]', undefined, {}, undefined, { cost: 0.5, estimated: 0 }],
  ['gpt-5', openaiChat, { preset: 'azure' }, 'prod', { cost: 0.125, estimated: 0.125 }],
  ['gpt-5', openaiChat, { preset: 'llama.cpp' }, undefined, { cost: 0, unpriced: 1 }],
  [
    'claude-opus-5',
    anthropic,
    { preset: 'bedrock', region: 'us-east-1' },
    undefined,
    { cost: 0.55, estimated: 0 },
  ],
  [
    'claude-opus-5',
    anthropic,
    { preset: 'vertex', region: 'us-east5', project: 'p' },
    undefined,
    { cost: 0.55 },
  ],
  [
    'claude-opus-5',
    anthropic,
    { preset: 'vertex', region: 'global', project: 'p' },
    undefined,
    { cost: 0.5 },
  ],
  ['claude-opus-5', anthropic, { preset: 'foundry' }, 'prod', { cost: 0.5, estimated: 0.5 }],
])('%s by %p with %j is priced', async (model, plugin, options, upstreamModel, expected) => {
  expect(await billOf(model, plugin, options, upstreamModel)).toMatchObject(expected);
});
