import { expect, test } from '@jest/globals';
import { mockUpstream } from '@turnout/testing';
import { turnout } from 'turnout';
import { afterTest, ask, forever, scripted, serve, until } from './kit.ts';

const usage = {
  input_tokens: 1000,
  output_tokens: 100,
  cache_read_input_tokens: 250_000,
  cache_creation_input_tokens: 400,
};

test('the inspector and the ledger give the same total', async () => {
  const mock = await mockUpstream(() => ({ text: 'Hello', usage }));
  afterTest(() => mock.close());
  const iterations = [
    { type: 'compaction', ...usage },
    { type: 'message', ...usage },
  ];
  const searched = { ...usage, iterations, server_tool_use: { web_search_requests: 2 } };
  const provider = scripted([
    { type: 'text', text: 'Hello' },
    { type: 'finish', reason: 'end_turn', usage: searched },
  ]);
  const records = [];
  const gateway = turnout({
    routes: ['own', 'unknown', 'claude-opus-4-6'].map((model) => ({ model, provider })),
    passthrough: { baseUrl: mock.url, apiKey: 'sk-company' },
    prices: { own: { input: 1, output: 2, webSearch: 5 } },
    inspector: { onTurn: (record) => records.push(record) },
    ledger: { url: 'sqlite::memory:' },
  });
  afterTest(() => gateway.close());
  const client = await serve(gateway);

  const system = [{ type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral', ttl: '1h' } }];
  for (const model of ['own', 'unknown', 'claude-opus-4-6', 'claude-sonnet-4-5']) {
    await client.post(ask({ model, system }));
  }
  await until(() => records.some(({ model }) => model === 'claude-sonnet-4-5'));
  const [bill] = (await gateway.ledger.usage()).rows;
  expect(bill).toMatchObject({ calls: 7, unpriced: 2 });
  expect(records.reduce((sum, { cost }) => sum + (cost.money ?? 0), 0)).toBeCloseTo(bill.cost, 9);
});

test('they agree on a region, a deployment, a cancelled turn in fast mode, and the prices of a reload', async () => {
  const client = new AbortController();
  const at = (url, preset) =>
    scripted(
      [
        { type: 'text', text: 'Hello' },
        { type: 'finish', reason: 'end_turn', usage },
      ],
      { name: 'openai-chat', describe: () => ({ url, preset }) },
    );
  const hangs = scripted(() => (client.abort(), forever()));
  const routes = [
    {
      model: 'claude-opus-4-5',
      provider: at('http://127.0.0.1:9/v1/locations/europe-west1/models', 'vertex'),
    },
    { model: 'gpt-4o', upstreamModel: 'my-deployment', provider: at('http://127.0.0.1:9/v1', 'azure') },
    { model: 'claude-opus-4-6', provider: hangs },
    { model: 'own', provider: at() },
  ];
  const configWith = (input) => ({
    routes,
    prices: { own: { input, output: 0, cacheRead: 0, cacheWrite: 0 } },
    inspector: true,
    ledger: { url: 'sqlite::memory:' },
  });
  const gateway = turnout(configWith(1));
  afterTest(() => gateway.close());
  const app = await serve(gateway);
  const read = async (name) => (await fetch(`${app.url}/inspector/${name}.json`)).json();

  for (const model of ['claude-opus-4-5', 'gpt-4o', 'own']) await app.post(ask({ model }));
  await app.post(ask({ model: 'claude-opus-4-6', speed: 'fast' }), { signal: client.signal }).catch(() => {});
  gateway.reload(configWith(100));
  await app.post(ask({ model: 'own' }));
  await until(async () => (await read('conversations')).spending.calls === 5);

  const [{ spending }, { byModel }] = [await read('conversations'), await read('ledger')];
  const figures = (rows) =>
    rows.map(({ model, cost, estimated, unpriced }) => [
      model,
      cost.toFixed(9),
      estimated.toFixed(9),
      unpriced,
    ]);
  expect(figures(spending.byModel)).toEqual(figures(byModel));
  expect(byModel.find(({ model }) => model === 'own').cost).toBeCloseTo(0.101, 9);
  expect([spending.unpriced, byModel.filter(({ estimated }) => estimated > 0).length]).toEqual([0, 2]);
});
