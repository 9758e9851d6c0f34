import type { Client, TurnRecord, WasteCause } from '../../types.ts';
import { listed } from './format.ts';

interface Cause {
  /** What changed, for the causes that are a change. */
  subject?: string;
  /** What happened, for the others. */
  event?: string;
  cure: string;
}

const CAUSES: Record<WasteCause, Cause> = {
  system_changed: {
    subject: 'the system text',
    cure: 'Keep times, counters and ids out of the system text: look at what hooks and middlewares add to it.',
  },
  tools_changed: {
    subject: 'the tool definitions',
    cure: 'Keep the tools and their order fixed: connect MCP servers before you start, and turn off one that keeps changing.',
  },
  messages_changed: {
    subject: 'the earlier history',
    cure: 'One miss is normal after a context edit or a compaction. If it repeats, look for what rewrites old messages, and make edits rarer and larger.',
  },
  model_changed: {
    subject: 'the model',
    cure: 'Each model has its own cache. Stay on one, or compact before you switch. If you did not switch, see whether a rule or a fallback did.',
  },
  credential_changed: {
    subject: 'the account',
    cure: 'Each account has its own cache. Stay on one key, and see whether a failing target sends turns to another.',
  },
  expired: {
    event: 'the cache had expired',
    cure: 'Compact before a long pause, or keep pauses shorter than the countdown.',
  },
  unmarked: {
    event: 'the history had no cache mark',
    cure: 'Claude caches a prompt only as far as its last mark. Add cache_control: { type: "ephemeral" } at the top level of the request, or to its last message.',
  },
  unknown: {
    event: 'the host reported no cache hit, though the prompt had not changed',
    cure: 'Keep the thinking and effort settings fixed. If they are, the host may spread turns over several machines, or a proxy may hide its cache.',
  },
  unfinished: {
    event: 'a turn was cancelled or broke off',
    cure: 'The provider charges for the prompt even so. If you did not cancel these, look for timeouts and a failing target.',
  },
};

/** How each client asks for Claude's 1-hour cache. Codex cannot. */
const HOUR_CACHE: Partial<Record<Client, string>> = {
  'claude-code': 'set ENABLE_PROMPT_CACHING_1H=1',
  sdk: 'add ttl: "1h" to cache_control',
};

/** With a `turn`, the cure also has what holds only for its model and its client. */
export function cureOf(cause: WasteCause, turn?: Pick<TurnRecord, 'client' | 'upstreamModel'>): string {
  const how = cause === 'expired' && turn?.upstreamModel.includes('claude') && HOUR_CACHE[turn.client];
  return CAUSES[cause].cure + (how ? ` If you often pause, use Claude's 1-hour cache: ${how}.` : '');
}

/** Such as "the tool definitions and the system text changed". */
export function whatChanged(causes: readonly WasteCause[]): string {
  const subjects = causes.flatMap((cause) => CAUSES[cause].subject ?? []);
  const events = causes.flatMap((cause) => CAUSES[cause].event ?? []);
  return [...events, ...(subjects.length > 0 ? [`${listed(subjects)} changed`] : [])].join(', and ');
}

/** Names the turn that first sent a message of the prompt of `turns[index]`, such as "turn 12". */
export function turnOfMessage(turns: readonly TurnRecord[], index: number, message: number): string {
  const first = turns.findLastIndex((turn, at) => at <= index && turn.messages <= message) + 1;
  const { turn = 1 } = turns[Math.min(first, index)] ?? {};
  return first === 0 && turn > 1 ? `turn ${turn} or earlier` : `turn ${turn}`;
}
