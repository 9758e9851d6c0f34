import type { ModelPattern } from '@turnout/core';
import {
  checkOptions,
  defineMiddleware,
  modelsSchema,
  optionsSchema,
  overflowOf,
  positiveInteger,
} from '@turnout/core/overflow';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { watchReply } from './alone/watch-reply.ts';
import { errorFor } from './remedy.ts';

export interface OverflowRewriterOptions {
  /** Only requests for these models. It needs a gateway, since alone the request is never read. */
  models?: ModelPattern | readonly ModelPattern[];
  /** The least room for output that is worth a retry. Default: 1024, or an eighth of `max_tokens` if less. */
  minOutputTokens?: number;
  /** With no gateway: how long a 200 with no content yet may wait to become a 400. Default: 2000. */
  holdMs?: number;
}

const schema = optionsSchema({
  models: modelsSchema,
  minOutputTokens: v.optional(positiveInteger),
  holdMs: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(600_000)), 2000),
});

// The wrapper imports the whole core, so it is loaded only inside a gateway.
let inGateway: Promise<typeof import('./wrapper.ts')> | undefined;

/**
 * Turns any provider's context overflow into Anthropic's `prompt is too long`, on which clients compact.
 *
 * @example
 * app.use(overflowRewriter(), myProxy);
 */
export function overflowRewriter(options: OverflowRewriterOptions = {}): RequestHandler {
  const { minOutputTokens, holdMs } = checkOptions('overflowRewriter', schema, options);
  return defineMiddleware({
    name: 'overflowRewriter',
    models: options.models,
    after: ['compactor', 'windowGuard'],
    async handle(_request, { exchange }) {
      const { recover } = await (inGateway ??= import('./wrapper.ts'));
      exchange?.wrap((request, next) => recover(exchange, minOutputTokens, request, next));
    },
    standalone(_req, res, next) {
      watchReply(res, holdMs, (error) => {
        const overflow = overflowOf(error);
        return overflow && errorFor(overflow, { minOutputTokens }, error);
      });
      next();
    },
  });
}
