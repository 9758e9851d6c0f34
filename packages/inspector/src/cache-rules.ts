import { gptVersion } from '@turnout/core/kit';
import { isLocal } from '@turnout/prices/internal';
import type { Call } from './trace.ts';

export const MINUTE = 60_000;

/** What is known of a model's prompt cache before any call has shown it. */
export interface CacheRule {
  /** How long an unused prompt is kept. */
  minutes: number;
  /** The provider promises no such time. */
  guessed: boolean;
  /** It caches every long prompt unasked, so a turn that reads nothing has missed. */
  automatic: boolean;
  /** It caches only as far as a `cache_control` mark. */
  needsMark?: boolean;
}

/** OpenAI's closed models from GPT-4o on, also under a reseller's prefix. An id with a tag is Ollama's. */
const OPENAI = /^(gpt-(?!oss|3|4$|4-)|chatgpt-|codex-|o\d(-|$))[^:]*$/;
/** Hosts that cache unasked. Their open models may also run on a server that does not. */
const CACHING_HOSTS =
  /(^|\.)(openai\.com|openai\.azure\.com|chatgpt\.com|deepseek\.com|x\.ai|moonshot\.(ai|cn))$/;

function openAiRule(model: string): CacheRule {
  const version = gptVersion(model);
  if (version >= 506) return { minutes: 30, guessed: false, automatic: true };
  // GPT-5.5 keeps a prompt for up to a day, and earlier models for 5 to 10 minutes.
  return { minutes: version === 505 ? 24 * 60 : 5, guessed: true, automatic: true };
}

/** `hourCache` says that the prompt's last marker asks for Anthropic's 1-hour cache. */
export function cacheRuleOf(
  call: Pick<Call, 'model' | 'host' | 'preset' | 'passthrough'>,
  hourCache: boolean,
  statedMinutes?: number,
): CacheRule {
  const model = call.model.slice(call.model.lastIndexOf('/') + 1).toLowerCase();
  const isClaude = model.includes('claude') && !isLocal(call);
  const rule = OPENAI.test(model)
    ? openAiRule(model)
    : {
        minutes: hourCache ? 60 : 5,
        guessed: !call.passthrough && !isClaude,
        ...(isClaude && { needsMark: true }),
        automatic: CACHING_HOSTS.test(call.host ?? ''),
      };
  return statedMinutes === undefined ? rule : { ...rule, minutes: statedMinutes, guessed: false };
}
