import type { KeyContext, ModelFacts } from '@turnout/core';
import { lenient, type UpstreamClient, type Wire } from '@turnout/core/kit';

/** Gives what one kind of server says of a model. It may fail, and the gateway then goes on without the facts. */
export type Discoverer = (model: string, signal?: AbortSignal) => Promise<ModelFacts | undefined>;

/** Asks a server about itself. A path starts at the server's root, which is what comes before `/v1`. */
export interface Lookup {
  urlOf(path: string): URL;
  get(path: string, signal?: AbortSignal): Promise<Wire>;
  post(path: string, body: Wire, signal?: AbortSignal): Promise<Wire>;
  /** The entries of the OpenAI-style list of models. `asker` is what an `apiKey` function is told. */
  models(signal?: AbortSignal, asker?: KeyContext): Promise<Wire[]>;
}

/** `endpoint` is the URL of the provider's calls. A path before it, and its query, are kept for a proxy. */
export function lookupAt(upstream: UpstreamClient, endpoint: string): Lookup {
  const base = new URL(endpoint).pathname.replace(/\/(chat\/completions|responses|messages)$/, '');
  const root = base.replace(/\/v1$/, '');

  function urlAt(target: string): URL {
    const url = new URL(endpoint);
    const [path = '', query] = target.split('?');
    url.pathname = path;
    for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
    return url;
  }
  const urlOf = (path: string): URL => urlAt(root + path);
  const getAt = async (url: URL, signal?: AbortSignal, asker?: KeyContext): Promise<Wire> =>
    lenient.record(await upstream.get(url, { ...asker, signal }));

  return {
    urlOf,
    get: (path, signal) => getAt(urlOf(path), signal),
    post: async (path, body, signal) =>
      lenient.record(await upstream.json(body, { signal }, { url: urlOf(path), lookup: true })),
    models: async (signal, asker) =>
      lenient.records((await getAt(urlAt(`${base}/models`), signal, asker)).data),
  };
}

/** Servers write 0, -1 or null for a limit that they do not have. */
export function limitOf(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isSafeInteger(value) && value > 0 ? value : undefined;
}

export function flagOf(value: unknown): boolean | undefined {
  return typeof value === 'boolean' ? value : undefined;
}

/** Whether a list holds a word, or nothing when the server gave no list. */
export function listed(list: unknown, word: string): boolean | undefined {
  return Array.isArray(list) ? list.includes(word) : undefined;
}
