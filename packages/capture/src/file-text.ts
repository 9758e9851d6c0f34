import { setImmediate as nextTurn } from 'node:timers/promises';
import { lenient } from '@turnout/core/kit';
import type { RequestBody } from './bodies.ts';
import {
  type CapturedBody,
  type CapturedCall,
  type CapturedError,
  type CapturedRequest,
  type CapturedTurn,
  FORMAT,
  VERSION,
} from './format.ts';
import type { End, HeldCall, HeldRequest, Recording } from './recording.ts';
import type { Secrets } from './secrets.ts';

type Ending = End & { durationMs: number };

const MOST_IDS = 16;
const ID_LENGTH = 200;
const MESSAGE_LENGTH = 8192;

/** Makes the parts of one file. Every request is read first, since a credential in one may be quoted anywhere. */
class Parts {
  readonly #secrets: Secrets;
  readonly #requests = new Map<RequestBody, string | undefined>();

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  learn(body: RequestBody): void {
    this.#requests.set(body, body.read(this.#secrets));
  }

  request({ method, url, headers, body }: HeldRequest): CapturedRequest {
    return { method, url: this.#secrets.hide(url), headers: this.#headers(headers), body: this.#body(body) };
  }

  error(error: CapturedError | undefined): CapturedError | undefined {
    const shown = (text?: string): string | undefined =>
      text && this.#secrets.hideInError(text).slice(0, MESSAGE_LENGTH);
    return error && { ...error, code: shown(error.code), message: shown(error.message) };
  }

  call({
    request,
    reply,
    unseen,
    error,
    upstreamRequestId: _id,
    given: _given,
    ...label
  }: HeldCall): CapturedCall {
    const secrets = this.#secrets;
    const hide = (text: string): string => (error ? secrets.hideInError(text) : secrets.hide(text));
    const said = unseen?.errorBody;
    return {
      ...label,
      error: this.error(error),
      request: request && this.request(request),
      reply: reply && { ...reply, headers: this.#headers(reply.headers), body: reply.body.read(hide) },
      unseen: unseen && {
        request: this.#body(unseen.request),
        errorBody: said === undefined ? undefined : { bytes: Buffer.byteLength(said), text: hide(said) },
      },
    };
  }

  #headers(headers: Record<string, string>): Record<string, string> {
    return Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [name, this.#secrets.hide(value)]),
    );
  }

  #body(body: RequestBody): CapturedBody {
    const [bytes, text] = [body.size, this.#requests.get(body)];
    if (text === undefined || this.#secrets.areTooMany) return { bytes, cut: true };
    return { bytes, text: this.#secrets.hide(text) };
  }
}

async function capturedOf(recording: Recording, end: Ending): Promise<CapturedTurn> {
  const { turn, secrets, request } = recording;
  const { status, stopReason, durationMs, errorType: type, errorCode: code, errorMessage: message } = end;
  const held = [...recording.calls.values()];
  const parts = new Parts(secrets);
  // A request that was too large to hold still has credentials that a host may quote.
  secrets.fromValue(turn.asked);
  // A body that was refused for its depth or its number of values would stall the parser here too.
  const own = turn.body.isSound ? request.body : undefined;
  // Bodies may be large, so other requests get to run between them.
  for (const body of [own, ...held.map((call) => call.request?.body ?? call.unseen?.request)]) {
    if (body) parts.learn(body);
    await nextTurn();
  }
  const calls: CapturedCall[] = [];
  for (const call of held) {
    calls.push(parts.call(call));
    await nextTurn();
  }
  const ids = [turn.res.getHeader('request-id'), ...held.map((call) => call.upstreamRequestId).reverse()];
  const otherIds = [...new Set(ids.map(lenient.string))].filter((id) => id && id !== turn.requestId);
  return {
    format: FORMAT,
    version: VERSION,
    id: turn.requestId,
    otherIds: otherIds.slice(0, MOST_IDS).map((id) => secrets.hide(id).slice(0, ID_LENGTH)),
    at: recording.at.toISOString(),
    durationMs,
    caller: turn.caller?.id,
    model: turn.asked && secrets.hide(turn.asked.model),
    status,
    stopReason,
    error: parts.error(type === undefined ? undefined : { status, type, code, message }),
    request: parts.request(request),
    calls,
    droppedCalls: recording.droppedCalls || undefined,
  };
}

/** Leaves out the largest body or, when none is left, the first call. False when there is nothing more to leave out. */
function shrink(captured: CapturedTurn): boolean {
  const sizeOf = (body?: CapturedBody): number => (body?.text ?? body?.base64 ?? '').length;
  const [largest] = captured.calls
    .flatMap(({ request, reply, unseen }) => [request?.body, reply?.body, unseen?.request, unseen?.errorBody])
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const own = captured.request.body;
  // A replay needs the client's body, so that goes only when it is much the largest.
  const body = sizeOf(own) > 2 * sizeOf(largest) ? own : largest;
  if (body && sizeOf(body) > 0) Object.assign(body, { text: undefined, base64: undefined, cut: true });
  else if (captured.calls.shift()) captured.droppedCalls = (captured.droppedCalls ?? 0) + 1;
  else return false;
  return true;
}

/** The file of a turn that has ended: it holds no credential, and has at most `limit` bytes. */
export async function fileText(recording: Recording, end: Ending, limit: number): Promise<string> {
  const captured = await capturedOf(recording, end);
  // The recording was within the limit, but escapes and base64 make it larger.
  do {
    const text = `${JSON.stringify(captured, null, 2)}\n`;
    if (Buffer.byteLength(text) <= limit) return text;
    await nextTurn();
  } while (shrink(captured));
  throw new Error('Its headers alone are larger than maxFileBytes.');
}
