import type { Caller } from './caller.ts';
import type { ExchangeEvent } from './reports.ts';
import type { WireEvent } from './events.ts';
import type { Lesson } from './lessons.ts';
import type { ModelFacts } from './facts.ts';
import type { MessagesRequest } from './messages.ts';
import type { MediaReader } from './media.ts';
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
  stated: ModelFacts;
  effortBy?: EffortSource;
  /** Makes text of a file that the host refuses. It is set when `media()` is in use. */
  readMedia?: MediaReader;
  /** The same object on every call of one attempt: a `WeakMap` key for what should last that long. */
  attempt: object;
  /** Tells the turn's observers. */
  report(event: ExchangeEvent): void;
  /**
   * Says that the upstream took the call, or has sent more bytes. From then on the call may cost money, and the
   * gateway's idle timer starts again. The kit's upstream client calls it for you.
   */
  heard(upstreamRequestId?: string): void;
  /**
   * Gives the request that the next `call` event shows, when the provider has changed it, as by another effort.
   * `remedies().run` calls it for you. The last one given counts.
   */
  willSend(request: MessagesRequest): void;
  /**
   * Says that a request goes to the upstream now. Each is one `call` event. While something records the turn, it
   * returns the function to tell of the bytes. The kit's upstream client calls it for you.
   */
  sending(): ((event: WireEvent) => void) | undefined;
}

export interface TokenCount {
  input_tokens: number;
  [field: string]: unknown;
}

type Counted = number | TokenCount | undefined;

export interface ProviderDescription {
  /** The URL that a call goes to. */
  url?: string;
  /** The name of the preset in use. */
  preset?: string;
  /** Where the credential comes from, such as the name of a variable, and whether it is there, if that can be known yet. */
  credential?: { source: string; set?: boolean };
  learnt?: Lesson[];
}

export interface Provider {
  name: string;
  /** Answers one request. Throw a `GatewayError` to fail with a status of your choice. */
  stream(request: MessagesRequest, context: ProviderContext): AsyncIterable<Part>;
  /** The host's own spelling of a model's id. `isStated` says that the id is a route's `upstreamModel`. */
  modelId?(id: string, isStated: boolean): string;
  /** The facts of a model, or nothing for an unknown id. `routedModel` tells which model a deployment's name stands for. */
  model?(id: string, routedModel?: string): ModelFacts | undefined;
  /** The facts that the operator gave in the provider's options. They come before what `discover` finds. */
  stated?(id: string): ModelFacts | undefined;
  /** Asks the host about a model. The gateway caches the answer, waits only briefly, and ignores a failure. */
  discover?(model: string, options?: { signal?: AbortSignal }): Promise<ModelFacts | undefined>;
  /** Whether each caller has a key of its own, so that one caller's spent key puts the target on cooldown for no other. */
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
