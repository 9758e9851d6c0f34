import {
  type NativeFeature,
  defineMiddleware,
  type MessagesRequest,
  type MiddlewareContext,
  type ModelPattern,
} from '@turnout/core';
import { checkOptions, optionsSchema, schemas } from '@turnout/core/kit';
import { tokenCounter } from '@turnout/count-tokens';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { checkBlocks, checkOnDemand, checkThreshold } from './checks.ts';
import { onDemand } from './on-demand.ts';
import { DEFAULT_PROMPT } from './prompts.ts';
import { hasEdit, mentionsCompaction, withoutEdit, withoutField } from './request.ts';
import type { Settings } from './summarise.ts';
import { atThreshold } from './threshold.ts';

export interface CompactorOptions {
  /** Only requests for these models. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
  /** The model that writes summaries, by an id that has a route. Default: the request's own. */
  model?: string;
  /** What the summariser is asked, when the request has no `instructions`. */
  prompt?: string;
  /** The least room for a summary at a threshold, whatever the request's `max_tokens`. Default: 8192. */
  maxTokens?: number;
}

const text = v.pipe(v.string(), v.trim(), v.nonEmpty('expected some text'));
const schema = optionsSchema({
  models: schemas.models,
  model: v.optional(text),
  prompt: v.optional(text, DEFAULT_PROMPT),
  maxTokens: v.optional(schemas.positiveInteger, 8192),
});

async function prepare(
  request: MessagesRequest,
  { exchange, counting }: MiddlewareContext,
  settings: Settings,
): Promise<MessagesRequest | undefined> {
  if (!exchange) return undefined;
  const native = (feature: NativeFeature): boolean => exchange.facts.native?.includes(feature) === true;
  let edited = request;
  if (exchange.side) return withoutEdit(withoutField(edited));

  // The rules are about what the client sent, and the gateway has already rewritten these fields for the model.
  const { messages, output_config, output_format } = exchange.original;
  const asked = { ...request, messages, output_config, output_format };
  if (!native('summarize')) {
    checkBlocks(asked);
    if (request.compaction != null && !counting) {
      exchange.wrap(onDemand(exchange, settings, checkOnDemand(asked)));
    }
    edited = withoutField(edited);
  }
  if (hasEdit(request) && !native('compact_20260112')) {
    const edit = checkThreshold(request);
    if (counting) {
      exchange.replyFields.context_management = {
        original_input_tokens: await exchange.measure(asked),
      };
    } else exchange.wrap((sent, next) => atThreshold({ exchange, settings, edit, edited: sent, next }));
    edited = withoutEdit(edited);
  }
  return edited;
}

/**
 * Gives any mapped model Anthropic's server-side compaction: at a threshold (`compact_20260112`) and on
 * demand (`compaction: { type: 'summarize' }`).
 *
 * @example
 * app.use(gateway({ routes, use: [compactor({ model: 'gpt-5-mini' }), countTokens()] }));
 */
export function compactor(options: CompactorOptions = {}): RequestHandler {
  const { models, ...settings } = checkOptions('compactor', schema, options);
  return defineMiddleware({
    name: 'compactor',
    models,
    features: ['compact_20260112', 'summarize'],
    defaultCount: tokenCounter(),
    // A file that media turns into text has to be counted as that text.
    after: ['media'],
    needsGateway: true,
    handle: (request, context) =>
      mentionsCompaction({ ...request, messages: context.exchange?.original.messages ?? [] })
        ? prepare(request, context, settings)
        : undefined,
  });
}
