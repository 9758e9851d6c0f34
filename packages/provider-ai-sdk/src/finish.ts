import type { LanguageModelV4FinishReason, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { type FinishPart, GatewayError, type StopReason, type Usage } from '@turnout/core';
import { chargesOf, lenient, redact, splitUsage, within } from '@turnout/core/kit';

const LATE_USAGE_MS = 500;
const MOST_LATE_EVENTS = 64;

const BY_UNIFIED: Partial<Record<LanguageModelV4FinishReason['unified'], StopReason>> = {
  stop: 'end_turn',
  'tool-calls': 'tool_use',
  length: 'max_tokens',
  'content-filter': 'refusal',
};

/** The upstreams' own words that SDK packages report as `other`. */
const BY_RAW: [RegExp, StopReason][] = [
  [/^(end_turn|eos|eos_token|stop|complete|completed)$/i, 'end_turn'],
  [/^(model_armor|image_prohibited_content|image_recitation|language|refusal)$/i, 'refusal'],
];

/** A malformed call, a cut stream or an unknown reason is an error that a retry may cure, never a finished turn. */
function stopReason({ unified, raw = '' }: LanguageModelV4FinishReason): StopReason {
  if (raw === 'model_context_window_exceeded') return raw;
  const reason =
    BY_UNIFIED[unified] ?? (unified === 'other' && BY_RAW.find(([words]) => words.test(raw))?.[1]);
  if (reason) return reason;
  throw new GatewayError(
    502,
    redact(`The model stopped before its answer was finished (${raw || unified}).`),
  );
}

/** What the request asked for, which is needed to tell a truly finished reply from a cut one. */
export interface Asked {
  cap: number;
  forcesTool: boolean;
}

/** What the model wrote before it finished. */
interface Answer {
  spoke: boolean;
  lastArguments: string | undefined;
}

/**
 * Corrects the stop reason. Some upstreams report a normal end for an answer that is empty or was cut by `max_tokens`.
 */
function checked(
  reason: StopReason,
  written: number | undefined,
  { spoke, lastArguments }: Answer,
  { cap, forcesTool }: Asked,
): StopReason {
  if (reason !== 'end_turn' && reason !== 'tool_use') return reason;
  const atCap = (written ?? 0) >= cap;
  if (atCap && lastArguments && lenient.json(lastArguments) === undefined) return 'max_tokens';
  if (spoke || (written && !forcesTool)) return reason;
  throw new GatewayError(502, 'The model ended its stream with no answer. Try again.', {
    code: 'empty_reply',
  });
}

export type EventReader = ReadableStreamDefaultReader<LanguageModelV4StreamPart>;
type FinishEvent = Extract<LanguageModelV4StreamPart, { type: 'finish' }>;

export function usageOf({ usage, providerMetadata }: FinishEvent): Partial<Usage> {
  const { total, noCache = 0, cacheRead = 0, cacheWrite = 0 } = usage.inputTokens;
  const tokens = splitUsage({
    prompt: total ?? noCache + cacheRead + cacheWrite,
    cacheRead,
    cacheWrite,
    output: usage.outputTokens.total,
    reasoning: usage.outputTokens.reasoning,
  });
  const { openai, azure, openrouter } = providerMetadata ?? {};
  return {
    ...tokens,
    ...chargesOf({ ...lenient.record(openrouter?.usage), ...usage.raw }, (openai ?? azure)?.serviceTier),
  };
}

/** Packages follow an `error` event with a `finish`, which has what the host reported before it failed. */
export function usageAfterError(events: EventReader): Promise<Partial<Usage> | undefined> {
  async function readOn(): Promise<Partial<Usage> | undefined> {
    for (let count = 0; count < MOST_LATE_EVENTS; count++) {
      const { done, value } = await events.read();
      if (done) break;
      if (value.type === 'finish') return usageOf(value);
    }
    return undefined;
  }
  return within(LATE_USAGE_MS, readOn()).catch(() => undefined);
}

export function toFinish(event: FinishEvent, answer: Answer, asked: Asked): FinishPart {
  const reason = checked(stopReason(event.finishReason), event.usage.outputTokens.total, answer, asked);
  return { type: 'finish', reason, usage: usageOf(event) };
}
