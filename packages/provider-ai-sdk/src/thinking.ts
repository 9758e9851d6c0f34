import type { JSONObject, LanguageModelV4, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { Effort, MessagesRequest, ProviderContext } from '@turnout/core';
import { defined, lenient, schemas } from '@turnout/core/kit';

/** How one call is told to think. */
export interface Thinking {
  /** The AI SDK's own setting. Packages turn it into a budget or a level as they see fit. */
  reasoning?: Effort;
  /** The package's own options, which can say exactly what the client did. */
  providerOptions?: SharedV4ProviderOptions;
  /** The level that the host gets, by either way. */
  effort?: Effort;
  /** The tokens that the package adds to the output cap. */
  addedTokens?: number;
}

/** The thinking that the client asked for. `off` also stands for `between_tools`, which only Claude has. */
interface Wish {
  type: 'enabled' | 'adaptive' | 'off' | undefined;
  budget: number | undefined;
  display: string | undefined;
  effort: Effort | undefined;
}

const CLAUDE_EFFORTS: readonly unknown[] = ['low', 'medium', 'high', 'xhigh', 'max'];
/** The largest budgets that Gemini 2.5 takes. */
const [FLASH_BUDGET, PRO_BUDGET] = [24_576, 32_768];

function wishOf({ thinking, output_config }: MessagesRequest, { facts, effortBy }: ProviderContext): Wish {
  const on = thinking?.type === 'enabled' || thinking?.type === 'adaptive' ? thinking.type : undefined;
  // An effort that nobody asked for goes only to a model that is known to take one.
  const given = effortBy === 'default' && !facts.efforts ? undefined : output_config?.effort;
  const budget = on === 'enabled' ? thinking?.budget_tokens : undefined;
  return {
    type: on ?? (thinking ? 'off' : undefined),
    budget: typeof budget === 'number' ? budget : undefined,
    display: lenient.string(thinking?.display) || undefined,
    effort: given ?? facts.effort,
  };
}

/** A request that turns thinking off wins over its own effort, but not over one that the operator fixed. */
function byLevel({ type, effort }: Wish, { facts, effortBy }: ProviderContext): Thinking {
  // Not every model can stop reasoning, so it gets the lowest level that it is known to have.
  const lowest = schemas.effort.options.find((level) => facts.efforts?.includes(level) !== false);
  const isFixed = effortBy === 'operator' || facts.effort !== undefined;
  const level = type === 'off' && !isFixed ? lowest : (effort ?? (type && 'medium'));
  return { reasoning: level, effort: level };
}

/** Claude's `thinking` and effort are two settings, so `reasoning`, which sets both, only ever says `none`. */
function forClaude(wish: Wish, cap: number, onBedrock: boolean): Thinking {
  const type = wish.type === 'off' ? 'disabled' : wish.type;
  // Claude's budget is part of its cap, and must be less than it.
  const budgetTokens = wish.budget && Math.min(wish.budget, cap - 1);
  const display =
    type === 'adaptive' && wish.display ? (wish.display === 'omitted' ? 'omitted' : 'summarized') : undefined;
  const effort = type === 'adaptive' && CLAUDE_EFFORTS.includes(wish.effort) ? wish.effort : undefined;
  const thinking: JSONObject = defined({ type, budgetTokens, display });
  const providerOptions: SharedV4ProviderOptions = onBedrock
    ? { bedrock: { reasoningConfig: defined({ ...thinking, maxReasoningEffort: effort }) } }
    : { anthropic: defined({ thinking, effort }) };
  return {
    reasoning: wish.type === 'off' ? 'none' : undefined,
    providerOptions,
    effort,
    addedTokens: budgetTokens,
  };
}

/** Gemini 2.5 takes a budget, in which -1 means adaptive. Later models take a level. */
function forGemini(wish: Wish, level: Thinking, modelId: string, stated: JSONObject): Thinking {
  if (wish.type === 'off') return level;
  const most = modelId.includes('pro') ? PRO_BUDGET : FLASH_BUDGET;
  const wanted = wish.budget ? Math.min(wish.budget, most) : wish.effort ? undefined : -1;
  const thinkingBudget = modelId.includes('gemini-2.5') ? wanted : undefined;
  const thinkingConfig = {
    includeThoughts: wish.display !== 'omitted',
    ...(stated.thinkingLevel === undefined && defined({ thinkingBudget })),
    ...stated,
  };
  const hasLevel = thinkingBudget === undefined && (wish.effort !== undefined || wish.type === 'enabled');
  return { ...(hasLevel && level), providerOptions: { google: { thinkingConfig } } };
}

/** The client's thinking settings for a model. What the operator gave in `providerOptions`, or as an effort, wins. */
export function thinkingOf(
  { provider, modelId }: LanguageModelV4,
  request: MessagesRequest,
  context: ProviderContext,
  { cap, stated = {} }: { cap: number; stated: SharedV4ProviderOptions | undefined },
): Thinking {
  const wish = wishOf(request, context);
  const onBedrock = provider === 'amazon-bedrock' && /anthropic|claude/i.test(modelId);
  const isClaude = onBedrock || /(^|\.)anthropic(\.|$)/.test(provider);
  const hasEfforts = context.facts.efforts?.length !== 0;
  const level = hasEfforts ? byLevel(wish, context) : {};
  if (!wish.type) return level;
  const isFixed = context.effortBy === 'operator';
  if (isClaude) {
    if (stated.anthropic?.thinking || stated.bedrock?.reasoningConfig) return {};
    if (isFixed && wish.effort === 'none') return level;
    return forClaude(stated.anthropic?.effort ? { ...wish, effort: undefined } : wish, cap, onBedrock);
  }
  if (!hasEfforts || !provider.startsWith('google') || !modelId.includes('gemini')) return level;
  const config = lenient.record(stated.google?.thinkingConfig) as JSONObject;
  return forGemini(isFixed ? { ...wish, budget: undefined } : wish, level, modelId, config);
}
