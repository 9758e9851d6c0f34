import type { ModelFacts } from '../spec/facts.ts';
import type { ContentBlock, Message, MessagesRequest, Tool } from '../spec/messages.ts';
import { isRecord, newId } from '../spec/values.ts';
import { recordOf, recordsOf, stringOf } from '../helpers/lenient.ts';
import { mapBlocks, mapChanged, withoutBlocks } from './blocks.ts';
import { excerptOf, joinText, piecesOf, serverResult } from './pieces.ts';
import { isSealed } from './signatures.ts';
import { cutAtSummary, isOurSummary } from './summary.ts';

/** Begins the id of a server tool's call that the gateway or another provider ran. Saved conversations hold it. */
const SEARCH_ID_PREFIX = 'srvtoolu_turnout';

/** A new id for a `server_tool_use` block that Anthropic did not run. `forClaude` turns such blocks into text. */
export function serverToolId(): string {
  return newId(SEARCH_ID_PREFIX);
}

const isOurCall = (id: string): boolean => id.startsWith(SEARCH_ID_PREFIX);
/** Anthropic's own calls all have this prefix, and it refuses a `server_tool_use` block with any other. */
const isNotClaudesCall = (id: string): boolean => isOurCall(id) || !id.startsWith('srvtoolu_');
const isOurCitation = (citation: unknown): boolean =>
  isRecord(citation) && isSealed(citation.encrypted_index);

function callAsText(block: ContentBlock): string {
  const input = JSON.stringify(block.input ?? {});
  return block.name === 'web_search' ? `[Web search: ${input}]` : joinText(piecesOf([block], {}));
}

function pageAsText(page: Record<string, unknown>): string {
  const excerpt = excerptOf(page);
  return `\n- ${stringOf(page.title)}: ${stringOf(page.url)}${excerpt && ` ${excerpt}`}`;
}

function resultAsText({ type, content }: ContentBlock): string {
  if (type !== 'web_search_tool_result') return serverResult(String(type), content);
  const lines = recordsOf(content).map(pageAsText);
  return `[Web search results: ${lines.length}]${lines.join('')}`;
}

/**
 * Turns the server tool calls that Claude did not run, and their results, into text, since Claude would refuse them.
 * `found` has the names of the tools that those results had loaded.
 */
function withServerToolsAsText(
  messages: Message[],
  isForeign: (id: string) => boolean,
): { messages: Message[]; found: Set<unknown> } {
  const calls = new Set<unknown>();
  const found = new Set<unknown>();
  function rewrite(block: ContentBlock): ContentBlock {
    const { type, id, tool_use_id: callId, cache_control } = block;
    let text: string | undefined;
    if (type === 'server_tool_use' && typeof id === 'string' && isForeign(id)) {
      calls.add(id);
      text = callAsText(block);
    } else if (type === 'tool_use') calls.delete(id);
    else if (typeof callId === 'string' && (calls.has(callId) || isOurCall(callId))) {
      text = resultAsText(block);
      for (const { tool_name } of recordsOf(recordOf(block.content).tool_references)) found.add(tool_name);
    } else if (type === 'text' && Array.isArray(block.citations) && block.citations.some(isOurCitation)) {
      return { ...block, citations: undefined };
    }
    return text === undefined ? block : { type: 'text', text, ...(cache_control && { cache_control }) };
  }
  return { messages: mapBlocks(messages, rewrite), found };
}

/** Stops deferring the tools that a search found, since its result is now plain text and no longer loads them. */
function withLoaded(tools: Tool[], found: ReadonlySet<unknown>): Tool[] {
  return mapChanged(tools, (tool) =>
    tool?.defer_loading && found.has(tool.name) ? { ...tool, defer_loading: false } : tool,
  );
}

function isOurThinking(block: ContentBlock): boolean {
  return (
    (block.type === 'thinking' && isSealed(block.signature)) ||
    (block.type === 'redacted_thinking' && isSealed(block.data))
  );
}

function holds(message: Message | undefined, ...types: string[]): boolean {
  return Array.isArray(message?.content) && message.content.some((block) => types.includes(block?.type));
}

/** Whether the history ends in a tool loop that began with no thinking. With manual thinking, Claude refuses that. */
export function loopLacksThinking(messages: readonly Message[]): boolean {
  const asked = messages.findLastIndex(
    (message) => message?.role === 'user' && !holds(message, 'tool_result'),
  );
  const opening = messages.slice(asked + 1).find((message) => message?.role === 'assistant');
  return holds(opening, 'tool_use') && !holds(opening, 'thinking', 'redacted_thinking');
}

/**
 * Removes the signatures, summaries and server tool calls that Turnout or another host made and Anthropic would refuse.
 * It returns the same object if there are none, and accepts an unvalidated body. With `anthropicApi: false`, the host
 * gets its own server tool calls back unchanged.
 */
export function forClaude(
  request: MessagesRequest,
  { anthropicApi = true }: Pick<ModelFacts, 'anthropicApi'> = {},
): MessagesRequest {
  if (!Array.isArray(request.messages)) return request;
  const { messages, found } = withServerToolsAsText(
    withoutBlocks(cutAtSummary(request.messages, isOurSummary), isOurThinking),
    anthropicApi ? isNotClaudesCall : isOurCall,
  );
  if (messages === request.messages) return request;
  const cleaned = { ...request, messages };
  if (Array.isArray(request.tools)) cleaned.tools = withLoaded(request.tools, found);
  if (request.thinking?.type !== 'enabled' || !loopLacksThinking(messages)) return cleaned;

  const management = request.context_management;
  if (!Array.isArray(management?.edits)) return { ...cleaned, thinking: { type: 'disabled' } };
  // Claude refuses the edit that clears thinking when thinking is off.
  const edits = management.edits.filter((edit) => edit?.type !== 'clear_thinking_20251015');
  return { ...cleaned, thinking: { type: 'disabled' }, context_management: { ...management, edits } };
}
