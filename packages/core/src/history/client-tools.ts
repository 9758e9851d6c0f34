import { GatewayError } from '../spec/errors.ts';
import type { Prompt, Tool } from '../spec/messages.ts';
import { asFunctions, asPlainFunction, isCustom } from './dated-tools/functions.ts';
import { foundNames } from './deferred-tools.ts';

/** A tool that the client runs. */
export interface ClientTool extends Tool {
  name: string;
  input_schema: Record<string, unknown>;
}

function refusal({ type }: Tool, index: number): GatewayError {
  if (type === 'function') {
    return new GatewayError(
      400,
      `tools.${index}: this is OpenAI's form. Write { name, description, input_schema }.`,
    );
  }
  const lack = type?.startsWith('web_search_') ? 'has no web search' : 'cannot run this tool';
  const message = `tools.${index}: the provider of this model ${lack} (${type}). Use another model for it.`;
  return new GatewayError(400, message, { code: 'unsupported' });
}

function refuseMcpServers(prompt: Prompt): void {
  if (!('mcp_servers' in prompt && Array.isArray(prompt.mcp_servers) && prompt.mcp_servers.length > 0)) {
    return;
  }
  const message =
    'mcp_servers: the provider of this model cannot call MCP servers. Use another model for it.';
  throw new GatewayError(400, message, { code: 'unsupported' });
}

/** Deferred tools go last, in the order found, so that finding one moves no other. */
function inOrderFound(tools: ClientTool[], prompt: Prompt): ClientTool[] {
  const deferred = new Map<unknown, ClientTool>(
    tools.filter((tool) => tool.defer_loading).map((tool) => [tool.name, tool]),
  );
  if (deferred.size === 0) return tools;
  const found = foundNames(prompt.messages);
  // Claude Code lists a deferred tool only after finding it, and may since have dropped the find from its history.
  const unfound = [...deferred.values()].filter((tool) => !found.has(tool.name));
  return [
    ...tools.filter((tool) => !tool.defer_loading),
    ...unfound,
    ...[...found].flatMap((name) => deferred.get(name) ?? []),
  ];
}

/**
 * The tools to give an upstream that has only functions. Memory, bash, the text editor and computer use come with
 * a description and a schema. A tool that only Anthropic can run is refused, unless `handled` claims it.
 * So is `mcp_servers`, unless `handled` claims an `mcp_toolset`.
 */
export function clientTools(prompt: Prompt, handled: (tool: Tool) => boolean = () => false): ClientTool[] {
  if (!prompt.tools?.some((tool) => tool.type === 'mcp_toolset' && handled(tool))) refuseMcpServers(prompt);
  const tools: ClientTool[] = [];
  let searchesOnServer = false;
  for (const [index, tool] of asFunctions(prompt.tools ?? [], handled)
    .map(asPlainFunction)
    .entries()) {
    if (isCustom(tool)) tools.push(tool as ClientTool);
    else if (handled(tool)) continue;
    else if (tool.type?.startsWith('tool_search_tool_')) searchesOnServer = true;
    else throw refusal(tool, index);
  }
  // No middleware has taken the request's tool search, so deferred tools are sent like any other.
  if (searchesOnServer) return tools.map((tool) => ({ ...tool, defer_loading: false }));
  return inOrderFound(tools, prompt);
}
