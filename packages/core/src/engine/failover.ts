import { hasCause } from '../refusals/diagnose.ts';
import { echoes } from '../refusals/echo.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Asker } from './health.ts';
import type { Route } from './route.ts';
import type { Target } from './target.ts';
import type { Turn } from './turn.ts';

/** The codes of one bad answer, such as an empty one. They put no target on cooldown. */
const ONE_ANSWERS_FAULT: unknown[] = ['empty_reply', 'broken_guarantee'];

/** The target cannot serve for now. 402 is spent credit, and 501 says only that it does not count tokens. */
function isOutage({ status, code }: GatewayError, target: Target): boolean {
  const isBadKey = (target.weight > 0 || code === 'cloud_credential') && (status === 401 || status === 403);
  return isBadKey || status === 402 || status === 429 || (status >= 500 && status !== 501);
}

/** A missing key or model, or a feature that this provider lacks. Another target may serve the same request. */
function isUnusable({ status, code }: GatewayError): boolean {
  return [401, 403, 404].includes(status) || code === 'unsupported';
}

/** The words that make this failure an outage may be the caller's own, which the host has repeated. */
function isEcho(error: GatewayError, { request }: Turn): boolean {
  return request !== undefined && hasCause(error, 'no-credit', 'outage') && echoes(error, request);
}

/** The members of a pool of keys share one name, so the log also says where this member's key is kept. */
function labelOf({ name, weight, provider }: Target): string {
  const source = weight > 0 && provider.describe?.().credential?.source;
  return source ? `"${name}" (${source})` : `"${name}"`;
}

/** Decides which target a turn tries next. Those on cooldown come last, since trying one is better than refusing. */
export class Failover {
  /** The target to try now. */
  target: Target;
  readonly #turn: Turn;
  readonly #model: string;
  readonly #hasChoice: boolean;
  #untried: Target[];
  /** The targets whose failure in this turn may have been caused by its prompt. */
  readonly #doubted: Target[] = [];
  /** The failure that last sent this turn to another target. */
  #outage: GatewayError | undefined;

  constructor(turn: Turn, route: Route, model: string) {
    this.#turn = turn;
    this.#model = model;
    const targets = route.targetsFor(turn.conversationId);
    this.#hasChoice = targets.length > 1;
    const cooling = this.#hasChoice ? targets.filter((target) => this.#cooldownOf(target)) : [];
    this.#untried = [...targets.filter((target) => !cooling.includes(target)), ...cooling];
    this.target = this.#untried.shift() as Target;
  }

  get hasNext(): boolean {
    return this.#untried.length > 0;
  }

  /** Says that the current target has begun to answer. */
  answered(): void {
    const { target } = this;
    if (this.#turn.counting) return;
    target.health.answeredAt = Date.now();
    if (this.#hasChoice) target.health.recovered(this.#askerOf(target));
  }

  /** Whether this failure of the current target would send the turn to another. */
  wouldMoveOn(error: GatewayError): boolean {
    return this.#worthTrying(error).length > 0;
  }

  /** Says that the current target has failed. Returns whether there is another to try. */
  failed(error: unknown): boolean {
    const { target } = this;
    const turn = this.#turn;
    if (!(error instanceof GatewayError) || turn.stopped) return false;
    const [next, ...rest] = this.#worthTrying(error);
    // Counting has rate limits of its own, and the refusal of one prompt says nothing of the next.
    if (!turn.counting && !error.promptFault && !isEcho(error, turn)) this.#record(error);
    if (!next) return false;

    // The model and the code are quoted in the log, since a client chooses one and an upstream the other.
    const { status, code } = error;
    const cause = code === undefined ? status : `${status} ${JSON.stringify(code).slice(0, 80)}`;
    const model = JSON.stringify(target.modelFor(this.#model));
    turn.settings.log.warn(
      `The provider ${labelOf(target)} failed on ${model} with ${cause}. Trying another target.`,
    );
    turn.emit({ type: 'failover', error, target: target.name });
    if (isOutage(error, target)) this.#outage = error;
    this.target = next;
    this.#untried = rest;
    return true;
  }

  /**
   * The client's error when no target is left. If the last fallback merely lacks a feature, the client gets the earlier
   * outage instead, so that it retries a request that is fine.
   */
  lastError(error: unknown): unknown {
    const isLacking = error instanceof GatewayError && error.code === 'unsupported';
    return (isLacking && this.#outage) || error;
  }

  #worthTrying(error: GatewayError): Target[] {
    const { target } = this;
    if (this.#turn.stopped) return [];
    if (isOutage(error, target) || (target.fallback && isUnusable(error))) return this.#untried;
    // A fallback has refused the request itself. Try the targets whose cooldown may be a false alarm.
    return target.fallback ? this.#untried.filter((other) => this.#cooldownOf(other)?.doubtful) : [];
  }

  #record(error: GatewayError): void {
    const { target } = this;
    const outage = isOutage(error, target);
    if (outage || isUnusable(error)) {
      target.health.failure = { at: Date.now(), status: error.status, type: error.type };
    }
    if (!outage || !this.#hasChoice || ONE_ANSWERS_FAULT.includes(error.code)) return;
    target.health.coolDown(this.#askerOf(target), error, this.#turn.settings.cooldownMs, target.weight > 0);
    if (this.#cooldownOf(target)?.doubtful) this.#doubted.push(target);
    // When one prompt fails on several members, the prompt is the likelier cause, so only its conversation avoids them.
    if (this.#doubted.length < 2) return;
    for (const doubted of this.#doubted) doubted.health.narrow(this.#askerOf(doubted));
  }

  #cooldownOf(target: Target): { doubtful: boolean } | undefined {
    return target.health.cooldownOf(this.#askerOf(target));
  }

  #askerOf(target: Target): Asker {
    const turn = this.#turn;
    const ownKey = target.provider.perCaller ? turn.caller?.id : undefined;
    return {
      model: target.modelFor(this.#model),
      account: target.relay ? target.relay.accountOf(turn) : ownKey,
      conversationId: turn.conversationId,
    };
  }
}
