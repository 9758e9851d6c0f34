import { compactor } from '@turnout/compactor';
import type {
  ChosenTarget,
  ContextFeature,
  MessagesRequest,
  ModelFacts,
  Provider,
  Tool,
} from '@turnout/core';
import { cutAtSummary, isForced, outputSchemaOf, withoutWindowSuffix } from '@turnout/core/kit';
import { anthropic } from '@turnout/provider-anthropic';
import type { RequestHandler } from 'express';
import { refusal } from '../errors.ts';
import { DEFAULT_MAX_TOKENS, type Wishes } from '../request/to-messages.ts';
import { fitForClaude } from './claude.ts';
import { isBlank, retrying, stoppingAtBlanks, withoutFence, withoutRefusedThinking } from './wrappers.ts';

/** Codex compacts by itself at this share of the window, where it knows the window. */
const COMPACT_AT = 0.9;
const LEAST_TRIGGER = 50_000;
/** Stands for a window that is unknown. The compactor also acts when the host refuses the prompt. */
const LARGE_WINDOW = 1_000_000;
const COMPACTION = 'compact_20260112';

let claude: Provider | undefined;
let ownCompactor: RequestHandler | undefined;

/** Passthrough has no facts of its own, since a Messages client knows its model. */
function factsOf({ passthrough, model, facts }: ChosenTarget): ModelFacts {
  if (!passthrough) return facts;
  claude ??= anthropic();
  return { ...claude.defaults, ...claude.model?.(withoutWindowSuffix(model)), ...facts };
}

/** OpenAI's clients need not send a cap, and then mean the model's own. Thinking shares it, so a small one would cut calls. */
function capFor(
  { max_tokens: cap = DEFAULT_MAX_TOKENS }: MessagesRequest,
  wishes: Wishes,
  facts: ModelFacts,
): number {
  const { maxOutputTokens: most, contextWindow = Infinity } = facts;
  // A cap that is not the default any more was set by a middleware in `before`.
  if (wishes.hasCap || cap !== DEFAULT_MAX_TOKENS) return Math.min(cap, most ?? cap);
  return Math.min(most ?? cap, Math.ceil(contextWindow / 2));
}

const isSearch = ({ type }: Tool): boolean => type?.startsWith('web_search_') === true;

function withoutSearch(request: MessagesRequest): MessagesRequest {
  const { tools: given, tool_choice, ...rest } = request;
  const tools = given?.filter((tool) => !isSearch(tool)) ?? [];
  if (tool_choice?.name === 'web_search' || (tools.length === 0 && tool_choice?.type === 'any')) {
    throw refusal('tool_choice', 'the provider of this model has no web search.');
  }
  return tools.length > 0 ? { ...request, tools } : rest;
}

/** A host's own search fetches from the web. The gateway's reads only an engine's index. */
function canSearch({ liveSearch }: Wishes, facts: ModelFacts, features: readonly ContextFeature[]): boolean {
  return (facts.webSearch ?? facts.anthropicApi) ? liveSearch : features.includes('web_search');
}

export const compactsItself = (target: ChosenTarget): boolean =>
  factsOf(target).native?.includes(COMPACTION) === true;

/** Asks the host or a compactor to summarise the history near the end of the window. With neither, nothing changes. */
function withCompaction(
  given: MessagesRequest,
  threshold: number | null | undefined,
  target: ChosenTarget,
): MessagesRequest {
  let request = given;
  if (!compactsItself(target) && !target.features.includes(COMPACTION)) {
    if (!target.use) return request;
    // The gateway's own compactor may name another summariser, and a prompt for Claude must stay with Claude.
    target.use((ownCompactor ??= compactor()));
    // This model reads no compaction block, and only what follows the last one counts towards the next.
    request = { ...request, messages: cutAtSummary(request.messages) };
  }
  const window = target.window ?? factsOf(target).contextWindow ?? LARGE_WINDOW;
  const value = Math.max(threshold ?? Math.floor(window * COMPACT_AT), LEAST_TRIGGER);
  const edit = { type: COMPACTION, trigger: { type: 'input_tokens', value } };
  return { ...request, context_management: request.context_management ?? { edits: [edit] } };
}

/**
 * Whether the client needs the reasoning of a model that is not Claude. A tool loop always does, since a client need
 * not ask for it. A forced call is left alone, because some hosts refuse that with thinking on.
 */
function needsReasoning(request: MessagesRequest, wishes: Wishes, { facts, model }: ChosenTarget): boolean {
  if (wishes.reasoning) return true;
  const reasonsUnasked = Boolean(facts.efforts?.length) && !/claude/i.test(model);
  return reasonsUnasked && request.tools !== undefined && !isForced(request.tool_choice);
}

/** Completes a translated request with all that depends on the model which will get it. */
export function adapt(given: MessagesRequest, wishes: Wishes, target: ChosenTarget): MessagesRequest {
  const facts = factsOf(target);
  let request: MessagesRequest = { ...given, max_tokens: capFor(given, wishes, facts) };

  if (request.tools?.some(isSearch)) {
    if (!canSearch(wishes, facts, target.features)) request = withoutSearch(request);
    // Codex offers the search in every turn, so a host or an account that has none must not fail the turn.
    else if (wishes.isCodex) target.wrap(retrying(withoutSearch));
  }
  if (wishes.compaction) request = withCompaction(request, wishes.compaction.threshold, target);
  if (target.passthrough) target.wrap(withoutRefusedThinking);

  if (facts.anthropicApi || (facts.thinkingTypes && /claude/i.test(target.model))) {
    if (request.stop_sequences?.some(isBlank)) target.wrap(stoppingAtBlanks);
    const fitted = fitForClaude(request, facts);
    if (outputSchemaOf(request) && !outputSchemaOf(fitted)) target.wrap(withoutFence);
    return fitted;
  }
  // Other models reason unasked, and their providers hand that reasoning on only to a request with `thinking`.
  if (needsReasoning(request, wishes, target)) request.thinking ??= { type: 'adaptive', display: 'omitted' };
  return request;
}
