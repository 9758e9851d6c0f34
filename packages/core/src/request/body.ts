import { setImmediate as nextTurn } from 'node:timers/promises';
import express, { type ErrorRequestHandler, type Request, type Response } from 'express';
import { GatewayError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { announce } from '../observe.ts';
import { sendError } from '../reply/send.ts';
import type { MessagesRequest } from '../types/messages.ts';
import { isRecord, messageOf } from '../values.ts';
import { endpointOf } from './endpoint.ts';
import { checkBytes, checkValue } from './shape-limits.ts';
import { stateOf } from './state.ts';

/** Below this size no body can hurt the parser, and the check after the parse is cheaper. */
const SCAN_FROM_BYTES = 1024 * 1024;

const readRaw = express.raw({ type: () => true, limit: LIMITS.bodyBytes });
const decoder = new TextDecoder();

function unreadable(error: unknown): GatewayError {
  const status = isRecord(error) && typeof error.status === 'number' ? error.status : 400;
  if (status === 413)
    return new GatewayError(413, `The request body is larger than ${LIMITS.bodyBytes >> 20} MB.`);
  return new GatewayError(status, `The request body could not be read: ${messageOf(error)}.`);
}

function parse(bytes: Buffer): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch {
    // The parser's own message quotes the body.
    throw new GatewayError(400, 'The request body is not valid JSON.');
  }
}

/** Other requests get a turn on both sides of the parse, which is the one step that cannot be sliced. */
async function parseLarge(bytes: Buffer): Promise<unknown> {
  await checkBytes(bytes);
  const body = parse(bytes);
  await nextTurn();
  return body;
}

/** Reads the body once, however the host left it, and checks only its limits and its `model`. */
export async function readRequest(req: Request, res: Response): Promise<MessagesRequest> {
  const state = stateOf(req);
  if (!req.readableEnded) {
    const error = await new Promise<unknown>((resolve) => readRaw(req, res, resolve));
    if (error) throw unreadable(error);
    // Express 4's parsers, which may come later, know a read body by this flag.
    Object.assign(req, { _body: true });
  }
  if (Buffer.isBuffer(req.body) || typeof req.body === 'string') {
    state.bytes = Buffer.isBuffer(req.body) ? req.body : Buffer.from(req.body);
    req.body = state.parsed =
      state.bytes.length > SCAN_FROM_BYTES ? await parseLarge(state.bytes) : parse(state.bytes);
  }
  const body: unknown = req.body;
  if (!isRecord(body)) throw new GatewayError(400, 'The request body must be a JSON object.');
  if (state.measured !== body) checkValue(body);
  state.measured = body;
  if (typeof body.model !== 'string' || body.model === '' || body.model.length > 256) {
    throw new GatewayError(400, 'model: expected a model id of 1 to 256 characters');
  }
  announce(req, body as MessagesRequest);
  return body as MessagesRequest;
}

/**
 * The body for a proxy to send: the client's own bytes (decompressed), or the edited body serialised.
 * Nothing when the request has not been read, and can still be piped.
 */
export function bodyOf(req: Request): Buffer | undefined {
  const { bytes, parsed } = stateOf(req);
  const body: unknown = req.body;
  if (!req.readableEnded || body === undefined) return undefined;
  if (bytes && body === parsed) return bytes;
  if (Buffer.isBuffer(body)) return body;
  return Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
}

/**
 * Mount it after the gateway when the app's own body parser runs first. It turns that parser's refusal of a
 * Messages request into Anthropic's envelope, and leaves every other error to the app.
 */
export function parserErrors(): ErrorRequestHandler {
  return function parserErrors(error: unknown, req, res, next) {
    if (!endpointOf(req) || !isRecord(error)) return next(error);
    if (error.type === 'entity.parse.failed') {
      return sendError(res, new GatewayError(400, 'The request body is not valid JSON.'));
    }
    if (error.type !== 'entity.too.large') return next(error);
    const fix = 'Mount the gateway before that parser, or raise its limit.';
    sendError(
      res,
      new GatewayError(413, `The app's body parser takes at most ${String(error.limit)} bytes. ${fix}`),
    );
  };
}
