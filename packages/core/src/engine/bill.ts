import { mergeUsage } from '../helpers/usage.ts';
import type { CallLabel, TurnEvent } from '../spec/events.ts';
import type { Usage } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';

/** Bounds the events that one reply's `usage.iterations` can cause. */
const MOST_ITERATIONS = 256;

/** The entries of `usage.iterations` that stand for work which the top-level counts leave out. */
const EXTRA_WORK: unknown[] = ['compaction', 'advisor_message', 'earlier_call'];
const isExtra = (entry: unknown): entry is Record<string, unknown> =>
  isRecord(entry) && EXTRA_WORK.includes(entry.type);

/** Reports what one call cost, exactly once. Mapped routes and passthrough both use it, so their sums agree. */
export class Bill {
  readonly label: CallLabel;
  readonly settled: Promise<void>;
  upstreamRequestId: string | undefined;
  readonly #emit: (event: TurnEvent) => void;
  #resolve: (() => void) | undefined;
  #silent = true;

  constructor(label: CallLabel, emit: (event: TurnEvent) => void) {
    this.label = label;
    this.#emit = emit;
    this.settled = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  /** Says that content has come. */
  content(): void {
    if (this.#silent) this.#emit({ type: 'first_token', callId: this.label.callId });
    this.#silent = false;
  }

  /** With no usage, the call was refused and cost nothing. Only the first settlement counts. */
  settle(usage?: Usage, { estimated = false, partial = false } = {}): void {
    const resolve = this.#resolve;
    if (!resolve) return;
    this.#resolve = undefined;
    resolve();
    if (!usage) return;
    const { label, upstreamRequestId } = this;
    const common = { type: 'usage', ...label, ...(upstreamRequestId && { upstreamRequestId }) } as const;
    const iterations: unknown[] = Array.isArray(usage.iterations) ? usage.iterations : [];
    for (const [index, entry] of iterations.filter(isExtra).slice(0, MOST_ITERATIONS).entries()) {
      const model = typeof entry.model === 'string' ? entry.model : label.model;
      this.#emit({
        ...common,
        callId: `${label.callId}_${index}`,
        model,
        usage: mergeUsage(entry),
        side: true,
      });
    }
    this.#emit({ ...common, usage, ...(estimated && { estimated }), ...(partial && { partial }) });
  }
}
