import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { compactor } from '@turnout/compactor';
import { contextEditor } from '@turnout/context-editor';
import { effortMapper } from '@turnout/effort-mapper';
import { toolSearch } from '@turnout/tool-search';
import { PROBES, SAME_AS } from './api-probes.ts';
import { onProvider, TARGETS } from './every-provider.ts';
import { inventory } from './sdk-inventory.ts';

const COLUMNS = Object.keys(TARGETS);
const page = readFileSync(new URL('../../docs/reference/api.md', import.meta.url), 'utf8');

/** For each name in the table, its cells by column. */
const TABLE = Object.fromEntries(
  page.split('\n').flatMap((line) => {
    const [first, ...cells] = line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim());
    if (cells.length !== COLUMNS.length + 1) return [];
    const row = Object.fromEntries(COLUMNS.map((column, at) => [column, cells[at]]));
    return [...first.matchAll(/`([^`]+)`( block)?/g)].map(([, name, block = '']) => [name + block, row]);
  }),
);

test('the table has every field, tool type and block of the SDK', () => {
  const names = inventory();
  expect(names).toEqual(
    expect.arrayContaining(['thread', 'memory_20250818', 'browser_state', 'tools[].strict']),
  );
  expect(names.filter((name) => !(name in TABLE))).toEqual([]);
});

test('every name in the table has a probe, and every probe a row', () => {
  expect(Object.keys(TABLE).sort()).toEqual(Object.keys({ ...PROBES, ...SAME_AS }).sort());
});

/** Sends a request with and without one thing, and says in the table's words what that thing did. */
async function outcomeOf({ request, without, value, shows, headers, header }, { post, mock, last }) {
  const plain = await post(without, { headers: header ? {} : headers });
  expect(plain.status).toBe(200);
  const [before, calls] = [last(), mock.requests.length];
  const reply = await post(request, { headers });
  if (reply.status === 400 && mock.requests.length === calls) return 'refused';
  expect(reply.status).toBe(200);
  const sent = last();
  if (header) return sent.headers[header]?.includes(headers[header]) ? 'sent' : 'no effect';
  if (sent.protocol === 'anthropic' && sent.text.includes(JSON.stringify(value).slice(1, -1))) return 'sent';
  const shape = ({ json }) => [json?.stop_reason, json?.context_management];
  if (sent.text === before.text && JSON.stringify(shape(reply)) === JSON.stringify(shape(plain))) {
    return 'no effect';
  }
  return shows && !sent.text.includes(shows) ? 'omitted' : 'yes';
}

test.each(COLUMNS)(
  'the column %s says what the gateway does',
  async (column) => {
    const use = [effortMapper(), compactor(), contextEditor(), toolSearch()];
    // The probes hold made-up signatures and ids, which a strict mock would refuse.
    const client = await onProvider(column, { use, strict: false });
    const found = {};
    for (const [name, probe] of Object.entries(PROBES)) {
      found[name] = await outcomeOf(typeof probe === 'function' ? await probe(client) : probe, client);
    }
    for (const [name, other] of Object.entries(SAME_AS)) found[name] = found[other];
    expect(found).toEqual(
      Object.fromEntries(Object.entries(TABLE).map(([name, row]) => [name, row[column]])),
    );
  },
  180_000,
);
