import type { MessagesRequest } from '@turnout/core';

/** These belong to the client's own account, which the upstream never sees. */
const OF_THE_CLIENT = /auth|key|secret|cookie|token$|workspace|organization/;
const LOGIN_BETA = /^oauth-/;

const BETA_OF_EDIT = new Map([
  ['clear_tool_uses_20250919', 'context-management-2025-06-27'],
  ['clear_thinking_20251015', 'context-management-2025-06-27'],
  ['compact_20260112', 'compact-2026-01-12'],
]);

function betasIn(header = ''): string[] {
  return header.split(',').flatMap((beta) => beta.trim() || []);
}

/** The client's `anthropic-*` headers under the operator's own. The betas of both are joined. */
export function headersFor(
  body: MessagesRequest,
  client: Readonly<Record<string, string>>,
  operator: Readonly<Record<string, string>>,
): Record<string, string> {
  const headers: Record<string, string> = { 'anthropic-version': '2023-06-01' };
  for (const [name, value] of Object.entries(client)) if (!OF_THE_CLIENT.test(name)) headers[name] = value;
  delete headers['anthropic-beta'];
  for (const [name, value] of Object.entries(operator)) headers[name.toLowerCase()] = value;
  const betas = new Set([
    ...betasIn(client['anthropic-beta']).filter((beta) => !LOGIN_BETA.test(beta)),
    ...betasIn(headers['anthropic-beta']),
    // A middleware may have added the edit, and a field without its beta is refused.
    ...(body.context_management?.edits ?? []).flatMap(({ type }) => BETA_OF_EDIT.get(type) ?? []),
  ]);
  return betas.size > 0 ? { ...headers, 'anthropic-beta': [...betas].join(',') } : headers;
}
