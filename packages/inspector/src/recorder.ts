import { turnOf } from '@turnout/core/internal';
import { lenient } from '@turnout/core/kit';
import { tokenCounter } from '@turnout/count-tokens';
import { callsOf } from './calls.ts';
import { chargeOf } from './cost.ts';
import type { Settings } from './options.ts';
import type { Metrics } from './prometheus.ts';
import { measure } from './prompt/measure.ts';
import { type Finished, recordTurn, type Studied } from './record-turn.ts';
import { ownedId, type Threads } from './threads.ts';
import type { EventOf, Trace } from './trace.ts';
import type { TurnRecord } from './types.ts';

/** Turns finished requests into records. */
export class Recorder {
  readonly #settings: Settings;
  readonly #threads: Threads;
  readonly #metrics: Metrics;
  readonly #defaultCounter = tokenCounter();
  /** The last request of each thread that is still being measured. */
  readonly #pending = new Map<string, Promise<unknown>>();

  constructor(settings: Settings, threads: Threads, metrics: Metrics) {
    this.#settings = settings;
    this.#threads = threads;
    this.#metrics = metrics;
  }

  finish(trace: Trace, end: EventOf<'end'>): void {
    const { asked } = trace;
    if (!trace.counting) for (const call of trace.calls.values()) this.#threads.outcomes.add(call);
    if (asked && !this.#settings.matches(asked.request.model)) return;
    const endedAt = Date.now();
    if (!trace.counting) {
      this.#metrics.request(trace.attempt?.route ?? 'none', end.status, endedAt - trace.startedAt);
    }
    if (!asked) return;

    const key = ownedId(asked.threadId, asked.caller?.id);
    const done = this.#record({ trace, asked, end, endedAt }, this.#pending.get(key))
      .catch((error: unknown) => this.#warn('The inspector lost a turn', error))
      .finally(() => this.#pending.get(key) === done && this.#pending.delete(key));
    this.#pending.set(key, done);
    // The prompt is still in memory, so it must count against the gateway's bound until it has been measured.
    turnOf(trace.req).observers.hold(done);
  }

  /** Prompts are measured side by side, so that no queue of them builds up. Only the records wait in line. */
  async #record(finished: Finished, previous: Promise<unknown> | undefined): Promise<void> {
    const { log, onTurn } = this.#settings;
    const { main, others, rounds } = callsOf(finished.trace, finished.asked);
    const count = finished.trace.count ?? this.#defaultCounter;
    const studied: Studied[] = [];
    for (const call of main ? [...others, main] : others) {
      studied.push({ call, ...(await measure(call, count, log)), charge: chargeOf(call) });
    }
    await previous;
    for (const one of studied) {
      const earlier = one.call === main ? studied.filter(({ call }) => rounds.includes(call)) : [];
      const turn = recordTurn(finished, one, earlier, this.#threads, this.#settings);
      this.#metrics.turn(turn);
      if (onTurn) void this.#tell(turn);
      // `capture()` leaves a promise here, which says whether the turn's file was written.
      const kept = finished.trace.req.res?.locals.turnoutCaptured as Promise<boolean> | undefined;
      void kept?.then((captured) => Object.assign(turn, { captured }));
    }
  }

  async #tell(turn: TurnRecord): Promise<void> {
    try {
      await this.#settings.onTurn?.(structuredClone(turn));
    } catch (error) {
      this.#warn("The inspector's onTurn failed", error);
    }
  }

  #warn(what: string, error: unknown): void {
    this.#settings.log.warn(`${what}: ${lenient.message(error)}`);
  }
}
