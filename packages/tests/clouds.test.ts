import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { overflowRewriter } from '@turnout/overflow-rewriter';
import { passthrough } from '@turnout/passthrough';
import { anthropic } from '@turnout/provider-anthropic';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, listen, quiet, recorder, serve } from './kit.ts';
import {
  CLOUD_KEY,
  CLOUDS,
  chunkFrame,
  EVENT_STREAM,
  exceptionFrame,
  frame,
  mockCloud,
  THROTTLED,
} from './mock-clouds.ts';

const OPUS = 'claude-opus-5';
const ARN = 'arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2';
const START = { type: 'message_start', message: { id: 'msg_1', content: [], usage: { input_tokens: 5 } } };
const providerOf = (name, options = {}) => anthropic({ ...CLOUDS[name], apiKey: CLOUD_KEY, ...options });
const framed = (...frames) => ({ headers: EVENT_STREAM, body: Buffer.concat(frames) });

/** A gateway whose `claude-*` goes to the first cloud, and then to the others. */
async function setUp(names, { options = {}, route = {}, script = [] } = {}) {
  const claude = await mockUpstream(script);
  afterTest(() => claude.close());
  const clouds = await Promise.all([names].flat().map(() => mockCloud(claude)));
  const [first, ...fallbacks] = [names].flat().map((name, at) => ({
    name,
    provider: providerOf(name, { baseUrl: clouds[at].url, ...options }),
  }));
  const events = recorder();
  const routes = [{ model: 'claude-*', ...first, fallbacks, ...route }];
  const client = await serve(events, gateway({ routes, use: [overflowRewriter()], log: quiet }));
  const turn = (fields = {}, headers = {}) => client.post(ask({ model: OPUS, ...fields }), { headers });
  async function sent(fields, headers) {
    const { status, text } = await turn(fields, headers);
    if (status !== 200) throw new Error(text);
    return clouds[0].requests.at(-1);
  }
  return { ...client, claude, clouds, cloud: clouds[0], events, turn, sent };
}

function withEnv(variables) {
  const before = process.env;
  process.env = { ...variables };
  afterTest(() => (process.env = before));
}

describe.each(Object.keys(CLOUDS))('%s', (name) => {
  test("keeps Claude's features, and its signatures", async () => {
    const { sent, turn, claude } = await setUp(name, { script: [{ thinking: 'Hm.', text: 'Hi.' }] });
    const { content } = (await turn()).json;
    const fields = {
      system: [{ type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral', ttl: '1h' } }],
      messages: [
        ...ask().messages,
        { role: 'assistant', content: [content[0], { type: 'text', text: 'Hi.' }] },
        ...ask().messages,
      ],
      thinking: { type: 'adaptive' },
      output_config: { effort: 'xhigh' },
      tools: [
        { type: 'tool_search_tool_regex_20251119', name: 'tool_search_tool_regex' },
        { name: 'Later', input_schema: { type: 'object' }, defer_loading: true },
      ],
      context_management: { edits: [{ type: 'compact_20260112' }] },
    };
    const { body, betas } = await sent(fields, { 'anthropic-beta': 'new-2099-01-01,oauth-2025-04-20' });
    expect(body).toMatchObject(fields);
    expect([betas, claude.requests.length]).toEqual([['new-2099-01-01', 'compact-2026-01-12'], 2]);
    expect(content[0].signature).not.toMatch(/^turnout/);
  });

  test('refuses a promise of a region, and drops one that promises nothing', async () => {
    const { turn, sent, cloud } = await setUp(name);
    expect([(await turn({ inference_geo: 'us' })).status, cloud.requests]).toEqual([400, []]);
    expect((await sent({ inference_geo: 'global' })).body).not.toHaveProperty('inference_geo');
  });
});

test.each([
  ['vertex', /models\/count-tokens:rawPredict$/],
  ['foundry', /^\/anthropic\/v1\/messages\/count_tokens$/],
  ['mantle', /^\/anthropic\/v1\/messages\/count_tokens$/],
])('%s counts tokens itself', async (name, path) => {
  const { count, cloud, claude } = await setUp(name);
  const { json } = await count({ model: OPUS, messages: ask().messages });
  expect([json.input_tokens, cloud.requests[0].url]).toEqual([
    claude.requests[0].tokens,
    expect.stringMatching(path),
  ]);
});

describe('ids', () => {
  test.each([
    ['bedrock', {}, OPUS, 'us.anthropic.claude-opus-5'],
    ['bedrock', { region: 'eu-central-1' }, 'claude-opus-4-6', 'eu.anthropic.claude-opus-4-6-v1'],
    [
      'bedrock',
      { region: 'us-gov-west-1' },
      'claude-sonnet-4-0',
      'us-gov.anthropic.claude-sonnet-4-20250514-v1:0',
    ],
    [
      'invoke',
      { inferenceProfile: 'global' },
      'claude-haiku-4-5',
      'global.anthropic.claude-haiku-4-5-20251001-v1:0',
    ],
    ['invoke', {}, 'claude-sonnet-5-6[1m]', 'us.anthropic.claude-sonnet-5-6'],
    ['mantle', {}, 'claude-haiku-4-5-20251001', 'anthropic.claude-haiku-4-5'],
    ['vertex', {}, OPUS, OPUS],
    ['vertex', {}, 'claude-haiku-4-5', 'claude-haiku-4-5@20251001'],
    ['vertex', {}, 'claude-opus-4-20250514', 'claude-opus-4@20250514'],
    ['foundry', {}, 'claude-haiku-4-5-20251001', 'claude-haiku-4-5'],
  ])('on %s with %j, %s is %s', async (name, options, model, expected) => {
    const { turn, claude, events } = await setUp(name, { options });
    expect((await turn({ model })).json.model).toBe(model);
    expect([claude.requests[0].body.model, (await events.of('usage'))[0].model]).toEqual([
      expected,
      expected,
    ]);
  });

  test.each([
    ['invoke', ARN],
    ['bedrock', 'global.anthropic.claude-opus-5'],
    ['foundry', 'claude-opus-5-20260101'],
    ['foundry', 'production'],
  ])("on %s, a stated %s is kept, and has the facts of its route's model", async (name, upstreamModel) => {
    const { turn, claude, events } = await setUp(name, { route: { model: OPUS, upstreamModel } });
    await turn();
    expect(claude.requests[0].body.model).toBe(upstreamModel);
    expect((await events.of('call'))[0].facts).toMatchObject({
      contextWindow: 1e6,
      maxOutputTokens: 128_000,
    });
  });

  test.each([
    'claude-haiku-4-5@20251001',
    'anthropic.claude-haiku-4-5',
    'us-gov.anthropic.claude-haiku-4-5-20251001-v1:0',
    'arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-haiku-4-5-20251001-v1:0',
  ])('%s has its own facts, whatever its route took', (id) => {
    const expected = { contextWindow: 200_000, maxOutputTokens: 64_000, efforts: [] };
    expect(providerOf('bedrock').model(id, OPUS)).toMatchObject(expected);
  });

  test("`models` may use Anthropic's spelling", () => {
    const provider = providerOf('bedrock', { models: { [OPUS]: { contextWindow: 5000 } } });
    expect(provider.stated('us.anthropic.claude-opus-5')).toEqual({ contextWindow: 5000 });
  });

  test.each([
    ['bedrock', { region: 'sa-east-1' }, OPUS, 'inferenceProfile: global'],
    ['vertex', {}, 'claude-x?alt=json', 'upstreamModel'],
  ])(
    'on %s with %j, %s is not sent, and the error says what to state',
    async (name, options, model, advice) => {
      const { turn, cloud } = await setUp(name, { options });
      const { status, text } = await turn({ model });
      expect([status, text, cloud.requests]).toEqual([404, expect.stringContaining(advice), []]);
    },
  );

  test('one that Bedrock does not know is a 404 that says what to state', async () => {
    const { turn, cloud } = await setUp('invoke');
    cloud.refuse = () => ({ status: 400, body: { message: 'The provided model identifier is invalid.' } });
    const { json } = await turn();
    expect(json.error).toEqual({
      type: 'not_found_error',
      message: expect.stringContaining('upstreamModel'),
    });
    expect(cloud.requests).toHaveLength(1);
  });
});

test.each([
  ['invoke', '2026-10-21', {}, '2026-10-21'],
  ['invoke', '2026-10-21', { model: 'claude-sonnet-4-6' }, 'bedrock-2023-05-31'],
  ['invoke', '2023-06-01', {}, 'bedrock-2023-05-31'],
  ['bedrock', '2026-10-21', { model: 'claude-haiku-4-5' }, '2023-06-01'],
  ['vertex', '2026-10-21', { model: 'claude-haiku-4-5' }, '2026-10-21'],
  ['vertex', '2026-10-21', { temperature: 0 }, 'vertex-2023-10-16'],
  ['foundry', '2099-01-01', {}, '2023-06-01'],
])('on %s, the version %s with %j is %s', async (name, asked, fields, expected) => {
  const { body, headers } = await (await setUp(name)).sent(fields, { 'anthropic-version': asked });
  expect([body.anthropic_version, headers['anthropic-version']].filter(Boolean)).toEqual([expected]);
});

test("an older model on Bedrock gets the request's cache mark on its last block", async () => {
  const { sent } = await setUp('bedrock');
  const cache_control = { type: 'ephemeral' };
  const { body } = await sent({ model: 'claude-sonnet-4-6', cache_control });
  expect([body.cache_control, body.messages[0].content]).toEqual([
    undefined,
    [{ type: 'text', text: 'Hi', cache_control }],
  ]);
  expect((await sent({ cache_control })).body).toMatchObject({ cache_control, messages: ask().messages });
});

test.each([
  ['bedrock', { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }, 'no web search'],
  ['vertex', { tools: [{ type: 'web_fetch_20250910', name: 'web_fetch' }] }, 'no web_fetch tool'],
  ['vertex', { mcp_servers: [{ type: 'url', name: 'm', url: 'https://mcp.example' }] }, 'MCP'],
  [
    'invoke',
    {
      messages: [
        {
          role: 'user',
          content: [{ type: 'image', source: { type: 'url', url: 'https://a.example/a.png' } }],
        },
      ],
    },
    'no url sources',
  ],
])('%s refuses %j with the reason', async (name, fields, reason) => {
  const { turn, cloud } = await setUp(name);
  const { status, text } = await turn(fields);
  expect([status, text, cloud.requests]).toEqual([400, expect.stringContaining(reason), []]);
});

describe('what a cloud refuses costs nothing else', () => {
  const BETAS = ['a-2025-01-01', 'b-2025-01-01', 'advanced-tool-use-2025-11-20', 'c-2025-01-01'];
  const SEARCH = 'tool-search-tool-2025-10-19';
  const SENT = [
    'a-2025-01-01',
    'b-2025-01-01',
    SEARCH,
    'c-2025-01-01',
    'context-management-2025-06-27',
    'compact-2026-01-12',
  ];
  const clearing = { type: 'clear_tool_uses_20250919' };
  const FIELDS = {
    system: [{ type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral', scope: 'global' } }],
    output_config: { effort: 'high' },
    context_management: { edits: [clearing, { type: 'compact_20260112' }] },
  };
  const WORDS = {
    invoke: () => 'invalid beta flag',
    bedrock: () => 'invalid beta flag',
    vertex: (beta) => `Unexpected value(s) \`${beta}\` for the \`anthropic-beta\` header.`,
  };
  const refusal = (message) => ({ status: 400, body: { message } });

  test.each([
    ['invoke', ['b-2025-01-01'], FIELDS],
    ['bedrock', ['a-2025-01-01', 'c-2025-01-01'], FIELDS],
    ['invoke', ['a-2025-01-01', 'b-2025-01-01', 'c-2025-01-01'], FIELDS],
    ['vertex', ['a-2025-01-01', SEARCH], FIELDS],
  ])('on %s, the betas %j', async (name, refused, kept) => {
    const { sent, cloud } = await setUp(name);
    cloud.refuse = ({ betas }) => {
      const beta = betas.find((one) => refused.includes(one));
      return beta && refusal(WORDS[name](beta));
    };
    const turn = () => sent(FIELDS, { 'anthropic-beta': BETAS.join() });
    const first = await turn();
    expect(first.body).toMatchObject(kept);
    expect(first.betas).toEqual(SENT.filter((beta) => !refused.includes(beta)));
    const calls = cloud.requests.length;
    expect([(await turn()).betas, cloud.requests.length]).toEqual([first.betas, calls + 1]);
  });

  test.each([
    [
      'system.0.cache_control.ephemeral.scope',
      ({ system }) => system[0].cache_control.scope,
      { system: [{ cache_control: { type: 'ephemeral' } }] },
    ],
    ['output_config.effort', ({ output_config }) => output_config?.effort, { output_config: undefined }],
  ])('the field %s', async (field, has, changed) => {
    const { sent, cloud } = await setUp('invoke');
    cloud.refuse = ({ body }) => has(body) && refusal(`${field}: Extra inputs are not permitted`);
    const { body, betas } = await sent(FIELDS, { 'anthropic-beta': BETAS.join() });
    expect(body).toMatchObject(JSON.parse(JSON.stringify({ ...FIELDS, ...changed })));
    expect(betas).toEqual(SENT);
  });

  test.each([
    ['a field', ({ body }) => body.novelty, undefined, []],
    ['a beta', ({ betas }) => betas.includes('a-2025-01-01'), true, ['a-2025-01-01']],
  ])('%s, with no word of what it refuses', async (_, has, novelty, lost) => {
    const { sent, cloud } = await setUp('invoke');
    cloud.refuse = (request) => has(request) && refusal('Malformed input request.');
    const fields = { ...FIELDS, system: undefined, metadata: { user_id: 'ann' }, novelty: true };
    const { body, betas } = await sent(fields, { 'anthropic-beta': `a-2025-01-01,${SEARCH}` });
    expect([body.novelty, body.metadata, body.output_config]).toEqual([
      novelty,
      fields.metadata,
      fields.output_config,
    ]);
    expect(['a-2025-01-01', SEARCH].filter((beta) => !betas.includes(beta))).toEqual(lost);
  });

  test('a count is made without a beta that was refused', async () => {
    const { count, cloud } = await setUp('vertex');
    cloud.refuse = ({ betas }) => betas.includes(BETAS[0]) && refusal(WORDS.vertex(BETAS[0]));
    const { status } = await count(
      { model: OPUS, messages: ask().messages },
      { headers: { 'anthropic-beta': BETAS.join() } },
    );
    expect([status, cloud.requests.at(-1).betas]).toEqual([200, SENT.slice(1, 4)]);
  });

  test('an output format is never left out', async () => {
    const { turn, cloud } = await setUp('bedrock');
    cloud.refuse = ({ body }) =>
      body.output_config?.format && refusal('output_config.format: Extra inputs are not permitted');
    const { status, text } = await turn({
      output_config: { format: { type: 'json_schema', schema: { type: 'object' } } },
    });
    expect([status, text]).toEqual([400, expect.stringContaining('output_config.format')]);
  });
});

describe("Bedrock's event stream", () => {
  const text = [
    START,
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: '한😀' } },
  ].map(chunkFrame);
  const ending = [
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 2 } },
    { type: 'message_stop' },
  ].map(chunkFrame);

  test.each([1, 13, 200])('is read in pieces of %i bytes, past a frame of another kind', async (size) => {
    const bytes = Buffer.concat([
      frame({ ':message-type': 'event', ':event-type': 'new' }, {}),
      ...text,
      ...ending,
    ]);
    const baseUrl = await listen(async (_req, res) => {
      res.writeHead(200, EVENT_STREAM);
      for (let at = 0; at < bytes.length; at += size) {
        await nextTurn(res.write(bytes.subarray(at, at + size)));
      }
      res.end();
    });
    const { turn } = await setUp('invoke', { options: { baseUrl } });
    expect((await turn()).json.content).toMatchObject([{ text: '한😀' }]);
  });

  test.each([
    [
      'an exception',
      exceptionFrame('modelStreamErrorException', `It broke in ${ARN}`),
      'It broke in [hidden]',
    ],
    ['a changed byte', Buffer.from(ending[0]).fill(0, 100, 101), 'not a valid AWS event stream'],
    ['other bytes', Buffer.from('data: {"type":"message_stop"}\n\n'), 'not a valid AWS event stream'],
    ['half a frame', ending[1].subarray(0, 50), 'no stop reason'],
  ])('ends in an error after %s', async (_name, last, message) => {
    const { turn, cloud } = await setUp('invoke');
    cloud.refuse = () => framed(...text, last);
    const { events } = await turn({ stream: true });
    expect(events.at(-1)).toMatchObject({
      type: 'error',
      error: { message: expect.stringContaining(message) },
    });
  });
});

describe('failover', () => {
  const quota = [{ error: { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'Quota exceeded for it.' } }];
  test.each([
    ['bedrock', 'vertex', THROTTLED],
    [
      'invoke',
      'foundry',
      framed(chunkFrame(START), exceptionFrame('throttlingException', THROTTLED.body.message)),
    ],
    ['invoke', 'vertex', framed(exceptionFrame('modelTimeoutException', 'Too slow.'))],
    [
      'bedrock',
      'vertex',
      { status: 403, body: { message: 'The security token included in the request is expired' } },
    ],
    [
      'bedrock',
      'vertex',
      { body: { Output: { __type: 'com.amazon.coral.service#UnknownOperationException' } } },
    ],
    [
      'bedrock',
      'vertex',
      { status: 400, body: { message: 'The security token included in the request is expired' } },
    ],
    ['invoke', 'vertex', { ...THROTTLED, status: 400 }],
    ['invoke', 'vertex', { status: 408, body: { message: 'The model has timed out.' } }],
    ['invoke', 'vertex', { status: 424, body: { message: 'The model has failed.' } }],
    ['vertex', 'invoke', { status: 429, body: quota }],
    [
      'vertex',
      'bedrock',
      { status: 401, body: { error: { code: 401, status: 'UNAUTHENTICATED', message: 'Expired.' } } },
    ],
    [
      'foundry',
      'bedrock',
      {
        status: 429,
        body: { error: { code: 'RateLimitReached', message: 'Please wait 23 seconds before retrying.' } },
      },
    ],
  ])('goes from %s to %s in a tool loop, with the same signature (%#)', async (from, to, refusal) => {
    const script = [{ thinking: 'Look.', toolCalls: [{ name: 'Read', input: {} }] }, { text: 'Done.' }];
    const { turn, clouds } = await setUp([from, to], { script });
    const fields = {
      thinking: { type: 'adaptive' },
      tools: [{ name: 'Read', input_schema: { type: 'object' } }],
    };
    const { content } = (await turn(fields)).json;
    clouds[0].refuse = () => refusal;
    const result = { type: 'tool_result', tool_use_id: content[1].id, content: 'ok' };
    const messages = [...ask().messages, { role: 'assistant', content }, { role: 'user', content: [result] }];
    expect((await turn({ ...fields, messages })).json.content).toMatchObject([{ text: 'Done.' }]);
    expect(clouds[1].requests.map(({ body }) => body.messages[1].content[0])).toEqual([content[0]]);
  });

  test.each([false, true])(
    'goes between Anthropic and a cloud, with the same signature (cloud first: %s)',
    async (cloudFirst) => {
      const claude = await mockUpstream([
        { thinking: 'Look.', toolCalls: [{ name: 'Read', input: {} }] },
        { status: 529, error: 'Overloaded' },
      ]);
      afterTest(() => claude.close());
      const cloud = await mockCloud(claude);
      const both = [passthrough({ baseUrl: claude.url }), providerOf('invoke', { baseUrl: cloud.url })];
      const [provider, fallback] = cloudFirst ? both.toReversed() : both;
      const routes = [{ model: 'claude-*', provider, fallbacks: [{ provider: fallback }] }];
      const { sdk } = await serve(gateway({ routes, log: quiet }));
      const request = ask({ model: OPUS, tools: [{ name: 'Read', input_schema: { type: 'object' } }] });
      const { content } = await sdk.messages.create(request);
      const result = { type: 'tool_result', tool_use_id: content[1].id, content: 'ok' };
      const messages = [
        ...request.messages,
        { role: 'assistant', content },
        { role: 'user', content: [result] },
      ];
      expect((await sdk.messages.create({ ...request, messages })).stop_reason).toBe('end_turn');
      const { body } = claude.requests.at(-1);
      expect([body.model, body.messages[1].content[0]]).toEqual([
        cloudFirst ? OPUS : `us.anthropic.${OPUS}`,
        content[0],
      ]);
    },
  );

  test("Bedrock's too many tokens is a rate limit, and its long input an overflow", async () => {
    const { turn, cloud } = await setUp('invoke');
    cloud.refuse = () => THROTTLED;
    expect((await turn()).json.error).toEqual({ type: 'rate_limit_error', message: THROTTLED.body.message });
    cloud.refuse = () =>
      framed(exceptionFrame('validationException', 'Input is too long for requested model.'));
    expect((await turn()).json.error.message).toMatch(/^prompt is too long/);
  });
});

test.each([
  [
    'bedrock',
    `User: arn:aws:sts::123456789012:assumed-role/gateway/i-1 may not use ${ARN}.`,
    'User: [hidden] may not use [hidden].',
  ],
  [
    'bedrock',
    'Account 123456789012 is not allowed 1234567 tokens',
    'Account [hidden] is not allowed 1234567 tokens',
  ],
  [
    'vertex',
    "Denied to sa@p.iam.gserviceaccount.com on 'projects/my-project/locations/global'",
    "Denied to [hidden] on '[hidden]/locations/global'",
  ],
  [
    'vertex',
    'Project my-project may not use claude-haiku-4-5@20251001',
    'Project [hidden] may not use claude-haiku-4-5@20251001',
  ],
  [
    'foundry',
    'The principal 0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f lacks a role on my-resource.',
    'The principal [hidden] lacks a role on [hidden].',
  ],
])('on %s, the account in %j reaches the log and no caller', async (name, message, shown) => {
  const { turn, cloud, events } = await setUp(name);
  cloud.refuse = () => ({ status: 403, body: { message } });
  expect((await turn()).json.error.message).toBe(shown);
  expect((await events.of('end'))[0].errorMessage).toBe(message);
});

describe('options', () => {
  test.each([
    ['bedrock', {}, 'https://bedrock-runtime.us-east-1.amazonaws.com/anthropic/v1/messages'],
    ['bedrock', { baseUrl: 'https://vpce.example/anthropic/' }, 'https://vpce.example/anthropic/v1/messages'],
    [
      'invoke',
      { baseUrl: 'https://a.example/aws' },
      'https://a.example/aws/model/MODEL/invoke-with-response-stream',
    ],
    ['mantle', {}, 'https://bedrock-mantle.us-east-1.api.aws/anthropic/v1/messages'],
    ['vertex', {}, 'https://aiplatform.googleapis.com/v1/projects/my-project/locations/global/'],
    [
      'vertex',
      { region: 'eu' },
      'https://aiplatform.eu.rep.googleapis.com/v1/projects/my-project/locations/eu/',
    ],
    ['vertex', { region: 'us-east5' }, 'https://us-east5-aiplatform.googleapis.com/v1/projects/'],
    ['vertex', { baseUrl: 'https://a.example/v1' }, 'https://a.example/v1/projects/'],
    ['foundry', {}, 'https://my-resource.services.ai.azure.com/anthropic/v1/messages'],
  ])('%s with %j is at %s', (name, options, url) => {
    expect(providerOf(name, options).describe().url.slice(0, url.length)).toBe(url);
  });

  test("the usual variables are read, and their keys are only for the cloud's own address", () => {
    withEnv({
      AWS_REGION: 'eu-west-1',
      AWS_BEARER_TOKEN_BEDROCK: 'k',
      CLOUD_ML_REGION: 'us',
      GOOGLE_CLOUD_PROJECT: 'p',
      ANTHROPIC_FOUNDRY_RESOURCE: 'r',
      ANTHROPIC_FOUNDRY_API_KEY: 'k',
    });
    const described = (preset, baseUrl) => {
      const { url, credential } = anthropic({ preset, baseUrl }).describe();
      return [new URL(url).host, credential.source];
    };
    expect([
      described('bedrock'),
      described('bedrock', 'https://a.example'),
      described('vertex'),
      described('foundry'),
      described('foundry', 'https://a.example'),
    ]).toEqual([
      ['bedrock-runtime.eu-west-1.amazonaws.com', 'AWS_BEARER_TOKEN_BEDROCK'],
      ['a.example', "AWS's credential chain"],
      ['aiplatform.us.rep.googleapis.com', "Google's Application Default Credentials"],
      ['r.services.ai.azure.com', 'ANTHROPIC_FOUNDRY_API_KEY'],
      ['a.example', "Microsoft Entra's default credential"],
    ]);
  });

  test.each([
    [{ preset: 'bedrock' }, 'region: this key is required, unless AWS_REGION'],
    [{ preset: 'vertex', region: 'global' }, 'project: this key is required'],
    [{ preset: 'foundry', resource: 'https://r.services.ai.azure.com' }, 'resource: expected a name'],
    [{ region: 'us-east-1' }, 'region: this key needs preset: bedrock or vertex'],
    [{ ...CLOUDS.vertex, api: 'invoke' }, 'api: this key needs preset: bedrock'],
    [{ ...CLOUDS.bedrock, countTokens: 'upstream' }, 'countTokens: this endpoint cannot count'],
  ])('%j is refused', (options, message) => {
    withEnv({});
    expect(() => anthropic({ apiKey: 'k', ...options })).toThrow(message);
  });

  test('a token that renews is not one for each caller', () => {
    const perCaller = (apiKey) => providerOf('vertex', { apiKey }).perCaller;
    expect([undefined, () => 't', ({ caller }) => caller.id].map(perCaller)).toEqual([false, false, true]);
  });

  test('Foundry gets a key in x-api-key, and an access token as a bearer', async () => {
    const sent = async (apiKey) => (await (await setUp('foundry', { options: { apiKey } })).sent()).headers;
    expect((await sent(CLOUD_KEY))['x-api-key']).toBe(CLOUD_KEY);
    expect((await sent(`eyJh.${CLOUD_KEY}.c2ln`)).authorization).toBe(`Bearer eyJh.${CLOUD_KEY}.c2ln`);
  });
});
