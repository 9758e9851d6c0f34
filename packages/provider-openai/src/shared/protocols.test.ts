import { describe, expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, recorder, serve } from '../../../tests/kit.ts';
import { chunk, tool } from '../chat/test-kit.ts';
import { openaiChat, openaiResponses } from '../index.ts';
import { completed, message } from '../responses/test-kit.ts';

/** For each protocol: a reply with this text that reports 900 and 50 tokens, and the format in a body. */
const PROTOCOLS = [
  {
    create: openaiChat,
    reply(content, usage?, service_tier?) {
      const counts = { prompt_tokens: 900, completion_tokens: 50, ...usage };
      return { events: [chunk({ content }, 'stop'), { choices: [], usage: counts, service_tier }, '[DONE]'] };
    },
    failure: { events: [{ ...chunk({}, 'error'), usage: { prompt_tokens: 900, completion_tokens: 50 } }] },
    opening: { ...chunk({ content: 'Hi' }), service_tier: 'priority' },
    formatIn: (body) => body.response_format,
  },
  {
    create: openaiResponses,
    reply(content, usage?, service_tier?) {
      const counts = { input_tokens: 900, output_tokens: 50, ...usage };
      return { events: [completed(content ? [message(content)] : [], { usage: counts, service_tier })] };
    },
    failure: {
      events: [
        {
          type: 'response.failed',
          response: { error: { message: 'Oops' }, usage: { input_tokens: 900, output_tokens: 50 } },
        },
      ],
    },
    opening: { type: 'response.created', response: { service_tier: 'priority' } },
    formatIn: (body) => body.text?.format,
  },
];

describe.each(PROTOCOLS)('$create.name', ({ create, reply, failure, opening, formatIn }) => {
  async function turn(fields, answer = reply('Hi'), route = {}) {
    const mock = await mockUpstream(() => answer);
    afterTest(mock.close);
    const turns = recorder();
    const routes = [{ model: '*', provider: create({ baseUrl: mock.url, apiKey: 'key' }), ...route }];
    const { status } = await (await serve(turns, gateway({ routes, log: quiet }))).post(ask(fields));
    const [[call], [billed]] = [await turns.of('call'), await turns.of('usage')];
    return { status, call, usage: billed?.usage, body: mock.requests[0].body };
  }

  test.each([
    [{}, 'priority', ['priority', undefined]],
    [{ cost: 0.37 }, 'default', [undefined, 0.37]],
    [{ cost: 0.5, cost_details: { upstream_inference_cost: 2 }, is_byok: true }, null, [undefined, 2.5]],
    [{ cost: 0.5, cost_details: { upstream_inference_cost: 0.5 }, is_byok: false }, null, [undefined, 0.5]],
    [{ cost: 'free' }, 7, [undefined, undefined]],
  ])('the usage %j in the tier %s is billed as %j', async (reported, tier, expected) => {
    const { usage } = await turn({}, reply('Hi', reported, tier));
    expect([usage.service_tier ?? undefined, usage.cost]).toEqual(expected);
  });

  test.each([
    ['says nothing', reply('')],
    ['fails', failure],
  ])('a reply that %s is billed as the host reported', async (_, answer) => {
    const { status, usage } = await turn({ tools: [tool('Read')], tool_choice: { type: 'any' } }, answer);
    expect([status, usage]).toMatchObject([502, { input_tokens: 900, output_tokens: 50 }]);
  });

  test('a reply that breaks off is billed in the tier that it began with', async () => {
    const { usage } = await turn({}, { events: [opening] });
    expect(usage.service_tier).toBe('priority');
  });

  const schema = { type: 'object', properties: { total: { type: 'integer', description: 'In cents.' } } };
  test.each([
    ['qwen3', {}, { isSent: true, isShown: true }],
    ['qwen3', { tools: [tool('Read')] }, { isSent: false, isShown: true }],
    ['qwen3', { tools: [tool('Read')], tool_choice: { type: 'none' } }, { isSent: true, isShown: true }],
    ['gpt-5.5', { tools: [tool('Read')] }, { isSent: true, isShown: false }],
  ])('the output format for %s with %j: %j', async (model, fields, expected) => {
    const { body } = await turn({
      model,
      output_config: { format: { type: 'json_schema', schema } },
      ...fields,
    });
    const isShown = JSON.stringify([body.messages, body.instructions]).includes('In cents');
    expect({ isSent: formatIn(body) !== undefined, isShown }).toEqual(expected);
  });

  test.each([
    [['low', 'high'], 'high'],
    [[], undefined],
  ])('with the efforts %j, the call event names the effort %s', async (efforts, sent) => {
    const { call } = await turn({ output_config: { effort: 'high' } }, undefined, { efforts });
    expect(call.request.output_config?.effort).toBe(sent);
  });
});
