import { readFileSync } from 'node:fs';
import { describe, expect, jest, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { ask, listen, quiet, recorder, say, scripted, serve, until } from '../../tests/kit.ts';
import { webSearch } from './index.ts';

const saved = JSON.parse(readFileSync(new URL('fixtures/format-1/search.json', import.meta.url), 'utf8'));
const SEARCH = { type: 'web_search_20250305', name: 'web_search' };
const PAGE = {
  url: 'https://example.com/points',
  title: 'Points',
  snippet: 'They move trains.\nVoilà.',
  pageAge: '2026-01-02',
};
const READ = JSON.stringify({ title: PAGE.title, url: PAGE.url, age: PAGE.pageAge, text: PAGE.snippet });
const call = (input, id = 'a', name = 'web_search') => ({
  type: 'tool_call',
  id,
  name,
  arguments: JSON.stringify(input),
});
const finish = (usage?, reason = 'tool_use') => ({ type: 'finish', reason, usage });
const searching = (query = 'points') => [call({ query }), finish()];
const user = (content) => ({ role: 'user', content });
const types = (content) => content.map(({ type }) => type);
const resultsIn = ({ content }) =>
  content.filter(({ type }) => type === 'web_search_tool_result').map((block) => block.content);

/** The model gives the rounds in order, and then the last one again and again. */
async function start(rounds, options = { search: () => [PAGE] }, defaults = {}) {
  const provider = scripted((_request, _context, count) => rounds[Math.min(count, rounds.length) - 1], {
    defaults,
  });
  const [events, log] = [recorder(), { ...quiet, warn: jest.fn() }];
  const client = await serve(
    events,
    gateway({ routes: [{ model: 'test', provider }], use: [webSearch(options)], log }),
  );
  const send = async (tool = {}, fields = {}) =>
    (await client.post(ask({ tools: [{ ...SEARCH, ...tool }], ...fields }))).json;
  return { ...client, send, events, log, sent: () => provider.calls.map(({ request }) => request) };
}

test("a search streams as Anthropic's blocks, and usage is right for the bill and for the context", async () => {
  const { sdk, sent, events } = await start([
    [
      { type: 'text', text: 'Looking.' },
      call({ query: 'points' }),
      finish({ input_tokens: 100, output_tokens: 10 }),
    ],
    [
      { type: 'text', text: 'Found.' },
      finish({ input_tokens: 50, cache_read_input_tokens: 100, output_tokens: 5 }, 'end_turn'),
    ],
  ]);
  const request = ask({ tools: [SEARCH], tool_choice: { type: 'tool', name: 'web_search' } });
  const { content, usage, stop_reason } = await sdk.messages.stream(request).finalMessage();

  const { id } = content[1];
  expect(id).toMatch(/^srvtoolu_/);
  expect(content.slice(1, 3)).toMatchObject([
    { ...saved[0], id },
    { ...saved[1], tool_use_id: id },
  ]);
  expect([content[0].text, content[3].text, stop_reason]).toEqual(['Looking.', 'Found.', 'end_turn']);
  expect(usage).toMatchObject({
    input_tokens: 50,
    cache_read_input_tokens: 100,
    output_tokens: 15,
    server_tool_use: { web_search_requests: 1 },
  });
  expect(
    (await events.of('usage')).map((event) => [event.usage.input_tokens, event.usage.output_tokens]),
  ).toEqual([
    [100, 10],
    [50, 5],
  ]);
  expect(sent().map(({ tool_choice }) => tool_choice.type)).toEqual(['tool', 'auto']);
  expect(sent()[1].messages[2].content).toMatchObject([{ type: 'tool_result', content: READ }]);
});

describe('saved results of format 1', () => {
  const messages = [
    user('q'),
    { role: 'assistant', content: [...saved, { type: 'text', text: 'So.' }] },
    user('on'),
  ];

  test('are a call and its result in a later turn', async () => {
    const { send, sent } = await start([say('ok')]);
    await send({}, { messages });
    expect(sent()[0].messages.slice(1, 4)).toEqual([
      {
        role: 'assistant',
        content: [
          { type: 'tool_use', id: 'toolu_turnout_1', name: 'web_search', input: { query: 'points' } },
        ],
      },
      user([{ type: 'tool_result', tool_use_id: 'toolu_turnout_1', content: READ }]),
      { role: 'assistant', content: [{ type: 'text', text: 'So.' }] },
    ]);
  });

  test.each([
    ['no search is offered', [], {}],
    ['the host searches itself', [SEARCH], { webSearch: true }],
  ])('are text when %s', async (_name, tools, facts) => {
    const { send, sent } = await start([say('ok')], undefined, facts);
    await send({}, { messages, tools });
    expect(sent()[0].tools).toEqual(tools);
    expect(types(sent()[0].messages[1].content)).toEqual(['text', 'text', 'text']);
    expect(sent()[0].messages[1].content[1].text).toContain(READ);
  });

  test('that a client has damaged do not fail the turn', async () => {
    const { send } = await start([say('ok')]);
    for (const content of [null, 3, [null, { encrypted_content: 1 }], { error_code: 'constructor' }]) {
      const damaged = {
        role: 'assistant',
        content: [
          { ...saved[0], input: 1 },
          { ...saved[1], content },
        ],
      };
      expect((await send({}, { messages: [user('q'), damaged, user('on')] })).stop_reason).toBe('end_turn');
    }
  });
});

describe('domains', () => {
  const URLS = [
    'https://example.com/',
    'https://docs.example.com./blog/a',
    'https://example.com/blogs',
    'https://notexample.com/',
    'https://example.com.evil.test/',
    'https://example.com@evil.test/',
    'https://xn--bcher-kva.test/a/news/b',
  ];
  const search = () => [...URLS, URLS[0], 'javascript:alert(1)', 'not a URL'].map((url) => ({ url }));

  test.each([
    [{ allowed_domains: [], blocked_domains: null }, [0, 1, 2, 3, 4, 5, 6]],
    [{ allowed_domains: ['Example.com'] }, [0, 1, 2]],
    [{ allowed_domains: ['https://docs.example.com/'] }, [1]],
    [{ allowed_domains: ['example.com/blog'] }, [1]],
    [{ allowed_domains: ['bücher.test/*/news', 'example.com/*/news'] }, [6]],
    [{ allowed_domains: ['example.com/*'] }, [0, 1, 2]],
    [{ blocked_domains: ['example.com', 'evil.test'] }, [3, 6]],
    [{ allowed_domains: ['example.com'], blocked_domains: ['docs.example.com'] }, [0, 2]],
  ])('%j', async (tool, kept) => {
    const [results] = resultsIn(await (await start([searching(), say('ok')], { search })).send(tool));
    expect(results.map(({ url }) => url)).toEqual(kept.map((at) => URLS[at]));
  });

  test('a blocked path is blocked in every spelling', async () => {
    const paths = ['/%62log/a', '//blog', '/caf%c3%a9', '/blog%2Fa', '/blogs'];
    const engine = { search: () => paths.map((path) => ({ url: `https://a.test${path}` })) };
    const { send } = await start([searching(), say('ok')], engine);
    const [results] = resultsIn(await send({ blocked_domains: ['a.test/blog', 'a.test/café'] }));
    expect(results.map(({ url }) => url)).toEqual(['https://a.test/blog%2Fa', 'https://a.test/blogs']);
  });

  test.each([
    [{ allowed_domains: 'example.com' }, 'tools.0.allowed_domains: expected a list'],
    [{ blocked_domains: ['a.test', 'ex*.com'] }, 'tools.0.blocked_domains.1: expected a domain'],
    [{ allowed_domains: [''] }, 'tools.0.allowed_domains.0'],
    [{ max_uses: '3' }, 'tools.0.max_uses'],
  ])('%j is refused', async (tool, message) => {
    expect((await (await start([say('ok')])).send(tool)).error.message).toContain(message);
  });
});

describe('bounds', () => {
  test.each([
    [{ max_uses: 2 }, {}],
    [{ max_uses: 99 }, { maxUses: 2 }],
  ])('%j with %j allows two searches, and then asks for an answer', async (tool, options) => {
    const search = jest.fn(() => [PAGE]);
    const both = [call({ query: 'b' }), call({ query: 'c' }, 'b'), finish()];
    const { send, sent } = await start([searching(), both, say('ok')], { search, ...options });
    const reply = await send(tool);
    expect(resultsIn(reply).map((result) => result.error_code)).toEqual([
      undefined,
      undefined,
      'max_uses_exceeded',
    ]);
    expect([search.mock.calls.length, reply.usage.server_tool_use.web_search_requests]).toEqual([2, 2]);
    expect([sent()[2].tool_choice, reply.usage.iterations.length]).toEqual([{ type: 'none' }, 3]);
  });

  test('a model that repeats a call without end gets a bounded reply', async () => {
    const repeats = Array.from({ length: 500 }, (_, at) => call({ query: 'again' }, `c${at}`));
    const reply = await (await start([[...repeats, finish()], say('ok')])).send();
    expect([resultsIn(reply).length, reply.stop_reason]).toEqual([64, 'end_turn']);
  });

  test('the limit on the size of an answer holds for all rounds together', async () => {
    const wordy = [{ type: 'text', text: 'x'.repeat(17 << 20) }, ...searching()];
    const { post, sent } = await start([wordy]);
    const { events } = await post(ask({ tools: [SEARCH], stream: true }));
    expect([events.at(-1).error.message, sent().length]).toEqual([expect.stringContaining('32 MB'), 2]);
  });

  test('a model that never stops searching is paused, and can be resumed', async () => {
    const { send, sent } = await start([...Array(16).fill(searching()), say('ok')]);
    const paused = await send();
    expect([paused.stop_reason, sent().length, paused.usage.server_tool_use.web_search_requests]).toEqual([
      'pause_turn',
      16,
      10,
    ]);
    const resumed = await send(
      {},
      { messages: [user('Hi'), { role: 'assistant', content: paused.content }] },
    );
    expect([resumed.stop_reason, types(sent()[16].messages.at(-1).content)]).toEqual([
      'end_turn',
      ['tool_result'],
    ]);
  });

  test('results are few and short', async () => {
    const search = () =>
      Array.from({ length: 999 }, (_, at) => ({ url: `https://a.test/${at}`, content: 'x'.repeat(9999) }));
    const [results] = resultsIn(
      await (await start([searching(), say('ok')], { search, maxResults: 3 })).send(),
    );
    expect(results.map((result) => result.encrypted_content.split('.').at(-1).length)).toEqual([
      4000, 4000, 4000,
    ]);
  });

  test('a search that the output cap cut is not run', async () => {
    const search = jest.fn();
    const reply = await (
      await start([[call({ query: 'a' }), finish(undefined, 'max_tokens')]], { search })
    ).send();
    expect([reply.content, reply.stop_reason, search.mock.calls]).toEqual([[], 'max_tokens', []]);
  });
});

test("beside a client's tool the search is run, and the turn goes back to the client", async () => {
  const { send, sent } = await start([[call({ query: 'a' }), call({}, 'b', 'Read'), finish()], say('ok')]);
  const { content, stop_reason } = await send();
  expect([types(content), stop_reason]).toEqual([
    ['server_tool_use', 'tool_use', 'web_search_tool_result'],
    'tool_use',
  ]);
  const answer = user([{ type: 'tool_result', tool_use_id: 'b', content: 'x' }]);
  await send({}, { messages: [user('Hi'), { role: 'assistant', content }, answer] });
  expect(
    sent()[1]
      .messages.slice(1)
      .map((message) => types(message.content)),
  ).toEqual([
    ['tool_use', 'tool_use'],
    ['tool_result', 'tool_result'],
  ]);
});

test.each([
  ['unavailable', 'a', () => Promise.reject(new Error('secret detail'))],
  ['unavailable', 'a', () => JSON.parse('{')],
  ['unavailable', 'a', () => ({ results: [] })],
  ['unavailable', 'a', () => new Promise(() => {})],
  ['too_many_requests', 'a', () => Promise.reject(Object.assign(new Error('slow'), { status: 429 }))],
  ['invalid_tool_input', ' ', () => [PAGE]],
  ['query_too_long', 'a'.repeat(1001), () => [PAGE]],
])('a failure is the result %s, and the turn goes on: %#', async (error_code, query, search) => {
  const { send, sent } = await start([searching(query), say('ok')], { search, timeoutMs: 20 });
  const reply = await send();
  expect(resultsIn(reply)).toEqual([{ type: 'web_search_tool_result_error', error_code }]);
  expect([reply.stop_reason, reply.usage.server_tool_use.web_search_requests]).toEqual(['end_turn', 0]);
  expect(sent()[1].messages[2].content[0]).toMatchObject({
    is_error: true,
    content: expect.stringContaining(error_code),
  });
});

test('a client that leaves aborts the search, and the model is not called again', async () => {
  const search = jest.fn(() => new Promise(() => {}));
  const { post, sent, events } = await start([searching()], { search });
  const leaving = new AbortController();
  const reply = post(ask({ tools: [SEARCH] }), { signal: leaving.signal }).catch(() => {});
  await until(() => search.mock.calls.length > 0);
  leaving.abort();
  await Promise.all([reply, events.of('end')]);
  expect([search.mock.calls[0][1].signal.aborted, sent().length]).toEqual([true, 1]);
});

describe('SearXNG', () => {
  async function searxng(status, body, path = '') {
    const asked = [];
    const url = await listen((req, res) => {
      asked.push(new URL(req.url, 'http://127.0.0.1'));
      res.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
    });
    return { asked, ...(await start([searching('!!g a&b=c'), say('ok')], { searxng: url + path })) };
  }

  test.each(['/sx', '/sx/', '/sx/search?language=de'])('at %s gets the query as text', async (path) => {
    const results = [
      { url: PAGE.url, title: PAGE.title, content: PAGE.snippet, publishedDate: PAGE.pageAge },
    ];
    const { send, asked } = await searxng(200, { results }, path);
    expect(resultsIn(await send({ allowed_domains: ['example.com/points'] }))).toEqual([saved[1].content]);
    expect([asked[0].pathname, Object.fromEntries(asked[0].searchParams)]).toEqual([
      '/sx/search',
      { format: 'json', q: '"!!g" a&b=c site:example.com', ...(path.includes('?') && { language: 'de' }) },
    ]);
  });

  test('an answer or an infobox that names its page is a result, even when the other engines failed', async () => {
    const { send } = await searxng(200, {
      results: [],
      unresponsive_engines: [['a', 'CAPTCHA']],
      answers: ['plain', { answer: '42' }, { answer: 'In Norway.', url: 'https://example.com/answer' }],
      infoboxes: [
        { infobox: 'Oslo', id: 'https://example.com/oslo', content: 'A city.' },
        { infobox: 'Fjord', id: 'Q1', content: 'Water.', urls: [{ url: 'https://example.com/fjord' }] },
        { infobox: 'Empty', id: 'https://example.com/empty' },
      ],
    });
    expect(resultsIn(await send())[0].map(({ url }) => url)).toEqual(
      ['answer', 'oslo', 'fjord'].map((path) => `https://example.com/${path}`),
    );
  });

  test.each([
    [403, 'Forbidden', 'unavailable', 'search.formats'],
    [429, 'Too many', 'too_many_requests', 'A web search failed'],
    [200, '<html>', 'unavailable', 'A web search failed'],
    [200, { results: [], unresponsive_engines: [['a', 'CAPTCHA']] }, 'unavailable', 'CAPTCHA'],
  ])('%d %j is a failure that the log explains', async (status, body, code, cause) => {
    const { send, log } = await searxng(status, body);
    expect(resultsIn(await send())[0].error_code).toBe(code);
    expect(log.warn.mock.calls.join()).toContain(cause);
  });
});

test.each([undefined, {}, { searxng: 'http://127.0.0.1:1', search: () => [] }])(
  '%j names no one engine',
  (options) => {
    expect(() => webSearch(options)).toThrow('webSearch: give one engine');
  },
);
