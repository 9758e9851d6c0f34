import type { Context, Span, Tracer } from '@opentelemetry/api';
import type { CallLabel, TurnEvent } from '@turnout/core';
import type { Turn } from '@turnout/core/internal';
import { callAttributes, requestAttributes, short, usageAttributes } from './attributes.ts';
import type { Api, Parent } from './parent.ts';

type EventOf<T extends TurnEvent['type']> = Extract<TurnEvent, { type: T }>;

interface Call {
  span: Span;
  startedAt: number;
}

const CLIENT_LEFT = 499;

/**
 * The spans of one turn. Token counts are on the calls' spans alone, so that a sum over all spans is the bill.
 * An error's message may quote the prompt, so only its type is recorded.
 */
export class TurnSpans {
  readonly context: Context;
  readonly #api: Api;
  readonly #tracer: Tracer;
  readonly #turn: Turn;
  readonly #span: Span;
  readonly #calls = new Map<string, Call>();
  /** The latest call that finished. Its span stays open, since the stop reason comes only with the turn's end. */
  #finished: { span: Span; at: number } | undefined;
  #conversationId: string | undefined;

  constructor(api: Api, tracer: Tracer, parent: Parent, turn: Turn) {
    this.#api = api;
    this.#tracer = tracer;
    this.#turn = turn;
    const kind = parent.isLocal ? api.SpanKind.INTERNAL : api.SpanKind.SERVER;
    this.#span = tracer.startSpan(
      'turn',
      { kind, attributes: { 'turnout.request.id': turn.requestId } },
      parent.context,
    );
    this.context = api.trace.setSpan(parent.context, this.#span);
  }

  get isRecording(): boolean {
    return this.#span.isRecording();
  }

  add(event: TurnEvent): void {
    const span = this.#span;
    switch (event.type) {
      case 'request':
        return this.#describe(event);
      case 'attempt':
        if (event.side) return;
        span.setAttributes({
          'turnout.route': event.route,
          'turnout.target': event.target,
          'turnout.passthrough': event.passthrough === true,
        });
        return;
      case 'call':
        if (!event.side) this.#endFinished();
        this.#calls.set(event.callId, {
          span: this.#startSpan(event).setAttributes(requestAttributes(event.request)),
          startedAt: performance.now(),
        });
        return;
      case 'first_token': {
        const call = this.#calls.get(event.callId);
        call?.span.setAttribute(
          'gen_ai.response.time_to_first_chunk',
          (performance.now() - call.startedAt) / 1000,
        );
        return;
      }
      case 'usage':
        return this.#settle(event);
      case 'call_end':
        return this.#endCall(event);
      case 'failover':
        span.addEvent('failover', { 'turnout.target': event.target, 'error.type': short(event.error.type) });
        return;
      case 'remedy':
        return void span.addEvent('remedy', { 'turnout.remedy': event.remedy });
      case 'repair':
        return void span.addEvent('repair', { 'turnout.repair': event.repair });
      case 'end':
        return this.#end(event);
      default:
        span.addEvent(event.type);
    }
  }

  #describe({ request, conversationId }: EventOf<'request'>): void {
    const model = short(this.#turn.asked?.model ?? request.model);
    this.#conversationId = short(conversationId);
    this.#span.updateName(`turn ${model}`).setAttributes({
      ...requestAttributes(request),
      'gen_ai.request.model': model,
      'gen_ai.conversation.id': this.#conversationId,
    });
  }

  #startSpan(event: CallLabel & { side?: boolean }): Span {
    const attributes = {
      ...callAttributes(event),
      'gen_ai.conversation.id': this.#conversationId,
      'user.id': this.#turn.caller?.id,
      'turnout.side': event.side === true,
    };
    const options = { kind: this.#api.SpanKind.CLIENT, attributes };
    return this.#tracer.startSpan(`chat ${short(event.model)}`, options, this.context);
  }

  #settle(event: EventOf<'usage'>): void {
    const call = this.#calls.get(event.callId);
    const span = (call?.span ?? this.#startSpan(event)).setAttributes({
      ...usageAttributes(event.usage),
      'turnout.usage.estimated': event.estimated,
      'turnout.usage.partial': event.partial,
    });
    // Work that the upstream did by itself, such as a compaction, has only a `usage` event.
    if (!call) span.end();
  }

  #endCall({ callId, error, cancelled, side, upstreamRequestId }: EventOf<'call_end'>): void {
    const span = this.#calls.get(callId)?.span;
    if (!span) return;
    this.#calls.delete(callId);
    if (upstreamRequestId) span.setAttribute('turnout.upstream.request.id', short(upstreamRequestId));
    if (error) this.#fail(span, error.type);
    if (error || cancelled || side) return span.end();
    this.#endFinished();
    this.#finished = { span, at: performance.now() };
  }

  #endFinished(stopReason?: string): void {
    if (!this.#finished) return;
    const { span, at } = this.#finished;
    if (stopReason) span.setAttribute('gen_ai.response.finish_reasons', [short(stopReason)]);
    span.end(at);
    this.#finished = undefined;
  }

  #fail(span: Span, errorType: string): void {
    span.setAttribute('error.type', short(errorType)).setStatus({ code: this.#api.SpanStatusCode.ERROR });
  }

  #end({ status, stopReason, errorType }: EventOf<'end'>): void {
    // A client that leaves, as when its user presses Escape, is no failure.
    const failure = status >= 400 && status !== CLIENT_LEFT ? (errorType ?? String(status)) : undefined;
    this.#endFinished(stopReason);
    this.#span.setAttributes({
      'http.response.status_code': status,
      'user.id': this.#turn.caller?.id,
      'gen_ai.response.finish_reasons': stopReason ? [short(stopReason)] : undefined,
    });
    if (failure) this.#fail(this.#span, failure);
    this.#span.end();
  }
}
