import type { GatewayError } from './errors.ts';
import type { Wrapper } from './exchange.ts';
import type { ContextFeature, ModelFacts } from './facts.ts';
import type { MessagesRequest, Reply } from './messages.ts';
import type { Route } from './routes.ts';

/** An event of a Messages stream, as its `data` has it. */
export interface StreamEvent {
  type: string;
  [field: string]: unknown;
}

/** Writes one server-sent event to the client. `data` is one line. */
export type SendEvent = (name: string | undefined, data: string) => void;

/** Writes the stream of one reply. */
export interface StreamWriter {
  /** Gets each event from `message_start` to `message_stop`, and each `ping`. */
  event(event: StreamEvent): void;
  /** Ends a stream that has begun, and has now failed. */
  error(error: GatewayError): void;
}

/** Who a request belongs to, as a client of another protocol says it. */
export interface ClientThread {
  /** The same for a main agent and its subagents. */
  conversation?: string;
  /** One agent's own line of turns. */
  thread?: string;
  subagent?: boolean;
}

/** The target that is about to get a translated request. */
export interface ChosenTarget {
  model: string;
  /** On passthrough the gateway knows no facts. */
  passthrough: boolean;
  facts: ModelFacts;
  window: number | undefined;
  /** What the middlewares that will run give to the model. */
  features: readonly ContextFeature[];
  /** Adds the attempt's outermost wrapper. */
  wrap(this: void, wrapper: Wrapper): void;
  /** Only on passthrough, which runs none of the gateway's middlewares: runs this one on the attempt. */
  use?(this: void, middleware: NonNullable<Route['use']>[number]): void;
}

/** Translates one turn for a client that does not speak Messages. */
export interface ClientProtocol {
  /** What events call it. */
  name: string;
  /** The Messages request for the client's body, which is within the gateway's limits. It is called once. */
  request(body: Record<string, unknown>): MessagesRequest | Promise<MessagesRequest>;
  /** Completes the request for each attempt, with what depends on the model, such as its output cap. */
  adapt?(request: MessagesRequest, target: ChosenTarget): MessagesRequest;
  /** Asked after `request`. Default: as for a Messages client. */
  thread?(): ClientThread;
  /** The body of a reply that is not streamed. */
  reply(reply: Reply): unknown;
  stream(send: SendEvent): StreamWriter;
  /** The reply for a failure before any byte was sent. */
  error(error: GatewayError): { status: number; body: unknown; headers?: Record<string, string> };
}
