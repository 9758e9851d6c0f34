import { callerOf, type MessagesRequest, observe, type TurnEvent, type Usage } from '@turnout/core';
import { turnOf } from '@turnout/core/internal';
import type { RequestHandler } from 'express';
import type { Tokens, TurnSummary } from './turn-summary.ts';
import { withoutPrompt } from './without-prompt.ts';

const NOTED = new Set(['edit', 'compaction', 'overflow', 'failover', 'remedy', 'repair']);

function plus(tokens: Tokens | undefined, usage: Usage): Tokens {
  return {
    input: (tokens?.input ?? 0) + usage.input_tokens,
    cacheRead: (tokens?.cacheRead ?? 0) + usage.cache_read_input_tokens,
    cacheWrite: (tokens?.cacheWrite ?? 0) + usage.cache_creation_input_tokens,
    output: (tokens?.output ?? 0) + usage.output_tokens,
  };
}

function record(turn: TurnSummary, event: TurnEvent): void {
  if (event.type === 'usage') turn.total = plus(turn.total, event.usage);
  if (event.side) return;
  if (event.type === 'request') {
    turn.model = event.request.model;
    turn.conversationId = event.conversationId;
    if (event.counting) turn.notes.push('count_tokens');
  } else if (event.type === 'attempt') {
    turn.route = event.route;
    turn.target = event.target;
    turn.provider = event.provider;
    turn.upstreamModel = event.model;
    turn.effort = undefined;
  } else if (event.type === 'call') {
    const effort: unknown = event.request.output_config?.effort;
    turn.upstreamModel = event.model;
    // On passthrough nothing has checked the effort.
    turn.effort = typeof effort === 'string' ? effort.slice(0, 16) : undefined;
  } else if (event.type === 'usage') {
    turn.reply = plus(turn.reply, event.usage);
  } else if (NOTED.has(event.type) && !turn.notes.includes(event.type)) {
    turn.notes.push(event.type);
  }
}

/** Sums up each Messages request for the log, when it ends. */
export function requestLog(write: (turn: TurnSummary) => void): RequestHandler {
  return function requestLog(req, _res, next) {
    const began = performance.now();
    const elapsed = (): number => Math.round(performance.now() - began);
    const turn: TurnSummary = { requestId: turnOf(req).requestId, status: 0, durationMs: 0, notes: [] };
    // A host's error may quote what the client sent, or what a middleware made of it, such as the text of a file.
    let asked: MessagesRequest | undefined;
    let sent: MessagesRequest | undefined;
    observe(req, (event) => {
      if (event.type === 'request' && !event.side) asked = event.request;
      if (event.type === 'call') sent = event.request;
      if (event.type === 'first_token' && !event.side) {
        turn.firstTokenMs ??= elapsed();
        sent = undefined;
      }
      if (event.type !== 'end') return record(turn, event);
      const { status, stopReason, errorType, errorCode, errorMessage, upstreamRequestId, omitted } = event;
      const prompts = [asked, sent].filter((request) => request !== undefined);
      write({
        ...turn,
        status,
        stopReason,
        errorType,
        errorCode: errorCode?.slice(0, 80),
        errorMessage: errorMessage && withoutPrompt(errorMessage, prompts),
        upstreamRequestId: upstreamRequestId?.slice(0, 200),
        omitted,
        caller: callerOf(req)?.id,
        durationMs: elapsed(),
      });
    });
    next();
  };
}
