import { GatewayError } from '@turnout/core';
import type { Turn } from '@turnout/core/internal';
import { lenient, redact, type UpstreamClient, within } from '@turnout/core/kit';

export interface KeySource {
  /** Nothing when callers bring their own credentials. */
  readKey: UpstreamClient['key'] | undefined;
  idleTimeoutMs: number;
}

function failureOf(error: unknown): never {
  if (error instanceof GatewayError) throw error;
  const message = `Passthrough's apiKey function failed: ${redact(lenient.message(error))}`;
  throw new GatewayError(502, message, { code: 'api_key', cause: error });
}

/**
 * The operator's key for a turn, if there is one. An `apiKey` function may fail or hang, and that is an outage like any
 * other. A key that turns out to be empty still replaces the caller's credential, which must stay behind.
 */
export async function keyFor(turn: Turn, { readKey, idleTimeoutMs }: KeySource): Promise<string | undefined> {
  if (!readKey) return undefined;
  const { caller, asked, conversationId } = turn;
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const withdraw = turn.stopper.onStop(reject);
  readKey({ caller, model: asked?.model, conversationId })
    .catch(failureOf)
    .then((key = '') => resolve(key), reject);
  const key = await within(idleTimeoutMs, promise).finally(withdraw);
  if (key !== undefined) return key;
  const message = "Passthrough's apiKey function was silent for longer than idleTimeoutMs.";
  throw new GatewayError(504, message, { code: 'api_key' });
}
