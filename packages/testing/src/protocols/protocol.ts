import type { Signer } from '../mock/signer.ts';
import type { MockReply, MockUsage, RecordedRequest } from '../mock/types.ts';

export type Json = Record<string, unknown>;

export interface Failure {
  status: number;
  message: string;
  code?: string;
}

/** A neutral reply with its defaults filled in. */
export interface Answer extends Omit<MockReply, 'usage'> {
  /** Unique hex digits to make ids from. */
  id: string;
  request: Json;
  text: string;
  toolCalls: NonNullable<MockReply['toolCalls']>;
  usage: MockUsage | undefined;
  sign(subject: string): string;
}

export interface Rendered {
  events: unknown[];
  /** The events that tell a client that the answer is whole. */
  closing: unknown[];
  /** The body for a request that does not stream. */
  whole: unknown;
}

export interface Protocol {
  name: RecordedRequest['protocol'];
  path: RegExp;
  /** The fields of a request that occupy the window. */
  prompt: string[];
  /** Throws a `Refusal`. */
  check(request: RecordedRequest, signer: Signer): void;
  overflow(tokens: number, limit: number): Refusal;
  render(answer: Answer): Rendered;
  errorBody(failure: Failure): unknown;
  errorEvent(message: string): unknown;
}

export class Refusal extends Error implements Failure {
  readonly code: string | undefined;
  readonly status: number;

  constructor(message: string, code?: string, status = 400) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export function need(condition: unknown, message: string, code?: string): asserts condition {
  if (!condition) throw new Refusal(message, code);
}

export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function onlyFields(value: Json, allowed: readonly string[], at = ''): void {
  const unknown = Object.keys(value).find((key) => !allowed.includes(key));
  need(unknown === undefined, `Unknown parameter: '${at}${unknown}'.`, 'unknown_parameter');
}

/** Cuts text into a few deltas, so that a reader has to join them. */
export function pieces(text: string): string[] {
  const size = Math.max(8, Math.ceil(text.length / 16));
  return text.match(new RegExp(`.{1,${size}}`, 'gsu')) ?? [];
}

export function promptTotal(usage: MockUsage): number {
  return usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
}
