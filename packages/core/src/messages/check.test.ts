import { expect, test } from '@jest/globals';
import { ask, quiet, scripted, serve } from '../../../tests/kit.ts';
import { gateway } from '../index.ts';
import { checkOutline } from './check-field.ts';
import { isUsualMessage } from './usual-message.ts';

test.each([
  { type: 'text', text: 'a' },
  { type: 'thinking', thinking: 'a', signature: 'b' },
  { type: 'tool_use', id: 'a', name: 'b', input: {} },
  { type: 'tool_result', tool_use_id: 'a', is_error: true, content: [{ type: 'text', text: 'a' }] },
])('the quick check passes a $type block, and no change of it that the schema refuses', (block) => {
  const messageOf = (item) => ({ role: 'user', content: [item] });
  expect(isUsualMessage(messageOf(block))).toBe(true);
  const values = [undefined, null, 0, '', true, {}, [], [null], [{ type: 'text' }]];
  const changed = Object.keys(block).flatMap((key) =>
    values.map((value) => messageOf({ ...block, [key]: value })),
  );
  expect(() => checkOutline({ messages: changed.filter(isUsualMessage) })).not.toThrow();
});

test.each([
  ['us', {}, 400],
  ['eu', {}, 400],
  ['global', {}, 200],
  [null, {}, 200],
  ['us', { anthropicApi: true }, 200],
])('inference_geo %j on a provider with the facts %j gives %d', async (geo, defaults, expected) => {
  const provider = scripted(undefined, { defaults });
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }], log: quiet }));
  const { status, json } = await post(ask({ inference_geo: geo }));
  expect([status, provider.calls.length]).toEqual([expected, expected === 200 ? 1 : 0]);
  expect(json.error?.message ?? 'inference_geo: ').toMatch(/^inference_geo: /);
});

test.each([
  [{ output_format: { type: 'older' } }, { format: { type: 'older' } }],
  [
    { output_format: { type: 'older' }, output_config: { effort: 'low' } },
    { effort: 'low', format: { type: 'older' } },
  ],
  [
    { output_format: { type: 'older' }, output_config: { format: { type: 'newer' } } },
    { format: { type: 'newer' } },
  ],
])('of %j a provider gets only output_config', async (fields, expected) => {
  const provider = scripted();
  await (await serve(gateway({ routes: [{ model: 'test', provider }], log: quiet }))).post(ask(fields));
  const { output_config, output_format } = provider.calls[0].request;
  expect([output_config, output_format]).toEqual([expected, undefined]);
});
