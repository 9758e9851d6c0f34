import { fitMedia } from '../history/media.ts';
import { providerView } from '../history/model-view.ts';
import { refuseUnserved } from '../messages/check.ts';
import { GatewayError } from '../spec/errors.ts';
import type { PlannedCall } from '../spec/events.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ProviderContext } from '../spec/provider.ts';
import { ignore } from '../spec/values.ts';
import type { Attempt } from './attempt.ts';
import { statedOf } from './facts.ts';
import { CLOSED } from './stopper.ts';

/** What a check of `beforeCall` has thrown. It is about the caller, so no other target is tried for it. */
export const refusedByCheck = new WeakSet<object>();

/** The request as the provider gets it, with text in place of the files that the model cannot take. */
export async function providerRequest(attempt: Attempt, request: MessagesRequest): Promise<MessagesRequest> {
  if (attempt.target.relay) return request;
  const { facts, readMedia, model } = attempt;
  attempt.omissions.forget('facts', 'provider');
  const report = attempt.reporterFor('facts');
  return fitMedia({ ...providerView(attempt.view(request)), model }, { facts, readMedia, report });
}

export function providerContext(attempt: Attempt, signal: AbortSignal): ProviderContext {
  const { turn, model, facts, conversationId, log, caller, effortBy, readMedia, heard } = attempt;
  const headers: Record<string, string> = {};
  for (const name in turn.req.headers) {
    const value = name.startsWith('anthropic-') && turn.req.headers[name];
    if (typeof value === 'string') headers[name] = value;
  }
  return {
    model,
    facts,
    stated: statedOf(attempt.route, model),
    conversationId,
    caller,
    effortBy,
    headers,
    log,
    signal,
    readMedia,
    attempt: attempt.key,
    report: attempt.reporterFor('provider'),
    heard,
    willSend: ignore,
    sending: () => undefined,
  };
}

/** Describes a call, and lets the checks of `beforeCall` refuse it. */
export async function planCall(attempt: Attempt, request: MessagesRequest): Promise<PlannedCall> {
  const { turn, target, names, model, facts, side, caller, original } = attempt;
  if (!target.relay) refuseUnserved(request, facts);
  const plan = {
    ...names,
    ...target.address,
    model,
    routedModel: original.model,
    request,
    facts,
    side,
    caller,
  };
  try {
    if (!turn.counting) for (const check of turn.checks) await check(plan);
  } catch (error) {
    if (error instanceof GatewayError) refusedByCheck.add(error);
    throw error;
  }
  if (turn.stopped || attempt.isClosed) throw turn.stopped ?? CLOSED;
  return plan;
}
