import { LRUCache } from 'lru-cache';
import { faultOf } from './fault.ts';
import type { Fault } from './page/browser/faults.ts';
import type { Call } from './trace.ts';

const KEPT_CALLS = 10;
/** A client that left a stream after this long, with less than a token for each second, gave up on a silent host. */
const PATIENCE_SECONDS = 60;

/** How a call ended. One with no `fault` was answered to its end. */
export interface Outcome {
  at: number;
  status: number;
  fault?: Fault;
}

type Address = Pick<Call, 'route' | 'target' | 'url'>;

export const addressOf = ({ route, target, url = '' }: Address): string =>
  `${route}\n${target}\n${URL.parse(url)?.host}`;

/** Nothing for a call that says nothing of its target: a cancelled one, or one whose own prompt was refused. */
function outcomeOf(call: Call): Outcome | undefined {
  const { ending, bill, sentAt, endedAt: at = sentAt } = call;
  if (ending?.cancelled) {
    const seconds = (at - sentAt) / 1000;
    const gaveUp =
      call.request?.stream && seconds > Math.max(PATIENCE_SECONDS, bill?.usage.output_tokens ?? 0);
    return gaveUp ? { at, status: 499, fault: 'silent' } : undefined;
  }
  if (!ending?.error) return ending && bill && { at, status: 200 };
  const { error } = ending;
  const fault = faultOf(error, call);
  const isOwn = error.promptFault || fault === 'refused' || fault === 'too_large';
  return isOwn ? undefined : { at, status: error.status, fault };
}

/** How the last calls of each target ended, oldest first. */
export class Outcomes {
  readonly #byAddress = new LRUCache<string, Outcome[]>({ max: 1024 });
  /** The default passthrough is no route's target, so it is known only from its calls. */
  passthrough: (Address & Pick<Call, 'provider'>) | undefined;

  add(call: Call): void {
    const { route, target, provider, url } = call;
    if (route === 'passthrough') this.passthrough = { route, target, provider, url };
    const outcome = outcomeOf(call);
    if (outcome) this.#byAddress.set(addressOf(call), [...this.of(call), outcome].slice(-KEPT_CALLS));
  }

  of(address: Address): Outcome[] {
    return this.#byAddress.get(addressOf(address)) ?? [];
  }
}
