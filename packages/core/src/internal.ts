// Plumbing that Turnout's own packages share, and no provider uses. It is not public, and changes without notice.
export type { Call } from './engine/call.ts';
export { noRouteFor } from './engine/no-route.ts';
export { admitModel, admitRequest, mayAskFor } from './engine/permissions.ts';
export { membersOf } from './engine/pool.ts';
export { Route } from './engine/route.ts';
export { failTurn, serveRoute } from './engine/serve.ts';
export type { Relay, RelayedReply } from './engine/target.ts';
export { knownTurn, type Turn, turnOf } from './engine/turn.ts';
export * from './express/access.ts';
export { isAnthropicCredential } from './express/identify.ts';
export { standaloneRouter } from './express/standalone.ts';
export { asSent } from './history/blocks.ts';
export { isSealed } from './history/signatures.ts';
export { loggerOf } from './options/logger.ts';
export { modelMatcher } from './helpers/model-pattern.ts';
export { KEY_LIKE, REDACTED, secretsOf, shownHeaders, shownUrl, withoutSecrets } from './helpers/redact.ts';
export { stopAt } from './messages/stop-sequences.ts';
export * from './upstream/relaying.ts';
