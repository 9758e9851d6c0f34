import type { GatewayError } from '../spec/errors.ts';
import type { PlannedCall } from '../spec/events.ts';
import type { Usage } from '../spec/messages.ts';
import type { FinishPart } from '../spec/parts.ts';
import type { ProviderContext } from '../spec/provider.ts';
import type { Attempt } from './attempt.ts';
import { Call } from './call.ts';
import { Meter } from './meter.ts';
import { providerContext } from './plan.ts';
import type { PromptSize } from './prompt-size.ts';

/**
 * The calls behind one `provider.stream()`. There is usually one, and one more for each remedy. The provider tells of
 * them through its context.
 */
export class ProviderCalls {
  readonly context: ProviderContext;
  readonly prompt: PromptSize;
  readonly #attempt: Attempt;
  readonly #controller = new AbortController();
  #plan: PlannedCall;
  #call: Call | undefined;

  constructor(attempt: Attempt, plan: PlannedCall) {
    this.#attempt = attempt;
    this.#plan = plan;
    this.prompt = attempt.sizeOf(plan.request);
    const context = providerContext(attempt, this.#controller.signal);
    this.context = {
      ...context,
      willSend: (request) => void (this.#plan = { ...plan, request }),
      sending: () => {
        if (this.#call?.isSent) this.#next();
        return this.current.sending();
      },
      heard: (upstreamRequestId) => {
        this.current.heard(upstreamRequestId);
        attempt.heard();
      },
      report: (event) => {
        if (event.type === 'remedy') this.#next(event.refusal);
        context.report(event);
      },
    };
    attempt.openCalls.add(this);
    // A provider that never calls `sending` is taken to have made its call by its first `await`.
    process.nextTick(() => this.#plan === plan && this.current.announce());
  }

  /** The call that is under way. Its event is sent as late as may be, so that it shows what is really sent. */
  get current(): Call {
    return (this.#call ??= new Call(this.#attempt.turn, this.#plan, this.newMeter()));
  }

  newMeter(): Meter {
    return new Meter(this.prompt, this.#attempt.countSafely);
  }

  /** Ends the call normally. The connection is not aborted, so that the next call can reuse it. */
  finish(part?: FinishPart): Promise<Usage> {
    this.#attempt.openCalls.delete(this);
    return this.current.finish(part?.usage, { stop_reason: part?.reason, ...part?.delta });
  }

  /** Finishes while the upstream is still writing. */
  stop(): Promise<Usage> {
    this.#controller.abort();
    return this.finish();
  }

  fail(error: GatewayError): void {
    this.current.fail(error);
    this.cancel();
  }

  cancel(): void {
    if (!this.#attempt.openCalls.delete(this)) return;
    this.current.cancel();
    this.#controller.abort();
  }

  #next(refusal?: GatewayError): void {
    if (!this.#attempt.openCalls.has(this)) return;
    if (refusal) this.current.fail(refusal);
    else this.current.close();
    this.#call = undefined;
  }
}
