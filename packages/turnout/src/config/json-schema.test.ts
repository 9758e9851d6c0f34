import { readFile } from 'node:fs/promises';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from '@jest/globals';
import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';
import { turnout } from '../index.ts';
import { cli, folder } from '../test-kit.ts';
import { configJsonSchema } from './json-schema.ts';

const schema = JSON.parse(JSON.stringify(await configJsonSchema()));
const validator = new Validator(structuredClone(schema), '7');

function undescribed(node, path = '') {
  if (typeof node !== 'object' || node === null) return [];
  const { properties = {}, ...rest } = node;
  return [
    ...Object.entries(properties).flatMap(([key, inner]) => [
      ...(inner.description ? [] : [path + key]),
      ...undescribed(inner, `${path}${key}.`),
    ]),
    ...Object.values(rest).flatMap((inner) => undescribed(inner, path)),
  ];
}

test('turnout schema prints it', async () => {
  expect(JSON.parse((await cli(await folder(), ['schema'])).stdout)).toEqual(schema);
});

test('every key has a description (add one in descriptions.ts)', () => {
  expect(undescribed(schema)).toEqual([]);
});

test.each(['format-1', 'format-2', 'format-3'])('the frozen config of %s fits it', async (name) => {
  const text = await readFile(new URL(`fixtures/${name}/turnout.config.yaml`, import.meta.url), 'utf8');
  expect(validator.validate(load(text, { schema: CORE_SCHEMA.withTags(mergeTag) })).errors).toEqual([]);
});

const chat = (options) => ({ providers: { a: { plugin: 'openai-chat', ...options } } });
const route = (fields) => ({ ...chat(), routes: [{ model: 'a', provider: 'a', ...fields }] });

test.each([
  [{ $schema: './turnout.schema.json', auth: false, log: 'warn' }, true],
  [chat({ preset: 'ollama', apiKeyEnv: ['A', 'B'] }), true],
  [route({ provider: ['a', { provider: 'a', weight: 2 }], when: { documents: true } }), true],
  [{ auth: { callers: { ann: { tokenHash: `sha256:${'a'.repeat(64)}`, models: ['gpt-*'] } } } }, true],
  [{ capture: { dir: './captures', when: 'always' }, openaiEndpoints: true }, true],
  [{ capture: { when: 'never' } }, false],
  [{ rutes: [] }, false],
  [chat({ preset: 'olama' }), false],
  [chat({ baseURL: 'http://127.0.0.1:9' }), false],
  [route({ effort: 'huge' }), false],
  [route({ contextWindow: '128k' }), false],
  [route({ when: { subagents: true } }), false],
  [route({ fallbacks: [{ provider: 'a', model: 'b' }] }), false],
  [{ middlewares: { compactor: { maxTokens: -1 } } }, false],
  [{ middlewares: { compacter: true } }, false],
  [{ auth: true }, false],
  [{ auth: { callers: { ann: { tokenHash: 'abc' } } } }, false],
  [{ ledger: { budget: { limit: 1, per: 'year' } } }, false],
  [{ prices: { a: { input: 1 } } }, false],
  [{ passthrough: { models: [1] } }, false],
  [{ server: { port: 70_000 } }, false],
  [{ log: { format: 'xml' } }, false],
])('it agrees with the real check on %j', (config, isValid) => {
  expect(validator.validate(config).valid).toBe(isValid);
  (isValid ? expect(() => turnout(config)).not : expect(() => turnout(config))).toThrow();
});
