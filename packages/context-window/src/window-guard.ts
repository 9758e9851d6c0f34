import {
  defineMiddleware,
  type Exchange,
  GatewayError,
  type MessagesRequest,
  type ModelFacts,
  type ModelPattern,
  type Next,
  type Part,
  type Prompt,
} from '@turnout/core';
import {
  asSent,
  checkOptions,
  cutAtSummary,
  isRecord,
  mergeUsage,
  modelsSchema,
  optionsSchema,
} from '@turnout/core/internal';
import { countMedia, tokenCounter } from '@turnout/count-tokens';
import type { RequestHandler } from 'express';
import * as v from 'valibot';

export interface WindowGuardOptions {
  /** The most images and PDF pages, together, that one request may hold. Default: no limit. */
  maxMedia?: number;
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
}

const schema = optionsSchema({
  maxMedia: v.optional(v.pipe(v.number(), v.integer('expected a whole number'), v.minValue(0))),
  models: modelsSchema,
});

const WINDOW_FULL = 'model_context_window_exceeded';

function sentPrompt(request: MessagesRequest, facts: ModelFacts): Prompt {
  return asSent({ ...request, messages: cutAtSummary(request.messages) }, facts);
}

/** Whether the upstream will shorten the prompt by itself, so that its size cannot be known here. */
function shrinksUpstream(request: MessagesRequest, facts: ModelFacts): boolean {
  const native: readonly string[] = facts.native ?? [];
  return (request.context_management?.edits ?? []).some(
    ({ type, keep }) => native.includes(type) && (isRecord(keep) ? keep.type : keep) !== 'all',
  );
}

async function* limitMedia(
  limit: number,
  exchange: Exchange,
  request: MessagesRequest,
  next: Next,
): AsyncGenerator<Part> {
  const { images, pdfPages } = await countMedia(sentPrompt(request, exchange.facts));
  if (images + pdfPages > limit) {
    throw new GatewayError(400, `Too much media: ${pdfPages} document pages + ${images} images > ${limit}`);
  }
  yield* next(request);
}

/** Tells a full window from the model's own output limit, which may be the lower of the two. */
async function* stopAtWindow(
  parts: AsyncIterable<Part>,
  room: number,
  facts: ModelFacts,
): AsyncGenerator<Part> {
  const reach = facts.maxOutputTokens ?? Infinity;
  for await (const part of parts) {
    const capped = part.type === 'finish' && part.reason === 'max_tokens';
    const full = capped && Math.max(reach, part.usage?.output_tokens ?? 0) >= room;
    yield full ? { ...part, reason: WINDOW_FULL } : part;
  }
}

async function* limitTokens(
  limit: number,
  exchange: Exchange,
  request: MessagesRequest,
  next: Next,
): AsyncGenerator<Part> {
  const { facts, count = tokenCounter() } = exchange;
  if (shrinksUpstream(request, facts)) return yield* next(request);
  const tokens = await count(sentPrompt(request, facts));
  const room = limit - tokens;
  if (room < 0) {
    exchange.report({ type: 'overflow', tokens, limit });
    throw new GatewayError(400, `prompt is too long: ${tokens} tokens > ${limit} maximum`);
  }
  if ((request.max_tokens ?? 0) <= room) return yield* next(request);
  if (room > 0) return yield* stopAtWindow(next({ ...request, max_tokens: room }), room, facts);
  // The prompt fits exactly, and few upstreams take a cap of 0.
  const usage = mergeUsage({ input_tokens: tokens });
  yield { type: 'start', usage };
  yield { type: 'finish', reason: WINDOW_FULL, usage };
}

/**
 * On routes that state a `contextWindow`, refuses a prompt that does not fit, and lowers `max_tokens` to the
 * room that is left. Mount it after the pieces that change the prompt.
 *
 * @example
 * app.use(gateway({ routes: [{ model: 'local', provider, contextWindow: 32_768 }], use: [windowGuard()] }));
 */
export function windowGuard(options: WindowGuardOptions = {}): RequestHandler {
  const { maxMedia, models } = checkOptions('windowGuard', schema, options);
  return defineMiddleware({
    name: 'windowGuard',
    models,
    standalone: (_req, _res, next) => next(),
    handle(_request, { exchange }) {
      if (!exchange) return;
      if (maxMedia !== undefined)
        exchange.wrap((request, next) => limitMedia(maxMedia, exchange, request, next));
      // Not the provider's figure: a catalogue may be stale, and must never cause a refusal.
      const { contextWindow } = exchange.route;
      if (contextWindow)
        exchange.wrap((request, next) => limitTokens(contextWindow, exchange, request, next));
    },
  });
}
