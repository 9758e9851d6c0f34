// Plumbing that Turnout's own packages share, and no provider uses. It is not public, and changes without notice.
export type { Bill } from './engine/bill.ts';
export type { Relay, RelayJob } from './engine/routes.ts';
export { type HttpTurn, turnOf } from './express/http-turn.ts';
export { standaloneRouter } from './express/standalone.ts';
export { asSent } from './history/blocks.ts';
export { fingerprint } from './history/fingerprint.ts';
export { type HistoryMeter, historyMeter } from './history/history-meter.ts';
export { isSealed } from './history/signatures.ts';
export { cutAtSummary, summaryBlock } from './history/summary.ts';
export { loggerOf } from './options/logger.ts';
export { modelMatcher } from './helpers/model-pattern.ts';
export { decompressor } from './upstream/decompressor.ts';
export { socketsTo } from './upstream/connections.ts';
export { eventReader } from './upstream/event-reader.ts';
export { checkField } from './messages/check.ts';
export { foldReply } from './messages/fold.ts';
