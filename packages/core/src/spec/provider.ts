import type { Caller } from './caller.ts';
import type { ExchangeEvent } from './reports.ts';
import type { WireEvent } from './events.ts';
import type { Lesson } from './lessons.ts';
import type { ModelFacts } from './facts.ts';
import type { MessagesRequest } from './messages.ts';
import type { Part } from './parts.ts';

/** `console` and most loggers fit. */
export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

/** Who chose a request's effort. `default` means that nobody asked for one. */
export type EffortSource = 'operator' | 'client' | 'default';

/** The gateway always sets the optional fields. A test that calls a provider by itself may leave them out. */
export interface ProviderContext {
  /** The upstream's id of the model. */
  model: string;
  facts: ModelFacts;
  /** The same on every turn of a conversation. At most 64 characters, and safe in a header. */
  conversationId: string;
  /** The client's `anthropic-*` headers, and no others. */
  headers: Readonly<Record<string, string>>;
  log: Logger;
  /** Aborted when the rest of the answer is no longer wanted. */
  signal: AbortSignal;
  /** Who is asking, when the gateway has callers. */
  caller?: Caller;
  /** The facts among `facts` that the operator stated. No remedy may override them. */
  stated?: ModelFacts;
  effortBy?: EffortSource;
  /** The same object on every call of one attempt: a `WeakMap` key for what should last that long. */
  attempt?: object;
  /** Tells the turn's observers. */
  report?(event: ExchangeEvent): void;
  /**
   * Says that the upstream took the call, or has sent more bytes. From then on the call may cost money, and the
   * gateway's idle timer starts again. The kit's upstream client calls it for you.
   */
  heard?(upstreamRequestId?: string): void;
  /**
   * Gives the request that the next `call` event shows, when the provider has changed it, as by another effort.
   * `remedies().run` calls it for you. The last one given counts.
   */
  willSend?(request: MessagesRequest): void;
  /**
   * Says that a request goes to the upstream now. Each is one `call` event. While something records the turn, it
   * returns the function to tell of the bytes. The kit's upstream client calls it for you.
   */
  sending?(): ((event: WireEvent) => void) | undefined;
}

export interface TokenCount {
  input_tokens: number;
  [field: string]: unknown;
}

type Counted = number | TokenCount | undefined;

export interface ProviderDescription {
  /** The URL that a call goes to. */
  url?: string;
  /** Where the credential comes from, such as the name of a variable, and whether it is there. */
  credential?: { source: string; set: boolean };
  learnt?: Lesson[];
}

export interface Provider {
  name: string;
  /** Answers one request. Throw a `GatewayError` to fail with a status of your choice. */
  stream(request: MessagesRequest, context: ProviderContext): AsyncIterable<Part>;
  /** The facts of a model, or nothing for an unknown id. */
  model?(id: string): ModelFacts | undefined;
  /** The facts that the operator gave in the provider's options. They come before what `discover` finds. */
  stated?(id: string): ModelFacts | undefined;
  /** Asks the host about a model. The gateway caches the answer, waits only briefly, and ignores a failure. */
  discover?(model: string, options?: { signal?: AbortSignal }): Promise<ModelFacts | undefined>;
  /** Whether each caller has a key of its own, so that one caller's spent key rests the target for no other. */
  perCaller?: boolean;
  /** `max_tokens: 0` only fills the cache. Set this if the host needs a higher cap: what it then writes is dropped. */
  needsOutput?: boolean;
  /** How long the provider may be silent, if that is longer than the gateway's `idleTimeoutMs`. */
  idleTimeoutMs?: number;
  /** Facts that hold for every model, also an unknown one. */
  defaults?: ModelFacts;
  /** Answers `count_tokens`. Return nothing to leave it to the gateway's counter. */
  count?(request: MessagesRequest, context: ProviderContext): Counted | Promise<Counted>;
  /** What `turnout check` prints. It must hold no secret. */
  describe?(): ProviderDescription;
}
