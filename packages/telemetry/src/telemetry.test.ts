import { expect, test } from '@jest/globals';
import { SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { GatewayError, gateway, identify, serveAs } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { openaiChat } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, scripted, serve, until } from '../../tests/kit.ts';
import { telemetry } from './index.ts';

const usage = {
  input_tokens: 10,
  output_tokens: 5,
  cache_read_input_tokens: 200,
  cache_creation_input_tokens: 30,
};
const answer = [
  { type: 'text', text: 'A secret answer' },
  { type: 'finish', reason: 'end_turn', usage },
];
const [TRACE, PARENT] = ['1'.repeat(32), '2'.repeat(16)];

async function traced(route = {}) {
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
  const anthropic = await mockUpstream(() => ({ text: 'A secret answer', usage }));
  afterTest(() => anthropic.close());
  const routes = [{ model: 'mapped', provider: scripted(answer), upstreamModel: 'upstream', ...route }];
  const client = await serve(
    telemetry({ tracerProvider }),
    identify((req) => !req.get('x-stranger') && { id: 'ann' }),
    (req, _res, next) => {
      if (req.path === '/other') {
        serveAs(req, { name: 'other', request: (body) => body, reply: (reply) => reply });
      }
      next();
    },
    gateway({ routes, log: quiet }),
    passthrough({ baseUrl: anthropic.url }),
  );
  async function spans() {
    await until(() => exporter.getFinishedSpans().some(({ name }) => name.startsWith('turn')));
    const all = exporter.getFinishedSpans();
    return {
      turn: all.at(-1),
      calls: all.slice(0, -1),
      text: JSON.stringify(all.map((span) => [span.attributes, span.events, span.status])),
    };
  }
  return { client, anthropic, spans };
}

test.each([
  ['mapped', false, 'upstream', 'scripted'],
  ['mapped', true, 'upstream', 'scripted'],
  ['claude-opus-5', false, 'claude-opus-5', 'anthropic'],
  ['claude-opus-5', true, 'claude-opus-5', 'anthropic'],
])("%s (stream: %s) gives a turn and a call in the caller's trace", async (model, stream, sent, provider) => {
  const { client, spans } = await traced();
  const headers = {
    traceparent: `00-${TRACE}-${PARENT}-01`,
    'x-api-key': 'sk-ant-secret',
    'x-claude-code-session-id': 'one',
  };
  await client.post(ask({ model, stream, system: 'A secret prompt' }), { headers });
  const { turn, calls, text } = await spans();

  expect(turn).toMatchObject({
    name: `turn ${model}`,
    kind: SpanKind.SERVER,
    parentSpanContext: { traceId: TRACE, spanId: PARENT },
  });
  expect(turn.attributes).toMatchObject({
    'gen_ai.request.model': model,
    'user.id': 'ann',
    'http.response.status_code': 200,
  });
  expect(calls).toMatchObject([
    {
      name: `chat ${sent}`,
      kind: SpanKind.CLIENT,
      status: { code: SpanStatusCode.UNSET },
      parentSpanContext: { traceId: TRACE, spanId: turn.spanContext().spanId },
    },
  ]);
  expect(calls[0].attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': provider,
    'gen_ai.request.model': sent,
    'gen_ai.request.max_tokens': 100,
    'gen_ai.conversation.id': 'one',
    'gen_ai.usage.input_tokens': 240,
    'gen_ai.usage.cache_read.input_tokens': 200,
    'gen_ai.usage.cache_write.input_tokens': 30,
    'gen_ai.usage.output_tokens': 5,
    'gen_ai.response.finish_reasons': ['end_turn'],
  });
  expect(text).not.toContain('secret');
});

test('a failed call is marked without its message, and the turn that falls back is not', async () => {
  const provider = scripted([new GatewayError(429, 'You sent a secret')]);
  const { client, spans } = await traced({ provider, fallbacks: [{ provider: scripted(answer) }] });
  await client.post(ask({ model: 'mapped' }));
  const { turn, calls, text } = await spans();
  expect(calls.map(({ attributes, status }) => [attributes['error.type'], status.code])).toEqual([
    ['rate_limit_error', SpanStatusCode.ERROR],
    [undefined, SpanStatusCode.UNSET],
  ]);
  expect([turn.status.code, turn.events.map(({ name }) => name)]).toEqual([
    SpanStatusCode.UNSET,
    ['failover'],
  ]);
  expect(text).not.toContain('secret');
});

test('each request to the upstream is one span, also after a remedy', async () => {
  const host = await mockUpstream(({ body }) =>
    'temperature' in body ? { status: 400, error: "Unsupported parameter: 'temperature'" } : { text: 'Hi' },
  );
  afterTest(() => host.close());
  const { client, spans } = await traced({ provider: openaiChat({ baseUrl: host.url }) });
  await client.post(ask({ model: 'mapped', temperature: 0.5 }));
  const { calls } = await spans();
  expect(
    calls.map(({ attributes }) => [attributes['error.type'], attributes['gen_ai.request.temperature']]),
  ).toEqual([
    ['invalid_request_error', 0.5],
    [undefined, undefined],
  ]);
});

test.each([
  [{ output_config: { format: { type: 'json_schema', schema: { type: 'object' } } } }, 'json'],
  [{ output_format: { type: 'json_schema', schema: { type: 'object' } } }, 'json'],
  [{ output_config: { effort: 'low' } }, undefined],
])('%j has the output type %s', async (fields, type) => {
  const { client, spans } = await traced();
  await client.post(ask({ model: 'claude-opus-5', ...fields }));
  expect((await spans()).calls.map(({ attributes }) => attributes['gen_ai.output.type'])).toEqual([type]);
});

test("Anthropic's refusal marks the call and the turn", async () => {
  const { client, anthropic, spans } = await traced();
  anthropic.reply({ status: 529, error: 'Busy' });
  await client.post(ask({ model: 'claude-opus-5' }));
  const { turn, calls } = await spans();
  expect([turn, ...calls].map(({ status }) => status.code)).toEqual([
    SpanStatusCode.ERROR,
    SpanStatusCode.ERROR,
  ]);
});

test('a client that leaves ends the spans, with partial usage and no error', async () => {
  const { client, anthropic, spans } = await traced();
  anthropic.reply({ text: 'Hel', usage, hang: true });
  const stream = await client.sdk.messages.create(ask({ model: 'claude-opus-5', stream: true }));
  await stream[Symbol.asyncIterator]().next();
  stream.controller.abort();
  const { turn, calls } = await spans();
  expect([turn.attributes['http.response.status_code'], turn.status.code]).toEqual([
    499,
    SpanStatusCode.UNSET,
  ]);
  expect(calls[0].attributes).toMatchObject({
    'turnout.usage.partial': true,
    'gen_ai.usage.input_tokens': 240,
  });
});

test("an upstream's compaction is a call of its own", async () => {
  const iterations = [{ type: 'compaction', input_tokens: 7 }];
  const { client, spans } = await traced({
    provider: scripted([{ ...answer[1], usage: { ...usage, iterations } }]),
  });
  await client.post(ask({ model: 'mapped' }));
  const { calls } = await spans();
  expect(
    calls.map(({ attributes }) => [attributes['turnout.side'], attributes['gen_ai.usage.input_tokens']]),
  ).toEqual([
    [true, 7],
    [false, 240],
  ]);
});

test('a stranger is traced; a count and an unsampled turn are not; a broken traceparent starts a trace', async () => {
  const { client, spans } = await traced();
  await client.count(ask({ model: 'mapped' }));
  await client.post(ask({ model: 'mapped' }), { headers: { traceparent: `00-${TRACE}-${PARENT}-00` } });
  await client.post(ask({ model: 'mapped' }), { headers: { 'x-stranger': '1', traceparent: 'nonsense' } });
  const { turn, calls } = await spans();
  expect([calls, turn.parentSpanContext, turn.attributes['error.type']]).toEqual([
    [],
    undefined,
    'authentication_error',
  ]);
});

test('a request that a later handler makes a turn is traced, and no other request is', async () => {
  const { client, spans } = await traced();
  await fetch(`${client.url}/page`);
  await client.post(ask({ model: 'mapped' }), { path: '/other' });
  const { turn, calls } = await spans();
  expect([turn, ...calls].map(({ name }) => name)).toEqual(['turn mapped', 'chat upstream']);
});

test('with no SDK, turns are served as usual', async () => {
  const client = await serve(telemetry(), gateway({ routes: [{ model: '*', provider: scripted() }] }));
  expect((await client.post(ask())).status).toBe(200);
});
