import { setBounded } from '../helpers/bounded.ts';
import type { GatewayError } from '../spec/errors.ts';
import type { Rest } from '../spec/routes.ts';
import type { Way } from './routes.ts';

const LONGEST_REST_MS = 60 * 60_000;
/** Clients choose model ids and credentials, so each way's table is bounded. */
const MOST_RESTS = 1024;
/** The host could not be reached at all, whatever the prompt. */
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

/** Whose turn met a way. */
export interface Asker {
  model: string;
  /** Set when the way is used with the asker's own credential. */
  account: string | undefined;
  conversationId: string;
}

interface Entry extends Rest {
  /** One prompt or one connection may have caused the failure, so the way may well be healthy. */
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

/** Lets a failing way rest, so that conversations do not flap between two prompt caches. */
export class Rests {
  readonly #defaultMs: number;
  readonly #tables = new Map<Way, Map<string, Entry>>();

  constructor(defaultMs: number) {
    this.#defaultMs = defaultMs;
  }

  begin(way: Way, asker: Asker, error: GatewayError): void {
    const table = this.#tables.get(way) ?? new Map<string, Entry>();
    this.#tables.set(way, table);
    const earlier = this.#current(way, asker);
    const doubtful = isDoubtful(error);
    const alone = doubtful && (!earlier || earlier.conversationId === asker.conversationId);
    const seconds = Number(error.headers['retry-after']);
    const length = seconds > 0 ? Math.min(seconds * 1000, LONGEST_REST_MS) : this.#defaultMs;
    const shared = asker.account === undefined ? 'everyone' : 'credential';

    const entry: Entry = {
      model: asker.model,
      until: Date.now() + length,
      status: error.status,
      // In a pool the next member serves the same model, so there a needless rest costs only a cache.
      scope: alone && way.weight === 0 ? 'conversation' : shared,
      doubtful,
      conversationId: alone ? asker.conversationId : undefined,
    };
    setBounded(table, keyOf(asker), entry, MOST_RESTS);
  }

  /** Lets only this conversation avoid the way, if no other has met its failure. */
  narrow(way: Way, asker: Asker): void {
    const entry = this.#current(way, asker);
    if (entry?.conversationId === asker.conversationId) entry.scope = 'conversation';
  }

  /** The way has answered this asker, so the rest that applied to it is over. */
  end(way: Way, asker: Asker): void {
    if (this.of(way, asker)) this.#tables.get(way)?.delete(keyOf(asker));
  }

  /** The rest that applies to this asker, if any. */
  of(way: Way, asker: Asker): { doubtful: boolean } | undefined {
    const entry = this.#current(way, asker);
    return entry?.scope !== 'conversation' || entry.conversationId === asker.conversationId
      ? entry
      : undefined;
  }

  list(way: Way): Rest[] {
    return [...(this.#tables.get(way)?.values() ?? [])]
      .filter(({ until }) => until > Date.now())
      .map(({ model, until, status, scope }) => ({ model, until, status, scope }));
  }

  #current(way: Way, asker: Asker): Entry | undefined {
    const entry = this.#tables.get(way)?.get(keyOf(asker));
    return entry && entry.until > Date.now() ? entry : undefined;
  }
}
