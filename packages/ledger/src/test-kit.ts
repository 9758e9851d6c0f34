import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, jest } from '@jest/globals';
import { gateway, identify } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, scripted, serve } from '../../tests/kit.ts';
import { ledger } from './index.ts';

afterEach(() => void jest.restoreAllMocks());

export const USAGE = {
  input_tokens: 1000,
  output_tokens: 100,
  cache_read_input_tokens: 2000,
  cache_creation_input_tokens: 400,
};
/** A call with `USAGE` costs 0.1. */
const PRICE = { input: 20, output: 400, cacheRead: 10, cacheWrite: 50 };
export const PRICES = { mapped: PRICE, passed: PRICE };

export function newFile() {
  const folder = mkdtempSync(join(tmpdir(), 'turnout-ledger-'));
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'ledger.db');
}

export const setClock = (iso) => jest.spyOn(Date, 'now').mockReturnValue(Date.parse(iso));

/** A gateway with a ledger. The model `passed` goes to passthrough, and every other to a provider. */
export async function team({ callers = {}, script, preset, ...options } = {}) {
  const logged = [];
  const log = { ...quiet, warn: (line) => logged.push(line), error: (line) => logged.push(line) };
  const bill = ledger({ url: 'sqlite::memory:', prices: PRICES, log, ...options });
  afterTest(() => bill.close());
  const anthropic = await mockUpstream(() => ({ text: 'Hello', usage: USAGE }));
  afterTest(() => anthropic.close());
  const provider = scripted(
    script ?? [
      { type: 'text', text: 'Hello' },
      { type: 'finish', reason: 'end_turn', usage: USAGE },
    ],
  );
  if (preset) provider.describe = () => ({ preset });
  const client = await serve(
    identify((req) => {
      const id = decodeURIComponent(req.get('x-user'));
      return { id, ...callers[id] };
    }),
    bill,
    bill.router,
    gateway({ routes: [{ model: /^(?!passed)/, provider }], log: quiet }),
    passthrough({ baseUrl: anthropic.url, models: ['passed'] }),
  );
  const as = (id) => ({ headers: { 'x-user': encodeURIComponent(id), 'x-api-key': 'sk-ant-own' } });
  return {
    bill,
    logged,
    provider,
    anthropic,
    client,
    as,
    turn: (id, model = 'mapped', fields = {}) => client.post(ask({ model, ...fields }), as(id)),
    get: (id, path) => fetch(client.url + path, as(id)),
    calls: async () => (await bill.usage()).rows.reduce((sum, row) => sum + row.calls, 0),
  };
}

/** Checks a database that holds a fixture. All fixtures hold the same calls. */
export async function expectFixture(url, estimated = 0) {
  setClock('2026-12-02T12:00:00Z');
  const { bill, turn } = await team({ url, budget: { limit: 0.3, per: 'month' } });
  expect([(await turn('ann')).status, (await turn('ann')).status]).toEqual([200, 402]);
  const each = { input: 1000, cacheRead: 2000, cacheWrite: 400, output: 100, estimated: 0 };
  const twice = { input: 2000, cacheRead: 4000, cacheWrite: 800, output: 200, estimated };
  expect((await bill.usage({ by: 'day,caller,model' })).rows).toEqual([
    { day: '2026-12-01', caller: 'ann', model: 'passed', calls: 1, ...each, cost: 0.1, unpriced: 0 },
    { day: '2026-12-01', caller: 'zoë', model: 'unknown', calls: 1, ...each, cost: 0, unpriced: 1 },
    { day: '2026-12-02', caller: 'ann', model: 'mapped', calls: 2, ...twice, cost: 0.2, unpriced: 0 },
  ]);
}
