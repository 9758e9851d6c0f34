import type { GatewayError } from '../errors.ts';
import type { Route } from '../types/exchange.ts';
import { upstreamModelOf } from './routes.ts';

const LONGEST_REST_MS = 60 * 60_000;
/** A glob lets clients invent model ids, so the table is bounded. */
const MAX_MODELS_PER_TARGET = 256;

function retryAfterMs(error: GatewayError): number | undefined {
  const seconds = Number(error.headers['retry-after']);
  return seconds > 0 ? Math.min(seconds * 1000, LONGEST_REST_MS) : undefined;
}

/** Lets a failing target rest, so that conversations do not flap between two prompt caches. */
export class Cooldowns {
  readonly #defaultMs: number;
  readonly #until = new Map<Route, Map<string, number>>();

  constructor(defaultMs: number) {
    this.#defaultMs = defaultMs;
  }

  rest(target: Route, requested: string, error: GatewayError): void {
    const models = this.#until.get(target) ?? new Map<string, number>();
    if (models.size >= MAX_MODELS_PER_TARGET) models.clear();
    models.set(upstreamModelOf(target, requested), Date.now() + (retryAfterMs(error) ?? this.#defaultMs));
    this.#until.set(target, models);
  }

  /** The targets that are not resting. When all are, trying them is better than refusing. */
  available(targets: readonly Route[], requested: string): readonly Route[] {
    const now = Date.now();
    const awake = targets.filter(
      (target) => (this.#until.get(target)?.get(upstreamModelOf(target, requested)) ?? 0) <= now,
    );
    return awake.length > 0 ? awake : targets;
  }
}
