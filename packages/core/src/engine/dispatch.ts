import { recovering, type Try } from '../helpers/recovering.ts';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import type { MessagesRequest, Reply } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import type { TokenCount } from '../spec/provider.ts';
import { checkRequest } from '../messages/check.ts';
import { foldReply } from '../messages/fold.ts';
import { providerFault } from '../messages/plugin-faults.ts';
import { Attempt, withRouteEffort } from './attempt.ts';
import { providerFailure } from './call.ts';
import { Failover } from './failover.ts';
import type { Engine, Job } from './job.ts';
import { type Line, lineFor, upstreamModelOf } from './routes.ts';
import { ANSWERED, type Turn } from './turn.ts';

/** Relays the turn for as long as the way to try is passthrough. It returns only if a mapped way has to take over. */
async function passThrough({ turn, request }: Job, failover: Failover): Promise<void> {
  for (let way = failover.way; way.relay; way = failover.way) {
    const model = upstreamModelOf(way.route, request.model);
    turn.exchange = undefined;
    try {
      await way.relay.serve(turn, {
        request: withRouteEffort(model === request.model ? request : { ...request, model }, way.route),
        route: String(way.route.model),
        target: way.name,
        hasChoice: failover.hasChoice,
        handOver: (error) => failover.failed(error),
        answered: () => failover.answered(),
      });
    } catch (error) {
      if (failover.way === way) throw error;
      continue;
    }
    throw ANSWERED;
  }
}

/** The next attempt on a mapped way, and the request that its middlewares made. */
async function begin(job: Job, failover: Failover): Promise<[Attempt, MessagesRequest]> {
  if (failover.way.relay) await passThrough(job, failover);
  // The request is checked only once a provider is to get it, since Anthropic may know values that we do not.
  if (!job.checked) await checkRequest(job.request, job.counting);
  job.checked = true;
  const attempt = new Attempt(job, failover.way);
  try {
    return [attempt, await attempt.prepare()];
  } catch (error) {
    attempt.close();
    throw error;
  }
}

/** The parts of the first target that begins to answer. */
export function answer(job: Job): AsyncIterable<Part> {
  const failover = new Failover(job);
  let calling = false;
  const open: Try = async () => {
    calling = false;
    const [attempt, request] = await begin(job, failover);
    calling = true;
    return attempt.stream(request, () => failover.answered());
  };
  return recovering(open, (error) => {
    // A middleware's refusal is about the request, and is no failure of the target.
    if (calling && failover.failed(error)) return open;
    throw failover.lastError(error);
  });
}

async function countOn(attempt: Attempt, edited: MessagesRequest): Promise<TokenCount> {
  const { provider } = attempt.route;
  const { model } = attempt.original;
  if (attempt.facts.countTokens === 'estimate') {
    throw new GatewayError(501, `Token counting is off for ${model} (countTokens: estimate).`);
  }
  const request = attempt.providerRequest(edited);
  let counted: number | TokenCount | undefined;
  try {
    counted = await provider.count?.(request, attempt.providerContext(attempt.signal));
  } catch (error) {
    throw providerFailure(attempt, error, attempt.signal.aborted);
  }
  counted ??= await attempt.count?.(request);
  if (counted === undefined) {
    throw new GatewayError(501, `Nothing counts tokens for ${model}. Add countTokens() to the gateway.`);
  }
  const count = typeof counted === 'number' ? { input_tokens: counted } : counted;
  if (!(Number.isFinite(count.input_tokens) && count.input_tokens >= 0)) {
    throw providerFault(provider.name, 'got a wrong count. Return a number, { input_tokens } or nothing');
  }
  return { ...count, ...attempt.replyFields };
}

/** Answers `count_tokens`: the middlewares run, and no wrapper does. */
export async function countTokens(job: Job, failover = new Failover(job)): Promise<TokenCount> {
  const [attempt, request] = await begin(job, failover);
  try {
    return await attempt.watch(countOn(attempt, request));
  } catch (error) {
    if (!failover.failed(error)) throw failover.lastError(error);
  } finally {
    attempt.close();
  }
  return countTokens(job, failover);
}

async function sideCall(parent: Job, request: MessagesRequest, heard: () => void): Promise<Reply> {
  const { engine, turn } = parent;
  // A summary of a conversation belongs on that conversation's route, whatever a rule would say of its request.
  const line =
    request.model === parent.request.model ? parent.line : await lineFor(engine.lines, request, turn);
  if (!line) {
    const message = `A side call asked for ${request.model}, which has no route. Add one to the gateway.`;
    throw new GatewayError(500, message, { retryable: false });
  }
  if (parent.depth >= LIMITS.sideCallDepth) {
    const message = `Side calls are nested ${parent.depth} deep. A middleware that makes one must check exchange.side.`;
    throw new GatewayError(500, message, { retryable: false });
  }
  const job = jobOf(engine, turn, line, request);
  Object.assign(job, { depth: parent.depth + 1, counting: false, checked: true, heard });
  const reply = foldReply(answer(job), request);
  turn.hold(reply);
  return reply;
}

/** The job of answering the client's own request. */
export function jobOf(engine: Engine, turn: Turn, line: Line, request: MessagesRequest): Job {
  const job: Job = {
    engine,
    turn,
    line,
    request,
    counting: turn.counting,
    depth: 0,
    checked: false,
    sideCall: (side, heard) => sideCall(job, side, heard),
  };
  return job;
}
