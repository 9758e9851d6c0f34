import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { scripted } from '../../tests/kit.ts';
import { onClaude, servedBy, unmarked, user, WEATHER } from './test-kit.ts';

const tools = [{ type: 'function', ...WEATHER }];
const call_id = fc.constantFrom('a', 'b', 'c.1');
const said = fc.constantFrom('', ' ', 'Words');
const item = fc.oneof(
  fc.record({ role: fc.constantFrom('user', 'assistant', 'developer'), content: said }),
  call_id.map((call_id) => ({ type: 'function_call', call_id, name: 'weather', arguments: '{}' })),
  fc.record({ type: fc.constant('function_call_output'), call_id, output: said }),
);

test('any history is one that Claude takes, and a reply only adds to it', async () => {
  const { sent } = await onClaude();
  const reply = { role: 'assistant', content: 'Reply' };
  const property = fc.asyncProperty(fc.array(item), fc.array(item), async (earlier, later) => {
    const input = [...earlier, user('Go')];
    const first = unmarked(await sent({ tools, input }));
    const second = unmarked(await sent({ tools, input: [...input, reply, ...later] }));
    expect([second.system, second.messages.slice(0, first.messages.length)]).toEqual([
      first.system,
      first.messages,
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

/** Every place in a value, as a function that gives a copy with something else there. */
function placesIn(value) {
  if (typeof value !== 'object') return [];
  return Object.keys(value).flatMap((key) => {
    const put = (other) =>
      Array.isArray(value) ? value.with(Number(key), other) : { ...value, [key]: other };
    return [put, ...placesIn(value[key]).map((inner) => (other) => put(inner(other)))];
  });
}

const format = { name: 'out', schema: WEATHER.parameters };
const BODIES = {
  responses: {
    input: [
      user([{ type: 'input_file', file_data: 'SGk=' }]),
      { type: 'custom_tool_call', call_id: 'a', name: 'patch', input: 'x' },
      { type: 'tool_search_output', call_id: 'a', tools: [{ type: 'namespace', name: 'n', tools }] },
    ],
    tools: [
      { type: 'custom', name: 'patch', format: { definition: 'x' } },
      { type: 'web_search', filters: {} },
    ],
    tool_choice: { type: 'allowed_tools', tools: [{ type: 'custom', name: 'patch' }] },
    text: { format: { type: 'json_schema', ...format } },
  },
  chat: {
    messages: [
      user([{ type: 'image_url', image_url: { url: 'data:image/png;base64,AA==' } }]),
      {
        role: 'assistant',
        tool_calls: [{ id: 'a', function: { name: 'weather' } }],
        reasoning_details: [{ data: '' }],
      },
      { role: 'tool', tool_call_id: 'a', content: 'Mild' },
    ],
    tools: [{ type: 'function', function: { ...WEATHER, strict: true } }],
    response_format: { type: 'json_schema', json_schema: format },
  },
};

test.each(Object.entries(BODIES))(
  'a wrong value anywhere in a %s body is served or is a 400',
  async (name, body) => {
    const client = await servedBy(scripted(undefined, { defaults: { anthropicApi: true } }));
    expect((await client[name](body)).status).toBe(200);
    for (const put of placesIn(body)) {
      const replies = await Promise.all([null, 7, 'x', [null], {}].map((other) => client[name](put(other))));
      expect(replies.filter(({ status }) => status !== 200 && status !== 400)).toEqual([]);
    }
  },
);
