import { GatewayError } from '../spec/errors.ts';
import { withRequiredFields } from '../history/required-fields.ts';
import { bindThinking, UNSIGNED } from '../history/signatures.ts';
import { replyTooLarge } from '../helpers/too-large.ts';
import { LIMITS } from '../spec/limits.ts';
import type { StopReason } from '../spec/messages.ts';
import type { BlockPart, ContentPart, TextPart, ThinkingPart, ToolCallPart } from '../spec/parts.ts';
import { ToolCall } from './tool-call.ts';

export type WireObject = BlockPart['block'];

/** Takes one block at a time. Only the last one of a reply may lack its `stop`. */
export interface BlockSink {
  start(block: WireObject): void;
  delta(delta: WireObject): void;
  stop(): void;
}

type Prose = { type: 'text' | 'thinking'; id: string | undefined; signature?: string };
type Waiting = ToolCall | Exclude<ContentPart, ToolCallPart>;

/** The reasons that can fall in the middle of a tool call. */
const CUT_SHORT = new Set<StopReason>([
  'max_tokens',
  'model_context_window_exceeded',
  'refusal',
  'stop_sequence',
]);
/** The memory that a waiting part takes, beside its text. */
const PART_BYTES = 64;

const noBlank = (): { text: string; deltas: WireObject[]; fields?: object } => ({ text: '', deltas: [] });

function brokenCall(call: ToolCall): GatewayError {
  const fault = call.name ? `of ${call.name} whose arguments are not a JSON object` : 'with no tool name';
  return new GatewayError(502, `The model made a tool call ${fault}. Try again.`);
}

/** A provider may yield its thinking as one whole block, whose signature has to be bound to its text too. */
function withBoundThinking(block: WireObject): WireObject {
  const { type, thinking, signature } = block;
  if (type !== 'thinking' || typeof thinking !== 'string' || typeof signature !== 'string') return block;
  return { ...block, signature: bindThinking(signature, thinking) };
}

/** Turns parts, in whatever order they come, into blocks that never overlap. */
export class BlockWriter {
  readonly #sink: BlockSink;
  readonly #issueId: (id: string) => string;
  readonly #calls = new Map<string, ToolCall>();
  /** What came while a call was still open. The entries before `#next` are written. */
  readonly #waiting: Waiting[] = [];
  #next = 0;
  #open: Prose | ToolCall | undefined;
  /** White space that waits for text: Anthropic refuses a history with a blank text block. */
  #blank = noBlank();
  /** The text of the open thinking block, which its signature will be bound to. */
  #thought = '';
  #heldBytes = 0;
  #hasCall = false;

  constructor(sink: BlockSink, issueId: (id: string) => string) {
    this.#sink = sink;
    this.#issueId = issueId;
  }

  push(part: ContentPart): void {
    if (part.type === 'tool_call') this.#addToCall(part);
    else if (this.#next === this.#waiting.length && !this.#blocked) return this.#write(part);
    else {
      this.#hold(JSON.stringify(part).length);
      this.#waiting.push(part);
    }
    for (let item = this.#waiting[this.#next]; item && !this.#blocked; item = this.#waiting[++this.#next]) {
      if (item.type === 'call' && !item.name) return;
      this.#write(item);
    }
  }

  /** Writes what still waits, and returns the stop reason that fits the blocks. */
  finish(reason: StopReason): StopReason {
    const isCut = (item: Prose | Waiting | undefined): boolean =>
      CUT_SHORT.has(reason) && item?.type === 'call' && !(item.name && item.ended && item.valid);
    // Clients run a tool when its block stops, so a call that was cut off stays open.
    if (isCut(this.#open)) return reason;
    for (const item of this.#waiting.slice(this.#next)) if (!isCut(item)) this.#write(item);
    this.#close();
    if (reason !== 'end_turn' && reason !== 'tool_use') return reason;
    return this.#hasCall ? 'tool_use' : 'end_turn';
  }

  get #blocked(): boolean {
    return this.#open?.type === 'call' && !this.#open.ended;
  }

  #hold(bytes: number): void {
    this.#heldBytes += bytes + PART_BYTES;
    if (this.#heldBytes > LIMITS.replyBytes) throw replyTooLarge();
  }

  #addToCall(part: ToolCallPart): void {
    let call = this.#calls.get(part.id);
    if (!call) {
      call = new ToolCall(part.id);
      this.#calls.set(part.id, call);
      this.#waiting.push(call);
    }
    call.name ||= part.name ?? '';
    call.fields ??= part.fields;
    if (call === this.#open) this.#writeDeltas(part.deltas);
    else if (part.deltas) for (const delta of part.deltas) call.deltas.push(delta);
    const fragment = part.arguments ?? '';
    this.#hold(fragment.length + (part.deltas ? JSON.stringify(part.deltas).length : 0));
    if (fragment === '' || ((call.json === '' || call.closed) && fragment.trim() === '')) return;
    if (call.closed) throw brokenCall(call);
    call.append(fragment);
    if (call === this.#open) this.#sink.delta({ type: 'input_json_delta', partial_json: fragment });
  }

  #write(item: Waiting): void {
    if (item.type === 'text') this.#writeText(item);
    else if (item.type === 'thinking') this.#writeThinking(item);
    else if (item.type === 'call') this.#writeCall(item);
    else this.#writeBlock(item);
  }

  #writeText({ text, citations, deltas, fields, id }: TextPart): void {
    if (citations) {
      deltas = [...citations.map((citation) => ({ type: 'citations_delta', citation })), ...(deltas ?? [])];
    }
    if (this.#open?.type !== 'text' || this.#open.id !== id) {
      const blank = this.#blank;
      blank.text += text;
      for (const delta of deltas ?? []) blank.deltas.push(delta);
      blank.fields = fields ?? blank.fields;
      if (text.trim() === '') return this.#hold(text.length + (deltas ? JSON.stringify(deltas).length : 0));
      this.#begin({ ...blank.fields, type: 'text', text: '' }, { type: 'text', id });
      ({ text, deltas } = blank);
    }
    this.#writeDeltas(deltas);
    if (text) this.#sink.delta({ type: 'text_delta', text });
  }

  #writeThinking({ text, signature, deltas, fields, id }: ThinkingPart): void {
    if (!text && !signature && !deltas) return;
    let open = this.#open;
    if (open?.type !== 'thinking' || open.id !== id || (id === undefined && open.signature)) {
      open = { type: 'thinking', id };
      this.#begin({ ...fields, type: 'thinking', thinking: '', signature: '' }, open);
    }
    if (text) this.#think({ type: 'thinking_delta', thinking: text });
    if (deltas) for (const delta of deltas) this.#think(delta);
    if (signature) open.signature = signature;
  }

  #think(delta: WireObject): void {
    if (delta.type === 'thinking_delta' && typeof delta.thinking === 'string') {
      this.#thought += delta.thinking;
    }
    if (this.#thought.length > LIMITS.replyBytes) throw replyTooLarge();
    this.#sink.delta(delta);
  }

  #writeDeltas(deltas: readonly WireObject[] | undefined): void {
    if (deltas) for (const delta of deltas) this.#sink.delta(delta);
  }

  #writeCall(call: ToolCall): void {
    if (!call.name) throw brokenCall(call);
    this.#begin(
      { ...call.fields, type: 'tool_use', id: this.#issueId(call.id), name: call.name, input: {} },
      call,
    );
    this.#writeDeltas(call.deltas);
    if (call.json) this.#sink.delta({ type: 'input_json_delta', partial_json: call.json });
  }

  #writeBlock({ block, deltas }: BlockPart): void {
    this.#begin(deltas ? block : withBoundThinking(block), undefined);
    this.#writeDeltas(deltas);
    this.#sink.stop();
    this.#hasCall ||= block.type === 'tool_use';
  }

  #begin(block: WireObject, open: Prose | ToolCall | undefined): void {
    this.#close();
    this.#blank = noBlank();
    this.#sink.start(withRequiredFields(block));
    this.#open = open;
  }

  #close(): void {
    const open = this.#open;
    if (!open) return;
    if (open.type === 'call') {
      if (!open.deliverable) throw brokenCall(open);
      open.closed = this.#hasCall = true;
    } else if (open.type === 'thinking') {
      const signature = open.signature ? bindThinking(open.signature, this.#thought) : UNSIGNED;
      this.#thought = '';
      this.#sink.delta({ type: 'signature_delta', signature });
    }
    this.#sink.stop();
    this.#open = undefined;
  }
}
