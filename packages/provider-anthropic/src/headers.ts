import type { MessagesRequest, ProviderContext, ProviderOptions } from '@turnout/core';
import { betasIn, lenient } from '@turnout/core/kit';
import type { HeaderMap } from './clouds/cloud.ts';
import { FIRST_VERSION } from './clouds/dialect.ts';

/** Headers of the client's own account, which are never sent upstream. */
const OF_THE_CLIENT = /auth|key|secret|cookie|token$|workspace|organization/;
const LOGIN_BETA = /^oauth-/;
const RELAYED = /^(request-id|anthropic-(ratelimit|priority|fast)-.*)$/;

export const BETA_OF_EDIT = new Map([
  ['clear_tool_uses_20250919', 'context-management-2025-06-27'],
  ['clear_thinking_20251015', 'context-management-2025-06-27'],
  ['compact_20260112', 'compact-2026-01-12'],
]);

function betasOfEdits(management: unknown, isSent: (type: string) => boolean = () => true): string[] {
  const types = lenient.records(lenient.record(management).edits).map(({ type }) => lenient.string(type));
  return types.filter(isSent).flatMap((type) => BETA_OF_EDIT.get(type) ?? []);
}

export function withBetas(headers: Readonly<HeaderMap>, betas: readonly string[]): HeaderMap {
  const { 'anthropic-beta': _, ...others } = headers;
  return betas.length > 0 ? { ...others, 'anthropic-beta': [...new Set(betas)].join(',') } : others;
}

/** The operator's headers, with their betas apart: those are added to the client's, and replace none. */
export function splitBetas({ headers = {}, body }: ProviderOptions): { betas: string[]; headers: HeaderMap } {
  const isBeta = ([name]: [string, string]): boolean => name.toLowerCase() === 'anthropic-beta';
  const entries = Object.entries(headers);
  return {
    betas: [
      ...entries.filter(isBeta).flatMap(([, value]) => betasIn(value)),
      ...betasOfEdits(body?.context_management),
    ],
    headers: Object.fromEntries(entries.filter((entry) => !isBeta(entry))),
  };
}

/**
 * The client's `anthropic-*` headers as the host should get them. They are made before the first call, so that a
 * remedy can leave out any beta that the host then refuses.
 */
export function clientHeaders(
  request: MessagesRequest,
  { headers, facts }: ProviderContext,
  renamedBetas: ReadonlyMap<string, string> | undefined,
): HeaderMap {
  const kept = Object.entries(headers).filter(([name]) => !OF_THE_CLIENT.test(name));
  const asked = betasIn(headers['anthropic-beta']).filter((beta) => !LOGIN_BETA.test(beta));
  const native: readonly string[] = facts.native ?? [];
  return withBetas({ 'anthropic-version': FIRST_VERSION, ...Object.fromEntries(kept) }, [
    ...asked.map((beta) => renamedBetas?.get(beta) ?? beta),
    // A middleware may have added the edit, and a field without its beta is refused.
    ...betasOfEdits(request.context_management, (type) => native.includes(type)),
  ]);
}

/** The headers of one call. The operator's betas are added last, where no remedy takes them away. */
export function headersFor(client: Readonly<HeaderMap>, stated: readonly string[]): HeaderMap {
  return withBetas(client, [...betasIn(client['anthropic-beta']), ...stated]);
}

/** The headers of Anthropic's reply that the client gets. */
export function relayedHeaders(headers: Record<string, unknown>): HeaderMap {
  const kept = Object.entries(headers).filter(([name]) => RELAYED.test(name));
  return Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
}
