import * as v from 'valibot';
import { effortSchema, positiveInteger } from '../options.ts';
import type { Target } from '../types/exchange.ts';
import type { ModelFacts, Provider } from '../types/provider.ts';
import { redact } from '../upstream/redact.ts';
import { defined, isPromise, messageOf } from '../values.ts';
import { ignore, providerFault } from './plugin-faults.ts';

/** The facts that a route may state. */
export const factEntries = {
  contextWindow: v.optional(positiveInteger),
  maxOutputTokens: v.optional(positiveInteger),
  efforts: v.optional(v.array(effortSchema)),
  vision: v.optional(v.boolean()),
};

/** A provider's facts. Unknown ones pass, since a plugin may be written for a later release. */
export const factsSchema = v.nullish(
  v.pipe(
    v.custom((value) => !isPromise(value), 'expected the facts themselves, not a promise'),
    v.object({
      ...factEntries,
      effort: v.optional(effortSchema),
      native: v.optional(v.array(v.string())),
      keepsThinking: v.optional(v.function()),
    }),
  ),
);

function modelFacts(provider: Provider, model: string): ModelFacts | undefined {
  try {
    const facts = provider.model?.(model);
    if (isPromise(facts)) Promise.resolve(facts).catch(ignore);
    v.parse(factsSchema, facts, { abortEarly: true });
    return facts;
  } catch (error) {
    const path = v.isValiError(error) && v.getDotPath(error.issues[0]);
    throw providerFault(
      provider.name,
      `failed in model(): ${path ? `${path}: ` : ''}${redact(messageOf(error))}`,
    );
  }
}

/** The facts of a model on a target: the route's, else the model's, else the provider's. */
export function factsOf(target: Target, model: string): ModelFacts {
  const { provider, contextWindow, maxOutputTokens, efforts, vision } = target;
  return {
    ...provider.defaults,
    ...defined(modelFacts(provider, model)),
    ...defined({ contextWindow, maxOutputTokens, efforts, vision }),
  };
}
