import {
  GatewayError,
  type Part,
  type SseEvent,
  type StartPart,
  type StopReason,
  type Usage,
  upstreamError,
} from '@turnout/core';
import { chargesOf, isRecord, type Linger, lenient, splitUsage, type Wire } from '@turnout/core/kit';
import { tierParts } from '../shared/tier.ts';
import type { DeltaReader } from './deltas.ts';

const numberOf = (value: unknown): number => (typeof value === 'number' ? value : 0);

const WINDOW_FULL = /context_(window|length)/i;
const CUT_SHORT = /length|max_(output_)?tokens|context_window/i;
const FILTERED = /filter|safety|sensitive|recitation|prohibited|blocklist|refusal/i;
const FAILED =
  /error|abort|cancel|insufficient|malformed|unexpected|timeout|fail|interrupt|overload|too_many|missing/i;

function toUsage(usage: Wire): Partial<Usage> {
  const input = lenient.record(usage.prompt_tokens_details ?? usage.prompt_token_details);
  const prompt = numberOf(usage.prompt_tokens);
  return splitUsage({
    prompt,
    cacheRead:
      input.cached_tokens || usage.prompt_cache_hit_tokens || usage.cached_tokens || usage.num_cached_tokens,
    cacheWrite:
      input.cache_write_tokens || input.cache_creation_input_tokens || usage.cache_creation_input_tokens,
    // xAI and Gemini count reasoning in the total alone.
    output: Math.max(numberOf(usage.completion_tokens), prompt && numberOf(usage.total_tokens) - prompt),
    reasoning: lenient.record(usage.completion_tokens_details).reasoning_tokens,
  });
}

/** What the request asked for, which is needed to tell a truly finished reply from a cut one. */
export interface Asked {
  /** The output cap that was sent. */
  cap: number;
  forcesTool: boolean;
  enforces: StartPart['enforces'];
  /** The prefill, if the host will repeat it. */
  echo: string;
}

/** The reply writer makes `end_turn` a `tool_use` after a whole call, whatever the host said. */
function toStopReason(reason: string, reader: DeltaReader, output: number, asked: Asked): StopReason {
  if (WINDOW_FULL.test(reason)) {
    if (reader.answered || reader.reasoned) return 'model_context_window_exceeded';
    throw GatewayError.promptTooLong();
  }
  if (CUT_SHORT.test(reason)) return 'max_tokens';
  if (reader.refused || FILTERED.test(reason)) return 'refusal';
  // vLLM reports `tool_calls` for a call that the cap has cut.
  if (output >= asked.cap && (reader.hasUnfinishedCall || !reader.answered)) return 'max_tokens';
  if (reader.answered) return 'end_turn';
  const choseSilence = (output > 0 || reader.reasoned) && reason !== '' && !reason.includes('call');
  if (choseSilence && !asked.forcesTool) return 'end_turn';
  throw new GatewayError(502, 'The upstream ended its stream with no answer. Try again.', {
    code: 'empty_reply',
  });
}

const firstChoice = ({ choices }: Wire): Wire => lenient.record(Array.isArray(choices) && choices[0]);

/** The first choice of a chunk. The upstream client throws only top-level errors, so nested ones are checked here. */
function choiceOf(chunk: Wire): Wire {
  if (isRecord(chunk.x_groq) && chunk.x_groq.error) throw upstreamError(chunk.x_groq);
  const choice = firstChoice(chunk);
  if (choice.error) throw upstreamError(choice);
  if (!choice.finish_reason) return choice;
  for (const reason of [choice.finish_reason, choice.native_finish_reason]) {
    if (typeof reason === 'string' && FAILED.test(reason)) {
      throw new GatewayError(502, `The upstream gave up its answer (${reason.slice(0, 64)}). Try again.`);
    }
  }
  return choice;
}

/** In a whole message each entry is a call of its own, whatever index it has. */
function asDelta(message: Wire): Wire {
  const calls = message.tool_calls;
  return Array.isArray(calls)
    ? { ...message, tool_calls: calls.map((call, index) => ({ ...lenient.record(call), index })) }
    : message;
}

/** What the chunks so far say of how the reply ends, and of what it cost. */
class Ending {
  reason = '';
  /**
   * Whether a `finish_reason` ends this host's answer. Some hosts put one on every chunk, and then only `[DONE]` does.
   */
  reasonEnds = true;
  /** Whether the finish is certain: the host sends a reason only at the end, or has sent the chunk that follows it. */
  isSure = false;
  #usage: Wire | undefined;
  #tier: unknown;

  get isFinished(): boolean {
    return this.reason !== '' && this.reasonEnds;
  }

  get usage(): Partial<Usage> | undefined {
    return this.#usage && { ...toUsage(this.#usage), ...chargesOf(this.#usage, this.#tier) };
  }

  noteUsage(chunk: Wire): void {
    this.#tier = chunk.service_tier ?? this.#tier;
    const reported = chunk.usage ?? firstChoice(chunk).usage ?? lenient.record(chunk.x_groq).usage;
    if (isRecord(reported)) this.#usage = { ...this.#usage, ...reported };
  }

  noteChoice(choice: Wire, hasContent: boolean): void {
    if (this.reason && hasContent) this.reasonEnds = false;
    const given = lenient.string(choice.finish_reason);
    if (!given) this.isSure ||= hasContent || (this.reason !== '' && this.#usage !== undefined);
    else if (!CUT_SHORT.test(this.reason) && !FILTERED.test(this.reason)) this.reason = given;
  }
}

/** The parts of a stream of chunks, or of one whole completion. */
export async function* readReply(
  events: AsyncIterable<SseEvent>,
  reader: DeltaReader,
  asked: Asked,
  linger: Linger,
): AsyncGenerator<Part> {
  const ending = new Ending();
  let done = false;
  let isFirst = true;
  if (asked.enforces) yield { type: 'start', enforces: asked.enforces };
  try {
    try {
      for await (const event of events) {
        done = event.data === '[DONE]' || event.event === 'body';
        const chunk = lenient.record(event.data);
        if (isFirst) yield* tierParts(chunk.service_tier);
        isFirst = false;
        ending.noteUsage(chunk);
        const choice = choiceOf(chunk);
        const parts = reader.read(
          event.event === 'body' ? asDelta(lenient.record(choice.message)) : lenient.record(choice.delta),
        );
        ending.noteChoice(choice, parts.length > 0);
        if (!ending.reasonEnds) linger.cancel();
        for (const part of parts) yield part;
        if (done) break;
        if (ending.isFinished) noteFinish(ending, reader, linger);
      }
    } catch (error) {
      // A connection that breaks after the finish costs only the usage.
      const broke = linger.hasHungUp || (error instanceof GatewayError && error.cause !== undefined);
      if (!(broke && ending.isFinished)) throw error;
    }
    if (!done && !ending.isFinished) {
      throw new GatewayError(502, 'The upstream ended its stream before the answer was finished.');
    }
    const last = reader.end();
    const { usage } = ending;
    const reason = toStopReason(ending.reason, reader, usage?.output_tokens ?? 0, asked);
    for (const part of last) yield part;
    yield { type: 'finish', reason, usage };
  } catch (error) {
    // The host charges for what it reported, although the reply has become an error.
    if (error instanceof GatewayError) ending.noteUsage(lenient.record(error.body));
    if (ending.usage) yield { type: 'start', usage: ending.usage };
    throw error;
  } finally {
    linger.cancel();
  }
}

/** A `stop` before any content does not start the hang-up timer, since the model may still be reading the prompt. */
function noteFinish({ reason, isSure }: Ending, reader: DeltaReader, linger: Linger): void {
  const isFinal = isSure || CUT_SHORT.test(reason) || FILTERED.test(reason) || reader.hasWholeCalls;
  if (isFinal || reader.answered) linger.finished(isFinal);
}
