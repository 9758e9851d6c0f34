import { describe, expect, test } from '@jest/globals';
import { blocksOf, GatewayError, signatures, textOf } from '@turnout/core';
import { upstreamClient } from '@turnout/core/kit';
import { providerConformance } from '../index.ts';
import { rewriteIn } from './growth.ts';

const CHECKS = [
  'text',
  'tools',
  'thinking',
  'foreign thinking',
  'images',
  'files',
  'usage',
  'errors',
  'cut stream',
  'abort',
  'stable prefix',
  'untouched request',
];
const allBut = (check) => CHECKS.filter((name) => name !== check);

/** A protocol whose events are the parts themselves. */
function partsOf({ thinking, text, toolCalls, usage, stop }) {
  return [
    ...(thinking ? [{ type: 'thinking', ...thinking }] : []),
    { type: 'text', text },
    ...toolCalls.map(({ id, name, input }) => ({
      type: 'tool_call',
      id,
      name,
      arguments: JSON.stringify(input),
    })),
    { type: 'finish', reason: stop, usage },
  ];
}
const failure = ({ status, message }) => ({ status, body: { message } });
const wire = (reply) => (reply.error ? failure(reply.error) : { events: partsOf(reply) });

const readEvents = (upstream, body, context) => upstream.events(body, context);

/** A sound provider for it, but for the flaws given. */
function flawed(flaws = {}) {
  const same = (value) => value;
  const { body = same, part = same, error = same, signal = same, read = readEvents, last = [] } = flaws;
  return (url) => {
    const upstream = upstreamClient({}, { url });
    const { open, seal } = { ...signatures('plain', url), ...flaws };
    const ours = (block) => (block.type === 'thinking' ? { memo: open(block.signature) } : block);
    return {
      name: 'plain',
      async *stream(request, context) {
        flaws.request?.(request);
        const { model, system, tools } = request;
        const turns = request.messages.map(({ role, content }) => ({
          role,
          blocks: blocksOf(content).map(ours),
        }));
        try {
          const sent = body({ model, system, tools, turns });
          for await (const { data } of read(upstream, sent, { ...context, signal: signal(context.signal) })) {
            yield part(data.signature ? { ...data, signature: seal(data.signature) } : data);
          }
        } catch (thrown) {
          const mapped = error(thrown);
          if (mapped) throw mapped;
        }
        yield* last;
      },
    };
  };
}

const onPart = (type, change) => ({
  part: (part) => (part.type === type ? { ...part, ...change(part) } : part),
});
const onTurns = (change) => ({ body: (body) => ({ ...body, turns: change(body.turns) }) });
const without = (type) =>
  onTurns((turns) =>
    turns.map((turn) => ({ ...turn, blocks: turn.blocks.filter((block) => block.type !== type) })),
  );
const replacing = (type, change) =>
  onTurns((turns) =>
    turns.map((turn) => ({
      ...turn,
      blocks: turn.blocks.map((block) => (block.type === type ? change(block) : block)),
    })),
  );
const withoutInner = (type) => (result) => ({
  ...result,
  content: blocksOf(result.content).filter((block) => block.type !== type),
});
const withUsage = (change) => onPart('finish', ({ usage }) => ({ usage: { ...usage, ...change(usage) } }));
const finish = { type: 'finish', reason: 'end_turn' };
const total = (usage) => usage.input_tokens + usage.cache_read_input_tokens;
const hoist = ({ turns, ...body }) => ({
  ...body,
  system: [
    textOf(body.system),
    ...turns.filter(({ role }) => role === 'system').map(({ blocks }) => textOf(blocks)),
  ].join(),
  turns: turns.filter(({ role }) => role !== 'system'),
});

test('a sound provider passes every check', async () => {
  expect(await providerConformance({ provider: flawed(), wire })).toEqual(CHECKS);
});

test('so does one whose facts say that its model takes no images or files', async () => {
  const provider = (url) => ({ ...flawed()(url), defaults: { vision: false } });
  expect(await providerConformance({ provider, wire })).toEqual(CHECKS);
});

test('so does one whose upstream answers with one JSON value', async () => {
  async function* read(upstream, body, context) {
    for (const data of await upstream.json(body, context)) yield { data };
  }
  const whole = (reply) => (reply.error ? failure(reply.error) : { body: partsOf(reply) });
  expect(await providerConformance({ provider: flawed({ read }), wire: whole })).toEqual(CHECKS);
});

describe('a broken provider fails its check and no other', () => {
  test.each([
    ['text', 'Expected the text', onPart('text', ({ text }) => ({ text: text.replace('世', '\uFFFD') }))],
    ['text', 'did not get the system text', { body: ({ system, ...body }) => body }],
    ['text', 'the role "system"', onTurns((turns) => turns.filter(({ role }) => role !== 'system'))],
    ['text', 'at the output limit', onPart('finish', () => ({ reason: 'end_turn' }))],
    ['tools', 'Expected the tool calls', onPart('tool_call', () => ({ arguments: '' }))],
    ['tools', "did not get the tool's name", { body: ({ tools, ...body }) => body }],
    [
      'tools',
      'did not get the first tool result',
      replacing('tool_result', ({ content }) => ({ content: content.map ? content : '' })),
    ],
    ['images', "did not get the image of a user's message", without('image')],
    ['images', 'did not get the image of a tool result', replacing('tool_result', withoutInner('image'))],
    ['images', 'the client was not told', replacing('image', () => ({ text: '[Image omitted]' }))],
    ['files', "did not get the PDF of a user's message", without('document')],
    ['files', 'did not get the PDF of a tool result', replacing('tool_result', withoutInner('document'))],
    [
      'files',
      'did not get a plain-text document',
      replacing('document', (block) => (block.source.type === 'text' ? {} : block)),
    ],
    [
      'files',
      'neither a stored file',
      replacing('document', (block) => (block.source.type === 'file' ? {} : block)),
    ],
    ['thinking', 'Expected the thinking', onPart('thinking', () => ({ text: '' }))],
    ['thinking', 'not sealed', { seal: (payload) => payload }],
    ['thinking', 'the signature of its thinking back', { open: () => undefined }],
    ['foreign thinking', "another provider's signature", { open: (signature) => signature }],
    ['usage', 'the sum of the three', withUsage((usage) => ({ input_tokens: total(usage) }))],
    [
      'usage',
      'cache_read',
      withUsage((usage) => ({ input_tokens: total(usage), cache_read_input_tokens: 0 })),
    ],
    ['usage', 'output_tokens', withUsage(() => ({ output_tokens: 0 }))],
    ['errors', 'the status after an upstream 400', { error: ({ message }) => new Error(message) }],
    ['errors', 'retry-after', { error: ({ status, message }) => new GatewayError(status, message) }],
    ['errors', 'an error that says', { error: ({ status }) => new GatewayError(status, 'Failed') }],
    ['cut stream', 'ended before its last event', { last: [finish] }],
    [
      'cut stream',
      'lost its connection',
      { last: [finish], error: (error) => error.status !== 502 && error },
    ],
    ['stable prefix', 'changed body.system and body.turns', { body: hoist }],
    ['stable prefix', 'changed body.count', { body: (body) => ({ ...body, count: body.turns.length }) }],
    ['untouched request', 'changed the request', { request: (request) => (request.messages[0].seen = true) }],
  ])('%s: %s', async (check, problem, flaws) => {
    const error = await providerConformance({ provider: flawed(flaws), wire }).catch((thrown) => thrown);
    expect(error.errors.map(({ message }) => message.split(':')[0])).toEqual([check]);
    expect(error.message).toContain(`failed 1 of 12 checks:\n- ${check}: `);
    expect(error.message).toContain(problem);
  });

  test('abort: the signal is not passed on', async () => {
    const provider = flawed({ signal: () => undefined });
    await expect(
      providerConformance({ provider, wire, skip: allBut('abort'), timeoutMs: 3000 }),
    ).rejects.toThrow(/abort: Waited 3000 ms for the upstream request to be closed/);
    expect(await providerConformance({ provider, wire, skip: ['abort'] })).toEqual(allBut('abort'));
  });
});

test('a provider that always fails, or never calls its upstream, passes nothing', async () => {
  const stream = async function* () {
    throw new GatewayError(502, 'Down');
  };
  await expect(
    providerConformance({ provider: () => ({ name: 'down', stream }), wire, skip: ['abort'] }),
  ).rejects.toThrow('failed 11 of 11');
  const canned = async function* () {
    yield finish;
  };
  await expect(
    providerConformance({ provider: () => ({ name: 'canned', stream: canned }), skip: ['abort'] }),
  ).rejects.toThrow(/failed 11 of 11.*did not call the URL/s);
});

test('`prompt` leaves out what may change, and `skip` what the upstream lacks', async () => {
  const provider = flawed({ body: ({ tools, ...body }) => ({ ...body, count: body.turns.length }) });
  const prompt = ({ body }) => body.turns;
  expect(await providerConformance({ provider, wire, prompt, skip: ['tools', 'thinking'] })).toHaveLength(10);
});

test.each([
  [undefined, 'expected { provider'],
  [{ provider: { name: 'made' } }, 'provider: expected function, not object'],
  [{ provider: flawed(), wires: wire }, 'wires: unknown key'],
  [{ provider: flawed(), skip: ['tool'] }, 'unknown check "tool"'],
  [{ provider: () => ({}) }, '`provider` must return'],
  [{ provider: flawed(), skip: allBut('text') }, 'Give providerConformance a `wire`'],
  [{ provider: flawed(), wire: partsOf, skip: allBut('text') }, 'wire must return { events } or { body }'],
])('wrong options %# are explained', async (options, message) => {
  await expect(providerConformance(options)).rejects.toThrow(message);
});

test.each([
  [{ a: [1] }, { a: [1, 2] }, undefined],
  [{ a: [{ b: [1] }] }, { a: [{ b: [1, 2] }, 3] }, undefined],
  ['User: hi', 'User: hi\nBot: ho', undefined],
  [{ a: ['x', 2] }, { a: ['xy', 2, 3] }, 'body.a[0]'],
  [{ a: [1, 2] }, { a: [1] }, 'body.a[1]'],
  [{ a: 1, b: 2 }, { b: 2, a: 1 }, 'the keys of body'],
])('from %j to %j the rewrite is at %s', (before, after, path) => {
  expect(rewriteIn(before, after)).toBe(path);
});
