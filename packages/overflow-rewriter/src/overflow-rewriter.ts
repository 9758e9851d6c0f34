import type { ModelPattern } from '@turnout/core';
import {
  checkOptions,
  defineMiddleware,
  modelsSchema,
  optionsSchema,
  positiveInteger,
} from '@turnout/core/middleware';
import type { RequestHandler } from 'express';
import * as v from 'valibot';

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

// An app uses one of these two halves, so each is loaded with the first request that needs it.
let inGateway: Promise<typeof import('./wrapper.ts')> | undefined;
let alone: Promise<typeof import('./alone/rewrite-reply.ts')> | undefined;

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
      (alone ??= import('./alone/rewrite-reply.ts'))
        .then(({ rewriteReply }) => rewriteReply(res, holdMs, { minOutputTokens }))
        .then(() => next(), next);
    },
  });
}
