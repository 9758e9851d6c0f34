import { type Exchange, GatewayError, type MessagesRequest, type Next, type Part } from '@turnout/core';
import { Answer } from './answer.ts';
import { asCall, secondTry } from './second-try.ts';
import { type Fault, faultOf, mustWait, type Terms, unenforced } from './terms.ts';

function broken({ summary, detail }: Fault): GatewayError {
  const message = [summary, detail, 'This model does not guarantee it: try again, or use another.'];
  return new GatewayError(502, message.filter(Boolean).join(' '), {
    code: 'broken_guarantee',
    logMessage: summary,
  });
}

/** Leaves out the calls after the first. The model makes them again once it has the result. */
async function* firstCallOnly(parts: AsyncIterable<Part>, exchange: Exchange): AsyncGenerator<Part> {
  const leftOut = new Set<string>();
  let first: string | undefined;
  for await (const part of parts) {
    if (part.type !== 'tool_call' || (first ??= part.id) === part.id) yield part;
    else if (!leftOut.has(part.id)) {
      leftOut.add(part.id);
      exchange.report({ type: 'repair', repair: 'one-call' });
    }
  }
}

/**
 * Yields an answer that meets its terms. For one that does not, it returns the fault, or throws if output has been
 * sent.
 */
async function* checked(
  parts: AsyncIterable<Part>,
  all: Terms,
  streams: boolean,
  exchange: Exchange,
): AsyncGenerator<Part, Fault | undefined> {
  const answer = new Answer();
  const held: Part[] = [];
  let hasBegun = false;
  let terms = all;
  for await (const part of terms.oneCall ? firstCallOnly(parts, exchange) : parts) {
    if (part.type === 'start') {
      if (part.enforces) terms = unenforced(all, part.enforces);
      yield part;
      continue;
    }
    held.push(part);
    if (part.type !== 'finish') {
      answer.add(part);
      if (!streams || mustWait(terms, answer)) continue;
    } else if (part.reason === 'end_turn' || part.reason === 'tool_use') {
      // Claude guarantees nothing of an answer that ends for another reason, such as the cap or a refusal.
      const fault = await faultOf(terms, answer, exchange.signal);
      if (fault && hasBegun) throw broken(fault);
      if (fault) return fault;
    }
    hasBegun = true;
    yield* held.splice(0);
  }
  return undefined;
}

/** The parts of an answer that keeps its terms, at the first or the second try. */
export async function* keptTo(
  terms: Terms,
  request: MessagesRequest,
  ask: Next,
  exchange: Exchange,
): AsyncGenerator<Part> {
  const streams = request.stream === true;
  const fault = yield* checked(ask(request), terms, streams, exchange);
  if (!fault) return;
  exchange.report({ type: 'repair', repair: `asked-again:${fault.kind}` });
  const { request: again, inputOf } = secondTry(request, terms, fault);
  const parts = inputOf === undefined ? ask(again) : asCall(ask(again), inputOf);
  const second = yield* checked(parts, terms, streams, exchange);
  if (second) throw broken(second);
}
