import * as v from 'valibot';
import { isPromise } from '../spec/values.ts';
import { effortSchema, positiveInteger } from './options.ts';

/** The facts that a route may state. */
export const factEntries = {
  contextWindow: v.optional(positiveInteger),
  maxOutputTokens: v.optional(positiveInteger),
  efforts: v.optional(v.array(effortSchema)),
  vision: v.optional(v.boolean()),
};

/** The facts that a provider's `models` may state. */
export const modelEntries = {
  ...factEntries,
  pdf: v.optional(v.boolean()),
  maxImages: v.optional(positiveInteger),
  omit: v.optional(v.array(v.picklist(['temperature', 'top_p', 'top_k']))),
  thinkingTypes: v.optional(v.array(v.picklist(['adaptive', 'enabled', 'disabled', 'between_tools']))),
  strictTurns: v.optional(v.boolean()),
  schemaDialect: v.optional(v.picklist(['grammar', 'typed', 'inline', 'plain'])),
};

/** A provider's facts. Unknown ones pass, since a plugin may be written for a later release. */
export const factsSchema = v.nullish(
  v.pipe(
    v.custom((value) => !isPromise(value), 'expected the facts themselves, not a promise'),
    v.object({
      ...modelEntries,
      effort: v.optional(effortSchema),
      native: v.optional(v.array(v.string())),
      keepsThinking: v.optional(v.function()),
    }),
  ),
);
