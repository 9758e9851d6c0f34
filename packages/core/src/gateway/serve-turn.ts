import type { Request, Response } from 'express';
import { GatewayError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { foldReply } from '../reply/fold.ts';
import { sendJson } from '../reply/send.ts';
import { StreamedReply } from '../reply/stream.ts';
import { conversationIdOf } from '../request/conversation.ts';
import { endpointOf } from '../request/endpoint.ts';
import { stateOf } from '../request/state.ts';
import type { MessagesRequest, Reply } from '../types/messages.ts';
import type { Logger } from '../types/provider.ts';
import { redact } from '../upstream/redact.ts';
import { isRecord, messageOf, stackOf } from '../values.ts';
import type { Turn } from './attempt.ts';
import type { Cooldowns } from './cooldowns.ts';
import { answer, countTokens } from './dispatch.ts';
import type { Line } from './routes.ts';
import { ANSWERED } from './run-handlers.ts';

export interface Settings {
  lines: readonly Line[];
  log: Logger;
  cooldowns: Cooldowns;
  pingIntervalMs: number;
}

/** What the client may know of an error. The stack of an unexpected one goes to the log alone. */
export function toGatewayError(error: unknown, log: Logger): GatewayError {
  if (error instanceof GatewayError) return error;
  const { status } = isRecord(error) ? error : {};
  // The convention of Express middlewares for a refusal.
  if (typeof status === 'number' && status >= 400 && status < 500)
    return new GatewayError(status, messageOf(error));
  log.error(redact(stackOf(error)));
  return new GatewayError(500, "A middleware of the gateway failed. The gateway's log has the cause.");
}

async function sideCall(parent: Turn, request: MessagesRequest, settings: Settings): Promise<Reply> {
  const line = settings.lines.find((candidate) => candidate.matches(request.model));
  if (!line) {
    const message = `A side call asked for ${request.model}, which has no route. Add one to the gateway.`;
    throw new GatewayError(500, message, { retryable: false });
  }
  if (parent.depth >= LIMITS.sideCallDepth) {
    const message = `Side calls are nested ${parent.depth} deep. A middleware that makes one must check exchange.side.`;
    throw new GatewayError(500, message, { retryable: false });
  }
  const call = (next: MessagesRequest): Promise<Reply> => sideCall(turn, next, settings);
  const turn: Turn = { ...parent, request, depth: parent.depth + 1, call };
  return foldReply(answer(turn, line, settings.cooldowns), request);
}

/** Answers a mapped request that has been checked. */
export async function serveTurn(req: Request, res: Response, line: Line, settings: Settings): Promise<void> {
  if (res.destroyed) return;
  const request = req.body as MessagesRequest;
  const counting = endpointOf(req) === 'count_tokens';
  const stream =
    request.stream && !counting ? new StreamedReply(res, request, settings.pingIntervalMs) : undefined;
  const controller = new AbortController();
  // Not the close of `req`, which comes as soon as its body has been read.
  res.once('close', () => res.writableEnded || controller.abort());
  const turn: Turn = {
    req,
    res,
    request,
    conversationId: conversationIdOf(req.headers, request),
    depth: 0,
    signal: controller.signal,
    log: settings.log,
    committed: () => stream?.committed === true,
    call: (side) => sideCall(turn, side, settings),
  };

  try {
    if (counting) return sendJson(res, 200, await countTokens(turn, line));
    const parts = answer(turn, line, settings.cooldowns);
    if (stream) return await stream.write(parts);
    const reply = await foldReply(parts, request);
    if (res.destroyed) return;
    stateOf(req).outcome = { stopReason: reply.stop_reason ?? undefined };
    sendJson(res, 200, reply);
  } catch (error) {
    if (error === ANSWERED || res.destroyed) return;
    if (!stream) throw error;
    stream.fail(toGatewayError(error, settings.log));
  }
}
