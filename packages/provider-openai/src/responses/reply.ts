import {
  GatewayError,
  type Part,
  type SseEvent,
  type StopReason,
  type Usage,
  upstreamError,
} from '@turnout/core';
import { isRecord, lenient, type Wire } from '@turnout/core/kit';
import { tierParts } from '../shared/tier.ts';
import { isUnfinished } from './arguments.ts';
import { noAnswer, stopReasonOf, usageOf } from './ending.ts';
import { checkWhole, type Item, replayOf } from './item.ts';
import { PartWriter, type ReplySettings } from './part-writer.ts';

/** Far more than a real reply has. It bounds the memory that a broken upstream can take. */
const MOST_ITEMS = 50_000;
/** How often a host that pauses its turn is asked to go on. After that the client gets `pause_turn`. */
const MOST_CONTINUATIONS = 4;

/** Reads the events of one reply. It is synchronous, so that an event costs no turn of the event loop. */
export class ReplyReader {
  readonly #writer: PartWriter;
  readonly #forced: boolean;
  readonly #items: Item[] = [];
  /** By `output_index`, and by type, so that a stray event never writes into an item of another kind. */
  readonly #slots = new Map<unknown, Item[]>();
  /** The usage of this turn's earlier calls, each of which the host ended with a pause. */
  readonly #earlier: Partial<Usage>[] = [];
  /** The index of the first item of the current call, and the output cap that the call was given. */
  #first = 0;
  #cap = Infinity;
  /** The usage that the current call has reported. */
  #usage: Partial<Usage> | undefined;
  /** `paused` means that the host has ended its response, and that the model has more to say. */
  state: 'reading' | 'paused' | 'finished' = 'reading';

  constructor(settings: ReplySettings) {
    this.#writer = new PartWriter(settings);
    this.#forced = settings.forced;
  }

  /** The body of the next call. After a pause it holds what the model has written so far. */
  nextCall(body: Wire): Wire {
    this.state = 'reading';
    this.#usage = undefined;
    this.#slots.clear();
    this.#first = this.#items.length;
    if (typeof body.max_output_tokens === 'number') this.#cap = body.max_output_tokens;
    return this.#first === 0 ? body : { ...body, input: [body.input, replayOf(this.#items)].flat() };
  }

  /** The parts that an event adds. An error event is thrown, and an unknown one ignored. */
  read({ event: name, data }: SseEvent): Part[] {
    this.#writer.parts = [];
    const event = lenient.record(data);
    this.#noteUsage(event);
    if (name === 'body') this.#takeBody(event);
    else this.#take(event.type ?? name, event);
    return this.#writer.parts;
  }

  /** The usage that the host reported before the reply became an error. The error's body may hold it too. */
  spentBefore(error: unknown): Partial<Usage> | undefined {
    if (error instanceof GatewayError) this.#noteUsage(lenient.record(error.body));
    return this.#usage && this.#withEarlier(this.#usage);
  }

  #noteUsage(event: Wire): void {
    const response = isRecord(event.response) ? event.response : event;
    if (isRecord(response.usage)) this.#usage = usageOf(response);
  }

  /** The totals are those of the last call, because clients read the size of their context from them. */
  #withEarlier(usage: Partial<Usage>): Partial<Usage> {
    const { count } = this.#writer.searches;
    const iterations = this.#earlier.map((cost) => ({ type: 'earlier_call', ...cost }));
    return {
      ...usage,
      ...(count > 0 && { server_tool_use: { web_search_requests: count, web_fetch_requests: 0 } }),
      ...(iterations.length > 0 && { iterations }),
    };
  }

  #takeBody(response: Wire): void {
    if (!Array.isArray(response.output)) {
      const message = "The upstream's answer is not in the Responses format. Check the provider's baseUrl.";
      throw new GatewayError(502, message, { retryable: false });
    }
    this.#finish(undefined, response);
  }

  #take(type: unknown, event: Wire): void {
    const writer = this.#writer;
    switch (type) {
      case 'response.output_text.delta':
        return this.#delta(event, 'message');
      case 'response.function_call_arguments.delta':
        return this.#delta(event, 'function_call');
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        return this.#delta(event, 'reasoning');
      case 'response.refusal.delta':
        writer.refused = true;
        return this.#delta(event, 'message');
      case 'response.output_text.annotation.added':
        return writer.cite(this.#item(event.output_index, 'message'), lenient.record(event.annotation));
      case 'response.function_call_arguments.done':
        return writer.settleArguments(
          this.#item(event.output_index, 'function_call'),
          lenient.string(event.arguments),
        );
      case 'response.created':
        return void writer.parts.push(...tierParts(lenient.record(event.response).service_tier));
      case 'response.output_item.added':
        return this.#added(event.output_index, lenient.record(event.item));
      case 'response.output_item.done':
        return this.#done(event.output_index, lenient.record(event.item));
      case 'response.completed':
      case 'response.incomplete':
      case 'response.done':
        return this.#finish(type, lenient.record(event.response));
      case 'response.failed':
        throw upstreamError(lenient.record(event.response).error ?? event.error);
      default:
        if (type === 'error' || event.error) throw upstreamError(event);
    }
  }

  #find(index: unknown, type: unknown): Item | undefined {
    return this.#slots.get(index)?.find((item) => item.type === type);
  }

  #item(index: unknown, type: unknown): Item {
    return this.#find(index, type) ?? this.#create(index, type);
  }

  #isNewCall({ call_id }: Wire): boolean {
    return typeof call_id === 'string' && !this.#writer.calls.has(call_id);
  }

  /** Some hosts give every call the same index. */
  #itemFor(index: unknown, wire: Wire): Item {
    const item = this.#item(index, wire.type);
    return item.done && this.#isNewCall(wire) ? this.#create(index, wire.type) : item;
  }

  #create(index: unknown, type: unknown): Item {
    if (this.#items.length >= MOST_ITEMS) {
      throw new GatewayError(502, `The answer has more than ${MOST_ITEMS} items.`, { retryable: false });
    }
    const item: Item = { key: String(this.#items.length), type, text: '', done: false };
    this.#items.push(item);
    this.#slots.set(index, [item, ...(this.#slots.get(index) ?? []).slice(0, 3)]);
    return item;
  }

  #delta(event: Wire, type: 'message' | 'function_call' | 'reasoning'): void {
    const item = this.#item(event.output_index, type);
    // The finished item has already given all of its text.
    if (item.done) return;
    const delta = lenient.string(event.delta);
    if (type === 'message') this.#writer.text(item, delta);
    else if (type === 'function_call') this.#writer.argue(item, delta);
    else this.#writer.think(item, delta, event.summary_index);
  }

  #added(index: unknown, wire: Wire): void {
    // A host that sends no index writes one item after another.
    const item = index === undefined ? this.#create(index, wire.type) : this.#itemFor(index, wire);
    if (!item.done) this.#writer.begin(item, wire);
  }

  #done(index: unknown, wire: Wire): void {
    // A call that turns up under a second index must not run twice.
    const call = this.#find(index, wire.type)?.callId ? undefined : this.#writer.calls.get(wire.call_id);
    if (call?.done && call.text === wire.arguments) return;
    const known = call && !call.done ? call : this.#itemFor(index, wire);
    if (!known.done) this.#writer.end(known, wire);
    else if (index === undefined) this.#writer.end(this.#create(index, wire.type), wire);
  }

  /** Writes what the stream left out, from the output in the last event. The Codex backend sends none there. */
  #catchUp(output: Wire[]): void {
    const streamed = new Set(this.#items.slice(this.#first).map((item) => item.type));
    for (const [index, wire] of output.entries()) {
      const known = this.#find(index, wire.type);
      if (known?.type === 'reasoning') continue;
      // An item under another index than in the stream must not be written twice.
      if (known ? !known.done : this.#isNewCall(wire) || !streamed.has(wire.type)) this.#done(index, wire);
    }
    for (const [index, wire] of output.entries()) {
      const item = wire.type === 'reasoning' && this.#find(index, wire.type);
      if (item) this.#writer.sealLate(item, wire);
    }
  }

  /** Checks an answer that the host calls complete, and gives the reason why it really ended. */
  #reasonOfCompleted(items: readonly Item[], output: readonly Wire[], generated: number): StopReason {
    if (this.#writer.refused) return 'refusal';
    // vLLM reports a call that the cap cut off as a finished one.
    if (generated >= this.#cap && items.some(isUnfinished)) return 'max_tokens';
    checkWhole(items, output);
    return 'end_turn';
  }

  #finish(type: unknown, response: Wire): void {
    const writer = this.#writer;
    let reason = stopReasonOf(type, response);
    const output = lenient.records(response.output);
    this.#catchUp(output);
    const items = this.#items.slice(this.#first);
    for (const item of items) if (item.fragments?.holds) writer.settleArguments(item, '');
    const usage = usageOf(response);
    const generated = usage.output_tokens ?? 0;
    if (reason === 'end_turn') reason = this.#reasonOfCompleted(items, output, generated);

    if (reason === 'end_turn' && writer.calls.size === 0) {
      if (response.end_turn === false && this.#earlier.length < MOST_CONTINUATIONS) {
        this.#earlier.push(usage);
        // The next request is a call of its own, so this one is billed now.
        writer.parts.push({ type: 'start', usage });
        this.state = 'paused';
        return;
      }
      if (response.end_turn === false) reason = 'pause_turn';
      // An empty reply is a fault if it used no output token, or if a tool was forced. Otherwise the model chose it.
      else if (!writer.answered && (generated === 0 || this.#forced)) throw noAnswer();
    }
    const finish: Part = { type: 'finish', reason, usage: this.#withEarlier(usage) };
    writer.parts = writer.parts.concat(writer.searches.lateResults(), finish);
    this.state = 'finished';
  }
}
