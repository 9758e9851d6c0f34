import { hash } from 'node:crypto';
import * as v from 'valibot';
import { providerSchema } from '../options/define-provider.ts';
import { checkOptions, optionsSchema } from '../options/options.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Provider } from '../spec/provider.ts';
import type { PoolMember } from '../spec/routes.ts';
import { isRecord } from '../spec/values.ts';

/** One member of a pool. `id` is the same on every replica, and stays the same when other members change. */
export interface Member extends PoolMember {
  weight: number;
  id: string;
}

// A registered symbol, since a plugin may bring its own copy of this package.
const MEMBERS = Symbol.for('turnout.pool');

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

const listedIn = (provider: Provider): Member[] | undefined =>
  (provider as { [MEMBERS]?: Member[] })[MEMBERS];

/** The members of a pool. Any other provider is its own only member, with no weight. */
export function membersOf(provider: Provider): readonly Member[] {
  return listedIn(provider) ?? withIds([{ provider, weight: 0 }]);
}

/** A pool within a pool shares its weight among its own members. */
function flatten({ provider, weight = 1, name }: PoolMember): Omit<Member, 'id'>[] {
  const inner = listedIn(provider);
  if (!inner) return [{ provider, weight, name }];
  const total = inner.reduce((sum, member) => sum + member.weight, 0);
  return inner.map((member) => ({
    ...member,
    name: member.name ?? name,
    weight: (weight * member.weight) / total,
  }));
}

function withIds(members: readonly Omit<Member, 'id'>[]): Member[] {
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
export function ranked<T extends Pick<Member, 'id' | 'weight'>>(
  members: readonly T[],
  conversationId: string,
): T[] {
  const scored = members.map((member) => {
    const bits = hash('sha256', `${conversationId}\n${member.id}`, 'buffer').readUIntBE(0, 6);
    return { member, score: -member.weight / Math.log((bits + 0.5) / 2 ** 48) };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ member }) => member);
}

/**
 * Several providers of one model. A conversation stays on one member, so that its cache holds, and moves only while
 * that member is on cooldown.
 *
 * @example { model: 'gpt-*', provider: pool([openai, { provider: azure, weight: 2 }]) }
 */
export function pool(members: readonly (Provider | PoolMember)[]): Provider {
  checkOptions('pool', schema, members);
  const listed = withIds(
    members.flatMap((member) => flatten('stream' in member ? { provider: member } : member)),
  );
  const provider: Provider = {
    name: 'pool',
    stream() {
      const message = 'A pool has no stream of its own. Name it in a route, and the gateway picks a member.';
      throw new GatewayError(500, message, { retryable: false });
    },
  };
  return Object.assign(provider, { [MEMBERS]: listed });
}
