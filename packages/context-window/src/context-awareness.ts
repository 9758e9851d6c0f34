import {
  defineMiddleware,
  type MessagesRequest,
  type ModelPattern,
  type Next,
  type Part,
} from '@turnout/core';
import { checkOptions, isRecord, optionsSchema, schemas } from '@turnout/core/kit';
import { tokenCounter } from '@turnout/count-tokens';
import type { RequestHandler } from 'express';
import { withBudgetLines } from './budget-lines.ts';

export interface ContextAwarenessOptions {
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
}

const schema = optionsSchema({ models: schemas.models });

async function* sendWhenReady(request: Promise<MessagesRequest>, next: Next): AsyncGenerator<Part> {
  yield* next(await request);
}

/**
 * Tells the model the size of its window, and after each round of tool results how much of it is used.
 *
 * @example
 * app.use(gateway({ routes: [{ model: 'local', provider, contextWindow: 32_768 }], use: [contextAwareness()] }));
 */
export function contextAwareness(options: ContextAwarenessOptions = {}): RequestHandler {
  const { models } = checkOptions('contextAwareness', schema, options);
  return defineMiddleware({
    name: 'contextAwareness',
    models,
    features: ['context_awareness'],
    defaultCount: tokenCounter(),
    after: ['media', 'compactor', 'contextEditor', 'toolSearch', 'webSearch'],
    needsGateway: true,
    async handle(request, { exchange, counting }) {
      if (!exchange || exchange.facts.native?.includes('context_awareness')) return;
      const { facts, replyFields, measure } = exchange;
      const window = facts.contextWindow;
      if (!window) return exchange.log.debug('contextAwareness needs a contextWindow on the route.');
      if (!counting) {
        // This runs in a wrapper, so that the budget lines describe the history as a compaction has left it.
        return exchange.wrap((sent, next) => sendWhenReady(withBudgetLines(sent, window, measure), next));
      }
      const aware = await withBudgetLines(request, window, measure);
      // The count before edits has to hold the lines too, or it could be the smaller of the two.
      const before = replyFields.context_management;
      if (isRecord(before) && typeof before.original_input_tokens === 'number') {
        const original = before.original_input_tokens + (await measure(aware)) - (await measure(request));
        replyFields.context_management = { ...before, original_input_tokens: original };
      }
      return aware;
    },
  });
}
