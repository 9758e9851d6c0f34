import { expect, test } from '@jest/globals';
import { ask, scripted, serve } from '../../../../test/kit.ts';
import { gateway } from '../index.ts';

test('the SDK reads a stream and a message', async () => {
  const { sdk } = await serve(gateway({ routes: [{ model: 'test', provider: scripted() }] }));
  const streamed = await sdk.messages.stream(ask()).finalMessage();
  const folded = await sdk.messages.create(ask());
  for (const message of [streamed, folded]) {
    expect(message).toMatchObject({
      model: 'test',
      content: [{ type: 'text', text: 'Hello' }],
      stop_reason: 'end_turn',
    });
  }
});
