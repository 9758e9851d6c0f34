import type { MessagesRequest, ModelFacts, ModelPattern, TextBlock } from '@turnout/core';
import {
  ATTRIBUTION_PREFIX,
  checkOptions,
  defineMiddleware,
  modelsSchema,
  optionsSchema,
} from '@turnout/core/middleware';
import type { RequestHandler } from 'express';

export interface AttributionStripperOptions {
  /** Only requests for these models. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
}

const schema = optionsSchema({ models: modelsSchema });

/** The text after the first line, or nothing when it is blank: upstreams refuse blank text. */
function afterFirstLine(text: string): string | undefined {
  const rest = text.replace(/^[^\r\n]*[\r\n]*/, '');
  return rest.trim() === '' ? undefined : rest;
}

function stripBlock(block: TextBlock): TextBlock[] {
  if (!block.text?.startsWith(ATTRIBUTION_PREFIX)) return [block];
  const text = afterFirstLine(block.text);
  return text ? [{ ...block, text }] : [];
}

function strip(request: MessagesRequest): MessagesRequest {
  const { system, ...rest } = request;
  const texts = typeof system === 'string' ? [system] : (system ?? []).map((block) => block.text);
  if (!texts.some((text) => text?.startsWith(ATTRIBUTION_PREFIX))) return request;
  const kept = typeof system === 'string' ? afterFirstLine(system) : system?.flatMap(stripBlock);
  return kept?.length ? { ...request, system: kept } : rest;
}

/** Only Anthropic's own API reads the attribution line. A cloud takes it as part of the prompt, or refuses it. */
const readsLine = ({ anthropicApi, cloud }: ModelFacts): boolean => anthropicApi === true && !cloud;

/**
 * Removes Claude Code's `x-anthropic-billing-header:` line from the system text. Only Anthropic understands
 * it, and elsewhere it changes the start of the prompt and so defeats the cache. A route to Anthropic's own API
 * keeps it.
 *
 * @example
 * app.use(gateway({ routes, use: [attributionStripper()] }));
 */
export function attributionStripper(options: AttributionStripperOptions = {}): RequestHandler {
  checkOptions('attributionStripper', schema, options);
  return defineMiddleware({
    name: 'attributionStripper',
    models: options.models,
    handle: (request, { exchange }) => (exchange && readsLine(exchange.facts) ? request : strip(request)),
  });
}
