import {
  type MessagesRequest,
  type ProviderContext,
  type Signatures,
  type ToolNames,
  textOf,
  toolNames,
} from '@turnout/core';
import { isForced, pairedTurns, sensesOf, mayCallTools, type Wire, withSchemaShown } from '@turnout/core/kit';
import { openaiFacts, traitsOf } from '../shared/models.ts';
import { namedSchema } from '../shared/output-format.ts';
import { inputMessage, toInput } from './input.ts';
import type { ResponsesOptions } from './options.ts';
import { hostedSearch } from './tool-search.ts';
import { functionTool, planTools, type ToolRules, toolFields, withoutNamedChoice } from './tools.ts';

/** What differs between the hosts of the protocol. */
export interface Dialect {
  options: ResponsesOptions;
  signatures: Signatures;
  /** Fields of the body that the host refuses. */
  refuses: readonly string[];
  /** Whether the host takes a `tool_choice` of the type `allowed_tools`. */
  allowedTools?: boolean;
  /** Whether the host shows every model the schema in `text.format`, and still lets it call tools. */
  nativeFormat?: boolean;
}

/** What the client gets of the reasoning: nothing, only what the next turn needs, or its text too. */
export type ThinkingMode = 'off' | 'sealed' | 'shown';

export interface Translation {
  body: Wire;
  names: ToolNames;
  thinking: ThinkingMode;
  /** The client's name for the tool search that the host serves. */
  searchTool: string | undefined;
  /** Whether the client demands a tool call. */
  forced: boolean;
  /** The settings of the request that were left out. */
  dropped: Set<string>;
}

const LEAST_OUTPUT_TOKENS = 16;
const UNCARRIED = ['top_k', 'service_tier', 'speed', 'inference_geo', 'container', 'safeguards'];

export function thinkingMode({ thinking }: MessagesRequest): ThinkingMode {
  if (thinking?.type !== 'enabled' && thinking?.type !== 'adaptive') return 'off';
  return thinking.display === 'omitted' ? 'sealed' : 'shown';
}

/** A Messages request as the body of a Responses request. It is pure: equal requests give equal bytes. */
export function translate(
  request: MessagesRequest,
  context: Pick<ProviderContext, 'model' | 'facts' | 'conversationId' | 'effortBy' | 'report'>,
  { options, signatures, refuses, allowedTools = false, nativeFormat }: Dialect,
  withReasoning: boolean,
): Translation {
  const { model, facts, conversationId } = context;
  const traits = traitsOf(model);
  const dropped = new Set(UNCARRIED.filter((field) => request[field] != null));
  const names = toolNames(request.tools);
  const rules: ToolRules = { names, facts, dropped };
  const thinking = thinkingMode(request);
  const reasons = facts.efforts?.length !== 0;

  const turns = pairedTurns(request.messages);
  const plan = planTools(request, turns, {
    additions: options.toolSearch ?? traits.toolSearch,
    search: facts.toolSearch === true,
    allowedTools,
    webSearch: facts.webSearch !== false,
  });
  const searchable = (plan.search?.tools ?? []).map((tool) => ({
    ...functionTool(tool, rules),
    defer_loading: true,
  }));
  const search =
    plan.search &&
    hostedSearch(
      plan.search.name,
      new Map(plan.search.tools.map(({ name }, at) => [name, searchable[at] as Wire])),
    );
  const toolsAfter = new Map<number, Wire[]>();
  for (const [at, tools] of plan.placed) {
    toolsAfter.set(
      at,
      tools.map((tool) => functionTool(tool, rules)),
    );
  }
  const reasoning = reasons && withReasoning;
  const input = toInput(turns, {
    senses: sensesOf(context),
    names,
    signatures,
    reasoning,
    phases: traits.phases,
    toolsAfter,
    search,
  });

  const isNative = nativeFormat || openaiFacts(model) !== undefined;
  const format = isNative || !mayCallTools(request) ? namedSchema(request, facts) : undefined;
  const system = textOf((isNative ? request : withSchemaShown(request)).system);
  const asMessage = options.systemAs ? options.systemAs === 'developer' : traits.lateInstructions;
  if (system && asMessage) input.unshift(inputMessage('developer', [{ type: 'text', text: system }]));

  // An effort that nobody asked for goes only to a model that is known to take it.
  const isGuess = context.effortBy === 'default' && !facts.efforts;
  const effort = isGuess ? undefined : (request.output_config?.effort ?? undefined);
  const summary = (thinking === 'shown' && (options.reasoningSummary ?? 'auto')) || undefined;
  const setsReasoning = reasons && Boolean(effort ?? summary);
  const cap = Math.min(request.max_tokens ?? Infinity, facts.maxOutputTokens ?? Infinity);
  const include = [
    ...(reasons ? ['reasoning.encrypted_content'] : []),
    ...(plan.webSearch ? ['web_search_call.action.sources'] : []),
  ];
  const body: Wire = {
    model,
    instructions: system && !asMessage ? system : undefined,
    ...toolFields(plan, searchable, request.tool_choice, rules),
    input,
    reasoning: setsReasoning ? { effort, summary } : undefined,
    text: format && { format: { type: 'json_schema', ...format } },
    max_output_tokens: cap === Infinity ? undefined : Math.max(cap, LEAST_OUTPUT_TOKENS),
    max_tool_calls: plan.webSearch?.max_uses ?? undefined,
    temperature: request.temperature ?? undefined,
    top_p: request.top_p ?? undefined,
    include: include.length > 0 ? include : undefined,
    prompt_cache_key: conversationId,
    store: false,
    stream: true,
  };

  if (effort && !reasons) dropped.add('output_config.effort');
  const samples = !setsReasoning && !facts.efforts?.length;
  for (const field of samples ? refuses : [...refuses, 'temperature', 'top_p']) {
    if (body[field] !== undefined) dropped.add(field);
    body[field] = undefined;
  }
  if (options.namedToolChoice === false) Object.assign(body, withoutNamedChoice(body));
  const forced = body.tools !== undefined && isForced(request.tool_choice);
  Object.assign(body, options.body);
  return { body, names, thinking, searchTool: search?.name, forced, dropped };
}
