import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';
import type { OutputUnit } from '@cfworker/json-schema';
import { GatewayError } from '@turnout/core/middleware';
import { lenient, mapSchema, type Wire } from '@turnout/core/kit';

// A schema is the client's, and its patterns or references can make a check take for ever. So a check may hold the
// event loop only briefly. The few that need longer run on a thread, one at a time, and are stopped there.
const INLINE_MS = 20;
const THREAD_MS = 3000;
const THREAD_HEAP_MB = 256;
const DRAFT = '2020-12';
const LONGEST_DETAIL = 300;

const THREAD = `
  const { parentPort, workerData: { library, schema, value } } = require('node:worker_threads');
  const { Validator } = require(library);
  parentPort.postMessage(new Validator(schema, '${DRAFT}').validate(value).errors.slice(0, 64));
`;

let inline: { script: Script; scope: { check?: () => OutputUnit[] } } | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function checkInline(schema: Wire, value: unknown): Promise<OutputUnit[] | undefined> {
  const { Validator } = await import('@cfworker/json-schema');
  inline ??= { script: new Script('check()'), scope: createContext({}) };
  const { script, scope } = inline;
  scope.check = () => new Validator(schema, DRAFT).validate(value).errors;
  try {
    return script.runInContext(scope, { timeout: INLINE_MS });
  } catch (error) {
    if (lenient.record(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    scope.check = undefined;
  }
}

async function checkOnThread(schema: Wire, value: unknown, signal: AbortSignal): Promise<OutputUnit[]> {
  signal.throwIfAborted();
  const library = createRequire(import.meta.url).resolve('@cfworker/json-schema');
  const worker = new Worker(THREAD, {
    eval: true,
    execArgv: [],
    workerData: { library, schema, value },
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
  });
  try {
    await once(worker, 'online');
    const limit = AbortSignal.timeout(THREAD_MS);
    const [errors] = await once(worker, 'message', { signal: AbortSignal.any([signal, limit]) }).catch(
      (error) => {
        throw limit.aborted ? new Error(`the check takes more than ${THREAD_MS / 1000} seconds`) : error;
      },
    );
    return errors;
  } finally {
    await worker.terminate();
  }
}

function compiles(pattern: unknown): boolean {
  try {
    return Boolean(new RegExp(String(pattern), 'u'));
  } catch {
    return false;
  }
}

/** A copy with plain numbers, since the validator writes into it. A pattern of another language cannot be checked. */
function checkable(schema: Wire): Wire {
  return mapSchema(JSON.parse(JSON.stringify(schema)), (node) =>
    'pattern' in node && !compiles(node.pattern) ? { ...node, pattern: undefined } : node,
  );
}

/** The validator lists an error for each schema on the way to a fault, and then the fault. */
function describe(errors: readonly OutputUnit[]): string | undefined {
  const leads = /^(properties|items|prefixItems|allOf|\$ref|additionalProperties)$/;
  const fault = errors.find(({ keyword }) => !leads.test(keyword) && keyword !== 'false') ?? errors[0];
  return fault && `At ${fault.instanceLocation}: ${fault.error}`.slice(0, LONGEST_DETAIL);
}

/** Why a text is not JSON that fits a schema, or nothing if it is. A schema that cannot be used is a 400. */
export async function misfitOf(text: string, given: Wire, signal: AbortSignal): Promise<string | undefined> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return 'It is not JSON.';
  }
  const schema = checkable(given);
  try {
    const errors = await checkInline(schema, value);
    if (errors) return describe(errors);
    const turn = queue.then(() => checkOnThread(schema, value, signal));
    queue = turn.catch(() => undefined);
    return describe(await turn);
  } catch (error) {
    signal.throwIfAborted();
    const [cause] = lenient.message(error).slice(0, LONGEST_DETAIL).split('\n');
    const problem = 'The answer cannot be checked against the schema of this request';
    throw new GatewayError(400, `${problem}: ${cause}`, { logMessage: `${problem}.` });
  }
}
