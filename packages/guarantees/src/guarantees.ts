import type { MessagesRequest, ModelPattern } from '@turnout/core';
import { checkOptions, optionsSchema, schemas, withSchemaShown } from '@turnout/core/kit';
import { defineMiddleware } from '@turnout/core/middleware';
import type { RequestHandler } from 'express';
import { withinCap } from './cap.ts';
import { keptTo } from './kept.ts';
import { termsOf } from './terms.ts';

export interface GuaranteesOptions {
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
}

const schema = optionsSchema({ models: schemas.models });

function withoutStructuredOutputs(request: MessagesRequest): MessagesRequest {
  const { format, ...config } = request.output_config ?? {};
  return {
    ...request,
    output_config: Object.keys(config).length > 0 ? config : undefined,
    tools: request.tools?.map(({ strict, ...tool }) => tool),
  };
}

/**
 * Holds a mapped model to what Claude guarantees: the output format, the tool choice, strict tools and `max_tokens`.
 * An answer that breaks one is asked for once more, and then the turn fails with the reason.
 *
 * @example
 * app.use(gateway({ routes, use: [guarantees(), replyRepair()] }));
 */
export function guarantees(options: GuaranteesOptions = {}): RequestHandler {
  const { models } = checkOptions('guarantees', schema, options);
  return defineMiddleware({
    name: 'guarantees',
    models,
    // Each call of the gateway's own tool loops has its own tool choice, and is checked by itself.
    after: ['compactor', 'toolSearch', 'webSearch'],
    handle(_request, { exchange }) {
      if (!exchange) return;
      const { anthropicApi, showsSchema, structuredOutputs } = exchange.facts;
      if (anthropicApi && structuredOutputs !== false) return;
      const forHost = (request: MessagesRequest): MessagesRequest => {
        if (structuredOutputs === false) return withoutStructuredOutputs(withSchemaShown(request));
        return showsSchema ? request : withSchemaShown(request);
      };
      exchange.wrap((request, next) => {
        const ask: typeof next = (sent) =>
          anthropicApi
            ? next(forHost(sent))
            : withinCap(next(forHost(sent)), sent.max_tokens, exchange.count);
        const terms = termsOf(request);
        return terms ? keptTo(terms, request, ask, exchange) : ask(request);
      });
    },
  });
}
