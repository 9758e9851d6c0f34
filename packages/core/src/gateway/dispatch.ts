import { GatewayError } from '../errors.ts';
import { endedEarly } from '../reply/message.ts';
import type { Route } from '../types/exchange.ts';
import type { MessagesRequest } from '../types/messages.ts';
import type { Part } from '../types/parts.ts';
import type { TokenCount } from '../types/provider.ts';
import { Attempt, type Turn } from './attempt.ts';
import { providerFailure } from './call-provider.ts';
import type { Cooldowns } from './cooldowns.ts';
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

/** The parts of the first target that begins to answer. */
export async function* answer(turn: Turn, line: Line, cooldowns: Cooldowns): AsyncGenerator<Part> {
  const { model } = turn.request;
  const targets = cooldowns.available(line.targets, model);
  for (const target of targets) {
    const [attempt, request] = await prepare(turn, line, target);
    let begun = false;
    try {
      for await (const part of attempt.stream(request)) {
        if (part.type === 'finish')
          return yield { ...part, fields: { ...part.fields, ...attempt.replyFields } };
        begun ||= part.type !== 'start';
        yield part;
      }
      throw endedEarly();
    } catch (error) {
      if (begun || turn.signal.aborted || line.targets.length === 1 || !isOutage(error)) throw error;
      cooldowns.rest(target, model, error);
      if (target === targets.at(-1)) throw error;
      turn.log.warn(
        `The provider "${target.provider.name}" failed with ${error.status}. Trying the next fallback.`,
      );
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
    throw providerFailure(provider.name, error);
  }
  counted ??= await attempt.count?.(request);
  if (counted === undefined) {
    throw new GatewayError(
      501,
      `Nothing counts tokens for ${turn.request.model}. Add countTokens() to the gateway.`,
    );
  }
  return { ...(typeof counted === 'number' ? { input_tokens: counted } : counted), ...attempt.replyFields };
}
