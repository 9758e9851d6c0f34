import { expect, test } from '@jest/globals';
import { providerConformance } from '@turnout/testing';
import { codex, openaiResponses } from './index.ts';

test.each([
  ['openaiResponses', (baseUrl) => openaiResponses({ baseUrl, apiKey: 'test-key' })],
  ['codex', (baseUrl) => codex({ baseUrl: `${baseUrl}/codex`, apiKey: 'test-key' })],
])('%s conforms', async (_, provider) => {
  expect(await providerConformance({ provider })).toContain('thinking');
});
