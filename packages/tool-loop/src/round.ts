import type { BlockPart, ContentPart } from '@turnout/core';
import { lenient, LIMITS, replyTooLarge, serverToolId } from '@turnout/core/kit';
import type { GatewayTool } from './gateway-tool.ts';

/** No search needs longer arguments than this. Longer ones are not parsed, and count as an empty input. */
const MOST_ARGUMENT_CHARS = 16 * 1024;
/** A model that is stuck may repeat one call thousands of times. Those past this number are dropped. */
const MOST_CALLS = 64;
/** The memory that a kept part takes, beside its text. */
const PART_BYTES = 64;

export interface GatewayCall {
  id: string;
  tool: GatewayTool;
  input: Record<string, unknown>;
}

function useBlock({ id, tool, input }: GatewayCall): BlockPart {
  return {
    type: 'block',
    block: { type: 'server_tool_use', id, name: tool.name, input: {} },
    deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(input) }],
  };
}

/**
 * The content of one call to the model. Parts stream to the client until the model begins a tool call that may be the
 * gateway's. From there on they wait for the end of the call.
 */
export class Round {
  /** The parts that the client has been given. */
  readonly passed: ContentPart[] = [];
  readonly #tools: readonly GatewayTool[];
  readonly #calls = new Map<string, { name: string; json: string }>();
  /** The parts that wait. They keep their order, because some hosts tie reasoning to the position of a call. */
  readonly #held: ContentPart[] = [];
  /** The size of this round and those before it. The loop keeps them all, to build the next prompt. */
  bytes: number;

  constructor(tools: readonly GatewayTool[], earlierBytes: number) {
    this.#tools = tools;
    this.bytes = earlierBytes;
  }

  /** Whether the model also called a tool that the client runs. */
  get needsClient(): boolean {
    return this.passed.some((part) =>
      part.type === 'block' ? part.block.type === 'tool_use' : part.type === 'tool_call',
    );
  }

  /** Whether the part may go to the client at once. */
  push(part: ContentPart): boolean {
    this.bytes += PART_BYTES + (part.type === 'text' ? part.text : JSON.stringify(part)).length;
    if (this.bytes > LIMITS.replyBytes) throw replyTooLarge();
    let waits = this.#held.length > 0;
    if (part.type === 'tool_call') {
      const call = this.#calls.get(part.id) ?? { name: '', json: '' };
      this.#calls.set(part.id, call);
      call.name ||= part.name ?? '';
      call.json += part.arguments ?? '';
      waits ||= call.name === '' || this.#toolNamed(call.name) !== undefined;
    }
    (waits ? this.#held : this.passed).push(part);
    return !waits;
  }

  /** The parts that waited, with the gateway's calls as `server_tool_use` blocks. A reply that was cut short loses those calls. */
  end(finished: boolean): { parts: ContentPart[]; calls: GatewayCall[] } {
    const calls = new Map<string, GatewayCall>();
    const parts = this.#held.flatMap((part): ContentPart | never[] => {
      const written = part.type === 'tool_call' ? this.#calls.get(part.id) : undefined;
      const tool = written && this.#toolNamed(written.name);
      if (part.type !== 'tool_call' || !tool) return part;
      if (!finished || calls.has(part.id) || calls.size >= MOST_CALLS) return [];
      const input = lenient.record(written.json.length <= MOST_ARGUMENT_CHARS && lenient.json(written.json));
      const call = { id: serverToolId(), tool, input };
      calls.set(part.id, call);
      return useBlock(call);
    });
    for (const part of parts) this.passed.push(part);
    return { parts, calls: [...calls.values()] };
  }

  #toolNamed(name: string): GatewayTool | undefined {
    return this.#tools.find((tool) => tool.name === name);
  }
}
