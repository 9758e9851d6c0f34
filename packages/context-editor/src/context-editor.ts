import {
  type AppliedEdit,
  blocksOf,
  defineMiddleware,
  type Exchange,
  type MessagesRequest,
  type ModelPattern,
  type TokenCounter,
} from '@turnout/core';
import {
  asSent,
  checkOptions,
  cutAtSummary,
  isOurSummary,
  isRecord,
  modelsSchema,
  optionsSchema,
} from '@turnout/core/internal';
import { tokenCounter } from '@turnout/count-tokens';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { turnsToKeep } from './clear-thinking.ts';
import { type EditedHistory, editHistory } from './edit-history.ts';
import {
  CLEAR_THINKING,
  CLEAR_TOOL_USES,
  COMPACT,
  type Edits,
  policySchema,
  refusal,
  sortEdits,
} from './edits.ts';
import { historyMeter } from './history-meter.ts';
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
  models: modelsSchema,
});

const counterOf = (exchange: Exchange): TokenCounter => exchange.count ?? tokenCounter();

async function edited(
  request: MessagesRequest,
  edits: Edits,
  exchange: Exchange,
  placeholder: string,
): Promise<EditedHistory> {
  const { facts, side } = exchange;
  const compacts = facts.native?.some((feature) => feature === COMPACT || feature === 'summarize');
  const all = cutAtSummary(request.messages, compacts ? isOurSummary : undefined);
  // The question that ends a side call is no part of the conversation, whose prefix the call has to share.
  const last = all.at(-1);
  const asks = side && last?.role === 'user' && blocksOf(last.content).every(({ type }) => type === 'text');
  const history = asks ? all.slice(0, -1) : all;
  const meter = historyMeter({ ...request, messages: history }, counterOf(exchange), facts);
  const { messages, applied } = await editHistory(history, edits, meter, placeholder);
  if (applied.length === 0) return { messages: request.messages, applied };
  return { messages: asks ? [...messages, last] : messages, applied };
}

/** Adds the upstream's own edits to ours, which would otherwise replace them in the reply. */
function joinUpstreamEdits(exchange: Exchange, applied: AppliedEdit[]): void {
  exchange.wrap(async function* (request, next) {
    for await (const part of next(request)) {
      const theirs = part.type === 'finish' && part.fields?.context_management;
      if (isRecord(theirs) && Array.isArray(theirs.applied_edits)) {
        exchange.replyFields.context_management = { applied_edits: [...applied, ...theirs.applied_edits] };
      }
      yield part;
    }
  });
}

/** A compactor may be mounted later, so only the call can tell that nothing took its edit. */
function refuseUnservedCompaction(exchange: Exchange): void {
  exchange.wrap((request, next) => {
    const listed = request.context_management?.edits ?? [];
    const edit = listed.find(({ type }) => type === COMPACT);
    if (!edit) return next(request);
    throw refusal(
      edit,
      listed,
      exchange,
      `${COMPACT} is off for this model. Add compactor() to the gateway.`,
    );
  });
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
    standalone: (_req, _res, next) => next(),
    async handle(request, { exchange, counting }) {
      if (!exchange) return;
      const native: readonly string[] = exchange.facts.native ?? [];
      const { own, others } = sortEdits(request, exchange);
      const named = Object.keys(own).length > 0;
      for (const edit of policy) {
        if (native.includes(edit.type))
          exchange.log.debug(`The provider has ${edit.type}: no policy applies.`);
        else if (!own[edit.type]) Object.assign(own, { [edit.type]: edit });
      }
      if (others.some(({ type }) => type === COMPACT) && !native.includes(COMPACT) && !exchange.side) {
        refuseUnservedCompaction(exchange);
      }

      const clears = own[CLEAR_TOOL_USES] || turnsToKeep(own[CLEAR_THINKING]) < Infinity;
      const { messages, applied } = clears
        ? await edited(request, own, exchange, placeholder)
        : { messages: request.messages, applied: [] };
      const upstreamEdits = native.includes(CLEAR_TOOL_USES) || native.includes(CLEAR_THINKING);
      const asked = named || (Boolean(exchange.original.context_management) && !upstreamEdits);
      if (!asked && applied.length === 0) return;

      if (applied.length > 0) exchange.report({ type: 'edit', edits: applied });
      if (!counting) {
        exchange.replyFields.context_management = { applied_edits: applied };
        if (upstreamEdits && others.length > 0) joinUpstreamEdits(exchange, applied);
      } else if (exchange.facts.countTokens !== 'estimate') {
        const before = asSent({ ...request, messages: cutAtSummary(request.messages) }, exchange.facts);
        // A compactor has counted the history from before its cut.
        exchange.replyFields.context_management ??= {
          original_input_tokens: await counterOf(exchange)(before),
        };
      }
      const { context_management: management, ...rest } = request;
      return {
        ...rest,
        messages,
        ...(others.length > 0 && { context_management: { ...management, edits: others } }),
      };
    },
  });
}
