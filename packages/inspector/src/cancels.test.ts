import { expect, test } from '@jest/globals';
import { scripted, until } from '../../tests/kit.ts';
import { agent, prefixCache, tool } from './prompt/test-kit.ts';
import { inspected } from './test-kit.ts';

/** A host with a cache, which tells its usage only at the end. `cancel` leaves before the host's first byte. */
async function cancellable(explicit) {
  const cache = prefixCache({ explicit });
  const billed = [];
  let client;
  const provider = scripted(async function* (request, { signal }) {
    billed.push(cache(request));
    if (client) {
      client.abort();
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
    }
    yield { type: 'text', text: 'Done.' };
    yield { type: 'finish', reason: 'end_turn', usage: billed.at(-1) };
  });
  const app = await inspected(
    { prices: { '*': { input: 1, output: 0 } } },
    { routes: [{ model: '*', provider }] },
  );
  async function cancel(body) {
    const before = app.turns.length;
    client = new AbortController();
    await app.post(body, { signal: client.signal }).catch(() => {});
    client = undefined;
    await until(() => app.turns.length > before);
    return app.turns.at(-1);
  }
  return { ...app, billed, cancel };
}
const gpt = (rounds, fields = {}) => agent(rounds, { model: 'gpt-5.6-sol', ...fields });

test('cancelling every other turn of a warm session costs about what the host charges, and the advice names it', async () => {
  const app = await cancellable(false);
  for (let rounds = 34; rounds < 36; rounds++) await app.turn(gpt(rounds));
  for (let rounds = 36; rounds < 52; rounds++) await (rounds % 2 ? app.cancel : app.turn)(gpt(rounds));
  const real =
    app.billed.reduce((sum, usage) => sum + usage.input_tokens + usage.cache_read_input_tokens / 10, 0) / 1e6;
  const { spending, conversations } = await app.report();
  expect(Math.abs(spending.cost / real - 1)).toBeLessThan(0.15);
  expect(spending.wastedByCause).toMatchObject([
    { causes: ['unfinished'], count: 8, estimated: spending.estimated },
  ]);
  expect(conversations[0].threads[0].advice.title).toMatch(
    /8 of the last 18 turns were cancelled, wasting ≈/,
  );
});

test('a stop sequence gives an estimate, and no waste', async () => {
  const app = await cancellable(false);
  for (const rounds of [10, 11]) await app.turn(gpt(rounds));
  const { usage, cost } = await app.turn(gpt(12, { stop_sequences: ['.'] }));
  expect([usage.cacheRead > 20_000, cost.estimated]).toEqual([true, true]);
  expect((await app.report()).spending.wasted.count).toBe(0);
});

test('a Claude turn that is cancelled before its first byte is counted, and the context keeps its last true size', async () => {
  const app = await cancellable(true);
  const { promptTokens, usage } = await app.turn(agent(5));
  await app.cancel(agent(6));
  expect((await app.report()).spending.wasted.count).toBe(1);
  expect(await app.threads()).toMatchObject([{ contextTokens: promptTokens + usage.output }]);
});

test('a cancelled turn whose tools changed is a miss, and the turn after it is none', async () => {
  const app = await cancellable(false);
  const tools = [tool('Grep')];
  for (const rounds of [4, 5]) await app.turn(gpt(rounds));
  expect((await app.cancel(gpt(6, { tools }))).miss).toMatchObject({ cause: 'tools_changed' });
  expect((await app.turn(gpt(7, { tools }))).miss).toBeUndefined();
});
