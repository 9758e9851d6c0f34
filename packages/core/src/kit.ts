// `@turnout/core/kit`: what plugins are built from. All of it is public: see `docs/reference/plugin-api.md`.
export { LIMITS } from './spec/limits.ts';
export { defined, digest, isRecord, newId } from './spec/values.ts';
export * from './helpers/index.ts';
export * from './history/index.ts';
export * from './options/index.ts';
export * from './refusals/index.ts';
export * from './upstream/index.ts';
export * from './messages/index.ts';
export { type ReplyRules, readMessages } from './reader/read-messages.ts';
