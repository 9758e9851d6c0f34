export { providerConformance } from './conformance/provider-conformance.ts';
export type { ConformanceCheck, ConformanceOptions, WireReply } from './conformance/types.ts';
export { mockUpstream } from './mock/mock-upstream.ts';
export type {
  MockOptions,
  MockReply,
  MockScript,
  MockUpstream,
  MockUsage,
  Playback,
  RecordedRequest,
} from './mock/types.ts';
