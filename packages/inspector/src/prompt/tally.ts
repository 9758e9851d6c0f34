import type { ContentBlock, Message, Prompt, TokenCounter } from '@turnout/core';
import { nameOf } from '../names.ts';
import type { PromptPart, ToolResultSize } from '../types.ts';
import { objectsIn } from './unchecked.ts';

/** The local counts of a prompt. */
export interface Tally {
  parts: Record<PromptPart, number>;
  results: ToolResultSize[];
  total: number;
}

interface Result {
  tool: string;
  message: number;
  block: ContentBlock;
  media: readonly ContentBlock[];
}

const TEXT_PARTS = new Map<unknown, PromptPart>([
  ['system', 'system'],
  ['assistant', 'assistantText'],
]);

const isMedia = ({ type }: ContentBlock): boolean => type === 'image' || type === 'document';

/** The endings also cover the tools that a provider runs itself, such as `web_search_tool_result`. */
function partOf(block: ContentBlock): PromptPart | undefined {
  const { type } = block;
  if (typeof type !== 'string') return undefined;
  if (type.endsWith('tool_result')) return 'toolResults';
  if (type.endsWith('tool_use')) return 'toolCalls';
  if (type.endsWith('thinking')) return 'thinking';
  return isMedia(block) ? 'media' : undefined;
}

/** Sorts a history by part. It keeps the request's own objects, whose counts the counter remembers. */
function sort(messages: readonly Message[]) {
  const piles = new Map<PromptPart, Message[]>();
  const toolNames = new Map<unknown, string | undefined>();
  const foundTools = new Set<unknown>();
  const results: Result[] = [];
  const add = (part: PromptPart, message: Message): unknown =>
    piles.get(part)?.push(message) ?? piles.set(part, [message]);

  for (const [index, message] of messages.entries()) {
    const textPart = TEXT_PARTS.get(message.role) ?? 'userText';
    if (typeof message.content === 'string') add(textPart, message);
    const blocks = objectsIn(message.content);
    for (const block of blocks) {
      const part = partOf(block) ?? textPart;
      if (part === 'toolCalls') toolNames.set(block.id, nameOf(block.name));
      if (part !== 'toolResults') {
        add(part, blocks.length === 1 ? message : { role: message.role, content: [block] });
        continue;
      }
      const inner = objectsIn(block.content as ContentBlock[] | undefined);
      for (const item of inner) if (item.type === 'tool_reference') foundTools.add(item.tool_name);
      const tool = toolNames.get(block.tool_use_id) ?? '(unknown)';
      results.push({ tool, message: index, block, media: inner.filter(isMedia) });
    }
  }
  return { piles, results, foundTools };
}

export async function tallyOf(prompt: Prompt, count: TokenCounter): Promise<Tally> {
  const { piles, results, foundTools } = sort(objectsIn(prompt.messages));
  // A deferred tool takes no room until a search has found it.
  const tools = objectsIn(prompt.tools).filter((tool) => !tool.defer_loading || foundTools.has(tool.name));
  const parts: Tally['parts'] = {
    system: prompt.system ? await count({ system: prompt.system, messages: [] }) : 0,
    tools: tools.length > 0 ? await count({ tools, messages: [] }) : 0,
    userText: 0,
    assistantText: 0,
    thinking: 0,
    toolCalls: 0,
    toolResults: 0,
    media: 0,
  };
  for (const [part, messages] of piles) parts[part] += await count({ messages });

  const sizes: ToolResultSize[] = [];
  for (const { tool, message, block, media } of results) {
    const tokens = await count({ messages: [{ role: 'user', content: [block] }] });
    const shown = media.length > 0 ? await count({ messages: [{ role: 'user', content: [...media] }] }) : 0;
    const mediaTokens = Math.min(shown, tokens);
    parts.media += mediaTokens;
    parts.toolResults += tokens - mediaTokens;
    sizes.push({ tool, message, tokens: tokens - mediaTokens });
  }
  return { parts, results: sizes, total: Object.values(parts).reduce((sum, tokens) => sum + tokens) };
}
