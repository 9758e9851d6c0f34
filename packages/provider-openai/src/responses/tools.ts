import {
  type ClientTool,
  clientTools,
  GatewayError,
  type MessagesRequest,
  type ModelFacts,
  type Tool,
  type ToolChoice,
  type ToolNames,
} from '@turnout/core';
import { isRecord, lenient, type PairedTurn, type Wire } from '@turnout/core/kit';
import { adaptSchema } from '../shared/schema.ts';
import { fitsStrictMode } from '../shared/strict.ts';
import { placeFoundTools, referencedNames } from './found-tools.ts';

/** What the host can do with tools, for this model. */
export interface ToolAbilities {
  /** It takes more tools in the middle of the input. */
  additions: boolean;
  /** It searches the deferred tools itself. */
  search: boolean;
  /** It takes a `tool_choice` that allows only some of the tools. */
  allowedTools: boolean;
  webSearch: boolean;
}

export interface ToolPlan {
  /** The tools of the body's own `tools` field. */
  listed: ClientTool[];
  /** The tools that go into the input, by the index of the turn that found or added them. */
  placed: Map<number, ClientTool[]>;
  /** The client's search tool, when the host serves it, and the tools that are left for that search to find. */
  search?: { name: string; tools: ClientTool[] };
  webSearch: Tool | undefined;
}

const isWebSearch = (tool: Tool): boolean => Boolean(tool.type?.startsWith('web_search_'));
const isToolSearch = (tool: Tool): boolean => Boolean(tool.type?.startsWith('tool_search_tool_'));
const filled = (list: unknown): unknown => (Array.isArray(list) && list.length > 0 ? list : undefined);

export function planTools(
  request: MessagesRequest,
  turns: readonly PairedTurn[],
  can: ToolAbilities,
): ToolPlan {
  const given = request.tools ?? [];
  const searchTool = given.find(isToolSearch);
  const searches = can.search && searchTool !== undefined;
  const keepsRemoved = can.allowedTools && !searches;
  const tools = clientTools(request, can.webSearch ? isWebSearch : undefined).filter(
    (tool) => keepsRemoved || !tool.removed,
  );
  const webSearch = given.find((tool) => isWebSearch(tool) && !tool.removed);

  // A forced tool has to be listed, and so has every tool when nothing could find it.
  const forced = request.tool_choice?.type === 'tool' ? request.tool_choice.name : undefined;
  const defers = searchTool ? searches : can.additions && tools.some((tool) => !tool.defer_loading);
  if (!defers) return { listed: tools, placed: new Map(), webSearch };
  const offered = new Set<unknown>(tools.map(({ name }) => name));
  // These keep the client's order, which a later find cannot change.
  const deferred = given.filter(
    (tool): tool is ClientTool =>
      Boolean(tool.defer_loading) && tool.name !== forced && offered.has(tool.name),
  );
  const deferredNames = new Set(deferred.map(({ name }) => name));
  const listed = tools.filter(({ name }) => !deferredNames.has(name));
  if (!searchTool) return { listed, placed: placeFoundTools(deferred, turns), webSearch };

  const referenced = referencedNames(turns);
  const added = deferred.filter(({ name }) => referenced.has(name));
  const hidden = deferred.filter(({ name }) => !referenced.has(name));
  // The host refuses a search tool with nothing to search.
  const search = hidden.length > 0 ? { name: searchTool.name ?? 'tool_search', tools: hidden } : undefined;
  return { listed, placed: placeFoundTools(added, turns), search, webSearch };
}

/** What the tools of one request are written with. `dropped` collects the settings that are left out. */
export interface ToolRules {
  names: ToolNames;
  facts: ModelFacts;
  dropped: Set<string>;
}

export function functionTool(tool: ClientTool, { names, facts, dropped }: ToolRules): Wire {
  const parameters = adaptSchema(tool.input_schema, facts);
  // Left out, `strict` would be on, and the model would fill every optional parameter.
  const strict = Boolean(tool.strict) && fitsStrictMode(parameters);
  if (tool.strict && !strict) dropped.add('tools[].strict');
  const description = tool.description ?? undefined;
  return { type: 'function', name: names.shorten(tool.name), description, parameters, strict };
}

function webSearchTool(tool: Tool): Wire {
  const [allowed_domains, blocked_domains] = [filled(tool.allowed_domains), filled(tool.blocked_domains)];
  return {
    type: 'web_search',
    filters: (allowed_domains ?? blocked_domains) ? { allowed_domains, blocked_domains } : undefined,
    user_location: isRecord(tool.user_location) ? tool.user_location : undefined,
  };
}

function namedChoice(wanted: unknown, plan: ToolPlan, names: ToolNames): unknown {
  if (plan.webSearch && wanted === plan.webSearch.name) return { type: 'web_search' };
  // The host has no way to force its tool search.
  if (plan.search && wanted === plan.search.name) return 'required';
  const tool = plan.listed.find(({ name, removed }) => name === wanted && !removed);
  if (!tool) throw new GatewayError(400, 'tool_choice.name: no tool of this request has that name.');
  return { type: 'function', name: names.shorten(tool.name) };
}

function toolChoice(choice: ToolChoice | null | undefined, plan: ToolPlan, names: ToolNames): unknown {
  if (choice?.type === 'tool') return namedChoice(choice.name, plan, names);
  const mode = choice?.type === 'any' ? 'required' : choice?.type;
  const inSight = [...plan.listed, ...[...plan.placed.values()].flat()];
  if (mode === 'none' || !inSight.some(({ removed }) => removed)) return mode;
  // A removed tool stays in the prompt to keep the cache, and `tool_choice` stops the model from calling it.
  const tools: Wire[] = inSight
    .filter(({ removed }) => !removed)
    .map(({ name }) => ({ type: 'function', name: names.shorten(name) }));
  if (plan.webSearch) tools.push({ type: 'web_search' });
  return tools.length > 0 ? { type: 'allowed_tools', mode: mode ?? 'auto', tools } : 'none';
}

/** The fields of the body that concern tools. With no tool there are none, since a lone choice is refused. */
export function toolFields(
  plan: ToolPlan,
  searchable: readonly Wire[],
  choice: ToolChoice | null | undefined,
  rules: ToolRules,
): Wire {
  const listed = plan.listed.map((tool) => functionTool(tool, rules));
  const tools = plan.search ? [...listed, ...searchable, { type: 'tool_search' }] : listed;
  if (plan.webSearch) tools.push(webSearchTool(plan.webSearch));
  if (tools.length === 0) return {};
  return {
    tools,
    tool_choice: toolChoice(choice, plan, rules.names),
    parallel_tool_calls: choice?.disable_parallel_tool_use ? false : undefined,
  };
}

/** The fields that force one function on a host whose `tool_choice` must be a string. */
export function withoutNamedChoice({ tools, tool_choice: choice }: Wire): Wire {
  if (!isRecord(choice) || choice.type !== 'function') return {};
  return {
    tools: lenient.records(tools).filter(({ name }) => name === choice.name),
    tool_choice: 'required',
  };
}
