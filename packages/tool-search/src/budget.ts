import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue } from '@turnout/core/kit';

const MOST_SEARCHES = 32;
const MOST_WORK_MS = 3000;

/** A failed search that is reported to the model. `code` is one of Anthropic's. */
export class SearchFailure extends Error {
  readonly code: string;

  constructor(code: 'invalid_tool_input' | 'too_many_requests' | 'execution_time_exceeded', message: string) {
    super(message);
    this.code = code;
  }
}

/** Bounds all the searches of one attempt, and lets other requests run between their steps. */
export class Budget {
  readonly #signal: AbortSignal;
  #searches = 0;
  #workMs = 0;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  get isSpent(): boolean {
    return this.#searches > MOST_SEARCHES || this.#workMs > MOST_WORK_MS;
  }

  beginSearch(): void {
    if (++this.#searches <= MOST_SEARCHES) return;
    throw new SearchFailure('too_many_requests', `One turn may search ${MOST_SEARCHES} times.`);
  }

  /** Does one short step of work. Only its own time counts, so other requests do not use up the budget. */
  async step<T>(work: () => T): Promise<T> {
    while (isOverdue()) await nextTurn();
    this.#signal.throwIfAborted();
    if (this.#workMs > MOST_WORK_MS) {
      throw new SearchFailure('execution_time_exceeded', 'The search took too long.');
    }
    const start = performance.now();
    try {
      return work();
    } finally {
      this.#workMs += performance.now() - start;
    }
  }
}
