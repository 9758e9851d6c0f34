import { calcPrice, findProvider } from '@pydantic/genai-prices';
import { mergeUsage } from '@turnout/core/kit';
import { priceList } from './index.ts';

const at = Date.parse('2026-12-01T12:00:00Z');
const prompt = { input_tokens: 100_000 };
const claude = (model) => ({ model, provider: 'anthropic', host: 'api.anthropic.com' });
const gpt = (model) => ({ model, provider: 'openai-responses', host: 'api.openai.com' });
const via = (url, model, rest = {}) => ({ model, url, host: new URL(url).host, ...rest });
const opus = claude('claude-opus-5');

function charge(call, usage = {}, { request, ...options } = {}) {
  const found = priceList(options).chargeOf({ ...call, usage: mergeUsage(prompt, usage) }, { at, request });
  return found && `${found.estimated ? '≈' : ''}${Number(found.cost.toFixed(9))}`;
}

describe('fast mode, the region and the service tier', () => {
  const searches = { server_tool_use: { web_search_requests: 1 } };
  test.each([
    [{ speed: 'fast' }, '1'],
    [{ speed: 'fast', cache_read_input_tokens: 100_000, ...searches }, '1.11'],
    [{ inference_geo: 'us' }, '0.55'],
    [{ speed: 'fast', inference_geo: 'us' }, '1.1'],
    [{ speed: 'fast', iterations: [{ type: 'message', ...prompt }] }, '1'],
    [{ speed: 'standard', inference_geo: 'global', service_tier: 'priority' }, '0.5'],
  ])('%j on Claude costs %s', (usage, expected) => expect(charge(opus, usage)).toBe(expected));

  test('are taken from the request only when the call ended before its usage', () => {
    const request = { messages: [], speed: 'fast' };
    expect(charge(opus, {}, { request })).toBe('0.5');
    expect(charge({ ...opus, estimated: true }, {}, { request })).toBe('≈1');
    expect(charge({ ...opus, partial: true }, { speed: 'standard' }, { request })).toBe('≈0.5');
    expect(charge({ ...gpt('gpt-5.6-sol'), estimated: true }, {}, { request })).toBe('≈0.4');
  });

  test("change the operator's prices too", () => {
    const prices = { '*': { input: 10, output: 0 } };
    expect(charge(opus, { speed: 'fast' }, { prices })).toBe('2');
    expect(charge(gpt('gpt-5.6-sol'), { service_tier: 'priority' }, { prices })).toBe('2');
    expect(charge(gpt('gpt-5.6-sol'), { service_tier: 'flex' }, { prices })).toBe('0.5');
    expect(charge({ model: 'mine' }, { service_tier: 'on_demand' }, { prices })).toBe('1');
  });
});

describe('refusals and fallbacks', () => {
  test.each([
    [['cyber'], 0, '0'],
    [[null], 1, '0'],
    [['bio'], 0, '0.5'],
    [['cyber'], 1000, '0.525'],
    [[], 0, '0.5'],
  ])('declined as %j after %d tokens costs %s', (declined, output_tokens, expected) =>
    expect(charge({ ...opus, declined }, { output_tokens })).toBe(expected),
  );

  test("another maker's refusal is billed", () => {
    expect(charge({ ...gpt('gpt-5.6-sol'), declined: [null] })).toBe('0.4');
  });

  const fable = claude('claude-fable-5');
  const fellBack = (first, second, model = 'claude-opus-4-8') => ({
    output_tokens: second,
    iterations: [
      { type: 'message', model: fable.model, ...prompt, output_tokens: first },
      { type: 'fallback_message', model, ...prompt, output_tokens: second },
    ],
  });
  test.each([
    [['cyber'], 0, 1000, '0.525'],
    [undefined, 0, 1000, '0.525'],
    [['bio'], 0, 1000, '1.525'],
    [['cyber'], 1000, 1000, '1.575'],
    [['cyber', 'cyber'], 0, 0, '0'],
  ])('a fallback after %j, with %d and %d tokens of output, costs %s', (declined, first, second, expected) =>
    expect(charge({ ...fable, declined }, fellBack(first, second))).toBe(expected),
  );

  test('a fallback with no price is not free', () => {
    expect(charge(fable, fellBack(0, 1000, 'unheard-of'))).toBe('≈1.05');
  });
});

describe("a host's own cost", () => {
  const nitro = via('https://openrouter.ai/api/v1', 'anthropic/claude-sonnet-4.5:nitro');
  test('comes before the list, and is no estimate', () => {
    expect([0.37, 0].map((cost) => charge({ ...nitro, estimated: true }, { cost }))).toEqual(['0.37', '0']);
  });
  test.each([[undefined], [-1], ['0.37'], [1e300], [Number.NaN]])('is not %p', (cost) =>
    expect(charge(nitro, { cost })).toBe('≈0.3'),
  );
  test("gives way to the operator's price and currency", () => {
    expect(charge(nitro, { cost: 0.37 }, { prices: { '*': { input: 1, output: 1 } } })).toBe('0.1');
    expect(charge(nitro, { cost: 0.37 }, { currency: 'EUR' })).toBeUndefined();
  });
});

describe('an id that the list lacks', () => {
  const azure = (model, routedModel) =>
    via('https://acme.openai.azure.com/openai/v1', model, { provider: 'openai-chat', routedModel });

  test.each([
    [claude('claude-opus-5-6'), claude('claude-opus-5-5')],
    [claude('claude-sonnet-12-20290101'), claude('claude-sonnet-5-5')],
    [claude('claude-mythos-5-2'), claude('claude-fable-5-1')],
    [gpt('gpt-6.3-astra'), gpt('gpt-6-astra')],
    [gpt('gpt-6.2-sol'), gpt('gpt-6.1-sol')],
    [gpt('gpt-9-mini'), gpt('gpt-5.4-mini')],
    [azure('gpt-6.1-terra'), gpt('gpt-5.6-terra')],
    [azure('prod', 'gpt-5.6-sol'), gpt('gpt-5.6-sol')],
    [azure('prod', 'gpt-6.2-sol'), gpt('gpt-6.1-sol')],
    [{ ...claude('prod'), preset: 'foundry', host: '10.0.0.1', routedModel: 'claude-opus-5' }, opus],
    [
      { ...claude('arn:aws:bedrock:us-east-1:1:application-inference-profile/x'), routedModel: opus.model },
      opus,
    ],
  ])('%j is an estimate', (call, like) => expect(charge(call)).toBe(`≈${charge(like)}`));

  test.each([
    claude('claude-sonata-1'),
    gpt('gpt-oss-500b'),
    azure('prod', 'claude-opus-5'),
    azure('prod', 'fast'),
    { ...gpt('qwen3'), host: '127.0.0.1:8080', routedModel: 'gpt-5.6-sol' },
    { ...gpt('gpt-5'), host: '127.0.0.1:8080', preset: 'llama.cpp' },
  ])('%j has no price', (call) => expect(charge(call)).toBeUndefined());

  test("a deployment takes the operator's price for its route, unless it has its own", () => {
    const prices = { 'gpt-*': { input: 1, output: 0 }, own: { input: 2, output: 0 } };
    expect(['prod', 'own'].map((name) => charge(azure(name, 'gpt-5'), {}, { prices }))).toEqual([
      '0.1',
      '0.2',
    ]);
  });

  test('a free variant is free', () => {
    expect(charge(via('https://openrouter.ai/api/v1', 'anthropic/claude-sonnet-4.5:free'))).toBe('0');
  });
});

describe('sellers', () => {
  test.each([
    ['huggingface_together', 'https://router.huggingface.co/together/v1/chat/completions', ''],
    ['huggingface_together', 'https://router.huggingface.co/v1/chat/completions', ':together'],
    ['databricks', 'https://acme.cloud.databricks.com/serving-endpoints/chat/completions', ''],
    ['cloudflare', 'https://api.cloudflare.com/client/v4/accounts/1/ai/v1/chat/completions', ''],
  ])('%s is known at %s', (providerId, url, suffix) => {
    const { id } = findProvider({ providerId }).models.find(({ prices }) => prices.input_mtok > 0);
    const listed = calcPrice(prompt, id, { providerId, timestamp: new Date(at) }).total_price;
    expect(Number(charge(via(url, id + suffix)))).toBeCloseTo(listed, 9);
  });

  test('a preset names the seller behind a proxy', () => {
    const direct = charge(via('https://api.deepseek.com', 'deepseek-chat'));
    expect([direct, charge(via('http://proxy', 'deepseek-chat', { preset: 'deepseek' }))]).toEqual([
      expect.any(String),
      direct,
    ]);
  });
});

describe('Claude on a cloud', () => {
  const BEDROCK = 'https://bedrock-runtime.us-east-1.amazonaws.com/anthropic/v1/messages';
  const vertex = (host, location) =>
    `https://${host}/v1/projects/p/locations/${location}/publishers/anthropic`;
  test.each([
    [BEDROCK, 'global.anthropic.claude-opus-5', '0.5'],
    [BEDROCK, 'us.anthropic.claude-opus-5', '0.55'],
    [BEDROCK, 'us-gov.anthropic.claude-sonnet-4-5-20250929-v1:0', '0.33'],
    [BEDROCK, 'eu.anthropic.claude-opus-4-6-v1', '0.55'],
    [BEDROCK, 'us.anthropic.claude-sonnet-4-20250514-v1:0', '0.3'],
    [BEDROCK, 'anthropic.claude-3-haiku-20240307-v1:0:200k', '0.025'],
    [BEDROCK, 'arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-sonnet-4-6', '0.3'],
    [BEDROCK, 'us.anthropic.claude-opus-5-6', '≈0.44'],
    ['https://bedrock-mantle.us-east-1.api.aws/anthropic/v1/messages', 'anthropic.claude-opus-5', '0.55'],
    ['http://127.0.0.1:4000', 'us.anthropic.claude-opus-5', '0.55'],
    [vertex('aiplatform.googleapis.com', 'global'), 'claude-haiku-4-5@20251001', '0.1'],
    [vertex('us-east5-aiplatform.googleapis.com', 'us-east5'), 'claude-haiku-4-5@20251001', '0.11'],
    [vertex('aiplatform.eu.rep.googleapis.com', 'eu'), 'claude-opus-5', '0.55'],
    [vertex('us-east5-aiplatform.googleapis.com', 'us-east5'), 'claude-opus-4-1@20250805', '1.5'],
    [vertex('us-east5-aiplatform.googleapis.com', 'us-east5'), 'claude-3-5-sonnet-v2@20241022', '0.3'],
    ['https://acme.services.ai.azure.com/anthropic/v1/messages', 'claude-opus-5', '0.5'],
  ])('%s %s costs %s', (url, model, expected) =>
    expect(charge(via(url, model, { provider: 'anthropic' }))).toBe(expected),
  );

  test('a private endpoint has its region, whose premium counts once', () => {
    const call = via(vertex('10.0.0.1', 'us'), 'claude-opus-5', { preset: 'vertex' });
    expect([charge(call), charge(call, { inference_geo: 'us' })]).toEqual(['0.55', '0.55']);
  });

  test("the operator's price for Anthropic's id covers each spelling", () => {
    const prices = { 'claude-opus-*': { input: 1, output: 0 } };
    expect(charge(via(BEDROCK, 'us.anthropic.claude-opus-5'), {}, { prices })).toBe('0.1');
  });
});
