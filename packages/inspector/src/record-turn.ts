import type { IncomingHttpHeaders } from 'node:http';
import { promptTokens } from '@turnout/core/kit';
import { passesOf } from '@turnout/prices/internal';
import { cacheRuleOf } from './cache-rules.ts';
import type { Charge } from './cost.ts';
import { faultOf } from './fault.ts';
import { compare, type Sent } from './misses.ts';
import { nameOf } from './names.ts';
import type { Settings } from './options.ts';
import { clearedBy } from './page/browser/marks.ts';
import type { Measured } from './prompt/measure.ts';
import type { Outline } from './prompt/outline.ts';
import { scaled } from './prompt/scale.ts';
import type { Place, Thread, Threads } from './threads.ts';
import type { Call, EventOf, Trace } from './trace.ts';
import type { Client, TurnRecord } from './types.ts';
import { windowOf } from './window.ts';

const CLIENT_LEFT = 499;

export interface Finished {
  trace: Trace;
  asked: EventOf<'request'>;
  end: EventOf<'end'>;
  endedAt: number;
}

/** A call with its prompt measured and its tokens counted. */
export interface Studied extends Measured {
  call: Call;
  charge: Charge | undefined;
}

function clientOf(headers: IncomingHttpHeaders): Client {
  const { 'user-agent': agent = '', originator } = headers;
  if (headers['x-claude-code-session-id'] || agent.startsWith('claude-cli')) return 'claude-code';
  return /codex/i.test([originator, agent].join()) ? 'codex' : 'sdk';
}

function placeOf({ trace, asked }: Finished, call: Call, { replies }: Outline): Place {
  const { headers } = trace.req;
  const { conversationId, threadId, caller, request } = asked;
  const agent = nameOf(headers['x-claude-code-agent-id']) || undefined;
  // A request for a title may open with the very message that opens its conversation.
  const asksForTitle = replies === 0 && !request.tools?.length && Boolean(request.output_config?.format);
  const isSide = call.side || asksForTitle || headers['x-claude-code-request-class'] === 'auxiliary';
  const kind = isSide ? 'side' : agent || asked.subagent ? 'subagent' : 'main';
  const inSession = clientOf(headers) !== 'sdk';
  return { caller: caller?.id, conversationId, threadId, kind, agent, inSession };
}

function sentOf({ call, outline, charge }: Studied, threads: Threads, settings: Settings): Sent | undefined {
  // An upstream that runs tools by itself bills the sum of its passes, so only the last one tells the prompt's size.
  const usage = charge && passesOf(charge.bill).at(-1)?.usage;
  if (!usage || promptTokens(usage) === 0) return undefined;
  const { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite } = usage;
  const { model, bill } = charge;
  const habits = threads.habits.memo(`${call.route}\n${call.provider}\n${call.host}\n${model}`);
  habits.reads ||= cacheRead > 0;
  habits.writes ||= cacheWrite > 0;
  const rule = cacheRuleOf({ ...call, model }, outline.hourCache, settings.cacheMinutesOf(model));
  const { account, sentAt, answeredAt = call.endedAt ?? sentAt } = call;
  const tokens = { promptTokens: promptTokens(usage), cacheRead, cacheWrite };
  return { outline, model, account, sentAt, answeredAt, rule, habits, estimated: bill.estimated, ...tokens };
}

/** `first` is the first call of the turn's answer. Later rounds read what it cached, so only it can miss. */
function cacheFigures(
  thread: Thread,
  first: Sent | undefined,
  { incidents }: Trace,
): Pick<TurnRecord, 'miss' | 'changes'> {
  if (!first || thread.place.kind === 'side') return {};
  const before = thread.turns.findLast(({ usage }) => usage);
  const rewritten = incidents.compactions > 0 || clearedBy(incidents) > clearedBy(before);
  const { miss, changes } = compare(thread.recent, first, rewritten);
  return { miss: miss && { ...miss, units: 0 }, ...(changes.length > 0 && { changes }) };
}

/** How the call ended. A side call has a record only when it was paid for, so it succeeded or broke off. */
function outcomeOf({ trace, end, endedAt }: Finished, call: Call) {
  const startedAt = call.side ? call.sentAt : trace.startedAt;
  const since = (time: number): number => Math.max(time - startedAt, 0);
  const firstTokenMs = call.answeredAt === undefined ? undefined : since(call.answeredAt);
  if (call.side) {
    const status = call.bill?.partial ? (end.status === CLIENT_LEFT ? CLIENT_LEFT : 502) : 200;
    const durationMs = since(call.endedAt ?? endedAt);
    return { status, firstTokenMs, durationMs, edits: [], compactions: 0, overflows: 0, failovers: 0 };
  }
  const hasFailed = end.status >= 400 && end.status !== CLIENT_LEFT;
  const fault = hasFailed
    ? faultOf(call.ending?.error ?? { status: end.status, code: end.errorCode }, call)
    : undefined;
  return {
    status: end.status,
    stopReason: nameOf(end.stopReason),
    errorType: nameOf(end.errorType),
    fault,
    // Any other message may quote the prompt.
    budgetNote: fault === 'budget' && end.errorCode === 'budget_spent' ? end.errorMessage : undefined,
    omitted: end.omitted,
    firstTokenMs,
    durationMs: since(endedAt),
    ...trace.incidents,
  };
}

function billedFigures(charge: Charge | undefined): Pick<TurnRecord, 'usage' | 'estimated' | 'partial'> {
  if (!charge) return {};
  const { partial, estimated } = charge.bill;
  const { input, cacheRead, cacheWrite, output } = charge.tokens;
  return {
    usage: { input, cacheRead, cacheWrite, output },
    ...(estimated && { estimated }),
    ...(partial && { partial }),
  };
}

/**
 * Makes the record of a call, and adds it to its thread. `rounds` are the earlier calls of the same answer.
 * The record's costs are left for `Pricing` to fill in.
 */
export function recordTurn(
  finished: Finished,
  studied: Studied,
  rounds: readonly Studied[],
  threads: Threads,
  settings: Settings,
): TurnRecord {
  const { call, outline, tally, charge } = studied;
  const place = placeOf(finished, call, outline);
  const thread = threads.open(place, outline, finished.trace.incidents.compactions > 0, call.sentAt);
  const upstreamModel = charge?.model ?? nameOf(call.model) ?? '';
  const sent = sentOf(studied, threads, settings);
  const cache = cacheFigures(thread, rounds[0] ? sentOf(rounds[0], threads, settings) : sent, finished.trace);
  const size = sent?.promptTokens ?? tally?.total ?? 0;
  const parts = tally && scaled(tally, size);
  const contextWindow = windowOf(call, upstreamModel, finished.trace, settings);

  const turn: TurnRecord = {
    requestId: finished.asked.requestId,
    client: clientOf(finished.trace.req.headers),
    conversationId: place.conversationId,
    threadId: thread.id,
    caller: place.caller,
    kind: place.kind,
    turn: thread.totals.turns + 1,
    time: call.sentAt,
    route: call.route,
    provider: call.provider,
    target: call.target,
    passthrough: call.passthrough || undefined,
    model: nameOf(finished.asked.request.model) ?? '',
    upstreamModel,
    effort: nameOf(call.request?.output_config?.effort ?? call.facts.effort),
    ...billedFigures(charge),
    messages: outline.messages.length,
    promptTokens: size,
    contextWindow,
    windowUsed: contextWindow && (size + (charge?.tokens.output ?? 0)) / contextWindow,
    composition: parts?.composition,
    ...cache,
    ...outcomeOf(finished, call),
  };
  if (parts) thread.largestToolResults = parts.largest;
  threads.add(thread, turn, outline, sent);
  if (charge) {
    thread.charge = charge;
    const earlier = rounds.flatMap((round) => round.charge ?? []);
    threads.pricing.add({ turn, charge, rounds: earlier, thread, prices: finished.trace.prices });
  }
  return turn;
}
