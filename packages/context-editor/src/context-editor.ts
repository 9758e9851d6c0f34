import {
  blocksOf,
  defineMiddleware,
  type Exchange,
  type MessagesRequest,
  type ModelPattern,
} from '@turnout/core';
import { checkOptions, historyMeter, optionsSchema, schemas } from '@turnout/core/kit';
import { tokenCounter } from '@turnout/count-tokens';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { turnsToKeep } from './clear-thinking.ts';
import { type EditedHistory, editHistory } from './edit-history.ts';
import {
  CLEAR_THINKING,
  CLEAR_TOOL_USES,
  type Edits,
  isOurs,
  policySchema,
  type RawEdit,
  refuseUnservedCompaction,
  sortEdits,
  withPolicy,
} from './edits.ts';
import { hasMemory } from './memory-warning.ts';
import { countOriginal, listEdits } from './reply-fields.ts';
import type { ContextEdit } from './types.ts';

export interface ContextEditorOptions {
  /** The operator's policy. Each edit applies to requests that name none of its type. Default: none. */
  edits?: readonly ContextEdit[];
  /** What the model sees in place of a cleared result. */
  placeholder?: string;
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
}

const schema = optionsSchema({
  edits: v.optional(policySchema, []),
  placeholder: v.optional(
    v.pipe(
      v.string(),
      v.check((text) => text.trim() !== '', 'expected some text'),
    ),
    '[Tool result cleared to save context]',
  ),
  models: schemas.models,
});

async function edited(
  request: MessagesRequest,
  edits: Edits,
  exchange: Exchange,
  placeholder: string,
): Promise<EditedHistory> {
  const { measure, side } = exchange;
  const all = request.messages;
  // A side call, such as a summary, adds a question to the conversation. That question must not move the cut, or
  // the call would miss the conversation's cache.
  const last = all.at(-1);
  const asks = side && last?.role === 'user' && blocksOf(last.content).every(({ type }) => type === 'text');
  const history = asks ? all.slice(0, -1) : all;
  const meter = historyMeter({ ...request, messages: history }, measure);
  const { messages, applied } = await editHistory(history, edits, meter, placeholder, hasMemory(request));
  if (messages === history) return { messages: request.messages, applied };
  return { messages: asks ? [...messages, last] : messages, applied };
}

function withEdits(request: MessagesRequest, edits: RawEdit[]): MessagesRequest {
  const { context_management: management, ...rest } = request;
  return edits.length > 0 ? { ...rest, context_management: { ...management, edits } } : rest;
}

/**
 * Gives any mapped model Anthropic's context editing: `clear_tool_uses_20250919` and `clear_thinking_20251015`.
 *
 * @example
 * // Serves the edits that clients ask for, and clears old tool results for those that do not ask.
 * const edits = [{ type: 'clear_tool_uses_20250919', trigger: { type: 'input_tokens', value: 60_000 } }] as const;
 * app.use(gateway({ routes, use: [contextEditor({ edits })] }));
 */
export function contextEditor(options: ContextEditorOptions = {}): RequestHandler {
  const { edits: policy, placeholder, models } = checkOptions('contextEditor', schema, options);
  return defineMiddleware({
    name: 'contextEditor',
    models,
    features: [CLEAR_TOOL_USES, CLEAR_THINKING],
    defaultCount: tokenCounter(),
    // The two searches change which tools and blocks the model gets, and the editor has to measure those.
    after: ['media', 'compactor', 'toolSearch', 'webSearch'],
    needsGateway: true,
    async handle(request, { exchange, counting }) {
      if (!exchange) return;
      const { own, others } = sortEdits(request, exchange);
      refuseUnservedCompaction(others, exchange);
      const edits = withPolicy(own, policy, exchange);
      const clears = edits[CLEAR_TOOL_USES] || turnsToKeep(edits[CLEAR_THINKING]) < Infinity;
      const { messages, applied } = clears
        ? await edited(request, edits, exchange, placeholder)
        : { messages: request.messages, applied: [] };

      const upstreamCanEdit = exchange.facts.native?.some(isOurs) === true;
      const asked = Object.keys(own).length > 0 || (exchange.original.context_management && !upstreamCanEdit);
      if (applied.length > 0) exchange.report({ type: 'edit', edits: applied });
      else if (!asked) return messages === request.messages ? undefined : { ...request, messages };
      if (counting) await countOriginal(exchange, request);
      else listEdits(exchange, applied, { edits: upstreamCanEdit && others.length > 0 });
      return withEdits({ ...request, messages }, others);
    },
  });
}
