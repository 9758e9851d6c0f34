import { withoutWindowSuffix } from '../helpers/model-pattern.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Attempt } from './attempt.ts';
import { Call } from './call.ts';
import { Meter } from './meter.ts';
import { planCall } from './plan.ts';
import type { Relay } from './target.ts';

/** Whether the target gets another model id than the client asked for. */
export function isRenamed({ turn, model }: Attempt): boolean {
  return model !== withoutWindowSuffix(turn.asked?.model ?? '');
}

/** The target's relay, unless the reply needs parts: to be translated, to get another model id, or to go on with a stream. */
export function relayOf(attempt: Attempt): Relay | undefined {
  const { turn, target } = attempt;
  const needsParts = turn.isTranslated || isRenamed(attempt) || turn.responder.events?.begun;
  return turn.counting || !needsParts ? target.relay : undefined;
}

/** Relays the bytes, both ways. A failure is thrown only if the client has not got it. */
export async function relayBytes(attempt: Attempt, relay: Relay, request: MessagesRequest): Promise<void> {
  const { turn, failover } = attempt;
  const plan = await attempt.watchdog.watch(planCall(attempt, request));
  // From here on the relay has timeouts of its own.
  attempt.close();
  attempt.phase = 'calling';
  const call = new Call(turn, plan, new Meter(attempt.sizeOf(request), attempt.countSafely));
  const reply = await relay.send(turn, request, call, failover.hasNext).catch((error: unknown) => {
    if (error instanceof GatewayError && !turn.stopped) call.fail(error);
    else if (call.isSent) call.cancel();
    else call.close();
    throw error;
  });
  const { failure } = reply;
  if (failure && failover.wouldMoveOn(failure)) {
    reply.discard();
    throw failure;
  }
  if (failure) failover.failed(failure);
  else failover.answered();
  turn.body.dropBytes();
  reply.deliver();
}
