import type { Turn } from '../engine/turn.ts';
import { GatewayError } from '../spec/errors.ts';

function shutDown(turn: Turn): void {
  turn.stop(new GatewayError(529, 'The gateway is shutting down. Try again.', { code: 'shutdown' }));
}

/** The turns of a gateway that have not ended. One can outlive its connection, while a cut reply is counted. */
export class OpenTurns {
  readonly #turns = new Set<Turn>();
  readonly #signal: AbortSignal | undefined;

  /** Aborting `signal` stops them all. */
  constructor(signal?: AbortSignal) {
    this.#signal = signal;
    signal?.addEventListener('abort', () => this.#turns.forEach(shutDown));
  }

  add(turn: Turn): void {
    this.#turns.add(turn);
    turn.watchClose();
    void turn.ended?.then(() => this.#turns.delete(turn));
    if (this.#signal?.aborted) shutDown(turn);
  }

  async idle(): Promise<void> {
    while (this.#turns.size > 0) await Promise.all([...this.#turns].flatMap(({ ended }) => ended ?? []));
  }
}
