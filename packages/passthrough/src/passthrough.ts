import { bodyOf, GatewayError } from '@turnout/core';
import {
  baseUrlSchema,
  checkOptions,
  emit,
  endpointOf,
  forClaude,
  LIMITS,
  optionsSchema,
  positiveInteger,
  readRequest,
  sendError,
  stateOf,
} from '@turnout/core/internal';
import type { Request, RequestHandler, Response } from 'express';
import * as v from 'valibot';
import { createRelay } from './proxy.ts';

export interface PassthroughOptions {
  /** With or without `/v1`. Default: `https://api.anthropic.com`. */
  baseUrl?: string;
  /** The paths to relay, below the mount path. A final `*` matches the rest. Default: `['/v1/*']`. */
  paths?: readonly string[];
  /** The longest wait for the next byte. Default: 15 minutes. */
  idleTimeoutMs?: number;
}

const schema = optionsSchema({
  baseUrl: v.optional(baseUrlSchema, 'https://api.anthropic.com'),
  paths: v.optional(v.array(v.pipe(v.string(), v.regex(/^\/[^*]*\*?$/, 'expected a path such as /v1/*'))), [
    '/v1/*',
  ]),
  idleTimeoutMs: v.optional(positiveInteger, LIMITS.idleMs),
});

function isRelayed(path: string, patterns: readonly string[]): boolean {
  // The upstream would resolve a dot segment, and serve a path outside the list.
  if (/(\/|\\|%2f)(\.|%2e){2}(\/|\\|%2f|$)/i.test(path)) return false;
  return patterns.some((pattern) =>
    pattern.endsWith('*') ? path.startsWith(pattern.slice(0, -1)) : path === pattern,
  );
}

/** The body to send, or nothing when the request is unread and can be piped. */
async function bodyToSend(req: Request, res: Response): Promise<Buffer | undefined> {
  if (!endpointOf(req)) return bodyOf(req);
  try {
    const request = forClaude(await readRequest(req, res));
    req.body = request;
    const { model } = request;
    emit(req, { type: 'attempt', route: 'passthrough', provider: 'anthropic', model, facts: {} });
    emit(req, { type: 'call', request, model, facts: {} });
    return bodyOf(req);
  } catch (error) {
    // What is wrong with a body that arrived whole is for Anthropic to say.
    const { bytes } = stateOf(req);
    if (!bytes) throw error;
    return bytes;
  }
}

/**
 * Relays requests to Anthropic as they came, with the caller's own credential.
 *
 * @example app.use(gateway({ routes }), passthrough());
 */
export function passthrough(options: PassthroughOptions = {}): RequestHandler {
  const { baseUrl, paths, idleTimeoutMs } = checkOptions('passthrough', schema, options);
  const relay = createRelay(baseUrl.replace(/(\/v1(\/messages)?)?\/?$/, ''), idleTimeoutMs);
  return function passthrough(req, res, next) {
    if (!isRelayed(req.path, paths)) return next();
    bodyToSend(req, res)
      .then((body) => relay(req, res, next, body))
      .catch((error: unknown) => (error instanceof GatewayError ? sendError(res, error) : next(error)));
  };
}
