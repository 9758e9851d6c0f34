import { describe, expect, jest, test } from '@jest/globals';
import { ask, quiet, say, scripted, serve, until } from '../../../tests/kit.ts';
import { bodyOf, defineMiddleware, exchangeOf, GatewayError, gateway, observe } from '../index.ts';

const append = (word, models) =>
  defineMiddleware({
    name: word,
    models,
    handle: (request) => ({ ...request, system: (request.system ?? '') + word }),
  });
const wrapping = (wrapper) =>
  defineMiddleware({ name: 'w', handle: (_request, { exchange }) => exchange.wrap(wrapper) });
const echo = () => scripted((request) => say(request.system ?? 'none'));
const failing = (status, options) =>
  scripted([{ type: 'start' }, new GatewayError(status, `Failed ${status}`, options)]);
const serving = (route, options = {}, ...before) =>
  serve(
    ...before,
    gateway({ routes: [{ model: 'test', provider: echo(), ...route }], log: quiet, ...options }),
  );

describe('middlewares', () => {
  test("the route's run first, all handlers before any wrapper, and the first wrapper is outermost", async () => {
    const wrapper = (word) =>
      wrapping((request, next) => next({ ...request, system: request.system + word }));
    const plain = (req, _res, next) => {
      req.body = { ...req.body, system: `${req.body.system}c` };
      setImmediate(next);
    };
    const use = [wrapper('1'), append('b'), append('x', 'other'), plain, wrapper('2')];
    const { sdk } = await serving({ use: [append('a')] }, { use });
    expect((await sdk.messages.create(ask())).content[0].text).toBe('abc12');
  });

  test.each([true, false])('one may answer, refuse or fail (stream: %s)', async (stream) => {
    const logged = [];
    const run = async (handler) => {
      const provider = scripted();
      const log = { ...quiet, error: (line) => logged.push(line) };
      const { status, json } = await (await serving({ provider }, { use: [handler], log })).post(
        ask({ stream }),
      );
      return [status, json.error?.message ?? json, provider.calls.length];
    };
    const answers = defineMiddleware({
      name: 'a',
      handle: (_request, { res }) => void res.status(202).json('mine'),
    });
    expect(await run(answers)).toEqual([202, 'mine', 0]);
    expect(await run(() => Promise.reject(new GatewayError(402, 'Pay')))).toEqual([402, 'Pay', 0]);
    expect(await run((_req, _res, next) => next({ status: 403, message: 'No' }))).toEqual([403, 'No', 0]);
    expect(await run(() => JSON.parse('internal'))).toEqual([
      500,
      expect.not.stringContaining('internal'),
      0,
    ]);
    expect(logged).toEqual([expect.stringContaining('SyntaxError')]);
  });

  test('the facts follow the model', async () => {
    const provider = scripted(undefined, {
      model: (id) => (id === 'known' ? { contextWindow: 5 } : undefined),
    });
    const rename = (req, _res, next) => next(void (exchangeOf(req).model = 'known'));
    await (await serving({ provider, use: [rename] })).post(ask());
    expect(provider.calls[0]).toMatchObject({
      request: { model: 'known' },
      context: { facts: { contextWindow: 5 } },
    });
  });

  test('a side call is routed by its own model, through its own middlewares', async () => {
    const asksAside = defineMiddleware({
      name: 'aside',
      async handle(request, { exchange }) {
        if (exchange.side) return undefined;
        const reply = await exchange.call(ask({ model: request.system }));
        return { ...request, system: `heard ${reply.content[0].text}` };
      },
    });
    const routes = [
      { model: 'test', provider: echo() },
      { model: 'small', provider: echo(), use: [append('small')] },
      { model: 'limited', provider: echo(), use: [(_req, res) => res.status(429).json({})] },
    ];
    const { post } = await serve(gateway({ routes, use: [asksAside] }));
    expect((await post(ask({ system: 'small' }))).json.content[0].text).toBe('heard small');
    expect((await post(ask({ system: 'limited' }))).json.error.type).toBe('rate_limit_error');
    expect((await post(ask({ system: 'absent' }))).json.error.message).toContain(
      'absent, which has no route',
    );
  });

  test('with no gateway, bodyOf gives the original bytes or the edited body', async () => {
    const { post } = await serve(append('a', 'edited'), (req, res) => res.end(bodyOf(req) ?? 'unread'));
    expect((await post('{ "model": "other" }')).text).toBe('{ "model": "other" }');
    expect(JSON.parse((await post(ask({ model: 'edited' }))).text).system).toBe('a');
    expect((await post(ask(), { path: '/elsewhere' })).text).toBe('unread');
    expect((await post({ model: 'edited' })).json.error.message).toContain('messages');
  });
});

describe('failover', () => {
  test.each([429, 500, 502, 529])(
    'a %d goes to the next target, which starts from the same request',
    async (status) => {
      const backup = echo();
      const route = { provider: failing(status), effort: 'max', contextWindow: 9, use: [append('a')] };
      const seen = [];
      const spy = (req, _res, next) => next(void seen.push(exchangeOf(req).route.effort));
      const { sdk } = await serving(
        { ...route, fallbacks: [{ provider: backup, upstreamModel: 'b' }] },
        { use: [spy] },
      );
      expect(await sdk.messages.stream(ask()).finalText()).toBe('a');
      expect([seen, backup.calls[0].context.model, backup.calls[0].context.facts]).toEqual([
        ['max', undefined],
        'b',
        {},
      ]);
    },
  );

  test.each([
    ['a 400', failing(400)],
    ['a 401', failing(401)],
    [
      'a failure after the first part',
      scripted([{ type: 'text', text: 'a' }, new GatewayError(500, 'Failed')]),
    ],
  ])('%s does not', async (_name, provider) => {
    const backup = echo();
    const { sdk } = await serving({ provider, fallbacks: [{ provider: backup }] });
    await expect(sdk.messages.stream(ask()).finalText()).rejects.toThrow('Failed');
    expect(backup.calls).toEqual([]);
  });

  test.each([
    [{ 'retry-after': '60' }, 0, 1],
    [{}, 60_000, 1],
    [{}, 0, 3],
  ])('a target rests for its retry-after %j or the cooldown %d', async (headers, cooldownMs, calls) => {
    const provider = failing(429, { headers });
    const { sdk } = await serving({ provider, fallbacks: [{ provider: echo() }] }, { cooldownMs });
    for (const _ of [1, 2, 3]) await sdk.messages.create(ask());
    expect(provider.calls).toHaveLength(calls);
  });

  test.each([
    [401, 200],
    [404, 200],
    [400, 400],
  ])("while the first target rests, a fallback's %d becomes a %d", async (status, second) => {
    const provider = scripted((_request, _context, nth) =>
      nth === 1 ? [new GatewayError(503, 'Busy')] : say('a'),
    );
    const { post } = await serving({ provider, fallbacks: [{ provider: failing(status) }] });
    expect([(await post(ask())).status, (await post(ask())).status]).toEqual([status, second]);
  });

  test('the warning has the model and the cause', async () => {
    const logged = [];
    const route = { provider: failing(502, { code: 'ECONNREFUSED' }), fallbacks: [{ provider: echo() }] };
    await (await serving(route, { log: { ...quiet, warn: (line) => logged.push(line) } })).post(ask());
    expect(logged).toEqual([expect.stringContaining('"scripted" failed on "test" with 502 "ECONNREFUSED"')]);
  });

  test('when all fail the client gets a real error, and all are tried again', async () => {
    const provider = failing(500);
    const { post } = await serving({
      provider,
      fallbacks: [{ provider: failing(429, { headers: { 'retry-after': '3' } }) }],
    });
    await post(ask());
    const { status, headers, json } = await post(ask({ stream: true }));
    expect([status, headers.get('retry-after'), json.error.message, provider.calls.length]).toEqual([
      429,
      '3',
      'Failed 429',
      2,
    ]);
  });

  test('it still works after pings have begun, also with a handler that sets a header', async () => {
    let response;
    const header = (_req, res, next) => next(void ((response ??= res), res.setHeader('x-mine', '1')));
    const slow = scripted(async () => {
      await until(() => response.headersSent);
      return [new GatewayError(502, 'Failed')];
    });
    const { sdk } = await serving(
      { provider: slow, use: [header, append('a')], fallbacks: [{ provider: echo() }] },
      { pingIntervalMs: 50 },
    );
    expect(await sdk.messages.stream(ask()).finalText()).toBe('a');
  });
});

test('observers hear of each step, and one that fails changes nothing', async () => {
  const events = [];
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const watch = (req, _res, next) => {
    observe(req, (event) => event.type === 'usage' && Promise.reject(new Error('Oops')));
    next(observe(req, (event) => events.push(event)));
  };
  const edit = defineMiddleware({
    name: 'e',
    handle: (_request, { exchange }) => exchange.report({ type: 'edit', edits: [] }),
  });
  const { post } = await serving(
    { provider: failing(500), fallbacks: [{ provider: echo() }] },
    { use: [edit] },
    watch,
  );
  expect((await post(ask())).status).toBe(200);
  await until(() => events.at(-1).type === 'end');
  expect(events.map(({ type }) => type).join(' ')).toBe(
    'request attempt edit call call_end failover attempt edit call first_token usage call_end end',
  );
  expect(warn.mock.calls).toEqual([[expect.anything(), 'An observer failed: Oops']]);
  expect(events.at(-1)).toEqual({ type: 'end', status: 200, stopReason: 'end_turn' });
});
