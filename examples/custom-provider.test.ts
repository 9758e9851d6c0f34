import { expect, test } from '@jest/globals';
import { ask, clientOf, listen } from '../packages/tests/kit.ts';
import { createApp } from './custom-provider.ts';

const saying = (content) => ask({ model: 'shout', messages: [{ role: 'user', content }] });

test('it answers as a stream and as one message, and is listed', async () => {
  const { sdk } = clientOf(await listen(createApp()));
  expect(await sdk.messages.stream(saying('hello there')).finalText()).toBe('HELLO THERE');
  expect((await sdk.messages.create(saying('again'))).content).toMatchObject([{ text: 'AGAIN' }]);
  expect((await sdk.models.list()).data).toMatchObject([{ id: 'shout', max_input_tokens: 8000 }]);
});

test("its error reaches the client in Anthropic's envelope", async () => {
  const { post } = clientOf(await listen(createApp()));
  const { status, json } = await post(saying([{ type: 'tool_result', tool_use_id: 'a' }]));
  expect(status).toBe(400);
  expect(json.error).toEqual({ type: 'invalid_request_error', message: expect.stringContaining('no text') });
});
