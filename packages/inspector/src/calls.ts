import type { Call, EventOf, Trace } from './trace.ts';

export interface TurnCalls {
  /** The call that answered the client, or a stand-in when the gateway refused. A count of tokens has none. */
  main: Call | undefined;
  /** The other calls that were paid for: side calls, attempts that broke off, and earlier rounds of the answer. */
  others: Call[];
  /** Those of `others` that are earlier rounds of the answer, as in a web search that the gateway runs. */
  rounds: Call[];
}

function refusedCall({ attempt, startedAt }: Trace, { request }: EventOf<'request'>): Call {
  return {
    side: false,
    route: attempt?.route ?? 'none',
    passthrough: attempt?.passthrough === true,
    provider: attempt?.provider,
    model: attempt?.model ?? request.model,
    facts: attempt?.facts ?? {},
    request,
    account: '',
    sentAt: startedAt,
  };
}

/** Sorts the calls of a request that are worth a record. Every `usage` event belongs to exactly one of them. */
export function callsOf(trace: Trace, asked: EventOf<'request'>): TurnCalls {
  const calls = [...trace.calls.values()];
  const main = asked.counting
    ? undefined
    : (calls.findLast((call) => !call.side) ?? refusedCall(trace, asked));
  const others = calls.filter((call) => call !== main && call.bill);
  const rounds = others.filter((call) => !call.side && !call.bill?.partial && call.account === main?.account);
  for (const call of others) call.side = true;
  return { main, others, rounds };
}
