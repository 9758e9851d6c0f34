import { providerFault } from '../messages/plugin-faults.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { TokenCount } from '../spec/provider.ts';
import type { Attempt } from './attempt.ts';
import { providerFailure } from './call-provider.ts';
import { providerContext, providerRequest } from './plan.ts';

/** Answers `count_tokens`: by the provider, else by the gateway's counter. No wrapper runs. */
export async function countOn(attempt: Attempt, edited: MessagesRequest): Promise<TokenCount> {
  const { provider } = attempt.target;
  const { model } = attempt.original;
  attempt.phase = 'calling';
  if (attempt.facts.countTokens === 'estimate') {
    throw new GatewayError(501, `Token counting is off for ${model} (countTokens: estimate).`);
  }
  const request = await providerRequest(attempt, edited);
  let counted: number | TokenCount | undefined;
  try {
    counted = await provider.count?.(request, providerContext(attempt, attempt.signal));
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
