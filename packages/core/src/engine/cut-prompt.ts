import { promptTokens } from '../helpers/usage.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Attempt } from './attempt.ts';
import { discover } from './discovery.ts';
import type { Meter } from './meter.ts';

/**
 * A prompt of at least this size, reported as less than this share of it, may have been cut. Tokenizers differ by less.
 */
const [LARGE_PROMPT, LEAST_SHARE] = [4096, 0.6];

/**
 * Some servers drop part of a prompt that does not fit, and answer as if nothing had happened. A low figure alone
 * proves nothing, since others leave cached tokens out of it. So the host must be known to cut, or must now say that
 * its window is smaller than the prompt.
 */
export async function refuseCutPrompt(attempt: Attempt, { reported, prompt }: Meter): Promise<void> {
  const read = promptTokens(reported);
  const tokens = prompt.counted ?? 0;
  if (read === 0 || reported.iterations || tokens < LARGE_PROMPT || read >= tokens * LEAST_SHARE) return;
  await discover(attempt.target.provider, attempt.model, { fresh: true });
  const { window: limit = Infinity } = attempt;
  if (limit < tokens && read <= limit) throw GatewayError.promptTooLong({ tokens, limit });
  if (attempt.facts.cutsPrompts) throw GatewayError.promptTooLong();
}
