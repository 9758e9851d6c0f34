import type { ModelFacts } from '@turnout/core';
import { lenient, type Wire } from '@turnout/core/kit';
import { type Discoverer, type Lookup, limitOf, listed } from './lookup.ts';

/** The catalogue is large and seldom changes, so all models share one copy for this long. */
const FRESH_MS = 60 * 60_000;
const TIMEOUT_MS = 30_000;

function factsOf(entry: Wire): ModelFacts {
  const provider = lenient.record(entry.top_provider);
  return {
    // A prompt that the preferred provider cannot take goes to another, so the limit is the model's own.
    contextWindow: limitOf(entry.context_length) ?? limitOf(provider.context_length),
    maxOutputTokens: limitOf(provider.max_completion_tokens),
    vision: listed(lenient.record(entry.architecture).input_modalities, 'image'),
    // OpenRouter reads a PDF for a model that cannot.
    pdf: true,
  };
}

export function openRouter(lookup: Lookup): Discoverer {
  let catalogue: Promise<Map<unknown, ModelFacts>> | undefined;
  let until = 0;

  // The download outlives a turn that stops waiting for it, so that a later turn finds it done.
  async function download(): Promise<Map<unknown, ModelFacts>> {
    until = Date.now() + FRESH_MS;
    try {
      const entries = await lookup.models(AbortSignal.timeout(TIMEOUT_MS));
      return new Map(entries.map((entry) => [entry.id, factsOf(entry)]));
    } catch (error) {
      until = 0;
      throw error;
    }
  }

  return async (model) => {
    if (!catalogue || until < Date.now()) catalogue = download();
    const facts = await catalogue;
    // Suffixes such as `:nitro` and `:online` choose a way to serve a model, and are not listed.
    return facts.get(model) ?? facts.get(model.split(':', 1)[0]);
  };
}
