import type { Response } from 'express';
import { type GatewayError, sendable } from '../errors.ts';
import { stateOf } from '../request/state.ts';

/** Not `res.json`: the host's JSON settings and ETags have no place in this API. */
export function sendJson(res: Response, status: number, value: unknown): void {
  const body = JSON.stringify(value);
  res.statusCode = status;
  res.setHeader('content-type', 'application/json');
  res.setHeader('content-length', Buffer.byteLength(body));
  res.end(body);
}

export function recordError(res: Response, error: GatewayError): void {
  stateOf(res.req).outcome = { status: error.status, errorType: error.type, errorCode: error.code };
}

export function sendError(res: Response, error: GatewayError): void {
  if (res.destroyed || res.writableEnded) return;
  recordError(res, error);
  if (res.headersSent) return void res.destroy();
  // Checked again, since a middleware may have added to them.
  for (const [name, value] of Object.entries(sendable(error.headers))) res.setHeader(name, value);
  if (!error.retryable) res.setHeader('x-should-retry', 'false');
  sendJson(res, error.status, error);
}
