import { GatewayError } from '../errors.ts';
import type { Route } from '../types/exchange.ts';
import type { MessagesRequest } from '../types/messages.ts';
import type { Part } from '../types/parts.ts';
import type { TokenCount } from '../types/provider.ts';
import { Attempt, type Turn } from './attempt.ts';
import { providerFailure } from './call-provider.ts';
import { checkPart } from './check-part.ts';
import type { Cooldowns } from './cooldowns.ts';
import { middlewareFault, providerFault } from './plugin-faults.ts';
import type { Line } from './routes.ts';
import { runHandlers } from './run-handlers.ts';

async function prepare(turn: Turn, line: Line, target: Route): Promise<[Attempt, MessagesRequest]> {
  const attempt = new Attempt(turn, target);
  const { model, facts } = attempt;
  attempt.emit({
    type: 'attempt',
    route: String(target.model),
    provider: target.provider.name,
    model,
    facts,
  });
  return [attempt, await runHandlers(turn, attempt, line.handlers)];
}

function isOutage(error: unknown): error is GatewayError {
  return error instanceof GatewayError && (error.status === 429 || error.status >= 500);
}

/** A missing key or model. Every request would get it, whatever it asks. */
function isUnusable(error: unknown): error is GatewayError {
  return error instanceof GatewayError && [401, 402, 403, 404].includes(error.status);
}

function failoverWarning({ route, model }: Attempt, { status, code }: GatewayError): string {
  // Quoted, since a client chooses the model and an upstream the code.
  const cause = code === undefined ? status : `${status} ${JSON.stringify(code).slice(0, 80)}`;
  return `The provider "${route.provider.name}" failed on ${JSON.stringify(model)} with ${cause}. Trying another target.`;
}

/** The parts of the first target that begins to answer. */
export async function* answer(turn: Turn, line: Line, cooldowns: Cooldowns): AsyncGenerator<Part> {
  const { model } = turn.request;
  let queue = [...cooldowns.available(line.targets, model)];
  const resting = line.targets.filter((target) => !queue.includes(target));
  for (let target = queue.shift(); target; target = queue.shift()) {
    const [attempt, request] = await prepare(turn, line, target);
    const wrappers = attempt.wrapperNames();
    let begun = false;
    try {
      for await (const part of attempt.stream(request)) {
        checkPart(wrappers, part, middlewareFault);
        if (part.type === 'finish')
          return yield { ...part, fields: { ...part.fields, ...attempt.replyFields } };
        begun ||= part.type !== 'start';
        yield part;
      }
      throw middlewareFault(wrappers, 'ended its parts with no finish');
    } catch (error) {
      if (begun || turn.signal.aborted || line.targets.length === 1) throw error;
      if (isOutage(error)) cooldowns.rest(target, model, error);
      // A stand-in that cannot serve must not keep the route down for the whole of another's rest.
      else if (isUnusable(error) && target !== line.targets[0]) queue = resting.splice(0);
      else throw error;
      if (queue.length === 0) throw error;
      turn.log.warn(failoverWarning(attempt, error));
      attempt.emit({ type: 'failover', error });
    }
  }
}

/** Answers `count_tokens`: the handlers run, and no wrapper does. */
export async function countTokens(turn: Turn, line: Line): Promise<TokenCount> {
  const [attempt, edited] = await prepare(turn, line, line.targets[0]);
  const { provider } = attempt.route;
  if (attempt.facts.countTokens === 'estimate') {
    throw new GatewayError(501, `Token counting is off for ${turn.request.model} (countTokens: estimate).`);
  }
  const request = attempt.providerRequest(edited);
  let counted: number | TokenCount | undefined;
  try {
    counted = await provider.count?.(request, attempt.providerContext(turn.signal));
  } catch (error) {
    throw providerFailure(attempt, error);
  }
  counted ??= await attempt.count?.(request);
  if (counted === undefined) {
    throw new GatewayError(
      501,
      `Nothing counts tokens for ${turn.request.model}. Add countTokens() to the gateway.`,
    );
  }
  const count = typeof counted === 'number' ? { input_tokens: counted } : counted;
  if (!(Number.isFinite(count.input_tokens) && count.input_tokens >= 0)) {
    throw providerFault(provider.name, 'got a wrong count. Return a number, { input_tokens } or nothing');
  }
  return { ...count, ...attempt.replyFields };
}
