import { setTimeout as delay } from 'node:timers/promises';
import { lenient } from '@turnout/core/kit';

/** The exporter would try a dead collector again for longer than a shutdown may take. */
const FLUSH_MS = 3000;

// The API is named too, because npm refuses this SDK while a lockfile holds an older API.
const INSTALL =
  'Install it where turnout is: npm install @opentelemetry/sdk-node@0.302 @opentelemetry/api@1.10';

/**
 * The SDK is an optional peer, since it is larger than the rest of the install. Any version may be there, because an
 * app that mounts Turnout brings its own.
 */
export async function loadSdk(): Promise<typeof import('@opentelemetry/sdk-node')> {
  const sdk = await import('@opentelemetry/sdk-node').catch((error: unknown) => {
    if (lenient.record(error).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new Error(`telemetry needs OpenTelemetry's SDK to export traces. ${INSTALL}`);
  });
  if (typeof sdk.startNodeSdk === 'function') return sdk;
  throw new Error(`telemetry needs another version of OpenTelemetry's SDK to export traces. ${INSTALL}`);
}

/** Exports spans as the standard `OTEL_*` variables say. Resolves to the function that sends the last ones. */
export async function exportTraces(warn: (message: string) => void): Promise<() => Promise<void>> {
  const { startNodeSdk } = await loadSdk();
  const { OTEL_SERVICE_NAME: name, OTEL_RESOURCE_ATTRIBUTES: attributes = '' } = process.env;
  const isNamed = Boolean(name) || /(^|,)\s*service\.name\s*=/.test(attributes);
  const sdk = startNodeSdk({
    resourceAttributes: isNamed ? {} : { 'service.name': 'turnout' },
    metricReaders: [],
    logRecordProcessors: [],
  });
  return async () => {
    const sent = sdk.shutdown().then(
      () => true,
      () => false,
    );
    if (!(await Promise.race([sent, delay(FLUSH_MS, false, { ref: false })]))) {
      warn('The last traces could not be sent. Is the collector at OTEL_EXPORTER_OTLP_ENDPOINT running?');
    }
  };
}
