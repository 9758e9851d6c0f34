import {
  defineMiddleware,
  type Exchange,
  GatewayError,
  type MessagesRequest,
  type ModelFacts,
  type ModelPattern,
  type Next,
  type Part,
} from '@turnout/core';
import { checkOptions, cutAtSummary, isRecord, mergeUsage, optionsSchema, schemas } from '@turnout/core/kit';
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
  models: schemas.models,
});

const WINDOW_FULL = 'model_context_window_exceeded';

/**
 * The model's view is cut at each summary but those of an upstream that compacts by itself. Such an upstream gets
 * the whole history, and reads nothing before its last summary, so that part must not be counted.
 */
function afterLastSummary(request: MessagesRequest): MessagesRequest {
  return { ...request, messages: cutAtSummary(request.messages) };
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
  const { images, pdfPages } = await countMedia(afterLastSummary(request));
  if (images + pdfPages > limit) {
    throw new GatewayError(400, `Too much media: ${pdfPages} document pages + ${images} images > ${limit}`);
  }
  yield* next(request);
}

/** Reports a full window as `model_context_window_exceeded`, unless the model's own output limit ended the answer. */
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
  const { facts, measure } = exchange;
  if (shrinksUpstream(request, facts)) return yield* next(request);
  const tokens = await measure(afterLastSummary(request));
  const room = limit - tokens;
  if (room < 0) {
    exchange.report({ type: 'overflow', tokens, limit });
    throw GatewayError.promptTooLong({ tokens, limit });
  }
  if ((request.max_tokens ?? 0) <= room) return yield* next(request);
  if (room > 0) return yield* stopAtWindow(next({ ...request, max_tokens: room }), room, facts);
  // The prompt fits exactly, and few upstreams take a cap of 0.
  const usage = mergeUsage({ input_tokens: tokens });
  yield { type: 'start', usage };
  yield { type: 'finish', reason: WINDOW_FULL, usage };
}

/**
 * Where the window is stated or discovered, refuses a prompt that does not fit, and lowers `max_tokens` to the
 * room that is left.
 *
 * @example
 * app.use(gateway({ routes: [{ model: 'local', provider, contextWindow: 32_768 }], use: [windowGuard()] }));
 */
export function windowGuard(options: WindowGuardOptions = {}): RequestHandler {
  const { maxMedia, models } = checkOptions('windowGuard', schema, options);
  return defineMiddleware({
    name: 'windowGuard',
    models,
    defaultCount: tokenCounter(),
    after: [
      'media',
      'compactor',
      'contextEditor',
      'toolSearch',
      'webSearch',
      'replyRepair',
      'contextAwareness',
    ],
    needsGateway: true,
    handle(_request, { exchange }) {
      if (!exchange) return;
      if (maxMedia !== undefined) {
        exchange.wrap((request, next) => limitMedia(maxMedia, exchange, request, next));
      }
      const { window } = exchange;
      if (window) exchange.wrap((request, next) => limitTokens(window, exchange, request, next));
    },
  });
}
