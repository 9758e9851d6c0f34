import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';

// A copy of the API ignores a provider that was registered through an older copy, so there must be only the app's.
test.each(['.', 'packages/turnout', 'packages/telemetry'])('%s brings no API of its own', (folder) => {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  expect([dependencies['@opentelemetry/api'], peerDependencies['@opentelemetry/api']]).toEqual([
    undefined,
    '^1.3.0',
  ]);
});

test('an app on SDK 2 and the oldest API gets its spans', async () => {
  const program = `
    import { createRequire, registerHooks } from 'node:module';
    const require = createRequire(process.cwd() + '/');
    const url = 'file://' + require.resolve('opentelemetry-api-floor');
    registerHooks({
      resolve: (name, context, next) => (name === '@opentelemetry/api' ? { url, shortCircuit: true } : next(name, context)),
    });
    const { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } = require('opentelemetry-sdk-2');
    const exporter = new InMemorySpanExporter();
    const spanProcessors = [new SimpleSpanProcessor(exporter)];
    require('opentelemetry-api-floor').trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors }));

    const { fetchOf, gateway } = await import('@turnout/core');
    const { telemetry } = await import('./dist/index.js');
    const provider = { specVersion: 1, name: 'p', async *stream() { yield { type: 'finish', reason: 'end_turn' }; } };
    const app = require('express')().use(telemetry(), gateway({ routes: [{ model: 'm', provider }] }));
    const body = JSON.stringify({ model: 'm', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });
    const headers = { 'content-type': 'application/json' };
    await (await fetchOf(app)('http://127.0.0.1/v1/messages', { method: 'POST', headers, body })).text();
    process.once('beforeExit', () => console.log(exporter.getFinishedSpans().map(({ name }) => name).join()));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    cwd: 'packages/telemetry',
    timeout: 50_000,
  });
  expect(stdout.trim()).toBe('chat m,turn m');
});
