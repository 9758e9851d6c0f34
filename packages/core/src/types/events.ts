import type { GatewayError } from '../errors.ts';
import type { MessagesRequest, StopReason, Usage } from './messages.ts';
import type { ModelFacts } from './provider.ts';

export interface AppliedEdit {
  type: string;
  cleared_input_tokens: number;
  [field: string]: unknown;
}

/** What a middleware can report. */
export type ExchangeEvent =
  | { type: 'edit'; edits: AppliedEdit[] }
  | { type: 'compaction' }
  | { type: 'overflow'; tokens?: number; limit?: number };

type GatewayEvent =
  /** The body has been read. Only its `model` is checked so far, and on passthrough nothing else ever is. */
  | {
      type: 'request';
      request: MessagesRequest;
      counting: boolean;
      conversationId: string;
      threadId: string;
    }
  /** A target was chosen. `route` is the route's pattern, or `passthrough`. */
  | { type: 'attempt'; route: string; provider: string; model: string; facts: ModelFacts }
  /** The request that goes to the provider, after all middlewares. A retry is another call. */
  | { type: 'call'; request: MessagesRequest; model: string; facts: ModelFacts }
  | { type: 'first_token' }
  /** What one call cost. `estimated` says that the upstream gave no figure for the prompt. */
  | { type: 'usage'; usage: Usage; estimated?: boolean }
  | { type: 'failover'; error: GatewayError }
  /** Always the last event. `status` is 499 when the client left, and the error's when a stream failed. */
  | { type: 'end'; status: number; stopReason?: StopReason; errorType?: string; errorCode?: string };

/** `side` marks the events of a side call, such as a summary. More types may come: ignore unknown ones. */
export type TurnEvent = (GatewayEvent | ExchangeEvent) & { side?: boolean };
