import { calcPrice, findProvider } from '@pydantic/genai-prices';
import { priceList } from './index.ts';

const at = Date.parse('2026-12-01T12:00:00Z');
const usageOf = (counts = {}) => ({
  input_tokens: 0,
  output_tokens: 0,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
  ...counts,
});
const sonnet = { model: 'claude-sonnet-4-5-20250929', provider: 'anthropic', host: 'api.anthropic.com' };
const cost = (call, counts, options = {}, request?) =>
  priceList(options).costOf({ ...call, usage: usageOf(counts) }, { at, request });
const prompt = { input_tokens: 100_000 };
const written = { cache_creation_input_tokens: 100_000 };

describe('built-in prices', () => {
  test.each([
    ['input', prompt, 0.3],
    ['output', { output_tokens: 1000 }, 0.015],
    ['cache reads', { cache_read_input_tokens: 100_000 }, 0.03],
    ['5-minute writes', written, 0.375],
    ['both kinds of write', { ...written, cache_creation: { ephemeral_1h_input_tokens: 40_000 } }, 0.465],
    [
      'more 1-hour writes than writes',
      { ...written, cache_creation: { ephemeral_1h_input_tokens: 1e9 } },
      0.6,
    ],
    ['searches', { server_tool_use: { web_search_requests: 3 } }, 0.03],
    ['a count of searches that is no count', { server_tool_use: { web_search_requests: '3' } }, 0],
    ['a prompt at the edge of a tier', { ...prompt, cache_read_input_tokens: 100_000 }, 0.33],
    [
      'a tier that cached tokens reach',
      { ...prompt, cache_read_input_tokens: 200_000, output_tokens: 1000 },
      0.7425,
    ],
    ['no iteration twice', { ...prompt, iterations: [{ type: 'compaction', input_tokens: 5000 }] }, 0.3],
  ])('count %s', (_name, counts, expected) => expect(cost(sonnet, counts)).toBeCloseTo(expected, 9));

  test('take each pass of a call by its own size', () => {
    const pass = { type: 'message', input_tokens: 150_000 };
    const call = { input_tokens: 300_000, server_tool_use: { web_search_requests: 1 } };
    expect(cost(sonnet, { ...call, iterations: [pass, pass] })).toBeCloseTo(0.91, 9);
    // These passes are not what the counts add up, so the counts decide.
    expect(cost(sonnet, { ...call, iterations: [pass, pass, pass] })).toBeCloseTo(1.81, 9);
  });

  test('stay finite whatever an upstream reports', () => {
    expect(Number.isFinite(cost(sonnet, { input_tokens: 1e308, output_tokens: 1e308 }))).toBe(true);
  });

  test.each([
    'api.anthropic.com',
    'api.openai.com',
    'openrouter.ai',
    'api.x.ai',
    'api.perplexity.ai',
    'generativelanguage.googleapis.com',
  ])("equal the list's own arithmetic for each model at %s", (host) => {
    const { id: providerId, models } = findProvider({ providerApiUrl: `https://${host}` });
    const gaps = models.flatMap(({ id: model }) =>
      [1000, 300_000].flatMap((read) => {
        const ours = cost(
          { model, host },
          {
            input_tokens: 7,
            output_tokens: 90,
            cache_read_input_tokens: read,
            cache_creation_input_tokens: 50,
            cache_creation: { ephemeral_1h_input_tokens: 20 },
            server_tool_use: { web_search_requests: 2 },
          },
        );
        if (ours === undefined) return [];
        const usage = {
          input_tokens: read + 57,
          output_tokens: 90,
          cache_read_tokens: read,
          cache_write_tokens: 50,
          cache_write_1h_tokens: 20,
          web_searches: 2,
        };
        return Math.abs(ours - calcPrice(usage, model, { providerId, timestamp: new Date(at) }).total_price);
      }),
    );
    expect(gaps.length).toBeGreaterThan(models.length);
    expect(Math.max(...gaps)).toBeLessThan(1e-9);
  });

  test('follow the hour, also right after a match', () => {
    const call = { model: 'deepseek-chat', host: 'api.deepseek.com', usage: usageOf(prompt) };
    const costAt = (time) => priceList().costOf(call, { at: Date.parse(`2026-12-01T${time}Z`) });
    expect(costAt('16:29:59')).toBeCloseTo(2 * costAt('16:30:00'), 9);
  });

  test('follow the service tier that the upstream reports', () => {
    const gpt = { model: 'gpt-5.6-sol', provider: 'openai-responses', host: 'api.openai.com' };
    expect(cost(gpt, { ...prompt, service_tier: 'flex' })).toBeCloseTo(cost(gpt, prompt) / 2, 9);
  });

  test('take the cache from the last breakpoint only when the upstream does not name it', () => {
    const block = (ttl) => ({ type: 'text', text: 'a', cache_control: { type: 'ephemeral', ttl } });
    const asking = (ttl) => ({
      system: [block('1h')],
      messages: [null, { role: 'user', content: [block(ttl)] }],
    });
    expect(cost(sonnet, written, {}, asking('1h'))).toBeCloseTo(0.6, 9);
    expect(cost(sonnet, written, {}, asking('5m'))).toBeCloseTo(0.375, 9);
    const named = { ...written, cache_creation: { ephemeral_1h_input_tokens: 0 } };
    expect(cost(sonnet, named, {}, asking('1h'))).toBeCloseTo(0.375, 9);
  });

  test.each([
    ['deepseek-chat', 'openai-chat', 'api.deepseek.com'],
    ['openai/gpt-oss-120b', 'openai-chat', 'api.groq.com'],
    ['anthropic/claude-sonnet-4.5', 'openai-chat', 'openrouter.ai'],
    ['gpt-5', 'openai-chat', 'eu.openai.azure.com'],
    ['gpt-5', 'openai-responses', '127.0.0.1:4000'],
    ['claude-sonnet-4-5', 'anthropic', '127.0.0.1:4000'],
    ['claude-sonnet-4-5', 'openai-chat', 'proxy.example.com'],
    ['gemini-2.5-pro', 'ai-sdk', undefined],
  ])('cover %s by %s at %s', (model, provider, host) =>
    expect(
      cost(
        { model, provider, host },
        { ...written, ...prompt, cache_creation: { ephemeral_1h_input_tokens: 5 } },
      ),
    ).toBeGreaterThan(0),
  );

  test.each([
    ['deepseek-chat', 'openai-chat', '127.0.0.1:8080'],
    ['gpt-oss-120b', 'openai-chat', 'gpu.example.com'],
    ['mistral-small', 'ai-sdk', undefined],
    ['gpt-4o:latest', 'openai-chat', 'localhost:11434'],
    ['claude-sonnet-4-5', 'openai-chat', '192.168.1.5:8080'],
    ['claude-sonnet-4-5', 'openai-chat', '[::1]:8080'],
    ['claude-sonnet-4-5', 'openai-chat', 'gpu.home.arpa:8080'],
    ['claude-sonnet-4-5', 'openai-chat', 'gpu.tail1234.ts.net'],
    ['claude-sonnet-4-5', 'openai-chat', 'vllm.models.svc:8000'],
    ['no-such-model', 'openai-chat', 'api.openai.com'],
    ['qwen-3-coder-480b', 'openai-chat', 'api.cerebras.ai'],
  ])('leave %s by %s at %s unpriced', (model, provider, host) =>
    expect(cost({ model, provider, host }, prompt)).toBeUndefined(),
  );

  test('are not mixed with another currency', () => {
    const options = { currency: 'EUR', prices: { mine: { input: 2, output: 0 } } };
    expect(cost(sonnet, prompt, options)).toBeUndefined();
    expect(cost({ model: 'mine' }, prompt, options)).toBeCloseTo(0.2, 9);
    expect(cost(sonnet, prompt, { currency: 'usd' })).toBeCloseTo(0.3, 9);
  });
});

describe("the operator's prices", () => {
  test('come first, and may be zero', () => {
    const prices = { 'claude-sonnet-*': { input: 0, output: 0 }, '*': { input: 9, output: 9 } };
    expect(cost(sonnet, prompt, { prices })).toBe(0);
  });

  test('derive the cache prices that they leave out', () => {
    const options = { prices: { '*': { input: 10, output: 0, cacheWrite: 11 } }, cacheRates: { read: 0.5 } };
    const counts = {
      ...written,
      cache_read_input_tokens: 100_000,
      cache_creation: { ephemeral_1h_input_tokens: 50_000 },
    };
    expect(cost(sonnet, counts, options)).toBeCloseTo(0.5 + 0.55 + 1, 9);
  });

  test('take tiers in any order, and searches', () => {
    const tiers = [10, 1000, 100].map((above) => ({ above, input: above, output: 0 }));
    const prices = { '*': { input: 1, output: 0, webSearch: 5, tiers } };
    const counts = { input_tokens: 1000, server_tool_use: { web_search_requests: 2 } };
    expect(cost(sonnet, counts, { prices })).toBeCloseTo(0.11, 9);
  });

  test('are checked', () => {
    expect(() => priceList({ prices: { a: { input: -1, output: 0 } } })).toThrow('prices.a.input');
  });
});
