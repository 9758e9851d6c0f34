import { describe, expect, test } from '@jest/globals';
import { codex, openaiChat, openaiResponses } from '../index.ts';
import { hostWith } from './test-kit.ts';

const list = (...data) => ({ object: 'list', data });

async function setUp(answers, options = {}, create = openaiChat) {
  const host = await hostWith(answers);
  const provider = create({ baseUrl: host.url, apiKey: 'key', ...options });
  return { ...host, discover: (model) => provider.discover(model) };
}

/** An Ollama whose default window is `server.window`, and whose `loaded` models can be changed by a test. */
function ollamaHost(show = {}) {
  const server = { window: 4096, loaded: new Map(), loads: [] };
  const trained = (model) => (model === 'short' ? 2048 : 131_072);
  const answers = {
    '/v1/models': list({ id: 'm:latest', owned_by: 'library' }),
    '/api/show': ({ body }) => ({
      model_info: { 'general.architecture': 'qwen3', 'qwen3.context_length': trained(body.model) },
      capabilities: ['completion', 'tools'],
      ...show,
    }),
    '/api/ps': () => ({
      models: [...server.loaded].map(([name, context_length]) => ({ name, context_length })),
    }),
    '/api/chat': ({ body: { model } }) => {
      server.loads.push(model);
      server.loaded.set(`${model}:latest`, Math.min(server.window, trained(model)));
      return { done: true, done_reason: 'load' };
    },
  };
  return { server, answers };
}

const LLAMA = {
  '/v1/models': list({ id: 'file.gguf', owned_by: 'llamacpp', meta: { n_ctx: 4096, n_ctx_train: 131_072 } }),
  '/props': {
    default_generation_settings: { n_ctx: 4096, params: { n_predict: -1 } },
    modalities: { vision: true },
  },
};
const VLLM = {
  '/v1/models': list({ id: 'base', max_model_len: 16_384 }, { id: 'm', parent: 'base', max_model_len: null }),
};
const LM_STUDIO = {
  '/v1/models': list({ id: 'm', owned_by: 'organization_owner' }),
  '/api/v1/models': {
    models: [
      { key: 'cold', max_context_length: 131_072, loaded_instances: [], capabilities: { vision: false } },
      {
        key: 'm',
        max_context_length: 131_072,
        capabilities: { vision: true },
        loaded_instances: [
          { id: 'm:2', config: { context_length: 2048 } },
          { id: 'm', config: { context_length: 8192 } },
        ],
      },
    ],
  },
};
const OPENROUTER = {
  '/v1/models': list({
    id: 'm',
    context_length: 262_144,
    top_provider: { context_length: 131_072, max_completion_tokens: 8192 },
    architecture: { input_modalities: ['text'] },
  }),
};

describe.each([
  ['llama.cpp', () => LLAMA, { contextWindow: 4096, vision: true }],
  ['ollama', () => ollamaHost().answers, { contextWindow: 4096, vision: false, efforts: [] }],
  ['vllm', () => VLLM, { contextWindow: 16_384 }],
  ['lmstudio', () => LM_STUDIO, { contextWindow: 8192, vision: true, cutsPrompts: true }],
  [
    'openrouter',
    () => OPENROUTER,
    { contextWindow: 262_144, maxOutputTokens: 8192, vision: false, pdf: true },
  ],
])('%s gives the window in force', (preset, answers, facts) => {
  test.each([
    ['by its preset', { preset }, openaiChat],
    ['with no preset', {}, openaiChat],
    ['behind the Responses plugin', {}, openaiResponses],
  ])('%s', async (_, options, create) => {
    expect(await (await setUp(answers(), options, create)).discover('m')).toMatchObject(facts);
  });

  test('and invents none from an answer of the wrong shape', async () => {
    const nonsense = {
      data: [null, 7, { id: 'm', max_model_len: '9', meta: [] }],
      models: [null],
      parameters: 1,
    };
    const paths = Object.keys(answers()).map((path) => [path, nonsense]);
    const found = await (await setUp(Object.fromEntries(paths), { preset })).discover('m');
    expect([found?.contextWindow, found?.maxOutputTokens, found?.vision]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

test("lookups carry the provider's key, path and query", async () => {
  const guarded = (answer) => (req) => (req.headers.authorization === 'Bearer key' ? answer : undefined);
  const { url, asked } = await hostWith({
    '/llm/v1/models': LLAMA['/v1/models'],
    '/llm/props': guarded(LLAMA['/props']),
  });
  const provider = openaiChat({ preset: 'llama.cpp', baseUrl: `${url}/llm/v1/?team=a`, apiKey: 'key' });
  expect(await provider.discover('m')).toMatchObject({ vision: true });
  expect(asked).toEqual(['/llm/v1/models?team=a', '/llm/props?team=a']);
});

test.each([list({ id: 'm', owned_by: 'acme', context_length: 9 }), undefined])(
  'an unknown host is asked for its list once, and for nothing else (%#)',
  async (answer) => {
    const { discover, asked } = await setUp({ '/v1/models': answer });
    expect([await discover('m'), await discover('n'), asked]).toEqual([undefined, undefined, ['/v1/models']]);
  },
);

test.each([
  ['loading', (_req, res) => res.status(503).json({ error: 'Loading model' })],
  ['busy', (_req, res) => res.status(429).json({ error: 'Too many requests' })],
  ['without a model', list()],
])('a server that is %s is recognised later', async (_, first) => {
  const answers = { ...LLAMA, '/v1/models': first };
  const { discover } = await setUp(answers);
  expect(await discover('m').catch(() => undefined)).toBeUndefined();
  Object.assign(answers, LLAMA);
  expect(await discover('m')).toMatchObject({ contextWindow: 4096 });
});

test.each([
  [{ version: '0.24.0' }, 4096],
  [undefined, undefined],
])('a list of tagged models is that of Ollama if its version is %j', async (version, window) => {
  const models = list({ id: 'team/m:latest', owned_by: 'team' });
  const { discover } = await setUp({
    ...ollamaHost().answers,
    '/v1/models': models,
    '/api/version': version,
  });
  expect((await discover('m'))?.contextWindow).toBe(window);
});

test('hosts with nothing to tell are not asked, and a key function is not called on a guess', () => {
  const guess = openaiChat({ baseUrl: 'http://127.0.0.1:1', apiKey: () => 'key' });
  for (const provider of [openaiChat(), openaiChat({ preset: 'groq' }), openaiResponses(), codex(), guess]) {
    expect(provider).not.toHaveProperty('discover', expect.anything());
  }
});

test("a llama.cpp router is asked only about a loaded model, and never lends one model's window to another", async () => {
  const models = list(
    { id: 'a/b', aliases: ['warm'], status: { value: 'loaded' } },
    { id: 'cold', status: { value: 'unloaded' } },
  );
  const { discover, asked } = await setUp({ ...LLAMA, '/v1/models': models }, { preset: 'llama.cpp' });
  expect([await discover('cold'), await discover('other')]).toEqual([undefined, undefined]);
  expect(await discover('warm')).toMatchObject({ contextWindow: 4096 });
  expect(asked.filter((url) => url.startsWith('/props'))).toEqual(['/props?model=a%2Fb&autoload=false']);
});

test('LM Studio has a window for each loaded instance, none for a cold model, and an older list', async () => {
  const { discover } = await setUp(LM_STUDIO, { preset: 'lmstudio' });
  expect([(await discover('m:2')).contextWindow, await discover('cold')]).toEqual([
    2048,
    { vision: false, cutsPrompts: true },
  ]);
  const entry = {
    id: 'm',
    type: 'vlm',
    state: 'loaded',
    max_context_length: 131_072,
    loaded_context_length: 8192,
  };
  const older = await setUp({ '/api/v0/models': list(entry) }, { preset: 'lmstudio' });
  expect(await older.discover('m')).toMatchObject({ contextWindow: 8192, vision: true });
});

test("OpenRouter's catalogue is downloaded once for all models", async () => {
  const { discover, asked } = await setUp(OPENROUTER, { preset: 'openrouter' });
  const found = await Promise.all(['m', 'm:nitro', 'other'].map(discover));
  expect([found.map((facts) => facts?.maxOutputTokens), asked.length]).toEqual([[8192, 8192, undefined], 1]);
});

describe('Ollama', () => {
  async function ollamaWith(show?, options?) {
    const { server, answers } = ollamaHost(show);
    const { discover } = await setUp(answers, { preset: 'ollama', ...options });
    return { server, discover, windowOf: async (model) => (await discover(model)).contextWindow };
  }

  test('loads one model to learn the default of all, and again after a restart', async () => {
    const { server, windowOf } = await ollamaWith();
    expect(await Promise.all(['m', 'n', 'short', 'm'].map(windowOf))).toEqual([4096, 4096, 2048, 4096]);
    expect(server.loads).toEqual(['m']);
    server.loaded.clear();
    server.window = 32_768;
    expect(await windowOf('m')).toBe(32_768);
  });

  test("takes neither a short model's limit nor another client's window for the default", async () => {
    const { server, windowOf } = await ollamaWith();
    server.loaded.set('m:latest', 512);
    expect([await windowOf('short'), await windowOf('m')]).toEqual([2048, 4096]);
  });

  test.each([
    [{ parameters: 'stop "x"\nnum_ctx                        8192' }, {}, 8192],
    [{ parameters: 'num_ctx 8192' }, { body: { options: { num_ctx: 16_384 } } }, 16_384],
    [{ parameters: 'num_ctx 999999' }, {}, 131_072],
    [{ remote_host: 'https://cloud.example' }, {}, 131_072],
  ])('with %j and %j loads nothing, and gives %s', async (show, options, window) => {
    const { server, windowOf } = await ollamaWith(show, options);
    expect([await windowOf('m'), server.loads]).toEqual([window, []]);
  });

  test.each([
    [{ capabilities: ['vision', 'thinking'] }, true, ['none', 'low', 'medium', 'high']],
    [{ capabilities: ['thinking'], details: { family: 'gptoss' } }, false, ['low', 'medium', 'high']],
    [{ capabilities: undefined }, undefined, undefined],
  ])('reads the abilities in %j', async (show, vision, efforts) => {
    expect(await (await ollamaWith(show)).discover('m')).toMatchObject({
      contextWindow: 4096,
      vision,
      efforts,
    });
  });
});
