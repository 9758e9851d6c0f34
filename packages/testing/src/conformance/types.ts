import type { Provider } from '@turnout/core';
import type { MockReply, MockUsage, RecordedRequest } from '../mock/types.ts';

export type ConformanceCheck =
  | 'text'
  | 'tools'
  | 'thinking'
  | 'foreign thinking'
  | 'images'
  | 'files'
  | 'usage'
  | 'errors'
  | 'cut stream'
  | 'abort'
  | 'stable prefix'
  | 'untouched request';

/** What the upstream has to say. */
export interface WireReply {
  /** When it is set, answer with this HTTP error and ignore the other fields. */
  error?: { status: number; message: string };
  /** If the signature goes on the wire, the provider must send it back on the next turn. */
  thinking?: { text: string; signature: string };
  text: string;
  toolCalls: { id: string; name: string; input: unknown }[];
  /** The three input fields do not overlap. */
  usage: MockUsage;
  stop: NonNullable<MockReply['stop']>;
}

export interface ConformanceOptions {
  /** Makes the provider, pointed at a mock upstream. It is called once for each check. */
  provider: (url: string) => Provider | Promise<Provider>;
  /** The upstream's id of the model. Default: `test-model`. */
  model?: string;
  /** Puts a reply on the wire, for a protocol that `mockUpstream` does not speak. */
  wire?: (
    reply: WireReply,
    request: RecordedRequest,
  ) => Pick<MockReply, 'status' | 'headers' | 'body' | 'events'>;
  /** The part of a request that must only grow from turn to turn. Default: the whole body. */
  prompt?: (request: RecordedRequest) => unknown;
  /** Checks of what the upstream does not have, such as `thinking`. */
  skip?: readonly ConformanceCheck[];
  /** The longest that a check may take. Default: 10000. */
  timeoutMs?: number;
}
