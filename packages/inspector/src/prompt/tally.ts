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
  index: number;
  /** A message that holds this result and nothing else. */
  alone: Message;
}

/** The history that counts as one part: messages that are a string, and the blocks of the others. */
interface Pile {
  messages: Message[];
  blocks: ContentBlock[];
}

const TEXT_PARTS = new Map<unknown, PromptPart>([
  ['system', 'system'],
  ['assistant', 'assistantText'],
]);

/** The endings also cover the tools that a provider runs itself, such as `web_search_tool_result`. */
function partOf(block: ContentBlock): PromptPart | undefined {
  const { type } = block;
  if (type === 'text' || typeof type !== 'string') return undefined;
  if (type.endsWith('tool_result')) return 'toolResults';
  if (type.endsWith('tool_use')) return 'toolCalls';
  if (type.endsWith('thinking')) return 'thinking';
  return type === 'image' || type === 'document' ? 'media' : undefined;
}

/** Sorts a history by part. It keeps the request's own objects, whose counts the counter remembers. */
function sort(messages: readonly Message[]) {
  const piles: Partial<Record<PromptPart, Pile>> = {};
  const pile = (part: PromptPart): Pile => (piles[part] ??= { messages: [], blocks: [] });
  const toolNames = new Map<unknown, string | undefined>();
  const foundTools = new Set<unknown>();
  const results: Result[] = [];

  messages.forEach((message, index) => {
    const textPart = TEXT_PARTS.get(message.role) ?? 'userText';
    if (typeof message.content === 'string') pile(textPart).messages.push(message);
    const blocks = objectsIn(message.content);
    for (const block of blocks) {
      const part = partOf(block) ?? textPart;
      if (part === 'toolCalls') toolNames.set(block.id, nameOf(block.name));
      if (part !== 'toolResults') {
        pile(part).blocks.push(block);
        continue;
      }
      const inner = objectsIn(block.content as ContentBlock[] | undefined);
      for (const item of inner) if (item.type === 'tool_reference') foundTools.add(item.tool_name);
      const alone: Message = blocks.length === 1 ? message : { role: 'user', content: [block] };
      const tool = toolNames.get(block.tool_use_id) ?? '(unknown)';
      results.push({ tool, index, alone });
    }
  });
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
  for (const [part, { messages, blocks }] of Object.entries(piles)) {
    if (blocks.length > 0) messages.push({ role: 'user', content: blocks });
    parts[part as PromptPart] += await count({ messages });
  }

  const sizes: ToolResultSize[] = [];
  for (const { tool, index, alone } of results) {
    const tokens = await count({ messages: [alone] });
    parts.toolResults += tokens;
    sizes.push({ tool, message: index, tokens });
  }
  return { parts, results: sizes, total: Object.values(parts).reduce((sum, tokens) => sum + tokens) };
}
