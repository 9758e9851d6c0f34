import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { ask, listen, until } from '../../../tests/kit.ts';
import { chunk, setUp } from './test-kit.ts';

/** The reply from a host that writes these chunks, waits for each promise among them, and never closes. */
async function replyTo(...steps) {
  let isClosed = false;
  const baseUrl = await listen(async (_req, res) => {
    res.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', () => {
      isClosed = true;
    });
    for (const step of steps) {
      if (typeof step === 'function') await step();
      else res.write(`data: ${typeof step === 'string' ? step : JSON.stringify(step)}\n\n`);
    }
  });
  const { json } = await (await setUp({ preset: 'groq', baseUrl })).post(ask());
  return { ...json, isClosed: () => isClosed };
}

test('a stream that stays open after its finish ends, with the usage that came', async () => {
  const usage = { prompt_tokens: 70, completion_tokens: 3 };
  const reply = await replyTo(chunk({ content: 'Hi' }), chunk({}, 'stop'), { choices: [], usage });
  expect(reply).toMatchObject({
    content: [{ text: 'Hi' }],
    stop_reason: 'end_turn',
    usage: { input_tokens: 70 },
  });
  await until(reply.isClosed);
});

test('a host that puts a reason on every chunk is not cut off at a pause', async () => {
  const says = (content) => chunk({ content }, 'stop');
  const pause = () => sleep(2300);
  const replies = await Promise.all([
    replyTo(says('One'), pause, says(' two'), '[DONE]'),
    replyTo(says('On'), says('e'), pause, says(' two'), '[DONE]'),
    replyTo(says(''), pause, says('One two'), '[DONE]'),
  ]);
  expect(replies.map(({ content }) => content[0].text)).toEqual(['One two', 'One two', 'One two']);
});
