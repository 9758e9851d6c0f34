import type { Message, MessagesRequest, Tool } from '../spec/messages.ts';
import { recordOf, recordsOf } from '../helpers/lenient.ts';
import { blocksOf, mapChanged } from './blocks.ts';
import { definitionIn } from './tool-changes.ts';

const SEARCH_TOOL = /tool_?search|search_?tools/i;

/** The names of the tools that a message finds, adds or calls. */
export function toolsNamedIn({ content }: Message): unknown[] {
  return blocksOf(content).flatMap((block): unknown[] => {
    if (block.type === 'tool_use') return [block.name];
    if (block.type === 'tool_addition') return [(definitionIn(block) ?? recordOf(block.tool)).name];
    if (block.type === 'tool_search_tool_result') {
      return recordsOf(recordOf(block.content).tool_references).map((found) => found.tool_name);
    }
    if (block.type !== 'tool_result' || !Array.isArray(block.content)) return [];
    return block.content.flatMap((item) => (item.type === 'tool_reference' ? [item.tool_name] : []));
  });
}

/** The names of the tools that the history has found, added or called, in that order. */
export function foundNames(messages: readonly Message[]): Set<unknown> {
  return new Set(messages.flatMap(toolsNamedIn));
}

const searches = ({ type, name }: Tool): boolean => SEARCH_TOOL.test(`${type} ${name}`);

/** In a request with no search tool, a deferred tool waits for a `tool_addition`. This leaves out those that still wait. */
export function withoutWaitingTools(request: MessagesRequest): MessagesRequest {
  if (!request.tools?.some((tool) => tool.defer_loading) || request.tools.some(searches)) return request;
  const found = foundNames(request.messages).add(request.tool_choice?.name);
  const tools = mapChanged(request.tools, (tool) =>
    tool.defer_loading && !found.has(tool.name) ? undefined : tool,
  );
  return tools === request.tools ? request : { ...request, tools };
}
