import { expect, test } from '@jest/globals';
import { anthropic } from '@turnout/provider-anthropic';
import { openaiChat } from '@turnout/provider-openai';

test.each([
  ['deepseek', 'deepseek-v4-pro', { contextWindow: 1_000_000, vision: false }],
  ['moonshot', 'kimi-k2.6', { contextWindow: 262_144, schemaDialect: 'typed' }],
  ['zai', 'glm-5.3', { contextWindow: 1_000_000, vision: false }],
  ['qwen', 'qwen3.7-max', { contextWindow: 1_000_000 }],
])('both presets named %s know the same of %s', (preset, model, facts) => {
  expect(anthropic({ preset }).model(model)).toMatchObject(facts);
  expect(openaiChat({ preset }).model(model)).toMatchObject(facts);
});
