import type { ContentBlock, MessagesRequest, Tool } from '../../spec/messages.ts';
import type { ContentPart } from '../../spec/parts.ts';
import { recordOf } from '../../helpers/lenient.ts';
import { mapChanged } from '../blocks.ts';
import { type Actions, asFunction } from './action.ts';
import { BROWSER_TOOLSET } from './browser.ts';
import { COMPUTER_TOOLSET } from './computer.ts';

const TOOLSETS = new Map<unknown, { family: string; members: Actions }>([
  ['computer_toolset_20260801', { family: 'computer', members: COMPUTER_TOOLSET }],
  ['browser_toolset_20260801', { family: 'browser', members: BROWSER_TOOLSET }],
]);

/**
 * A member's name needs its family, since both toolsets have a `screenshot`. Two underscores keep it apart from the
 * tools of MCP servers, such as `browser_navigate`.
 */
const functionName = (family: string, member: string): string => `${family}__${member}`;

/** The `toolset_name` of a toolset's calls. Nothing for any other tool. */
export function familyOf(tool: Tool): string | undefined {
  return TOOLSETS.get(tool.type)?.family;
}

/** One function for each enabled member of a toolset. Nothing for any other tool. */
export function membersOf(tool: Tool): Tool[] | undefined {
  const toolset = TOOLSETS.get(tool.type);
  if (!toolset) return undefined;
  const functions = Object.entries(toolset.members).flatMap(([member, action]): Tool[] => {
    const { enabled, defer_loading: deferred } = recordOf(recordOf(tool.configs)[member]);
    if (!(enabled ?? !action.off)) return [];
    return [
      {
        name: functionName(toolset.family, member),
        ...asFunction(action),
        ...((tool.defer_loading ?? deferred) === true && { defer_loading: true }),
        ...(tool.removed && { removed: true }),
      },
    ];
  });
  const last = functions.at(-1);
  if (last && tool.cache_control) last.cache_control = tool.cache_control;
  return functions;
}

/** A `tool_choice` names a toolset's member as its calls do, and the model knows it by its function's name. */
export function withMemberChoice(request: MessagesRequest): MessagesRequest {
  const { tool_choice: choice, tools } = request;
  if (choice?.type !== 'tool' || !tools || tools.some(({ name }) => name === choice.name)) return request;
  const member = tools.find((tool) => {
    const family = familyOf(tool);
    return family !== undefined && tool.name === functionName(family, choice.name ?? '');
  });
  return member ? { ...request, tool_choice: { ...choice, name: member.name } } : request;
}

function stateAsText(block: ContentBlock): ContentBlock {
  if (block.type !== 'browser_state') return block;
  const { tabs, state_changes: changes, cache_control } = block;
  const text = `Browser state: ${JSON.stringify({ tabs, changes: changes ?? undefined })}`;
  return { type: 'text', text, ...(cache_control && { cache_control }) };
}

/** A toolset's call or result in the history, as that of a plain function. */
export function asFunctionBlock(block: ContentBlock): ContentBlock {
  if (block.type === 'tool_use' && typeof block.toolset_name === 'string') {
    const { toolset_name: family, ...call } = block;
    return { ...call, name: functionName(family, block.name) };
  }
  if (block.type !== 'tool_result') return block;
  const content = Array.isArray(block.content) ? mapChanged(block.content, stateAsText) : block.content;
  if (content === block.content && block.toolset_name == null) return block;
  const { toolset_name, ...result } = block;
  return { ...result, content };
}

/** Gives a call of a member's function the name and the `toolset_name` that the client expects. */
export function memberCallRestorer(tools: readonly Tool[]): ((part: ContentPart) => ContentPart) | undefined {
  const calls = new Map<unknown, { name: string; toolset_name: string }>();
  for (const [type, { family, members }] of TOOLSETS) {
    if (!tools.some((tool) => tool.type === type)) continue;
    for (const name of Object.keys(members)) {
      calls.set(functionName(family, name), { name, toolset_name: family });
    }
  }
  if (calls.size === 0) return undefined;
  return (part) => {
    if (part.type === 'block' && part.block.type === 'tool_use') {
      return { ...part, block: { ...part.block, ...calls.get(part.block.name) } };
    }
    const call = part.type === 'tool_call' && calls.get(part.name);
    return call
      ? { ...part, name: call.name, fields: { ...part.fields, toolset_name: call.toolset_name } }
      : part;
  };
}
