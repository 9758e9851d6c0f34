import {
  blocksOf,
  type Message,
  type RedactedThinkingBlock,
  type Signatures,
  signatures,
  type ThinkingBlock,
} from '@turnout/core';
import { isThinking } from '@turnout/core/kit';
import type { Host } from './options.ts';

type Thought = ThinkingBlock | RedactedThinkingBlock;

/** Every signature that Turnout mints begins so, in every format. */
const SEALED = 'turnout.';

/** Claude's signatures are not wrapped, so that a conversation can move between this provider and passthrough. */
const CLAUDE: Signatures = {
  seal: (payload) => payload,
  open: (signature) => (signature && !signature.startsWith(SEALED) ? signature : undefined),
};

export function signaturesOf(host: Host): Signatures {
  return host.isAnthropic ? CLAUDE : signatures('anthropic', host.url);
}

/** The block as the host wrote it, or nothing when another upstream did. */
export function opened(block: Thought, origin: Signatures): Thought | undefined {
  const field = block.type === 'thinking' ? 'signature' : 'data';
  const payload = origin.open(block.type === 'thinking' ? block.signature : block.data);
  return payload === undefined ? undefined : { ...block, [field]: payload };
}

/** Puts an empty thinking block before the tool calls of each assistant message that has no thinking. */
export function withThinkingBesideCalls(messages: readonly Message[]): Message[] {
  return messages.map((message) => {
    const blocks = blocksOf(message.content);
    if (!blocks.some(({ type }) => type === 'tool_use') || blocks.some(isThinking)) return message;
    return { ...message, content: [{ type: 'thinking', thinking: '', signature: '' }, ...blocks] };
  });
}
