// What passthrough takes from this folder, so that it connects, retries and fails as `send` does.
export { agentFor } from './connections.ts';
export { decompressor } from './decompressor.ts';
export { eventReader } from './event-reader.ts';
export { OUTAGE_BODY_MS, REFUSAL_BODY_MS } from './send.ts';
export { wasStale } from './sockets.ts';
export { silenceError, transportError } from './transport-error.ts';
export { type WireTap, wireTap } from './wire-tap.ts';
