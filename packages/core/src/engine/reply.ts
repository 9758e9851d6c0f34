import { foldReply } from '../messages/fold.ts';
import { StreamedReply } from '../messages/stream.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import { defined } from '../spec/values.ts';
import type { Attempt } from './attempt.ts';
import { isRenamed } from './relay.ts';
import type { Turn } from './turn.ts';

/** The headers that say where a mapped turn went, and what its model did not get. */
export function headersOf(attempt: Attempt | undefined): Record<string, unknown> {
  if (!attempt || (attempt.target.relay && !isRenamed(attempt))) return {};
  const omitted = Object.entries(attempt.omissions.total ?? {}).map(([kind, count]) => `${kind}=${count}`);
  return {
    // A name may be in any script, and a header only in ASCII.
    'x-turnout-target': attempt.target.name.toWellFormed().replace(/[^ -~]+/g, encodeURIComponent),
    'x-turnout-omitted': omitted.join(', ') || undefined,
  };
}

/** Writes the client's reply, from the parts of whichever attempt gets to answer. */
export class ReplyWriter {
  /** The latest attempt. The reply has its headers. */
  attempt: Attempt | undefined;
  readonly #turn: Turn;
  readonly #request: MessagesRequest;
  #stream: StreamedReply | undefined;

  constructor(turn: Turn, request: MessagesRequest) {
    this.#turn = turn;
    this.#request = request;
  }

  /** Starts the wait after which a ping begins the stream, so that a slow middleware or provider loses no client. */
  keepAlive(): void {
    const { responder, settings, counting } = this.#turn;
    if (!this.#request.stream || counting) return;
    if (this.#stream) return responder.events?.resume();
    const out = responder.openStream(settings.pingIntervalMs, () => this.#stream?.ping());
    this.#stream = new StreamedReply(out, this.#request, () => this.commit());
  }

  async write(parts: AsyncIterable<Part>): Promise<void> {
    const { outcome, responder } = this.#turn;
    const { events } = responder;
    if (this.#stream && events) {
      outcome.stopReason = await this.#stream.write(parts, () => events.backlog());
      return events.end();
    }
    const reply = await foldReply(parts, this.#request);
    outcome.stopReason = reply.stop_reason ?? undefined;
    responder.send(200, responder.protocol.reply({ ...reply, ...this.commit() }));
  }

  /** Sets the reply's headers, and gives the fields that replace those of its message. */
  commit(): object {
    const { attempt } = this;
    const { requestId, asked, responder } = this.#turn;
    responder.setHeaders({ 'request-id': requestId, ...attempt?.replyHeaders, ...headersOf(attempt) });
    return {
      model: asked?.model,
      ...defined({ id: attempt?.replyFields.id, model: attempt?.replyFields.model }),
    };
  }
}
