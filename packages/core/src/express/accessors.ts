import type { IncomingMessage } from 'node:http';
import type { ErrorRequestHandler, Request } from 'express';
import { knownTurn, turnOf } from '../engine/turn.ts';
import type { Caller } from '../spec/caller.ts';
import type { ClientProtocol } from '../spec/client-protocol.ts';
import { GatewayError } from '../spec/errors.ts';
import type { CallCheck, TurnEvent, WireEvent } from '../spec/events.ts';
import type { Exchange } from '../spec/exchange.ts';
import { isRecord } from '../spec/values.ts';

/**
 * Reports what becomes of a Messages request, mapped or passed through. Call it before the gateway, or in `before`.
 * It does nothing for other requests, and a listener that throws never fails one.
 *
 * @example
 * app.use((req, res, next) => {
 *   observe(req, (event) => event.type === 'usage' && bill(event.model, event.usage));
 *   next();
 * });
 */
export function observe(req: Request, listener: (event: TurnEvent) => unknown): void {
  const turn = req.res && turnOf(req);
  if (turn?.endpoint) turn.listen(listener);
  else turn?.observers.onStandby.push(listener);
}

/** Reports the bytes that each call of a turn sends and receives. They hold the prompt, and no credential. */
export function observeWire(
  req: Request,
  listener: (event: WireEvent & { callId: string }) => unknown,
): void {
  turnOf(req).observers.wireListeners.push(listener);
}

/**
 * Lets `check` refuse a turn before each call to a model, also a side call or one on passthrough. Call it before the
 * gateway or in `before`: it returns false when the turn has been routed already. Passthrough relays no endpoint that
 * would go round a check.
 *
 * @example beforeCall(req, ({ model }) => { if (isSpent(model)) throw new GatewayError(402, 'No credit.'); });
 */
export function beforeCall(req: Request, check: CallCheck): boolean {
  const turn = turnOf(req);
  turn.checks.push(check);
  return !turn.observers.knowsRequest;
}

/** Makes a request of another protocol a turn like any other. Call it before the token check and the gateway. */
export function serveAs(req: Request, protocol: ClientProtocol): void {
  const turn = turnOf(req);
  turn.responder.protocol = protocol;
  for (const listener of turn.observers.onStandby.splice(0)) turn.listen(listener);
}

/** The current attempt, or nothing when the request is not on a mapped route. */
export function exchangeOf(req: IncomingMessage): Exchange | undefined {
  return knownTurn(req)?.exchange;
}

/** Who is asking, as `requireToken` or `identify` found. Nothing when the gateway has no callers. */
export function callerOf(req: IncomingMessage): Caller | undefined {
  return knownTurn(req)?.caller;
}

/**
 * Takes the body, to send it yourself: the client's own bytes (decompressed), or the edited body serialised.
 * Nothing when the request has not been read, and can still be piped.
 */
export function bodyOf(req: Request): Buffer | undefined {
  const { body } = turnOf(req);
  body.take();
  return body.isRead && req.body !== undefined ? body.serialise(req.body) : undefined;
}

function envelopeFor(error: unknown): GatewayError | undefined {
  if (!isRecord(error)) return undefined;
  if (error.type === 'entity.parse.failed') {
    return new GatewayError(400, 'The request body is not valid JSON.');
  }
  if (error.type !== 'entity.too.large') return undefined;
  const fix = 'Mount the gateway before that parser, or raise its limit.';
  return new GatewayError(413, `The app's body parser takes at most ${String(error.limit)} bytes. ${fix}`);
}

/**
 * Mount it after the gateway when handlers of the app run first. It gives Anthropic's envelope to a `GatewayError`
 * from one of them, and to a body parser's refusal of a Messages request. Every other error is left to the app.
 */
export function parserErrors(): ErrorRequestHandler {
  return function parserErrors(error: unknown, req, _res, next) {
    const turn = turnOf(req);
    const refusal = error instanceof GatewayError ? error : turn.endpoint && envelopeFor(error);
    if (refusal) turn.fail(refusal);
    else next(error);
  };
}
