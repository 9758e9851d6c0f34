import { defineMiddleware, type ModelFacts, type ModelPattern, type Tool } from '@turnout/core';
import { checkOptions, optionsSchema, schemas } from '@turnout/core/kit';
import { runInGateway } from '@turnout/tool-loop/internal';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import type { WebSearchEngine } from './engine.ts';
import { withSearchesAsText } from './results.ts';
import { plainTool, searchTool } from './search-tool.ts';
import { searxng } from './searxng.ts';

export interface WebSearchOptions {
  /** The URL of a SearXNG server. Give this or `search`. */
  searxng?: string;
  /** Any other engine. */
  search?: WebSearchEngine;
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
  /** The most pages that one search gives. Default: 8. */
  maxResults?: number;
  /** The most searches in one turn, whatever the tool's `max_uses`. Default: 10. */
  maxUses?: number;
  /** How long one search may take. Default: 20000. */
  timeoutMs?: number;
}

const schema = v.pipe(
  optionsSchema({
    searxng: v.optional(schemas.baseUrl),
    search: v.optional(v.function()),
    models: schemas.models,
    maxResults: v.optional(schemas.positiveInteger, 8),
    maxUses: v.optional(schemas.positiveInteger, 10),
    timeoutMs: v.optional(schemas.milliseconds, 20_000),
  }),
  v.check(
    (options) => (options.searxng === undefined) !== (options.search === undefined),
    'give one engine: the URL of a SearXNG server as searxng, or a function as search',
  ),
);

const isWebSearch = ({ type }: Tool): boolean => type?.startsWith('web_search_') === true;

function hostSearches({ webSearch: searches, anthropicApi }: ModelFacts): boolean {
  return searches ?? Boolean(anthropicApi);
}

/**
 * Serves Anthropic's `web_search_*` tool for a model whose host has no web search.
 *
 * @example
 * app.use(gateway({ routes, use: [webSearch({ searxng: 'http://127.0.0.1:8888' })] }));
 */
export function webSearch(options: WebSearchOptions): RequestHandler {
  const { models, searxng: url = '', ...limits } = checkOptions('webSearch', schema, options ?? {});
  const settings = { ...limits, search: options.search ?? searxng(url) };
  return defineMiddleware({
    name: 'webSearch',
    models,
    features: ['web_search'],
    after: ['compactor'],
    needsGateway: true,
    handle(request, { exchange }) {
      if (!exchange) return undefined;
      const tools = request.tools ?? [];
      const at = tools.findIndex(isWebSearch);
      const tool = tools[at];
      if (!tool || hostSearches(exchange.facts)) {
        const messages = withSearchesAsText(request.messages);
        return messages === request.messages ? undefined : { ...request, messages };
      }
      const search = searchTool(tool, `tools.${at}`, exchange, settings);
      return runInGateway(exchange, { ...request, tools: tools.with(at, plainTool(tool)) }, [search]);
    },
  });
}
