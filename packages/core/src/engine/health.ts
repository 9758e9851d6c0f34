import { LRUCache } from 'lru-cache';
import type { GatewayError } from '../spec/errors.ts';
import type { Cooldown, TargetStatus } from '../spec/routes.ts';

const LONGEST_COOLDOWN_MS = 60 * 60_000;
/** Clients choose model ids and credentials, so the table is bounded. */
const MOST_COOLDOWNS = 1024;
/** The host could not be reached at all, whatever the prompt. */
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

/** Whose turn met a target. */
export interface Asker {
  model: string;
  /** Set when the target is used with the asker's own credential. */
  account: string | undefined;
  conversationId: string;
}

interface Entry extends Cooldown {
  /** One prompt or one connection may have caused the failure, so the target may well be healthy. */
  doubtful: boolean;
  /** The conversation that met the failure, as long as no other has. */
  conversationId: string | undefined;
}

const keyOf = ({ model, account = '' }: Asker): string => `${account}\n${model}`;

function isDoubtful({ status, code = '', headers }: GatewayError): boolean {
  return (
    status >= 500 && status !== 503 && status !== 529 && !UNREACHABLE.test(code) && !headers['retry-after']
  );
}

/**
 * A target's last success, last failure and cooldowns. A cooldown keeps conversations from flapping between prompt
 * caches.
 */
export class Health {
  answeredAt: number | undefined;
  failure: TargetStatus['failure'];
  readonly #cooldowns = new LRUCache<string, Entry>({ max: MOST_COOLDOWNS });

  /** Starts a cooldown. In a pool the next member serves the same model, so a needless one costs only cache hits. */
  coolDown(asker: Asker, error: GatewayError, defaultMs: number, inPool: boolean): void {
    const earlier = this.#current(asker);
    const doubtful = isDoubtful(error);
    const alone = doubtful && (!earlier || earlier.conversationId === asker.conversationId);
    const seconds = Number(error.headers['retry-after']);
    const length = seconds > 0 ? Math.min(seconds * 1000, LONGEST_COOLDOWN_MS) : defaultMs;
    const shared = asker.account === undefined ? 'everyone' : 'credential';
    this.#cooldowns.set(keyOf(asker), {
      model: asker.model,
      until: Date.now() + length,
      status: error.status,
      scope: alone && !inPool ? 'conversation' : shared,
      doubtful,
      conversationId: alone ? asker.conversationId : undefined,
    });
  }

  /** Limits the cooldown to this conversation, unless another has met the same failure. */
  narrow(asker: Asker): void {
    const entry = this.#current(asker);
    if (entry?.conversationId === asker.conversationId) entry.scope = 'conversation';
  }

  /** The target has answered this asker, so the cooldown that applied to it is over. */
  recovered(asker: Asker): void {
    if (this.cooldownOf(asker)) this.#cooldowns.delete(keyOf(asker));
  }

  /** Clears the failures that were due to the key, since a reload may have replaced it. */
  forgetKey(): void {
    const refused = [...this.#cooldowns].filter(([, { status }]) => status >= 401 && status <= 403);
    for (const [key] of refused) this.#cooldowns.delete(key);
  }

  cooldownOf(asker: Asker): { doubtful: boolean } | undefined {
    const entry = this.#current(asker);
    return entry?.scope !== 'conversation' || entry.conversationId === asker.conversationId
      ? entry
      : undefined;
  }

  cooldowns(): Cooldown[] {
    return [...this.#cooldowns.values()]
      .filter(({ until }) => until > Date.now())
      .map(({ model, until, status, scope }) => ({ model, until, status, scope }));
  }

  #current(asker: Asker): Entry | undefined {
    const entry = this.#cooldowns.peek(keyOf(asker));
    return entry && entry.until > Date.now() ? entry : undefined;
  }
}
