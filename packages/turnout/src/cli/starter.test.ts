// `turnout init` looks at the usual ports of local servers, so its own tests need a network namespace: see init.e2e.ts.
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { findConfig } from '../config/load-config.ts';
import { folder } from '../test-kit.ts';
import { starterFor } from './starter.ts';

async function opened(text) {
  const { config, warnings } = await findConfig(join(await folder({ 'a.yaml': text }), 'a.yaml'));
  expect(warnings).toEqual([]);
  return { ...config, routes: config.routes.map(({ model, provider }) => `${model} ${provider}`) };
}

const found = (preset, ...models) => ({ name: preset, entry: { plugin: 'openai-chat', preset }, models });

test("a host's glob is left out when it would take a mistyped local model", async () => {
  const text = starterFor(
    [found('ollama', 'qwen3', '007')],
    [found('qwen', 'qwen*'), found('xai', 'grok-*')],
  );
  expect((await opened(text)).routes).toEqual(['qwen3 ollama', '007 ollama', 'grok-* xai', 'demo demo']);
});

test("the starter's commented settings are valid too", async () => {
  expect(await opened(starterFor([], []).replace(/# (?=[ -]|\w+:)/g, ''))).toMatchObject({
    routes: ['demo demo', 'claude-sol openai'],
    passthrough: false,
  });
});
