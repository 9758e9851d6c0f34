import { hash } from 'node:crypto';
import * as v from 'valibot';
import { providerSchema } from '../options/define-provider.ts';
import { checkOptions, optionsSchema } from '../options/options.ts';
import type { Provider } from '../spec/provider.ts';
import type { PoolMember } from '../spec/routes.ts';
import { isRecord } from '../spec/values.ts';

/** One member of a pool. `id` is the same on every replica, and stays the same when other members change. */
export interface Seat extends PoolMember {
  weight: number;
  id: string;
}

// A registered symbol, since a plugin may bring its own copy of this package.
const SEATS = Symbol.for('turnout.pool');

/** `passthrough()` is a function as well as a provider. */
export const anyProviderSchema: v.GenericSchema = v.lazy((input) =>
  typeof input === 'function' && 'stream' in input ? v.unknown() : providerSchema,
);

const memberSchema = optionsSchema({
  provider: anyProviderSchema,
  weight: v.optional(v.pipe(v.number(), v.finite(), v.gtValue(0, 'expected a weight above 0'))),
  name: v.optional(v.pipe(v.string(), v.nonEmpty())),
});
const schema = v.pipe(
  v.array(
    v.lazy((input) => (isRecord(input) && !('stream' in input) ? memberSchema : anyProviderSchema)),
    'expected a list of providers',
  ),
  v.nonEmpty('expected at least one provider'),
);

export function seatsOf(provider: Provider): readonly Seat[] | undefined {
  return (provider as { [SEATS]?: Seat[] })[SEATS];
}

/** A pool within a pool shares its weight among its own members. */
function flatten({ provider, weight = 1, name }: PoolMember): Omit<Seat, 'id'>[] {
  const inner = seatsOf(provider);
  if (!inner) return [{ provider, weight, name }];
  const total = inner.reduce((sum, seat) => sum + seat.weight, 0);
  return inner.map((seat) => ({ ...seat, name: seat.name ?? name, weight: (weight * seat.weight) / total }));
}

function withIds(members: readonly Omit<Seat, 'id'>[]): Seat[] {
  const seen = new Map<string, number>();
  return members.map((member) => {
    const { url, credential } = member.provider.describe?.() ?? {};
    const label = [member.name ?? member.provider.name, url, credential?.source].join(' ');
    // Members that look alike are told apart by their order.
    const twins = seen.get(label) ?? 0;
    seen.set(label, twins + 1);
    return { ...member, id: `${label} ${twins}` };
  });
}

/**
 * The members in a conversation's order of preference, by weighted rendezvous hashing. It needs no shared state,
 * and when a member is left out, only the conversations that preferred it move.
 */
export function ranked<T extends Pick<Seat, 'id' | 'weight'>>(
  seats: readonly T[],
  conversationId: string,
): T[] {
  const scored = seats.map((seat) => {
    const bits = hash('sha256', `${conversationId}\n${seat.id}`, 'buffer').readUIntBE(0, 6);
    return { seat, score: -seat.weight / Math.log((bits + 0.5) / 2 ** 48) };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ seat }) => seat);
}

/**
 * Several ways to one model. A conversation stays on one member, so that its cache holds, and moves only while
 * that member rests.
 *
 * @example { model: 'gpt-*', provider: pool([openai, { provider: azure, weight: 2 }]) }
 */
export function pool(members: readonly (Provider | PoolMember)[]): Provider {
  checkOptions('pool', schema, members);
  const seats = withIds(
    members.flatMap((member) => flatten('stream' in member ? { provider: member } : member)),
  );
  const first = (seats[0] as Seat).provider;
  // A gateway takes the seats as targets. These methods serve a plugin that calls the pool as one provider.
  const provider: Provider = {
    name: 'pool',
    defaults: first.defaults,
    model: (id) => first.model?.(id),
    stream: (request, context) =>
      (ranked(seats, context.conversationId)[0] as Seat).provider.stream(request, context),
  };
  return Object.assign(provider, { [SEATS]: seats });
}
