import {
  type ContentBlock,
  clientTools,
  type MessagesRequest,
  type ModelFacts,
  type Tool,
} from '@turnout/core';
import { digest, lenient } from '@turnout/core/kit';

const isSearchTool = ({ type }: Tool): boolean => type?.startsWith('tool_search_tool_') === true;
const isServerTool = (tool: Tool): boolean => (tool.type ?? 'custom') !== 'custom' && !isSearchTool(tool);

/** Whether only a host with tool search can read this block. */
export function belongsToToolSearch({ type, name }: ContentBlock): boolean {
  if (type === 'server_tool_use') return lenient.string(name).startsWith('tool_search_tool_');
  return type === 'tool_reference' || (type as string) === 'tool_search_tool_result';
}

/** This host has no tool search, so deferred tools are sent with the rest, in the order in which they were found. */
function withoutDeferral({ tools, messages }: MessagesRequest): MessagesRequest['tools'] {
  if (!tools?.some((tool) => tool.defer_loading || isSearchTool(tool))) return tools;
  const listed = [...tools.filter(isServerTool), ...clientTools({ tools, messages }, isServerTool)];
  return listed.map((tool) => ({ ...tool, defer_loading: undefined }));
}

/** The fields that differ for a host that only speaks Anthropic's protocol. */
export function fieldsForOtherHost(request: MessagesRequest, facts: ModelFacts): Partial<MessagesRequest> {
  const metadata = lenient.record(request.metadata);
  // Claude Code's user id is JSON that names a device and an account, and some hosts take only a plain id.
  const user = lenient.string(metadata.user_id);
  return {
    tools: facts.toolSearch ? request.tools : withoutDeferral(request),
    // The gateway applies them to the answer. Such a host would stop in the middle of the reasoning too.
    stop_sequences: undefined,
    ...(user && { metadata: { ...metadata, user_id: digest(user) } }),
  };
}
