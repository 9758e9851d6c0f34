import { GatewayError } from '../spec/errors.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { ContentBlock, Message, MessagesRequest, ToolResultBlock } from '../spec/messages.ts';
import type { ContentPart } from '../spec/parts.ts';
import { blocksOf, mapBlocks, mapChanged } from './blocks.ts';
import { asFunctions, asPlainFunction } from './dated-tools/functions.ts';
import { asFunctionBlock, memberCallRestorer, withMemberChoice } from './dated-tools/toolsets.ts';
import { withoutWaitingTools } from './deferred-tools.ts';
import { withoutRequiredFields } from './required-fields.ts';
import { withoutEditedThinking } from './signatures.ts';
import { cutAtSummary, isOurSummary } from './summary.ts';
import { withBudgetAsText } from './task-budget.ts';
import { definitionIn, isToolChange, toolChangesOf, withToolChanges } from './tool-changes.ts';

/** The betas under which a client adds and removes tools. */
const TOOL_CHANGE_BETAS = /mid-conversation-tool-changes|inline-tools/;

function withMessages(request: MessagesRequest, messages: Message[]): MessagesRequest {
  return messages === request.messages ? request : { ...request, messages };
}

/**
 * Cuts the history at its last summary, and drops edited thinking. An upstream that compacts by itself gets its own
 * compaction blocks back, so for it only the gateway's summaries cut.
 */
function sinceSummary(request: MessagesRequest, { native }: ModelFacts): MessagesRequest {
  const compacts = native?.some((feature) => feature === 'compact_20260112' || feature === 'summarize');
  const messages = cutAtSummary(request.messages, compacts ? isOurSummary : undefined);
  return withMessages(request, withoutEditedThinking(messages));
}

/** `output_format` is the older name of `output_config.format`. Middlewares and providers see only the newer one. */
function withOneFormat(request: MessagesRequest): MessagesRequest {
  if (request.output_format == null) return request;
  const { output_format: older, ...rest } = request;
  return { ...rest, output_config: { ...rest.output_config, format: rest.output_config?.format ?? older } };
}

/** Applies `clear_at`. Only the text of a system message expires: its tool changes and its effort stay. */
function withoutExpiredText(messages: Message[]): Message[] {
  const lastUser = messages.findLastIndex(({ role }) => role === 'user');
  return mapChanged(messages, (message, index) => {
    if (message.role !== 'system' || message.clear_at === undefined) return message;
    const { clear_at: clearAt, ...rest } = message;
    if (clearAt !== 'next_user_message' || index > lastUser) return rest;
    const content = blocksOf(message.content).filter(isToolChange);
    return content.length > 0 || rest.output_config ? { ...rest, content } : undefined;
  });
}

/** Only Anthropic knows a result's `status`. For other hosts `failed` becomes `is_error`, and `running` a line of text. */
function withoutStatus({ status, ...result }: ToolResultBlock): ToolResultBlock {
  if (status === 'failed') return { ...result, is_error: true };
  if (status !== 'running') return result;
  const note: ContentBlock = {
    type: 'text',
    text: 'The tool call is still running. More results will follow.',
  };
  return { ...result, content: [note, ...blocksOf(result.content)] };
}

function plainBlock(block: ContentBlock): ContentBlock | undefined {
  // These two are records for Anthropic's servers, and no model reads them.
  if (block.type === 'fallback' || block.type === 'mcp_tool_listing') return undefined;
  return asFunctionBlock(block.type === 'tool_result' && block.status != null ? withoutStatus(block) : block);
}

/** Refuses a `tool_choice` that forces a call which the history's changes have made impossible. */
function refuseRemovedChoice({ tool_choice: choice, tools }: MessagesRequest): void {
  const available = (tools ?? []).filter(({ removed }) => !removed);
  // An MCP toolset has no name, and only its server knows the names of its tools.
  if (choice?.type === 'tool' && !available.some(({ name }) => name === undefined || name === choice.name)) {
    throw new GatewayError(
      400,
      'tool_choice.name: expected the name of a tool that is available at this point',
    );
  }
  if (choice?.type === 'any' && available.length === 0) {
    throw new GatewayError(400, 'tool_choice.type: "any" needs a tool, and the history has removed them all');
  }
}

/** Hosts refuse a `tool_choice` when no tool is listed. */
function withoutIdleChoice(request: MessagesRequest): MessagesRequest {
  if (request.tools?.length || !request.tool_choice) return request;
  const { tool_choice, ...rest } = request;
  return rest;
}

function withPlainTools(request: MessagesRequest, facts: ModelFacts, betas: string): MessagesRequest {
  const changed = withToolChanges(request, facts.toolChanges === true);
  const tools = changed.tools && asFunctions(changed.tools);
  const plain = tools === changed.tools ? changed : withMemberChoice({ ...changed, tools });
  if (changed !== request) refuseRemovedChoice(plain);
  else if (!TOOL_CHANGE_BETAS.test(betas)) return plain;
  return withoutIdleChoice(withoutWaitingTools(plain));
}

/**
 * The request as this model will get it, which is what every middleware sees. For any upstream but Anthropic's
 * API, what only Claude understands is turned into plain tools and text. With nothing to change it is the same
 * object, and applying it twice changes nothing more. `betas` is the client's `anthropic-beta` header.
 */
export function modelView(asked: MessagesRequest, facts: ModelFacts, betas = ''): MessagesRequest {
  const request = withOneFormat(asked);
  if (facts.anthropicApi) return sinceSummary(request, facts);
  // The budget comes before the cut, since the messages behind a summary have spent some of it.
  const cut = sinceSummary(withBudgetAsText(request), facts);
  const read = withMessages(cut, mapBlocks(withoutExpiredText(cut.messages), plainBlock));
  return withPlainTools(read, facts, betas);
}

/** The last step from the model's view to a provider. Middlewares still see the `type` of a tool that the client runs. */
export function providerView(request: MessagesRequest): MessagesRequest {
  const plain = withMessages(request, mapBlocks(request.messages, withoutRequiredFields));
  const tools = plain.tools && mapChanged(plain.tools, asPlainFunction);
  return tools === plain.tools ? plain : { ...plain, tools };
}

/** The function that turns the model's parts into the shape that the client expects, or nothing if none is needed. */
export function handBackFor(
  original: MessagesRequest,
  facts: ModelFacts,
): ((part: ContentPart) => ContentPart) | undefined {
  if (facts.anthropicApi) return undefined;
  const added = toolChangesOf(original.messages).flatMap((change) => definitionIn(change) ?? []);
  return memberCallRestorer([...(original.tools ?? []), ...added]);
}
