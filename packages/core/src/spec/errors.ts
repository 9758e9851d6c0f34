import type { ModelFacts } from './facts.ts';
import { HEADER_NAME, HEADER_VALUE } from './values.ts';

const MARK = Symbol.for('turnout.GatewayError');

const TYPE_BY_STATUS: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  408: 'timeout_error',
  409: 'conflict_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  501: 'not_supported',
  503: 'overloaded_error',
  504: 'timeout_error',
  529: 'overloaded_error',
};

/** These describe an upstream's body or connection, and would spoil the reply's own. */
const FRAMING_HEADER = /^(content-.*|transfer-encoding|trailer|connection|keep-alive|upgrade)$/;

/** The headers that can be sent. An error must reach the client whatever a plugin put in it. */
export function sendable(headers: Record<string, unknown> | undefined): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [given, value] of Object.entries(headers ?? {})) {
    const name = given.toLowerCase();
    const text = typeof value === 'number' ? String(value) : value;
    if (typeof text !== 'string' || FRAMING_HEADER.test(name)) continue;
    if (HEADER_NAME.test(name) && HEADER_VALUE.test(text)) kept[name] = text;
  }
  return kept;
}

function isJson(value: unknown): boolean {
  try {
    return JSON.stringify(value) !== undefined;
  } catch {
    return false;
  }
}

/** The figures of a prompt that did not fit, as far as they are known. */
export interface OverflowFigures {
  tokens?: number;
  limit?: number;
}

/** Anthropic states an overflow only in words. They are read here, so that no other code has to. */
function overflowIn(message: string, code: string | undefined): OverflowFigures | undefined {
  const match = /prompt is too long(?:: (\d{1,12}) tokens > (\d{1,12}))?/.exec(message);
  if (match?.[1]) return { tokens: Number(match[1]), limit: Number(match[2]) };
  return match || code === 'context_length_exceeded' ? {} : undefined;
}

/** Why a host refused one prompt: it is too large, it was flagged, or it costs more than the account has left. */
export type PromptFault = 'size' | 'content' | 'price';

/** Facts that would explain a refusal, such as a feature that the host lacks. */
export interface CorrectedFacts {
  facts: ModelFacts;
  /** Whom they are remembered for, if an attempt with them succeeds. */
  scope: 'everyone' | 'conversation';
}

export interface GatewayErrorOptions {
  /** Anthropic's `error.type`. Default: the one that goes with the status. */
  type?: string;
  /** Whether the same request may succeed later. Default: true for 408, 409, 429 and 5xx but 501. */
  retryable?: boolean;
  /** Headers of the reply, such as `retry-after`. One with no valid value is left out. */
  headers?: Record<string, string | null | undefined>;
  /** Anthropic's `error.details`. Left out if it is not JSON. */
  details?: Record<string, unknown>;
  /** The upstream's own error code. Like `body`, it is for middlewares and never reaches the client. */
  code?: string;
  /** The upstream's error body. */
  body?: unknown;
  /** The upstream's id of the request that failed, for the log. */
  upstreamRequestId?: string;
  /** Says that the prompt did not fit. Default: read from a message in Anthropic's words. */
  overflow?: OverflowFigures;
  /** Says that the host refused this one prompt, and would serve others. Default: `size` for an overflow. */
  promptFault?: PromptFault;
  /** Makes the gateway try the same target once more with these facts, so that a middleware can stand in. */
  corrected?: CorrectedFacts;
  /** The message for the log, when it says more than a caller may know. Default: the message. */
  logMessage?: string;
  cause?: unknown;
}

/**
 * An error that the client gets in Anthropic's envelope.
 *
 * @example throw new GatewayError(429, 'Slow down.', { headers: { 'retry-after': '5' } });
 */
export class GatewayError extends Error {
  override readonly name = 'GatewayError';
  readonly status: number;
  readonly type: string;
  readonly retryable: boolean;
  readonly headers: Record<string, string>;
  readonly details: Record<string, unknown> | undefined;
  readonly code: string | undefined;
  readonly body: unknown;
  readonly upstreamRequestId: string | undefined;
  readonly logMessage: string | undefined;
  /** Set when the prompt did not fit the window. */
  readonly overflow: OverflowFigures | undefined;
  /** Set when the host refused this one prompt. Whatever the status, that is no reason for others to avoid it. */
  readonly promptFault: PromptFault | undefined;
  readonly corrected: CorrectedFacts | undefined;

  constructor(status: number, message: string, options: GatewayErrorOptions = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.status = Number.isInteger(status) && status >= 400 && status <= 599 ? status : 502;
    this.type =
      options.type ??
      TYPE_BY_STATUS[this.status] ??
      (this.status < 500 ? 'invalid_request_error' : 'api_error');
    this.retryable =
      options.retryable ??
      ([408, 409, 429].includes(this.status) || (this.status >= 500 && this.status !== 501));
    this.headers = sendable(options.headers);
    this.details = isJson(options.details) ? options.details : undefined;
    // Plugins pass on their upstream's code, which may be a number.
    this.code = options.code?.toString();
    this.body = options.body;
    this.upstreamRequestId = options.upstreamRequestId;
    this.logMessage = options.logMessage;
    this.overflow = options.overflow ?? (this.retryable ? undefined : overflowIn(this.message, this.code));
    this.promptFault = options.promptFault ?? (this.overflow && 'size');
    this.corrected = options.corrected;
    Object.defineProperty(this, MARK, { value: true });
  }

  // A plugin may bring its own copy of this package.
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== GatewayError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && MARK in value;
  }

  /**
   * The error at which clients compact.
   *
   * @example throw GatewayError.promptTooLong({ tokens: 9000, limit: 8192 });
   */
  static promptTooLong(overflow: OverflowFigures = {}, cause?: unknown): GatewayError {
    const { tokens = 0, limit = 0 } = overflow;
    const figures = limit > 0 && tokens > limit ? `: ${tokens} tokens > ${limit} maximum` : '';
    const options = { code: 'context_length_exceeded', overflow, cause };
    return new GatewayError(400, `prompt is too long${figures}`, options);
  }

  /** The envelope. */
  toJSON(): { type: 'error'; error: { type: string; message: string; details?: Record<string, unknown> } } {
    const { type, message, details } = this;
    return { type: 'error', error: { type, message, ...(details && { details }) } };
  }
}
