import { GatewayError, serveAs } from '@turnout/core';
import { turnOf } from '@turnout/core/internal';
import { checkOptions, optionsSchema } from '@turnout/core/kit';
import type { Request, RequestHandler, Response } from 'express';
import { openaiError } from './errors.ts';
import { withOpenaiFields } from './models.ts';
import { CHAT, protocolOf, RESPONSES } from './protocols.ts';

const ENDPOINTS = new Map([
  ['/v1/responses', RESPONSES],
  ['/v1/chat/completions', CHAT],
]);
const MODELS = /^\/v1\/models(\/|$)/;
/** OpenAI's other paths that carry a prompt. Passthrough would send them to Anthropic. */
const OF_OPENAI = /^(\/v1)+\/(responses|(chat\/)?completions|embeddings)(\/|$)/;

function refuse(req: Request, res: Response): void {
  const served = 'The gateway serves POST /v1/responses and POST /v1/chat/completions.';
  // At a 426, Codex gives up its WebSocket at once and uses HTTP.
  const error = req.headers.upgrade
    ? new GatewayError(426, `There is no WebSocket here. ${served}`)
    : new GatewayError(404, `Nothing is at this path. ${served}`);
  res.status(error.status).json({ error: { ...openaiError(error), code: 'unknown_url' } });
}

/** Both kinds of client ask for models at one path. Only Anthropic's send `anthropic-version`. */
function prepareModels(req: Request): void {
  const turn = turnOf(req);
  turn.editModels = withOpenaiFields;
  if (req.headers['anthropic-version']) return;
  // A plain HTTP client may expect either envelope, and this one fits both.
  turn.responder.errorReply = (error) => ({
    status: error.status,
    body: { type: 'error', error: openaiError(error) },
  });
  // Anthropic demands this header when passthrough asks it about one model.
  req.headers['anthropic-version'] = '2023-06-01';
  // OpenAI's list has no pages, so its clients ask for none.
  if (!req.url.includes('?')) req.url += '?limit=1000';
}

/**
 * Serves OpenAI's Responses and Chat Completions through the gateway that follows it. Mount it first, so that
 * the token check, the ledger and other observers take such a request for a turn.
 *
 * @example
 * app.use(openaiEndpoints(), gateway({ routes }), passthrough());
 */
export function openaiEndpoints(options: Record<string, never> = {}): RequestHandler {
  checkOptions('openaiEndpoints', optionsSchema({}), options);
  return function openaiEndpoints(req, res, next) {
    const path = req.path.toLowerCase().replace(/\/+/g, '/').replace(/\/$/, '');
    const endpoint = req.method === 'POST' && ENDPOINTS.get(path);
    if (endpoint) {
      serveAs(req, protocolOf(endpoint, req.headers));
      // OpenAI's clients quote this header in their errors. An app may have set its own.
      if (!res.hasHeader('x-request-id')) res.setHeader('x-request-id', turnOf(req).requestId);
    } else if (OF_OPENAI.test(path) && req.method !== 'OPTIONS') return refuse(req, res);
    else if (MODELS.test(path)) prepareModels(req);
    next();
  };
}
