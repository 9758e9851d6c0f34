import { AssertionError } from 'node:assert';
import { lenient } from '@turnout/core/kit';
import { checkKinds } from '../check-kinds.ts';
import { foreignThinking, text, thinking, tools, usage } from './content-checks.ts';
import { abort, cutStream, errors } from './fault-checks.ts';
import { stablePrefix, untouchedRequest } from './history-checks.ts';
import { files, images } from './media-checks.ts';
import { Scene } from './scene.ts';
import type { ConformanceCheck, ConformanceOptions } from './types.ts';

const CHECKS: Record<ConformanceCheck, (scene: Scene) => Promise<void>> = {
  text,
  tools,
  thinking,
  'foreign thinking': foreignThinking,
  images,
  files,
  usage,
  errors,
  'cut stream': cutStream,
  abort,
  'stable prefix': stablePrefix,
  'untouched request': untouchedRequest,
};
const NAMES = Object.keys(CHECKS) as ConformanceCheck[];
const OPTIONS = {
  provider: 'function',
  model: 'string',
  wire: 'function',
  prompt: 'function',
  skip: 'array',
  timeoutMs: 'number',
};

function checksToRun(options: ConformanceOptions): ConformanceCheck[] {
  if (!options?.provider) {
    throw new TypeError('providerConformance: expected { provider: (url) => Provider }');
  }
  checkKinds('providerConformance', options, OPTIONS);
  const { skip = [] } = options;
  const unknown = skip.find((name) => !NAMES.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(
      `providerConformance: skip: unknown check "${unknown}"; the checks are ${NAMES.join(', ')}`,
    );
  }
  return NAMES.filter((name) => !skip.includes(name));
}

/** Resolves to the failure, if there is one. */
async function run(name: ConformanceCheck, options: ConformanceOptions): Promise<Error[]> {
  const { timeoutMs = 10_000 } = options;
  const signal = AbortSignal.timeout(timeoutMs);
  const scene = new Scene(options, signal);
  try {
    await scene.open();
    await CHECKS[name](scene);
    return [];
  } catch (cause) {
    const problem = signal.aborted
      ? `Waited ${timeoutMs} ms for ${scene.waitingFor}.`
      : lenient.message(cause);
    // The stack of a check's own assertion would only bury its message.
    return [new Error(`${name}: ${problem}`, cause instanceof AssertionError ? {} : { cause })];
  } finally {
    await scene.close();
  }
}

/**
 * Checks a provider between a real gateway and a mock upstream, from any test runner. It resolves to the names
 * of the checks that ran, or rejects with an `AggregateError` that says what is wrong in each that failed.
 *
 * @example
 * test('acme conforms', () => providerConformance({ provider: (url) => acme({ baseUrl: url }) }));
 */
export async function providerConformance(options: ConformanceOptions): Promise<ConformanceCheck[]> {
  const names = checksToRun(options);
  const failures = (await Promise.all(names.map((name) => run(name, options)))).flat();
  if (failures.length === 0) return names;
  const lines = failures.map(({ message }) => `\n- ${message}`).join('');
  throw new AggregateError(
    failures,
    `The provider failed ${failures.length} of ${names.length} checks:${lines}`,
  );
}
