import { GatewayError, type ProviderContext, type SseEvent } from '@turnout/core';
import { sensesOf, type UpstreamCall, type UpstreamClient, type Wire } from '@turnout/core/kit';
import type { Server } from '../discovery/server.ts';
import { asChatEvents } from './reply.ts';
import { toNativeBody } from './request.ts';
import { withHiddenKeywordsShown } from './tools.ts';

const TIMEOUT_MS = 2000;
/** Ollama's default on a machine with no large GPU. */
const DEFAULT_WINDOW = 4096;
/** How long to wait before checking again for the native API. */
const RECHECK_MS = 60_000;

/** Sends a Chat Completions body, and gives the events of a Chat Completions stream. */
export type ChatTransport = (
  body: Wire,
  context: ProviderContext,
  call?: UpstreamCall,
) => Promise<AsyncIterable<SseEvent>>;

/**
 * Ollama's `/v1` cuts a long prompt and answers as if it had not. So its calls go to `/api/chat`, which can refuse.
 * Other hosts get the body as it is. Behind a proxy that serves only `/v1`, Ollama gets only prompts that surely fit.
 */
export function chatTransport(upstream: UpstreamClient, server: Server): ChatTransport {
  const { lookup } = server;
  let isConfirmed = false;
  let absentUntil = 0;
  let warned = false;

  function noteAbsence({ log }: ProviderContext, forMs = RECHECK_MS): void {
    absentUntil = Date.now() + forMs;
    if (warned) return;
    warned = true;
    log.warn(
      "Ollama's own API (/api) does not answer at this provider's baseUrl, so calls go to /v1, which " +
        'cuts a long prompt in silence. A prompt that may not fit is refused. Let the proxy in front of Ollama pass /api too.',
    );
  }

  async function hasNativeApi(context: ProviderContext): Promise<boolean> {
    if (absentUntil > Date.now()) return false;
    if (isConfirmed || server.hasAnswered()) return true;
    const { caller, model, conversationId } = context;
    const asker = { caller, model, conversationId, signal: AbortSignal.timeout(TIMEOUT_MS) };
    try {
      const { version } = (await upstream.get(lookup.urlOf('/api/version'), asker)) as Wire;
      isConfirmed = Boolean(version);
      if (!isConfirmed) noteAbsence(context);
    } catch (error) {
      // A host that is down or busy may still have the native API. Assume it has, since `/v1` could silently cut the
      // prompt.
      if (!(error instanceof GatewayError) || isPassing(error)) return true;
      // One caller's bad key must not decide the API for the others.
      noteAbsence(context, error.status === 401 ? 0 : RECHECK_MS);
    }
    return isConfirmed;
  }

  /** The preset alone is no proof of Ollama, since other servers imitate its `/v1`. */
  async function refuseCut(body: Wire, context: ProviderContext): Promise<void> {
    if (mostTokensOf(body) <= (context.facts.contextWindow ?? DEFAULT_WINDOW)) return;
    if (!server.hasAnswered() && (await server.listedKind(context)) !== 'ollama') return;
    throw new GatewayError(
      400,
      "prompt is too long to be sure that it fits, and Ollama's /v1 would cut it in silence. Let the proxy in " +
        'front of Ollama pass /api too.',
    );
  }

  return async (given, context, call) => {
    if ((await server.kindFor(context)) !== 'ollama') return upstream.events(given, context, call);
    const body = withHiddenKeywordsShown(given);
    async function overV1(): Promise<AsyncIterable<SseEvent>> {
      await refuseCut(body, context);
      return upstream.events(body, context, call);
    }
    if (!(await hasNativeApi(context))) return overV1();
    const lines = upstream.events(toNativeBody(body, sensesOf(context)), context, {
      ...call,
      url: lookup.urlOf('/api/chat'),
    });
    return asChatEvents(lines, () => {
      noteAbsence(context);
      return overV1();
    });
  };
}

/**
 * An upper bound on a body's tokens: no token is shorter than a byte, and JSON's punctuation outweighs a template's.
 */
function mostTokensOf({ messages, tools }: Wire): number {
  const withoutImages = (key: string, value: unknown): unknown => (key === 'image_url' ? undefined : value);
  return Buffer.byteLength(JSON.stringify([messages, tools], withoutImages));
}

/**
 * Whether a failure is temporary: a broken connection, or the host saying that it is busy. HTML and redirects are not.
 */
function isPassing({ retryable, cause, body }: GatewayError): boolean {
  return retryable && (cause !== undefined || body !== undefined);
}
