import type { IncomingMessage } from 'node:http';
import type { Request } from 'express';
import { defaultLogger } from './logger.ts';
import { conversationIdOf, threadIdOf } from './request/conversation.ts';
import { endpointOf } from './request/endpoint.ts';
import { stateOf } from './request/state.ts';
import type { TurnEvent } from './types/events.ts';
import type { MessagesRequest } from './types/messages.ts';
import { messageOf } from './values.ts';

const CLIENT_LEFT = 499;

function listenerFailed(error: unknown): void {
  defaultLogger.warn(`An observer failed: ${messageOf(error)}`);
}

export function emit(req: IncomingMessage, event: TurnEvent): void {
  for (const listener of stateOf(req).listeners ?? []) {
    try {
      const result: unknown = listener(event);
      if (result instanceof Promise) result.catch(listenerFailed);
    } catch (error) {
      listenerFailed(error);
    }
  }
}

/** Tells the observers of the client's request, once. */
export function announce(req: Request, request: MessagesRequest): void {
  const state = stateOf(req);
  if (state.announced || !state.listeners) return;
  state.announced = true;
  emit(req, {
    type: 'request',
    request,
    counting: endpointOf(req) === 'count_tokens',
    conversationId: conversationIdOf(req.headers, request),
    threadId: threadIdOf(req.headers, request),
  });
}

/**
 * Reports what becomes of a Messages request, mapped or passed through. Call it before the gateway.
 * It does nothing for other requests, and a listener that throws never fails one.
 *
 * @example
 * app.use((req, res, next) => {
 *   observe(req, (event) => event.type === 'usage' && bill(event.usage));
 *   next();
 * });
 */
export function observe(req: Request, listener: (event: TurnEvent) => unknown): void {
  const { res } = req;
  if (!res || !endpointOf(req)) return;
  const state = stateOf(req);
  if (state.listeners) return void state.listeners.push(listener);
  state.listeners = [listener];
  res.once('close', () => {
    const status = res.writableEnded ? res.statusCode : CLIENT_LEFT;
    const end = (): void => {
      emit(req, { type: 'end', status, ...state.outcome });
      state.listeners?.splice(0);
    };
    if (state.reading) void state.reading.then(end);
    else end();
  });
}
