import { GatewayError, type Provider, type ProviderContext, type ProviderOptions } from '@turnout/core';
import { lenient, type UpstreamClient, type UpstreamContext, type Wire } from '@turnout/core/kit';
import { llamaCpp } from './llama-cpp.ts';
import { lmStudio } from './lm-studio.ts';
import { type Discoverer, type Lookup, lookupAt } from './lookup.ts';
import { ollama } from './ollama.ts';
import { openRouter } from './openrouter.ts';
import { vllm } from './vllm.ts';

interface Kind {
  /** The name of its preset. */
  name: string;
  discoverer(lookup: Lookup, extra?: Wire): Discoverer;
  /** Whether an entry of `/v1/models` identifies this kind of server. */
  wrote(this: void, entry: Wire, url: URL): boolean;
}

const OLLAMA: Kind = {
  name: 'ollama',
  discoverer: ollama,
  wrote: ({ owned_by }, { port }) => owned_by === 'library' || port === '11434',
};
const KINDS: readonly Kind[] = [
  { name: 'llama.cpp', discoverer: llamaCpp, wrote: ({ owned_by }) => owned_by === 'llamacpp' },
  { name: 'vllm', discoverer: vllm, wrote: (entry) => 'max_model_len' in entry },
  { name: 'lmstudio', discoverer: lmStudio, wrote: ({ owned_by }) => owned_by === 'organization_owner' },
  { name: 'openrouter', discoverer: openRouter, wrote: (entry) => 'top_provider' in entry },
  OLLAMA,
];

/** How long to wait before asking an unrecognised host again. */
const STRANGER_MS = 10 * 60_000;
/** How long a turn waits for `/v1/models`, and how long to wait before asking a busy host again. */
const LIST_TIMEOUT_MS = 2000;
const BUSY_MS = 30_000;

/** The server behind a provider. */
export interface Server {
  lookup: Lookup;
  /** Absent when the host has no endpoint for model facts. */
  discover: Provider['discover'];
  /** The name of its preset, as stated or as recognised so far. */
  kind(): string | undefined;
  /** Like `kind`, but it may ask the host with this turn's key, for hosts that need each caller's own. */
  kindFor(context: ProviderContext): Promise<string | undefined>;
  /** The kind that its list of models shows, whatever the preset says. */
  listedKind(context: ProviderContext): Promise<string | undefined>;
  /** Whether it has answered a question about a model in its own protocol. */
  hasAnswered(): boolean;
}

/** Rethrows the error of a host that is down, loading, busy or slow, so that it is asked again soon. */
function throwIfBusy(error: unknown, signal: AbortSignal | undefined): undefined {
  if (signal?.aborted || (error instanceof GatewayError && error.retryable)) throw error;
  return undefined;
}

/**
 * With no preset, the kind of server is read from its list of models, which is part of the protocol that the
 * provider speaks. No other path is asked for until that list points to a kind.
 */
export function serverAt(
  upstream: UpstreamClient,
  url: string,
  preset: string | undefined,
  { apiKey, body }: Pick<ProviderOptions, 'apiKey' | 'body'>,
): Server {
  const lookup = lookupAt(upstream, url);
  const stated = KINDS.find(({ name }) => name === preset);
  const needsCaller = preset === undefined && typeof apiKey === 'function';
  let listed: Kind | undefined;
  let discoverer: Discoverer | undefined;
  let answered = false;
  let quietUntil = 0;

  /** Ollama lists a model's namespace as its owner. If no model is in its own namespace, only the tags identify it. */
  async function ollamaByTags(entries: Wire[], asker: UpstreamContext): Promise<Kind | undefined> {
    if (!entries.every(({ id }) => lenient.string(id).includes(':'))) return undefined;
    const answer = await upstream
      .get(lookup.urlOf('/api/version'), asker)
      .catch((error: unknown) => throwIfBusy(error, asker.signal));
    return lenient.record(answer).version ? OLLAMA : undefined;
  }

  async function recognise(asker: UpstreamContext): Promise<Kind | undefined> {
    if (listed || quietUntil > Date.now()) return listed;
    const entries = await lookup
      .models(asker.signal, asker)
      .catch((error) => throwIfBusy(error, asker.signal));
    // A server with no models cannot be identified yet, and is asked again later.
    if (entries?.length === 0) return undefined;
    const address = new URL(url);
    listed =
      entries &&
      (KINDS.find(({ wrote }) => entries.some((entry) => wrote(entry, address))) ??
        (await ollamaByTags(entries, asker)));
    // One caller's bad key must not stop discovery for the others.
    if (!listed && (entries || !needsCaller)) quietUntil = Date.now() + STRANGER_MS;
    return listed;
  }

  async function listedKind({ caller, model, conversationId }: ProviderContext): Promise<string | undefined> {
    if (listed || quietUntil > Date.now()) return listed?.name;
    const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
    const found = await recognise({ caller, model, conversationId, signal }).catch(() => undefined);
    if (!found) quietUntil = Math.max(quietUntil, Date.now() + BUSY_MS);
    return found?.name;
  }

  const discover: Provider['discover'] = async (model, { signal } = {}) => {
    const known = stated ?? (await recognise({ signal }));
    if (!known) return undefined;
    discoverer ??= known.discoverer(lookup, body);
    const facts = await discoverer(model, signal);
    answered ||= facts !== undefined;
    return facts;
  };

  const kind = (): string | undefined => (stated ?? listed)?.name;
  return {
    lookup,
    // An `apiKey` function expects a caller, so it is not called without one just to identify an unknown host.
    discover: stated || (preset === undefined && !needsCaller) ? discover : undefined,
    kind,
    kindFor: async (context) => (needsCaller ? listedKind(context) : kind()),
    listedKind,
    hasAnswered: () => answered,
  };
}
