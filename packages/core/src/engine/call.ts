import { lenient, type Wire } from '../helpers/lenient.ts';
import { mergeUsage } from '../helpers/usage.ts';
import type { GatewayError } from '../spec/errors.ts';
import type { CallLabel, PlannedCall, TurnEvent, WireEvent } from '../spec/events.ts';
import type { Usage } from '../spec/messages.ts';
import { defined, isRecord, newId } from '../spec/values.ts';
import type { Meter } from './meter.ts';
import type { Turn } from './turn.ts';

/** Bounds the events that one reply's `usage.iterations` can cause. */
const MOST_ITERATIONS = 256;

/** The codes of timeouts that happen before the upstream has received the prompt, and so cost nothing. */
const NEVER_SENT: unknown[] = ['UND_ERR_CONNECT_TIMEOUT', 'api_key'];

/** The codes of a key or a cloud's credential that could not be had. */
const NO_CREDENTIAL: unknown[] = ['api_key', 'cloud_credential'];

/** The entries of `usage.iterations` that stand for work which the top-level counts leave out. */
const EXTRA_WORK: unknown[] = ['compaction', 'advisor_message'];
const isExtra = (entry: unknown): entry is Record<string, unknown> =>
  isRecord(entry) && EXTRA_WORK.includes(entry.type);

/**
 * One request to an upstream. It sends one `call` event, at most one `usage`, and one `call_end`.
 * Providers and passthrough both report here, so their bills agree.
 */
export class Call {
  readonly meter: Meter;
  /** Whether its request has gone out, as far as the provider tells. */
  isSent = false;
  readonly #turn: Turn;
  readonly #label: CallLabel;
  readonly #done = Promise.withResolvers<void>();
  /** The `call` event, until it is sent. */
  #opening: TurnEvent | undefined;
  #upstreamRequestId: string | undefined;
  #isAccepted = false;
  #hasContent = false;
  readonly #declined: (string | null)[] = [];
  #isOver = false;

  constructor(turn: Turn, plan: PlannedCall, meter: Meter) {
    const { request, facts, route: _route, side: _side, caller: _caller, ...label } = plan;
    this.meter = meter;
    this.#turn = turn;
    this.#label = { callId: newId('call'), ...label };
    this.#opening = { type: 'call', request, facts, ...this.#label };
    turn.observers.hold(this.#done.promise);
  }

  /** Sends the `call` event, once. Any other sign of a request sends it too. */
  announce(): void {
    const opening = this.#opening;
    this.#opening = undefined;
    if (opening) this.#turn.emit(opening);
  }

  /** Says that the request goes out now. While something records the turn, returns the function that feeds it. */
  sending(): ((event: WireEvent) => void) | undefined {
    const { observers } = this.#turn;
    const { callId } = this.#label;
    this.announce();
    this.isSent = true;
    return observers.wireListeners.length > 0
      ? (event) => observers.emitWire({ ...event, callId })
      : undefined;
  }

  /** Says that the upstream has answered. If it took the call, that may cost money from now on. */
  heard(upstreamRequestId?: string, isAccepted = true): void {
    this.announce();
    this.#isAccepted ||= isAccepted;
    this.#upstreamRequestId = upstreamRequestId ?? this.#upstreamRequestId;
  }

  /** Says that content has come. A `fallback` block stands for a model that declined, before the one that answers. */
  content(block?: Wire): void {
    this.announce();
    if (block?.type === 'fallback') return this.#decline(block.trigger);
    if (!this.#hasContent) this.#turn.emit({ type: 'first_token', callId: this.#label.callId });
    this.#hasContent = this.#isAccepted = true;
  }

  /** `ending` has the `stop_reason` and `stop_details` of the message. */
  async finish(final?: Partial<Usage>, ending: Wire = {}): Promise<Usage> {
    this.announce();
    if (ending.stop_reason === 'refusal' && !this.#hasContent) this.#decline(ending.stop_details);
    const wasOver = this.#isOver;
    this.#isOver = true;
    const usage = await this.meter.total(final);
    if (!wasOver) this.#end(usage);
    return usage;
  }

  /** The upstream has the prompt, so a call that is given up is still charged. */
  cancel(): void {
    this.#endEarly(true, { cancelled: true });
  }

  /** Ends a failed call. One that the upstream refused is free, but one that broke off or timed out may be charged. */
  fail(error: GatewayError): void {
    if (this.#opening && NO_CREDENTIAL.includes(error.code)) {
      // No request went out, so observers hear of no call.
      this.#opening = undefined;
      this.#isOver = true;
      return this.#done.resolve();
    }
    const isSilent = error.status === 504 && !NEVER_SENT.includes(error.code);
    const brokeOff = error.body === undefined && (isSilent || (this.#isAccepted && error.status >= 500));
    this.#upstreamRequestId =
      error.upstreamRequestId ?? this.#upstreamRequestId ?? error.headers['request-id'];
    this.#endEarly(this.meter.hasBegun || brokeOff, { error });
  }

  /** Ends a call that cost nothing, such as a count of tokens, or one that the provider follows with another. */
  close(): void {
    this.#endEarly(this.meter.hasBegun, {});
  }

  #decline(details: unknown): void {
    const category = lenient.string(lenient.record(details).category) || null;
    if (this.#declined.length < MOST_ITERATIONS) this.#declined.push(category);
  }

  #endEarly(isBilled: boolean, ending: { cancelled?: true; error?: GatewayError }): void {
    if (this.#isOver) return;
    this.announce();
    this.#isOver = true;
    const turn = this.#turn;
    if (!isBilled || turn.counting || turn.observers.isEmpty) return this.#end(undefined, ending);
    void this.meter.total().then((usage) => this.#end(usage, ending));
  }

  #end(usage: Usage | undefined, ending?: { cancelled?: true; error?: GatewayError }): void {
    const turn = this.#turn;
    const upstreamRequestId = this.#upstreamRequestId;
    const label = { ...this.#label, ...(upstreamRequestId && { upstreamRequestId }) };
    if (upstreamRequestId) turn.outcome.upstreamRequestId = upstreamRequestId;
    if (usage) {
      const iterations: unknown[] = Array.isArray(usage.iterations) ? usage.iterations : [];
      // These multiply the price of the whole call, and only the top level states them.
      const { speed, inference_geo, service_tier } = usage;
      const terms = defined({ speed, inference_geo, service_tier });
      for (const [index, entry] of iterations.filter(isExtra).slice(0, MOST_ITERATIONS).entries()) {
        const model = typeof entry.model === 'string' ? entry.model : label.model;
        const callId = `${label.callId}_${index}`;
        turn.emit({ type: 'usage', ...label, callId, model, usage: mergeUsage(terms, entry), side: true });
      }
      const marks = { ...(this.meter.estimated && { estimated: true }), ...(ending && { partial: true }) };
      turn.emit({
        type: 'usage',
        ...label,
        usage,
        ...marks,
        ...(this.#declined.length > 0 && { declined: this.#declined }),
      });
    }
    turn.emit({ type: 'call_end', ...label, ...ending });
    this.#done.resolve();
  }
}
