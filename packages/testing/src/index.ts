export { mockUpstream } from './mock/mock-upstream.ts';
export type {
  MockOptions,
  MockReply,
  MockScript,
  MockUpstream,
  RecordedRequest,
} from './mock/types.ts';
