import type {
  Effort,
  EffortSource,
  Exchange,
  MessagesRequest,
  ModelFacts,
  ModelPattern,
} from '@turnout/core';
import {
  checkOptions,
  defineMiddleware,
  effortSchema,
  modelsSchema,
  nearestEffort,
  optionsSchema,
  withEffort,
} from '@turnout/core/middleware';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { effortOfId, withoutEffortSuffix } from './levels.ts';
import { effortOfRequest, hasNoRoomToThink, mapMessageEfforts } from './request-effort.ts';

export interface EffortMapperOptions {
  /** Only requests for these models. Default: all, but with no gateway not Claude's, unless `effort` is set. */
  models?: ModelPattern | readonly ModelPattern[];
  /** Overrides the request. A route's and a provider's `effort` override this. */
  effort?: Effort;
  /** The level when nothing chooses one, and the request has room to think. Default: `medium`. */
  defaultEffort?: Effort;
  /** The levels that a model accepts when its own are unknown. Default: `low` to `xhigh`. */
  efforts?: readonly Effort[];
}

const schema = optionsSchema({
  models: modelsSchema,
  effort: v.optional(effortSchema),
  defaultEffort: v.optional(effortSchema),
  efforts: v.optional(v.array(effortSchema), ['low', 'medium', 'high', 'xhigh']),
});

/** Only from a known model: in an id such as `mistral-medium` the ending is no effort suffix. */
function dropSuffix(exchange: Exchange): void {
  const rest = withoutEffortSuffix(exchange.model);
  if (rest !== exchange.model && exchange.route.provider.model?.(rest)) exchange.model = rest;
}

/** The level for a request that asks for none. Providers send a `default` one only to a model whose levels they know. */
function defaultFor(
  request: MessagesRequest,
  facts: ModelFacts | undefined,
  { defaultEffort, efforts }: EffortMapperOptions,
): { level: Effort; by: EffortSource } {
  // Claude thinks only as `thinking` says, and its effort shapes the answer too.
  const sparing = hasNoRoomToThink(request) && !facts?.anthropicApi;
  const known = facts?.efforts ?? efforts;
  const lowest = sparing ? effortSchema.options.find((level) => known?.includes(level)) : undefined;
  const vouched = !facts?.efforts && (efforts !== undefined || (defaultEffort !== undefined && !sparing));
  return { level: lowest ?? defaultEffort ?? 'medium', by: vouched ? 'operator' : 'default' };
}

/**
 * Chooses a reasoning effort, folds it to one that the model accepts, and puts it in `output_config.effort`.
 *
 * @example
 * app.use(gateway({ routes, use: [effortMapper()] }));
 */
export function effortMapper(options: EffortMapperOptions = {}): RequestHandler {
  const { effort, efforts } = checkOptions('effortMapper', schema, options);
  // With no gateway, a Claude id is probably on its way to Anthropic, where some models refuse any effort.
  const sparesClaude = options.models === undefined && effort === undefined;
  return defineMiddleware({
    name: 'effortMapper',
    models: options.models,
    handle(request, { exchange }) {
      if (!exchange && sparesClaude && /claude/i.test(request.model)) return undefined;
      const suffixed = effortOfId(request.model) ?? effortOfId(exchange?.model ?? '');
      if (exchange) dropSuffix(exchange);
      const fixed = exchange?.route.effort ?? exchange?.facts.effort ?? effort;
      const accepted = exchange?.facts.efforts ?? efforts;
      const settle = (level: Effort): Effort | undefined => nearestEffort(fixed ?? level, accepted);

      const asked = effortOfRequest(request) ?? suffixed;
      const fallback = defaultFor(request, exchange?.facts, options);
      const wanted = fixed ?? asked ?? fallback.level;
      if (exchange) exchange.effortBy = fixed ? 'operator' : asked ? 'client' : fallback.by;
      const settled = settle(wanted);
      if (settled !== wanted) {
        exchange?.log.debug(
          `${exchange.model} does not accept the effort ${wanted}: it gets ${settled ?? 'no effort'}.`,
        );
      }
      return withEffort(mapMessageEfforts(request, settle), settled);
    },
  });
}
