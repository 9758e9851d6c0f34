import { describe, expect, test } from '@jest/globals';
import { GatewayError, gateway, observe } from '@turnout/core';
import { ask, quiet, say, scripted, serve } from '../../tests/kit.ts';
import { overflowRewriter } from './index.ts';

const overflow = (tokens, status = 400) =>
  new GatewayError(status, `The context length of 8192 is exceeded. The prompt has ${tokens} tokens.`);
const sum = (tokens) => new GatewayError(400, `Over the context limit: ${tokens} + 8000 > 8192`);
const finish = (reason) => ({ type: 'finish', reason });

describe.each([true, false])('with stream: %s', (stream) => {
  async function run(replies, options) {
    const provider = scripted((_request, _context, call) => replies[call - 1]);
    const reports = [];
    const client = await serve(
      (req, _res, next) => {
        observe(req, (event) => event.type === 'overflow' && reports.push(event));
        next();
      },
      gateway({ routes: [{ model: '*', provider }], use: [overflowRewriter(options)], log: quiet }),
    );
    const reply = await client.post(ask({ stream, max_tokens: 8000 }));
    const last = reply.json ?? reply.events.findLast((event) => event.error || event.delta?.stop_reason);
    const caps = provider.calls.map(({ request }) => request.max_tokens);
    return { ...reply, reports, caps, error: last.error, stop: (last.delta ?? last).stop_reason };
  }

  test.each([400, 413, 500])('an overflow with the status %i becomes the 400', async (status) => {
    expect(await run([[{ type: 'start' }, overflow(9000, status)]])).toMatchObject({
      status: 400,
      error: { type: 'invalid_request_error', message: 'prompt is too long: 9000 tokens > 8192 maximum' },
      reports: [{ tokens: 9000, limit: 8192 }],
      caps: [8000],
    });
  });

  test.each([
    ['an error with only a code', new GatewayError(400, 'No.', { code: 'context_length_exceeded' })],
    ['an empty answer from a full window', finish('model_context_window_exceeded')],
  ])('%s gets the bare phrase', async (_, part) => {
    expect(await run([[part]])).toMatchObject({ status: 400, error: { message: 'prompt is too long' } });
  });

  test('a rate limit keeps its status, message and headers', async () => {
    const message = 'Too many input tokens.';
    const reply = await run([[new GatewayError(429, message, { headers: { 'retry-after': '7' } })]]);
    expect(reply).toMatchObject({ status: 429, error: { message }, reports: [] });
    expect(reply.headers.get('retry-after')).toBe('7');
  });

  test.each([
    ['states', sum(5000)],
    ['omits', overflow(5000)],
  ])('retries with the room that is left when the error %s the cap', async (_, error) => {
    expect(await run([[error], say('Hi')])).toMatchObject({
      status: 200,
      stop: 'end_turn',
      caps: [8000, 3176],
    });
  });

  test('guesses low when the upstream gives only a lower bound', async () => {
    const message = 'Context length 8192 exceeded by at least 193 input tokens and 8000 output tokens.';
    expect((await run([[new GatewayError(400, message)], say('Hi')])).caps).toEqual([8000, 4000]);
  });

  test('only an answer that reaches the lowered cap is stopped by the window', async () => {
    const cut = [{ type: 'text', text: 'Hi' }, finish('max_tokens')];
    expect((await run([[sum(5000)], cut])).stop).toBe('model_context_window_exceeded');
    expect((await run([cut])).stop).toBe('max_tokens');
  });

  test('retries once at most', async () => {
    const reply = await run([[sum(5000)], [sum(6000)], say('Hi')]);
    expect(reply).toMatchObject({
      status: 400,
      error: { message: 'prompt is too long' },
      caps: [8000, 3176],
    });
    expect(reply.reports).toHaveLength(1);
  });

  test('with no useful room it asks for a shorter prompt', async () => {
    const message = 'prompt is too long: 8000 tokens > 7176 maximum';
    expect(await run([[sum(8000)]])).toMatchObject({ error: { message }, caps: [8000] });
    expect((await run([[sum(8000)], say('Hi')], { minOutputTokens: 100 })).caps).toEqual([8000, 176]);
  });

  test('never retries once content has come', async () => {
    const reply = await run([[{ type: 'text', text: 'Hi' }, sum(5000)], say('Hi')]);
    expect(reply).toMatchObject({ error: { message: 'prompt is too long' }, caps: [8000] });
  });
});

test('refuses a wrong option', () => {
  expect(() => overflowRewriter({ minOutputTokens: 0 })).toThrow('overflowRewriter: minOutputTokens: ');
});
