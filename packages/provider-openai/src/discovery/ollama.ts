import type { Effort } from '@turnout/core';
import { lenient, type Wire, within } from '@turnout/core/kit';
import { UNCUT } from '../ollama/request.ts';
import { type Discoverer, type Lookup, limitOf, listed } from './lookup.ts';

const SHOWN = ['model_info', 'details', 'capabilities', 'parameters', 'template'];
const LEVELS: Effort[] = ['low', 'medium', 'high'];
/** A large model takes longer than this to load. If Ollama has not listed it by then, a later question gets its window. */
const LOAD_WAIT_MS = 1000;
const LOAD_TIMEOUT_MS = 5 * 60_000;
const PS_TIMEOUT_MS = 2000;

/** A model that Ollama loaded with our options, whose window is therefore the one that our calls get. */
interface Witness {
  name: string;
  window: number;
  /** Whether the window is the server's setting, and not the lower limit of this model. */
  isDefault: boolean;
}

const fullName = (model: string): string => (/:[^/]*$/.test(model) ? model : `${model}:latest`).toLowerCase();

function effortsOf(show: Wire): Effort[] | undefined {
  const thinks = listed(show.capabilities, 'thinking');
  if (!thinks) return thinks === undefined ? undefined : [];
  // gpt-oss cannot stop reasoning.
  return /^gpt-?oss$/.test(lenient.string(lenient.record(show.details).family))
    ? LEVELS
    : ['none', ...LEVELS];
}

function trainedWindow(show: Wire): number {
  const info = lenient.record(show.model_info);
  return limitOf(info[`${lenient.string(info['general.architecture'])}.context_length`]) ?? Infinity;
}

/**
 * Ollama's window is the first of the call's `num_ctx`, the model's, and the server's default, and never more than
 * the trained one. `extra` is what the operator adds to each call's body.
 */
export function ollama(lookup: Lookup, extra: Wire = {}): Discoverer {
  let witness: Witness | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function loadedWindow(name: string): Promise<number | undefined> {
    const { models } = await lookup.get('/api/ps', AbortSignal.timeout(PS_TIMEOUT_MS));
    const entry = lenient
      .records(models)
      .find((one) => fullName(lenient.string(one.name ?? one.model)) === name);
    return limitOf(entry?.context_length);
  }

  /** Only a loaded model shows the default, and another client may have loaded it with a window of its own. */
  async function defaultWindow(model: string, trained: number): Promise<number | undefined> {
    const name = fullName(model);
    const known = witness && (witness.isDefault || witness.name === name) ? witness : undefined;
    if (known && (await loadedWindow(known.name)) === known.window) return known.window;

    const before = await loadedWindow(name);
    const { options, keep_alive } = extra;
    const body = { model, messages: [], stream: false, options, keep_alive, ...UNCUT };
    // Ollama cancels a load when its client disconnects, so this request stays open after we stop waiting for it.
    const loading = lookup.post('/api/chat', body, AbortSignal.timeout(LOAD_TIMEOUT_MS));
    const isLoaded = (await within(LOAD_WAIT_MS, loading)) !== undefined;
    const window = await loadedWindow(name);
    // Until our load has begun, the listed window is still the one that the other client chose.
    if (!window || (!isLoaded && window === before)) return undefined;
    witness = { name, window, isDefault: window < trained };
    return window;
  }

  /** Models are looked up one at a time, so that listing several loads only one of them. */
  function inTurn(model: string, trained: number, signal?: AbortSignal): Promise<number | undefined> {
    const window = queue
      .then(() => (signal?.aborted ? undefined : defaultWindow(model, trained)))
      .catch(() => undefined);
    queue = window;
    return window;
  }

  return async (model, signal) => {
    const show = await lookup.post('/api/show', { model }, signal);
    // Some servers answer any path with JSON of their own.
    if (!SHOWN.some((field) => field in show)) return undefined;
    const trained = trainedWindow(show);
    const [, ownWindow] = /^num_ctx +(\d+)/m.exec(lenient.string(show.parameters)) ?? [];
    // A cloud model is never loaded here, and always has its whole window.
    const window = show.remote_host
      ? limitOf(trained)
      : (limitOf(lenient.record(extra.options).num_ctx) ??
        limitOf(Number(ownWindow)) ??
        (await inTurn(model, trained, signal)));
    return {
      contextWindow: window && Math.min(window, trained),
      vision: listed(show.capabilities, 'vision'),
      efforts: effortsOf(show),
      pdf: false,
      schemaDialect: 'inline',
    };
  };
}
