import type { IncomingHttpHeaders } from 'node:http';
import type { CapturedTurn } from '@turnout/capture';

export interface MockUsage {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
}

/** An answer in no protocol's terms, or with `events` or `body` one that is sent as it is. */
export interface MockReply {
  text?: string;
  /** It gets a signature that only this mock accepts. `''` gives the signature alone. */
  thinking?: string;
  toolCalls?: { name: string; input: unknown; id?: string }[];
  /** A hosted web search before the text, which cites the first source. Responses and Anthropic only. */
  search?: { query: string; sources: { url: string; title?: string }[] };
  /** The `phase` of the message. Responses only. */
  phase?: 'commentary' | 'final_answer';
  /** In Anthropic's terms, where the input fields do not overlap. Default: measured. `false` sends none. */
  usage?: Partial<MockUsage> | false;
  stop?: 'end_turn' | 'max_tokens' | 'refusal';
  /** An error in the protocol's envelope: the body with a `status`, else the last event of the stream. */
  error?: string;

  status?: number;
  headers?: Record<string, string>;
  /** A string or bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  /** The data of each SSE event. A string is sent as it is. An object's `type` also names the event. */
  events?: unknown[];

  /** Drops the connection: after this many events, or with `true` just before the closing ones. */
  cut?: boolean | number;
  /** Like `cut`, but the body ends cleanly. */
  endEarly?: boolean | number;
  /** Like `cut`, but the connection stays open. With 0, not even the status is sent. */
  hang?: boolean | number;
  /** Drops the connection before any status is sent. */
  reset?: boolean;
  /** Writes this many bytes at a time. */
  chunkSize?: number;
}

export interface RecordedRequest {
  protocol: 'responses' | 'chat' | 'anthropic' | 'gemini' | 'other';
  method: string;
  /** With the query. */
  path: string;
  headers: IncomingHttpHeaders;
  /** The parsed JSON. Empty when the body is not a JSON object. */
  body: Record<string, unknown>;
  /** The body as it came. */
  text: string;
  /** The size of the prompt, as the mock measures it. */
  tokens: number;
  /** The message of the refusal, if the mock refused the request. */
  refused?: string;
  /** The signature that the scripted thinking of the answer got. */
  signature?: string;
  /** Whether the client has closed the connection before the end of the answer. */
  closedEarly: boolean;
}

export type MockScript =
  readonly MockReply[] | ((request: RecordedRequest) => MockReply | Promise<MockReply>);

/** Plays what the hosts answered in a turn that `capture()` kept: one call for each request, in order. */
export interface Playback {
  /** What `readCapture` gives. */
  capture: CapturedTurn;
  /** Only the calls of this target. Default: all. */
  target?: string;
}

export interface MockOptions {
  /** A larger prompt is refused in the protocol's wording. Default: no limit. */
  contextWindow?: number;
  /** Measures a prompt. Default: a token for every 4 characters of its JSON. */
  count?: (request: RecordedRequest) => number | Promise<number>;
  /** Gives the raw reply to a provider's question about models, such as `GET /props`. Default: a 404. */
  lookup?: (request: RecordedRequest) => MockReply | undefined | Promise<MockReply | undefined>;
  /** `false` keeps `requests` empty, for long runs. Default: true. */
  record?: boolean;
  /** `false` accepts what the real API would refuse. Default: true. */
  strict?: boolean;
}

export interface MockUpstream {
  /** `http://127.0.0.1:PORT`. Any path prefix may follow it. */
  url: string;
  requests: RecordedRequest[];
  /** Queues replies. They come before those of a script function. */
  reply(...replies: MockReply[]): void;
  close(): Promise<void>;
}
