// An app that brought version 2 of OpenTelemetry's SDK gets Turnout's spans.
import assert from 'node:assert/strict';
import { NodeSDK, tracing } from '@opentelemetry/sdk-node';
import { fetchOf, turnout } from 'turnout';

const exporter = new tracing.InMemorySpanExporter();
const spanProcessors = [new tracing.SimpleSpanProcessor(exporter)];
new NodeSDK({
  spanProcessors,
  metricReaders: [],
  logRecordProcessors: [],
  autoDetectResources: false,
}).start();

const call = fetchOf(turnout({ telemetry: true, passthrough: false }));
const body = JSON.stringify({ model: 'demo', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });
await (await call('http://127.0.0.1/v1/messages', { method: 'POST', body })).text();
process.once('beforeExit', () => {
  assert.deepEqual(
    exporter.getFinishedSpans().map(({ name }) => name),
    ['chat demo', 'turn demo'],
  );
});
