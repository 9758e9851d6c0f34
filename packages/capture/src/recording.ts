import type { IncomingHttpHeaders } from 'node:http';
import type { GatewayError, MessagesRequest, TurnEvent, WireEvent } from '@turnout/core';
import type { Turn } from '@turnout/core/internal';
import { lenient } from '@turnout/core/kit';
import { ReplyBody, RequestBody } from './bodies.ts';
import type { CapturedCall, CapturedError, CapturedRequest } from './format.ts';
import type { Room } from './room.ts';
import { plainHeaders, Secrets } from './secrets.ts';

export type End = Extract<TurnEvent, { type: 'end' }>;
export type HeldRequest = Omit<CapturedRequest, 'body'> & { body: RequestBody };

export interface HeldCall extends Omit<CapturedCall, 'request' | 'reply' | 'unseen'> {
  request?: HeldRequest;
  reply?: { status: number; headers: Record<string, string>; body: ReplyBody };
  unseen?: { request: RequestBody; errorBody?: string };
  upstreamRequestId?: string;
  /** What the provider was given. It is let go as soon as the real request is seen. */
  given?: MessagesRequest;
}

const MOST_CALLS = 100;

function errorOf({ status, type, code, message, logMessage }: GatewayError): CapturedError {
  return { status, type, code, message: logMessage ?? message };
}

/** What one open turn has sent and received. Bodies are only held here: most turns succeed, and are never written. */
export class Recording {
  readonly turn: Turn;
  readonly at = new Date();
  readonly secrets = new Secrets();
  readonly room: Room;
  readonly calls = new Map<string, HeldCall>();
  readonly request: HeldRequest;
  droppedCalls = 0;
  readonly #began = performance.now();
  /** Why the next call is made: for the turn's own calls, and for side calls. */
  readonly #after = new Map<boolean | undefined, string>();

  constructor(turn: Turn, room: Room, headers: IncomingHttpHeaders, body: unknown) {
    const { method, originalUrl } = turn.req;
    // The path at which the gateway is mounted may itself be a secret.
    const path = originalUrl.replace(/^[^?]*(?=\/v1\/)/i, '');
    this.turn = turn;
    this.room = room;
    this.request = {
      method,
      // Mounted late, as in `before`, capture finds an OpenAI client's body translated already.
      url: turn.isTranslated && turn.asked ? '/v1/messages' : this.secrets.fromUrl(path),
      headers: this.secrets.fromHeaders(headers),
      body: new RequestBody(body, room),
    };
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.#began);
  }

  /** A client that leaves has made no turn fail, unless it gave up after a failed call. */
  hasFailed({ status }: End): boolean {
    return status === 499 ? [...this.calls.values()].some(({ error }) => error) : status >= 400;
  }

  add(event: TurnEvent): void {
    if (event.type === 'failover') this.#after.set(event.side, 'failover');
    else if (event.type === 'remedy') {
      this.#after.set(event.side, `remedy: ${event.remedy}${event.setting ? ` (${event.setting})` : ''}`);
    } else if (event.type === 'call') this.#beginCall(event);
    else if (event.type === 'call_end') this.#endCall(event);
  }

  addWire(event: WireEvent & { callId: string }): void {
    const call = this.calls.get(event.callId);
    if (!call) return;
    const { secrets, room } = this;
    if (event.type === 'sent') {
      const bytes = event.body.length === 1 ? event.body[0] : Buffer.concat(event.body);
      const [url, headers] = [secrets.fromUrl(event.url), secrets.fromHeaders(event.headers)];
      secrets.addRedactor(event.redact);
      call.request = { method: event.method, url, headers, body: new RequestBody(bytes, room) };
      call.given = undefined;
    } else if (event.type === 'response') {
      call.reply = { status: event.status, headers: plainHeaders(event.headers), body: new ReplyBody(room) };
    } else call.reply?.body.add(event.chunk);
  }

  #beginCall({ callId, target, provider, model, side, request }: Extract<TurnEvent, { type: 'call' }>): void {
    const after = this.#after.get(side);
    this.#after.delete(side);
    if (this.calls.size >= MOST_CALLS || !this.room.takeOverhead()) this.droppedCalls++;
    else {
      this.calls.set(callId, {
        target,
        provider,
        model,
        side,
        after,
        startMs: this.elapsedMs,
        given: request,
      });
    }
  }

  #endCall({ callId, error, cancelled, upstreamRequestId }: Extract<TurnEvent, { type: 'call_end' }>): void {
    const call = this.calls.get(callId);
    if (!call) return;
    call.durationMs = this.elapsedMs - call.startMs;
    call.error = error && errorOf(error);
    call.cancelled = cancelled;
    call.upstreamRequestId = upstreamRequestId ?? error?.upstreamRequestId;
    if (!call.given) return;
    const errorBody = lenient.string(error?.body) || JSON.stringify(error?.body);
    const size = errorBody?.length ?? 0;
    const fits = this.room.takeUpTo(size) === size;
    call.unseen = {
      request: new RequestBody(call.given, this.room),
      errorBody: fits ? errorBody : undefined,
    };
    call.given = undefined;
  }
}
