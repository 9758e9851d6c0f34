import type { ContentBlock, Message, OtherBlock, Prompt, Tool } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';
import { recordOf, stringOf } from '../helpers/lenient.ts';
import { mapChanged } from './blocks.ts';
import { isOneFunction } from './dated-tools/functions.ts';
import { familyOf } from './dated-tools/toolsets.ts';

/** The state of one tool at the end of a history: the last blocks that defined, offered and removed it. */
interface Standing {
  definition?: OtherBlock;
  offer?: OtherBlock;
  removal?: OtherBlock;
}

export function isToolChange(block: ContentBlock): block is OtherBlock {
  return block?.type === 'tool_addition' || block?.type === 'tool_removal';
}

/** The tool that a `tool_addition` block defines, if it does not just name one. */
export function definitionIn(change: ContentBlock): Tool | undefined {
  const { definition } = recordOf(change.tool);
  return isRecord(definition) ? definition : undefined;
}

/** The name by which a change refers to a tool. A toolset has none, so its family or its MCP server stands in. */
export function nameOfTool(tool: Tool): string {
  return tool.name ?? familyOf(tool) ?? stringOf(tool.mcp_server_name ?? tool.type);
}

function nameIn(change: ContentBlock): string {
  const definition = definitionIn(change);
  if (definition) return nameOfTool(definition);
  const { server_name: server, name } = recordOf(change.tool);
  return [server, name].map(stringOf).filter(Boolean).join('_');
}

function asReference(change: OtherBlock): OtherBlock {
  return { ...change, tool: { type: 'tool_reference', name: nameIn(change) } };
}

/** What a model is told of a change. */
export function noticeOf(change: ContentBlock): string {
  return `The tool ${nameIn(change)} is ${change.type === 'tool_addition' ? 'now' : 'no longer'} available.`;
}

function standingsIn(messages: readonly Message[]): Map<string, Standing> {
  const standings = new Map<string, Standing>();
  function note(change: OtherBlock): void {
    const name = nameIn(change);
    const standing = standings.get(name) ?? {};
    standings.set(name, standing);
    const definition = definitionIn(change);
    if (change.type === 'tool_removal') standing.removal = change;
    else {
      if (definition) standing.definition = change;
      // A deferred definition only lets a search find the tool.
      if (!definition?.defer_loading) standing.offer = change;
      else if (standing.removal) standing.offer = undefined;
      standing.removal = undefined;
    }
  }
  for (const message of messages) {
    if (!Array.isArray(message?.content)) continue;
    for (const block of message.content) {
      if (message.role === 'system' && isToolChange(block)) note(block);
      else if (block?.type === 'compaction' && Array.isArray(block.tool_changes)) {
        block.tool_changes.filter(isToolChange).forEach(note);
      }
    }
  }
  return standings;
}

/**
 * The fewest blocks that change the request's tools as this history does, for a summary to carry. A removed tool
 * keeps its definition, because a later block may offer it again by name.
 */
export function toolChangesOf(messages: readonly Message[]): OtherBlock[] {
  return [...standingsIn(messages).values()].flatMap(({ definition, offer, removal }) => {
    // A definition is an offer too, unless it is deferred.
    const needsOffer = offer && (!definition || definitionIn(definition)?.defer_loading);
    const byName = needsOffer && definitionIn(offer) ? asReference(offer) : offer;
    const blocks = [definition, needsOffer ? byName : undefined, removal];
    return blocks.filter((block) => block !== undefined).map(({ cache_control, ...block }) => block);
  });
}

/** One tool after its changes, or nothing if it is gone. `declared` is its entry in the request's `tools`, if any. */
function changedTool(declared: Tool | undefined, standing: Standing, native: boolean): Tool | undefined {
  const tool = (standing.definition && definitionIn(standing.definition)) ?? declared;
  if (!tool || (standing.removal && !(native && (isOneFunction(tool) || familyOf(tool))))) return undefined;
  const isLate = !declared || declared.defer_loading === true;
  const deferred = isLate && (!standing.offer || (native && isOneFunction(tool)));
  const removed = standing.removal !== undefined;
  // A toolset's members may each be deferred in its `configs`, and an offer has to override that.
  const overrides = standing.offer !== undefined && familyOf(tool) !== undefined;
  if (deferred === Boolean(tool.defer_loading) && removed === Boolean(tool.removed) && !overrides) {
    return tool;
  }
  const { defer_loading, removed: _, ...rest } = tool;
  return {
    ...rest,
    ...((deferred || overrides) && { defer_loading: deferred }),
    ...(removed && { removed }),
  };
}

function changedBlock(block: ContentBlock, native: boolean): ContentBlock | undefined {
  if (!isToolChange(block)) return block;
  const definition = definitionIn(block);
  if (definition?.defer_loading) return undefined;
  if (native && !definition) return block;
  if (native && definition && isOneFunction(definition)) return asReference(block);
  const { cache_control } = block;
  return { type: 'text', text: noticeOf(block), ...(cache_control && { cache_control }) };
}

/**
 * Applies a history's `tool_addition` and `tool_removal` blocks to the tools. An added tool is listed last, a
 * removed one is left out, and each block becomes a line of text. `native` is the fact `toolChanges`: such a provider
 * applies the blocks itself, so an added tool is marked as deferred and a removed one as `removed`.
 */
export function withToolChanges<T extends Prompt>(prompt: T, native: boolean): T {
  const system = prompt.messages.filter(({ role }) => role === 'system');
  const standings = standingsIn(system);
  if (standings.size === 0) return prompt;

  const declared = new Map((prompt.tools ?? []).map((tool) => [nameOfTool(tool), tool]));
  const staysInPlace = (tool: Tool | undefined): boolean =>
    tool !== undefined && (native || !tool.defer_loading);
  const early = mapChanged(prompt.tools ?? [], (tool) => {
    const standing = standings.get(nameOfTool(tool));
    if (!standing) return tool;
    return staysInPlace(tool) ? changedTool(tool, standing, native) : undefined;
  });
  const late = [...standings].flatMap(([name, standing]) => {
    const tool = declared.get(name);
    return (!staysInPlace(tool) && changedTool(tool, standing, native)) || [];
  });
  const tools = late.length > 0 ? [...early, ...late] : early;
  const messages = mapChanged(prompt.messages, (message) => {
    if (message.role !== 'system' || !Array.isArray(message.content)) return message;
    const content = mapChanged(message.content, (block) => changedBlock(block, native));
    return content === message.content ? message : { ...message, content };
  });
  return tools === prompt.tools && messages === prompt.messages ? prompt : { ...prompt, tools, messages };
}
