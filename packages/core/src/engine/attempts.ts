import { foldReply } from '../messages/fold.ts';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import type { MessagesRequest, Reply } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';
import { Attempt } from './attempt.ts';
import { partsOf } from './attempt-parts.ts';
import { Failover } from './failover.ts';
import { refusedByCheck } from './plan.ts';
import { type Route, routeFor } from './route.ts';
import type { Turn } from './turn.ts';

/** A host may refuse one missing feature at a time: context edits, compaction, structured outputs. */
const MOST_CORRECTIONS = 3;

/** A copy that shares only strings and frozen values, such as raw JSON. */
function copyOf<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (!isRecord(value) || Object.isFrozen(value) || 'toJSON' in value) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = copyOf(copy[key]);
  return copy as T;
}

/** Tries a route's targets in turn, and gives what `use` makes of the first that answers. */
export async function tryTargets<T>(
  turn: Turn,
  route: Route,
  request: MessagesRequest,
  use: (attempt: Attempt) => Promise<T>,
): Promise<T> {
  const failover = new Failover(turn, route, request.model);
  const sideCall = (side: MessagesRequest, heard: () => void): Promise<Reply> =>
    callAside(turn.child(side, heard), side, side.model === request.model ? route : undefined);
  /** The current target's refusals that corrected its facts, each of which earned it another attempt. */
  let refusals: GatewayError[] = [];
  for (;;) {
    const { target } = failover;
    const model = target.modelFor(request.model);
    const corrected = refusals.at(-1)?.corrected;
    const mayRepeat = failover.hasNext || target.provider.defaults?.cloud !== undefined;
    // A handler may edit in place, so the attempt gets a deep copy whenever the messages may be used again.
    const isShared = !target.relay && (mayRepeat || turn.depth > 0 || turn.chain?.isEmpty === false);
    const attempt = new Attempt(turn, {
      route,
      failover,
      sideCall,
      corrected: corrected?.facts ?? target.corrections.for(model, turn),
      request: isShared ? copyOf(request) : request,
    });
    try {
      const result = await use(attempt);
      // `count_tokens` may refuse what a turn may have, so nothing is learnt from it.
      if (corrected && !turn.counting) {
        const isForAll = refusals.every((refusal) => refusal.corrected?.scope === 'everyone');
        target.corrections.keep(model, turn, isForAll ? corrected : { ...corrected, scope: 'conversation' });
      }
      return result;
    } catch (thrown) {
      attempt.close();
      const failure = attempt.phase === 'calling' && thrown instanceof GatewayError ? thrown : undefined;
      if (failure?.corrected && refusals.push(failure) <= MOST_CORRECTIONS) continue;
      // If no middleware stood in, the client gets the host's own refusal, which says more.
      const error = (failure?.code === 'unsupported' && refusals.at(-1)) || thrown;
      refusals = [];
      const isTargets = attempt.phase === 'calling' && !refusedByCheck.has(error as object);
      if (!isTargets || !failover.failed(error)) throw failover.lastError(error);
    }
  }
}

/**
 * Makes a side call. `own` is the parent's route: a summary stays on its conversation's route, whatever a `when` says.
 */
async function callAside(turn: Turn, request: MessagesRequest, own: Route | undefined): Promise<Reply> {
  const route = own ?? (await routeFor(turn.settings.routes, request, turn));
  if (!route) {
    const message = `A side call asked for ${request.model}, which has no route. Add one to the gateway.`;
    throw new GatewayError(500, message, { retryable: false });
  }
  if (turn.depth > LIMITS.sideCallDepth) {
    const message = `Side calls are nested ${LIMITS.sideCallDepth} deep. A middleware that makes one must check exchange.side.`;
    throw new GatewayError(500, message, { retryable: false });
  }
  const reply = tryTargets(turn, route, request, async (attempt) =>
    foldReply(partsOf(attempt, await attempt.prepare()), request),
  );
  turn.observers.hold(reply);
  return reply;
}
