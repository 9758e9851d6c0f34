import type { ModelFacts } from '@turnout/core';
import { lenient, type Wire } from '@turnout/core/kit';
import { type Discoverer, flagOf, type Lookup, limitOf } from './lookup.ts';

/** The list of LM Studio 0.4 and later, where a model can be loaded several times, each under an id of its own. */
function fromV1(entries: readonly Wire[], model: string): ModelFacts | undefined {
  const instancesOf = (entry: Wire): Wire[] => lenient.records(entry.loaded_instances);
  const isNamed = ({ id }: Wire): boolean => id === model;
  const entry =
    entries.find((one) => instancesOf(one).some(isNamed)) ?? entries.find(({ key }) => key === model);
  if (!entry) return undefined;
  const instance = instancesOf(entry).find(isNamed) ?? instancesOf(entry)[0];
  return {
    contextWindow: limitOf(lenient.record(instance?.config).context_length),
    vision: flagOf(lenient.record(entry.capabilities).vision),
  };
}

function fromV0(entries: readonly Wire[], model: string): ModelFacts | undefined {
  const entry = entries.find(({ id }) => id === model);
  if (!entry) return undefined;
  return {
    contextWindow: entry.state === 'not-loaded' ? undefined : limitOf(entry.loaded_context_length),
    vision: entry.type === undefined ? undefined : entry.type === 'vlm',
  };
}

/** Only a loaded model has a window. `max_context_length` is the trained one, and is never read. */
export function lmStudio(lookup: Lookup): Discoverer {
  return async (model, signal) => {
    const { models } = await lookup.get('/api/v1/models', signal).catch((): Wire => ({}));
    const facts = Array.isArray(models)
      ? fromV1(lenient.records(models), model)
      : fromV0(lenient.records((await lookup.get('/api/v0/models', signal)).data), model);
    // Its overflow policy may drop the middle of a prompt.
    return facts && { ...facts, cutsPrompts: true };
  };
}
