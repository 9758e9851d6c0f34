import type { IncomingMessage } from 'node:http';
import type { TurnEvent } from '../types/events.ts';
import type { Exchange } from '../types/exchange.ts';
import type { StopReason } from '../types/messages.ts';

export interface RequestState {
  /** The body as the client sent it, and the object that was parsed from it. */
  bytes?: Buffer;
  parsed?: unknown;
  /** The last bodies that passed the size and the field checks. */
  measured?: unknown;
  checked?: unknown;
  exchange?: Exchange;
  listeners?: ((event: TurnEvent) => void)[];
  announced?: boolean;
  /** What the `end` event will say. */
  outcome?: { status?: number; stopReason?: StopReason; errorType?: string; errorCode?: string };
  /** Set while a copy of the reply is still being read. The `end` event waits for it. */
  reading?: Promise<void>;
}

// A registered symbol, so that two installed copies of this package share a request's state.
const STATE = Symbol.for('turnout.request');
type Carrier = IncomingMessage & { [STATE]?: RequestState };

export function stateOf(req: IncomingMessage): RequestState {
  return ((req as Carrier)[STATE] ??= {});
}

/** A view of `req` with a body and a state of its own. */
export function forkRequest<T extends IncomingMessage>(req: T): T {
  return Object.create(req, {
    [STATE]: { value: { listeners: stateOf(req).listeners, announced: true } },
  }) as T;
}

/** The current attempt, or nothing when the request is not on a mapped route. */
export function exchangeOf(req: IncomingMessage): Exchange | undefined {
  return (req as Carrier)[STATE]?.exchange;
}
