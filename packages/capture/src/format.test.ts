import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { anthropic } from '@turnout/provider-anthropic';
import { serve } from '../../tests/kit.ts';
import { CLOUDS } from '../../tests/mock-clouds.ts';
import { readCapture } from './index.ts';
import { gatewayOf, KEY, scratch, upstream } from './test-kit.ts';

// Frozen: users keep such files as tests, so it must open in every later release.
const FIXTURE = new URL('fixtures/format-1/failover.capture.json', import.meta.url);
const stored = await readFile(FIXTURE, 'utf8');

async function saved(text) {
  const file = join(await scratch(), 'turn.json');
  await writeFile(file, text);
  return file;
}

test('a capture of version 1 opens whole, and plays', async () => {
  const turn = await readCapture(FIXTURE);
  expect(turn).toEqual(JSON.parse(stored));
  const mock = await upstream({ capture: turn, target: 'aws' });
  const provider = anthropic({ ...CLOUDS.invoke, apiKey: KEY, baseUrl: mock.url });
  const { post } = await serve(gatewayOf(provider, { upstreamModel: 'claude-opus-5' }));
  const { status, json } = await post(turn.request.body.text);
  expect([status, json.error.message]).toEqual([429, expect.stringContaining('Too many tokens.')]);
  expect(mock.requests[0].text).toContain('9223372036854775807');
});

test('a capture that an editor saved with a byte-order mark and CRLF opens the same', async () => {
  const file = await saved(`\uFEFF${stored.replaceAll('\n', '\r\n')}`);
  expect(await readCapture(file)).toEqual(JSON.parse(stored));
});

test.each([
  ['of a later release', '{"format":"turnout-capture","version":2}', /version 2, .* Upgrade Turnout/],
  ['that is cut short', stored.slice(0, 500), /is not a capture, or is not whole/],
  ['that is damaged', stored.replace('"target": "chat"', '"target": 1'), /damaged at "calls.0.target"/],
])('a file %s is refused', async (_name, text, message) => {
  await expect(readCapture(await saved(text))).rejects.toThrow(message);
});

test('the mock says why it cannot play a capture', async () => {
  const turn = await readCapture(FIXTURE);
  await expect(upstream({ capture: turn, target: 'other' })).rejects.toThrow('no call of the target other');
  await expect(upstream({ capture: FIXTURE })).rejects.toThrow('await readCapture(file)');
  turn.calls[0].reply.body.cut = true;
  await expect(upstream({ capture: turn })).rejects.toThrow('call 1 was too large to keep');
});
