// Plumbing that Turnout's own packages share. It is no part of the public API, and changes without notice.
export { factsOf } from './gateway/facts.ts';
export { upstreamModelOf } from './gateway/routes.ts';
export { asSent, withoutBlocks } from './history/blocks.ts';
export { isSealed, SUMMARY_TAG } from './history/signatures.ts';
export { cutAtSummary, cutForProvider, isOurSummary } from './history/summary.ts';
export { LIMITS } from './limits.ts';
export { defaultLogger } from './logger.ts';
export { isExactId, modelMatcher, withoutWindowSuffix } from './model-pattern.ts';
export { emit } from './observe.ts';
export {
  checkOptions,
  EFFORTS,
  effortSchema,
  modelPatternSchema,
  modelsSchema,
  NOT_AWAITED,
  OptionsError,
  optionsSchema,
  positiveInteger,
} from './options.ts';
export { isOverdue } from './pace.ts';
export { sendError, sendJson } from './reply/send.ts';
export { newId } from './reply/tool-ids.ts';
export { mergeUsage, promptTokens } from './reply/usage.ts';
export { readRequest } from './request/body.ts';
export { checkField } from './request/check.ts';
export { endpointOf } from './request/endpoint.ts';
export { stateOf } from './request/state.ts';
export { eventReader } from './upstream/post-sse.ts';
export {
  baseUrlSchema,
  type Credential,
  credentialOf,
  endpointUrl,
  envNameSchema,
  factsFrom,
  providerEntries,
} from './upstream/provider-options.ts';
export { redact, secretsIn, withoutSecrets } from './upstream/redact.ts';
export { shortName } from './upstream/tool-names.ts';
export { defined, digest, isPromise, isRecord, messageOf, parseJson, stackOf } from './values.ts';
export { fingerprint } from './history/fingerprint.ts';
export { forClaude, SEARCH_ID_PREFIX } from './history/for-claude.ts';
export { transportError } from './upstream/post.ts';
export { decompressor } from './upstream/decompressor.ts';
export { type HistoryMeter, historyMeter } from './history/history-meter.ts';
export { pairedTurns, type Turn } from './history/paired-turns.ts';
export {
  isAllText,
  joinText,
  type Piece,
  piecesOf,
  piecesOfBlock,
  resultPieces,
  type Senses,
} from './history/pieces.ts';
export { type ReportedUsage, splitUsage } from './upstream/split-usage.ts';
export * from './upstream/wire.ts';
