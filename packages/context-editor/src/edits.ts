import { type Exchange, GatewayError, type MessagesRequest } from '@turnout/core';
import { checkField, isRecord, optionsSchema } from '@turnout/core/kit';
import * as v from 'valibot';
import type { ClearThinkingEdit, ClearToolUsesEdit, ContextEdit } from './types.ts';

export const CLEAR_TOOL_USES = 'clear_tool_uses_20250919';
export const CLEAR_THINKING = 'clear_thinking_20251015';
const COMPACT = 'compact_20260112';

/** At most one edit of each type. */
export interface Edits {
  [CLEAR_THINKING]?: ClearThinkingEdit;
  [CLEAR_TOOL_USES]?: ClearToolUsesEdit;
}

export type RawEdit = { type: string };

function amount(types: readonly string[], least = 0): v.GenericSchema {
  const value = v.pipe(v.number(), v.integer('expected a whole number'), v.minValue(least));
  return optionsSchema({ type: v.picklist(types), value });
}

const names = v.array(v.string());
const flag = v.boolean('expected true, false or a list of tool names');
const toolUses = optionsSchema({
  type: v.literal(CLEAR_TOOL_USES),
  trigger: v.nullish(amount(['input_tokens', 'tool_uses'])),
  keep: v.nullish(amount(['tool_uses'])),
  clear_at_least: v.nullish(amount(['input_tokens'])),
  exclude_tools: v.nullish(names),
  clear_tool_inputs: v.nullish(v.lazy((input) => (Array.isArray(input) ? names : flag))),
});

function thinking(leastTurns: number): v.GenericSchema {
  const word = v.literal('all', 'expected "all" or { type: "thinking_turns", value }');
  const all = optionsSchema({ type: word });
  const turns = amount(['thinking_turns'], leastTurns);
  const keep = v.lazy((input) => (isRecord(input) ? (input.type === 'all' ? all : turns) : word));
  return optionsSchema({ type: v.literal(CLEAR_THINKING), keep: v.nullish(keep) });
}

const IN_REQUEST = { [CLEAR_THINKING]: thinking(1), [CLEAR_TOOL_USES]: toolUses };
const IN_POLICY = { [CLEAR_THINKING]: thinking(0), [CLEAR_TOOL_USES]: toolUses };
const unknownEdit = v.object({ type: v.picklist([CLEAR_TOOL_USES, CLEAR_THINKING]) });

export function isOurs(type: unknown): type is ContextEdit['type'] {
  return type === CLEAR_TOOL_USES || type === CLEAR_THINKING;
}

export const policySchema = v.pipe(
  v.array(
    v.lazy((input) =>
      isRecord(input) && isOurs(input.type) ? IN_POLICY[input.type] : unknownEdit,
    ) as v.GenericSchema<ContextEdit>,
  ),
  v.check((edits) => new Set(edits.map((edit) => edit.type)).size === edits.length, 'a type is listed twice'),
);

/** The index of an edit in the client's own list, for errors. An earlier middleware may have shortened the list. */
function indexOf(edit: RawEdit, listed: readonly RawEdit[], { original }: Exchange): number {
  const index = original.context_management?.edits?.indexOf(edit) ?? -1;
  return index >= 0 ? index : listed.indexOf(edit);
}

function refusal(edit: RawEdit, listed: readonly RawEdit[], exchange: Exchange, why: string): Error {
  return new GatewayError(400, `context_management.edits.${indexOf(edit, listed, exchange)}.type: ${why}`);
}

/** Sorts a request's edits into those to apply here, checked, and those that stay in the request. */
export function sortEdits(request: MessagesRequest, exchange: Exchange): { own: Edits; others: RawEdit[] } {
  const listed = request.context_management?.edits ?? [];
  const native: readonly string[] = exchange.facts.native ?? [];
  const managesContext = native.some((feature) => isOurs(feature) || feature === COMPACT);
  const own: Edits = {};
  const others: RawEdit[] = [];
  for (const edit of listed) {
    const { type } = edit;
    if (!isOurs(type) && type !== COMPACT && !managesContext) {
      throw refusal(edit, listed, exchange, `expected ${CLEAR_THINKING}, ${CLEAR_TOOL_USES} or ${COMPACT}`);
    }
    if (!isOurs(type) || native.includes(type)) {
      others.push(edit);
      continue;
    }
    if (own[type]) throw refusal(edit, listed, exchange, `${type} may be listed only once`);
    const index = indexOf(edit, listed, exchange);
    if (type === CLEAR_THINKING && index > 0) {
      throw refusal(edit, listed, exchange, `${type} must be the first edit`);
    }
    Object.assign(own, { [type]: checkField(`context_management.edits.${index}`, IN_REQUEST[type], edit) });
  }
  return { own, others };
}

/** Adds the operator's edits for the types that the request does not name and the provider does not have. */
export function withPolicy(own: Edits, policy: readonly ContextEdit[], { facts, log }: Exchange): Edits {
  const edits: Edits = {};
  for (const edit of policy) {
    // The policy is skipped for a native edit, since Claude refuses thinking whose history the gateway has rewritten.
    if (facts.native?.includes(edit.type)) log.debug(`The provider has ${edit.type}, so no policy applies.`);
    else Object.assign(edits, { [edit.type]: edit });
  }
  return { ...edits, ...own };
}

/**
 * Refuses a compaction edit that no compactor handled. The check waits for the call, since one may come later in `use`.
 */
export function refuseUnservedCompaction(others: readonly RawEdit[], exchange: Exchange): void {
  const served = exchange.side || exchange.facts.native?.includes(COMPACT);
  if (served || !others.some(({ type }) => type === COMPACT)) return;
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
