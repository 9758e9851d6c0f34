import { defineMiddleware, type ModelFacts, type ModelPattern } from '@turnout/core';
import { checkOptions, optionsSchema, schemas } from '@turnout/core/kit';
import { type GatewayTool, runInGateway } from '@turnout/tool-loop/internal';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { Budget } from './budget.ts';
import { Catalog } from './catalog.ts';
import { searchTool } from './search-tool.ts';
import { plainTool, type Variant, variantOf } from './variants.ts';

export interface ToolSearchOptions {
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
  /** The most tools that one search loads. Default: 5, or the `limit` that the model gives. */
  maxResults?: number;
}

const schema = optionsSchema({ models: schemas.models, maxResults: v.optional(schemas.positiveInteger) });

function hostSearches({ toolSearch: searches, anthropicApi }: ModelFacts): boolean {
  return Boolean(searches || anthropicApi);
}

/**
 * Serves Anthropic's `tool_search_tool_*` for a model whose host has no tool search. Deferred tools stay out of
 * the prompt until the model finds them.
 *
 * @example
 * app.use(gateway({ routes, use: [toolSearch()] }));
 */
export function toolSearch(options: ToolSearchOptions = {}): RequestHandler {
  const { models, maxResults } = checkOptions('toolSearch', schema, options);
  return defineMiddleware({
    name: 'toolSearch',
    models,
    features: ['tool_search'],
    after: ['compactor'],
    needsGateway: true,
    handle(request, { exchange }) {
      if (!exchange || !request.tools?.some(variantOf) || hostSearches(exchange.facts)) return undefined;
      const catalog = new Catalog(request.tools);
      const settings = { catalog, budget: new Budget(exchange.signal), maxResults };
      const searches = new Map<Variant, GatewayTool>();
      const tools = request.tools.flatMap((tool) => {
        const variant = variantOf(tool);
        if (!variant) return tool;
        if (searches.has(variant)) return [];
        searches.set(variant, searchTool(tool.name ?? variant.name, variant, settings));
        return plainTool(tool, variant);
      });
      return catalog.loadedFor(runInGateway(exchange, { ...request, tools }, [...searches.values()]));
    },
  });
}
