import { lenient, type Wire } from '../helpers/lenient.ts';
import { GatewayError } from '../spec/errors.ts';
import type { FinishPart, Part } from '../spec/parts.ts';
import type { Linger } from '../helpers/linger.ts';
import { type BlockRules, malformed, type Typed, typed } from './blocks.ts';
import { OpenBlocks } from './open-blocks.ts';

type Parts = (Part | undefined)[];

export interface ReplyRules extends BlockRules {
  /** The `max_tokens` that was sent. */
  cap: number | undefined;
  forcesTool: boolean;
  /** Given for Anthropic, whose headers and message id the client gets. Another host's ids may not be unique. */
  anthropicHeaders: (() => Record<string, string>) | undefined;
  /** Ends a stream that stays open after its stop reason. The call must have its signal. */
  linger?: Linger;
}

/** Hosts that translate from Chat Completions may pass on its stop reasons unchanged. */
const STOP_REASONS = new Map([
  ['stop', 'end_turn'],
  ['length', 'max_tokens'],
  ['tool_calls', 'tool_use'],
]);

/** Some hosts end with zeros in place of the input figures that they gave at the start. */
function closingUsage(usage: Wire): Wire {
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, ...rest } = usage;
  return input_tokens || cache_read_input_tokens || cache_creation_input_tokens || usage.iterations
    ? usage
    : rest;
}

/** Follows the events of one message. */
class MessageReader {
  readonly #rules: ReplyRules;
  readonly #blocks: OpenBlocks;
  #started = false;
  #end: Required<Pick<FinishPart, 'delta' | 'fields' | 'usage'>> = { delta: {}, fields: {}, usage: {} };

  constructor(rules: ReplyRules) {
    this.#rules = rules;
    this.#blocks = new OpenBlocks(rules);
  }

  get isFinished(): boolean {
    return Boolean(this.#end.delta.stop_reason) && this.#blocks.unfinished.length === 0;
  }

  read(event: Typed): Parts {
    switch (event.type) {
      case 'content_block_delta':
        return this.#blocks.delta(event.index, typed(event.delta));
      case 'content_block_start':
        this.#started = true;
        return this.#blocks.start(event.index, typed(event.content_block));
      case 'content_block_stop':
        return this.#blocks.stop(event.index);
      case 'message_start':
        return this.#startMessage(lenient.record(event.message));
      case 'message_delta': {
        const { type: _, delta, usage, ...fields } = event;
        this.#endWith(lenient.record(delta), lenient.record(usage), fields);
        return [];
      }
      default:
        return [];
    }
  }

  /** `spoke` says whether any content came. */
  finish(spoke: boolean): Parts {
    const { stop_reason: given, ...delta } = this.#end.delta;
    if (typeof given !== 'string' || given === '') throw malformed('no stop reason before its stream ended');
    const reason = this.#checked(STOP_REASONS.get(given) ?? given, spoke);
    return [
      ...this.#blocks.unfinished.map((block) => block.stop()),
      { ...this.#end, type: 'finish', reason, delta },
    ];
  }

  /**
   * Corrects the stop reason. Some hosts report a normal end for an answer that is empty or was cut by `max_tokens`.
   */
  #checked(reason: string, spoke: boolean): string {
    if (reason !== 'end_turn' && reason !== 'tool_use') return reason;
    const { cap = Infinity, forcesTool } = this.#rules;
    const written = this.#end.usage.output_tokens ?? 0;
    if (written >= cap && this.#blocks.endsInCutCall) return 'max_tokens';
    if (this.#blocks.unfinished.length > 0) throw malformed('the end of its answer in the middle of a block');
    if (spoke || (written > 0 && !forcesTool)) return reason;
    throw new GatewayError(502, 'The upstream ended its stream with no answer. Try again.', {
      code: 'empty_reply',
    });
  }

  /** A message that is not streamed has its blocks and its stop reason here. */
  #startMessage(message: Wire): Parts {
    if (this.#started) throw malformed('the start of a message in the middle of another');
    this.#started = true;
    const { id, type: _type, role: _role, model: _model, ...rest } = message;
    const { content, usage, stop_reason, stop_sequence = null, ...fields } = rest;
    const headers = this.#rules.anthropicHeaders?.();
    const own = headers && { headers, id: lenient.string(id) || undefined };
    const parts: Parts = [{ type: 'start', usage: lenient.record(usage), fields, ...own }];
    for (const block of Array.isArray(content) ? content : []) {
      parts.push(...this.#blocks.start('whole', typed(block)), ...this.#blocks.stop('whole'));
    }
    if (stop_reason) {
      const { context_management, stop_details } = fields;
      this.#endWith({ stop_reason, stop_sequence, stop_details }, lenient.record(usage), {
        context_management,
      });
    }
    return parts;
  }

  #endWith(delta: Wire, usage: Wire, fields: Wire): void {
    const end = this.#end;
    this.#end = {
      delta: { ...end.delta, ...delta, stop_reason: delta.stop_reason ?? end.delta.stop_reason },
      usage: { ...end.usage, ...closingUsage(usage) },
      fields: { ...end.fields, ...fields },
    };
  }
}

const isContent = (part: Part): boolean =>
  part.type !== 'start' && (part.type !== 'text' || part.text !== '');

/** The parts of a Messages stream, or of one whole message. */
export async function* readMessages(
  events: AsyncIterable<{ event?: string; data: unknown }>,
  rules: ReplyRules,
): AsyncGenerator<Part> {
  const reader = new MessageReader(rules);
  let spoke = false;
  const { linger } = rules;
  try {
    for await (const { event: name, data } of events) {
      if (name === 'ping') continue;
      if (data === '[DONE]') break;
      const event = name === 'body' ? { type: 'message_start', message: data } : typed(data);
      if (event.type === 'message_stop') break;
      for (const part of reader.read(event)) {
        if (!part) continue;
        spoke ||= isContent(part);
        yield part;
      }
      // Content after a stop reason shows that the answer goes on.
      if (event.type === 'message_delta' && reader.isFinished) linger?.finished(true);
      else if (event.type.startsWith('content_')) linger?.cancel();
    }
  } catch (error) {
    if (!linger?.hasHungUp) throw error;
  } finally {
    linger?.cancel();
  }
  for (const part of reader.finish(spoke)) if (part) yield part;
}
