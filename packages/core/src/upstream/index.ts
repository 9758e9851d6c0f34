// The exports of this folder that are part of the kit.
export { schemas } from './option-schemas.ts';
export {
  type UpstreamCall,
  type UpstreamClient,
  type UpstreamContext,
  type UpstreamHost,
  upstreamClient,
} from './client.ts';
export { endpointUrl, factsFrom } from './provider-options.ts';
export { type ReportedUsage, splitUsage } from './split-usage.ts';
export type { Frame, FrameReader } from './read-reply.ts';
export type { UpstreamRequest } from './send.ts';
export { chargesOf } from './charges.ts';
