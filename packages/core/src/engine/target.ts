import { withoutWindowSuffix } from '../helpers/model-pattern.ts';
import type { GatewayError } from '../spec/errors.ts';
import type { CallLabel } from '../spec/events.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Provider } from '../spec/provider.ts';
import type { Route as RouteOptions } from '../spec/routes.ts';
import { defined } from '../spec/values.ts';
import type { Call } from './call.ts';
import { Corrections } from './corrections.ts';
import { Health } from './health.ts';
import { type LastCalls, lastCalls } from './prompt-size.ts';
import type { Turn } from './turn.ts';

/** The start of a reply that is relayed as bytes. The client has been sent nothing yet. */
export interface RelayedReply {
  /** Set when the reply is a failure. */
  failure: GatewayError | undefined;
  deliver(): void;
  discard(): void;
}

/** What passthrough has beside a provider's `stream`. */
export interface Relay {
  /** Tells one credential from another, and holds no secret. Nothing when all callers share one. */
  accountOf(turn: Turn): string | undefined;
  /** Sends the request, and reports to `call`. With `hasFallback`, it waits to see whether a stream begins well. */
  send(turn: Turn, request: MessagesRequest, call: Call, hasFallback: boolean): Promise<RelayedReply>;
}

/** One way to serve a route: its own provider, a member of a pool, or a fallback. */
export class Target {
  /** The same on every replica and after a reload. It stays the same when other members of a pool change. */
  readonly id: string;
  readonly name: string;
  /** The route's options, with this target's provider, facts and effort. */
  readonly options: RouteOptions;
  readonly provider: Provider;
  readonly relay: Relay | undefined;
  /** Where its calls go, as events tell it. */
  readonly address: Pick<CallLabel, 'host' | 'url' | 'preset'>;
  /** Its share of a pool's conversations. 0 outside a pool. */
  readonly weight: number;
  readonly fallback: boolean;
  corrections = new Corrections();
  health = new Health();
  lastCalls: LastCalls = lastCalls();

  constructor(options: RouteOptions, place: Pick<Target, 'id' | 'name' | 'weight' | 'fallback'>) {
    this.id = place.id;
    this.name = place.name;
    this.weight = place.weight;
    this.fallback = place.fallback;
    this.options = options;
    this.provider = options.provider;
    this.relay = (options.provider as { relay?: Relay }).relay;
    const { url, preset } = options.provider.describe?.() ?? {};
    this.address = defined({ host: URL.parse(url ?? '')?.host, url, preset });
  }

  /** The upstream's id of the model that a client asked for. */
  modelFor(requested: string): string {
    const { upstreamModel } = this.options;
    const id = upstreamModel ?? withoutWindowSuffix(requested);
    return (id && this.provider.modelId?.(id, upstreamModel !== undefined)) || id;
  }
}
