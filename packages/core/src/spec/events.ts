import type { Caller } from './caller.ts';
import type { GatewayError } from './errors.ts';
import type { MessagesRequest, StopReason, Usage } from './messages.ts';
import type { ModelFacts } from './facts.ts';
import type { ExchangeEvent, Omitted } from './reports.ts';

/** Says which call an event is about, since side calls may run at the same time. */
export interface CallLabel {
  callId: string;
  /** The target's name in the config, else its provider's name. */
  target: string;
  /** The provider's own name, such as `openai-chat`. On passthrough it is `anthropic`. */
  provider: string;
  /** The upstream's id of the model. */
  model: string;
  /** The host that the call goes to, if its provider says. */
  host?: string;
  /** The whole URL and the provider's preset, for a seller that its host's name does not tell. */
  url?: string;
  preset?: string;
  /** The model id that the route was matched by. */
  routedModel: string;
}

type GatewayEvent =
  /** The body has been read. Only its `model` is checked so far, and on passthrough nothing else ever is. */
  | {
      type: 'request';
      request: MessagesRequest;
      counting: boolean;
      conversationId: string;
      threadId: string;
      requestId: string;
      caller?: Caller;
      /** Whether a subagent of the client is asking. */
      subagent?: boolean;
      /** The name of the client's protocol, when it is not Messages. */
      protocol?: string;
    }
  /** A target was chosen. `route` is the route's pattern, or `passthrough` when no route matched. */
  | {
      type: 'attempt';
      route: string;
      target: string;
      provider: string;
      model: string;
      facts: ModelFacts;
      /** The bytes are relayed to Anthropic, and no `use` middleware runs. */
      passthrough?: boolean;
    }
  /** One request to an upstream, after all middlewares and remedies, with the effort that is really sent. */
  | ({ type: 'call'; request: MessagesRequest; facts: ModelFacts } & CallLabel)
  | { type: 'first_token'; callId: string }
  /** What one call cost. Each call that may have cost money has exactly one, so their sum is the bill. */
  | ({
      type: 'usage';
      usage: Usage;
      /** The upstream gave no figure for the prompt, so the gateway worked it out. */
      estimated?: boolean;
      /** The call was cancelled or broke off, so the figures are those known until then, and its output is our count. */
      partial?: boolean;
      /** The category of each try that Claude declined with no output, in order. Only some categories are charged. */
      declined?: (string | null)[];
      upstreamRequestId?: string;
    } & CallLabel)
  /** Each call has exactly one, after its `usage`. With no `error`, the call finished or was cancelled. */
  | ({ type: 'call_end'; cancelled?: boolean; error?: GatewayError; upstreamRequestId?: string } & CallLabel)
  | { type: 'failover'; error: GatewayError; target: string }
  /** Always the last event. `status` is 499 when the client left, and the error's when a stream failed. */
  | {
      type: 'end';
      status: number;
      stopReason?: StopReason;
      errorType?: string;
      errorCode?: string;
      /** The error's message for the operator. It holds no credential, but a host may quote the prompt in it. */
      errorMessage?: string;
      /** The upstream's id of the last call. */
      upstreamRequestId?: string;
      /** All that the model which answered did not get. */
      omitted?: Omitted;
    };

/** What a call sends and receives. Headers and the URL hold no credential, and bodies are decompressed. */
export type WireEvent =
  | {
      type: 'sent';
      method: string;
      url: string;
      headers: Record<string, string>;
      body: readonly Uint8Array[];
      /** Removes this call's credentials from a text. A prompt may quote one, as when an agent has read a `.env`. */
      redact(this: void, text: string): string;
    }
  | { type: 'response'; status: number; headers: Record<string, string> }
  | { type: 'bytes'; chunk: Uint8Array };

/** A call that is about to be made. */
export interface PlannedCall extends Omit<CallLabel, 'callId'> {
  request: MessagesRequest;
  /** The pattern of its route, or `passthrough`. */
  route: string;
  facts: ModelFacts;
  side: boolean;
  caller: Caller | undefined;
}

/** `side` marks the events of a side call, such as a summary. More types may come: ignore unknown ones. */
export type TurnEvent = (GatewayEvent | ExchangeEvent) & { side?: boolean };

/** Throws a `GatewayError` to refuse a call, and with it the turn. */
export type CallCheck = (call: PlannedCall) => void | Promise<void>;
