import type { Exchange, MessagesRequest } from '@turnout/core';
import { isForced, defined } from '@turnout/core/kit';
import { summariseInParts } from './in-parts.ts';
import { withoutEdit, withoutField } from './request.ts';
import { type Outcome, type Summariser, TOO_LARGE } from './summariser.ts';
import { transcriptOf } from './transcript.ts';

export interface Settings {
  model?: string;
  prompt: string;
  maxTokens: number;
}

export interface Job {
  exchange: Exchange;
  /** The request after every middleware's edits. */
  edited: MessagesRequest;
  model: string | undefined;
  prompt: string;
  maxTokens: number;
}

/**
 * The client's own request and one more message. The route's handlers edit it as they edit every turn, so its
 * prompt begins with the conversation's and hits the cache. Only what shapes the answer is left out.
 */
function wholeRequest({ exchange, model, prompt, maxTokens }: Job): MessagesRequest {
  const original = withoutEdit(withoutField(exchange.original));
  const { stream, stop_sequences, output_format, output_config, tool_choice, ...kept } = original;
  const { format, ...config } = output_config ?? {};
  return {
    ...kept,
    ...(Object.keys(config).length > 0 && { output_config: config }),
    ...(tool_choice && !isForced(tool_choice) && { tool_choice }),
    model: model ?? original.model,
    max_tokens: maxTokens,
    messages: [...original.messages, { role: 'user', content: prompt }],
  };
}

async function summariseWhole(summariser: Summariser, request: MessagesRequest): Promise<Outcome> {
  const outcome = await summariser.ask(request);
  // Forbidding tools from the start would change the prompt on some hosts, and miss the cache.
  return outcome.reason === 'tool_use' || outcome.reason === 'pause_turn'
    ? summariser.ask({ ...request, tool_choice: { type: 'none' } })
    : outcome;
}

/** Summarises the conversation in one call where it fits, and else in parts. */
export async function summarise(summariser: Summariser, job: Job): Promise<Outcome> {
  const { exchange, edited, prompt, maxTokens } = job;
  const count = exchange.measure;
  const request = wholeRequest(job);
  const tokens = await count(edited);
  // Some servers silently cut a prompt that is too long, so one that exceeds a known window is never sent whole.
  const stated = request.model === exchange.original.model ? exchange.window : undefined;
  const whole: Outcome =
    stated && tokens >= stated ? { reason: TOO_LARGE } : await summariseWhole(summariser, request);
  if (whole.reason !== TOO_LARGE) return whole;

  return summariseInParts(summariser, {
    transcript: await transcriptOf(edited.messages),
    prompt,
    base: { ...defined({ metadata: request.metadata }), model: request.model, max_tokens: maxTokens },
    window: whole.window ?? Math.min(stated ?? tokens, tokens),
    count,
  });
}
