import { gateway } from '@turnout/core';
import { mockUpstream } from '@turnout/testing';
import { expect, test } from '@jest/globals';
import { afterTest, ask, quiet, serve } from '../../../tests/kit.ts';
import { openaiResponses } from '../index.ts';

/** Two turns, of which the first call is refused. Gives the last body, and how many calls the host got. */
async function refusedOnce(error, fields, options) {
  const mock = await mockUpstream([]);
  afterTest(() => mock.close());
  const provider = openaiResponses({ baseUrl: mock.url, apiKey: 'operator-key', ...options });
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }], log: quiet }));
  mock.reply({ status: 400, error });
  await post(ask(fields));
  await post(ask(fields));
  return { body: mock.requests.at(-1).body, calls: mock.requests.length };
}

test.each([
  ['Unsupported parameter: prompt_cache_key', 'prompt_cache_key'],
  ['Field `include` is not supported', 'include'],
  ['Argument not supported: "max_output_tokens"', 'max_output_tokens'],
])('after %j the field stays out', async (error, field) => {
  const { body, calls } = await refusedOnce(error);
  expect([calls, body[field], body.store]).toEqual([3, undefined, false]);
});

test.each([
  ["Unsupported value: 'max_output_tokens' does not support 100000", {}, 'max_output_tokens'],
  ['Unsupported parameter: store', {}, 'store'],
  ['Unsupported parameter: include', { body: { include: [] } }, 'include'],
  ['Unsupported parameter: include', { refusedFields: ['store'] }, 'include'],
])('after %j with %j, %s is still sent', async (error, options, field) => {
  expect((await refusedOnce(error, {}, options)).body[field]).toBeDefined();
});

test('a host that takes no named tool_choice is shown only that tool', async () => {
  const tools = ['Read', 'Edit'].map((name) => ({ name, input_schema: { type: 'object' } }));
  const fields = { tools, tool_choice: { type: 'tool', name: 'Edit' } };
  const { body, calls } = await refusedOnce("Invalid tool_choice type: 'object'", fields);
  expect([calls, body.tool_choice, body.tools.map(({ name }) => name)]).toEqual([3, 'required', ['Edit']]);
});
