import type { Message, ModelPattern, TokenCounter } from '@turnout/core';
import {
  blocksOf,
  checkOptions,
  defineMiddleware,
  GatewayError,
  modelsSchema,
  optionsSchema,
  turnOf,
} from '@turnout/core/middleware';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { checked, type TokenCounterOptions, tokenCounter } from './token-counter.ts';

export interface CountTokensOptions extends TokenCounterOptions {
  /** Only requests for these models. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
  /** `estimate` answers `count_tokens` with a 501, so that the client estimates. Default: `tiktoken`. */
  mode?: 'tiktoken' | 'estimate';
  /** Counts whole prompts in place of the built-in counter. */
  counter?: TokenCounter;
}

const schema = v.pipe(
  optionsSchema({
    models: modelsSchema,
    mode: v.optional(v.picklist(['tiktoken', 'estimate'])),
    tokenizer: v.optional(v.function()),
    counter: v.optional(v.function()),
  }),
  v.check(({ tokenizer, counter }) => !(tokenizer && counter), 'give a tokenizer or a counter, not both'),
);

/** Few histories hold a summary, so the code that cuts at one is loaded only for them. */
async function sinceSummary(messages: Message[]): Promise<Message[]> {
  if (!messages.some(({ content }) => blocksOf(content).some(({ type }) => type === 'compaction'))) {
    return messages;
  }
  const { cutAtSummary } = await import('@turnout/core/kit');
  return cutAtSummary(messages);
}

/**
 * Answers `count_tokens` in process. In a gateway it also installs the counter that the input estimate,
 * omitted usage and every other middleware use.
 *
 * @example
 * app.use(countTokens(), myProxy);
 */
export function countTokens(options: CountTokensOptions = {}): RequestHandler {
  checkOptions('countTokens', schema, options);
  const { models, mode, counter, tokenizer } = options;
  const count = counter ? checked('counter', counter) : tokenCounter({ tokenizer });

  function refuseIfOff(model: string): void {
    if (mode !== 'estimate') return;
    throw new GatewayError(501, `Token counting is off for ${model} (mode: estimate).`);
  }

  const answer = defineMiddleware({
    name: 'countTokens',
    models,
    async handle(request, { res }) {
      refuseIfOff(request.model);
      turnOf(res.req).send(200, {
        input_tokens: await count({ ...request, messages: await sinceSummary(request.messages) }),
      });
    },
  });

  return defineMiddleware({
    name: 'countTokens',
    models,
    count,
    // In a gateway the engine does the counting, after all the middlewares have edited the request.
    handle: (request, { counting }) => (counting ? refuseIfOff(request.model) : undefined),
    // Other requests stay unread, so that a proxy can still pipe them.
    standalone: (req, res, next) =>
      turnOf(req).endpoint === 'count_tokens' ? answer(req, res, next) : next(),
  });
}
