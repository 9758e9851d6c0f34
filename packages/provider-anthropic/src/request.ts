import { GatewayError, type MessagesRequest, type ProviderContext, type Signatures } from '@turnout/core';
import {
  betasIn,
  type Draft,
  forClaude,
  isBlank,
  isForced,
  loopLacksThinking,
  withEffort,
} from '@turnout/core/kit';
import { refuseWhatCloudLacks } from './clouds/lacks.ts';
import { BETA_OF_EDIT } from './headers.ts';
import { fitHistory } from './history.ts';
import { claudeId } from './model-ids.ts';
import type { Host } from './options.ts';
import { fieldsForOtherHost } from './other-hosts.ts';
import { withThinkingBesideCalls } from './thinking.ts';

/** What a call is built from, beside the request. */
export interface Settings {
  host: Host;
  /** Without them, the body holds no earlier thinking. */
  signatures: Signatures | undefined;
  /** Whether the host refuses a tool call that has no thinking before it, and takes an empty one. */
  thinksBesideCalls?: boolean;
}

const SMALLEST_BUDGET = 1024;

function refuseWhatIsLacking(request: MessagesRequest, { facts }: ProviderContext): void {
  const { compaction, tools } = request;
  if (facts.cloud) refuseWhatCloudLacks(request, facts.cloud);
  if (compaction && !facts.native?.includes('summarize')) {
    throw new GatewayError(
      400,
      'compaction: the host of this model cannot compact. Add compactor() to the gateway.',
    );
  }
  const index =
    facts.webSearch === false ? (tools ?? []).findIndex(({ type }) => type?.startsWith('web_search_')) : -1;
  if (index >= 0) {
    throw new GatewayError(
      400,
      `tools.${index}: the provider of this model has no web search. Use another model for it.`,
      { code: 'unsupported' },
    );
  }
}

/** Anthropic's protocol has no level below `low`, and some models none above `high` with thinking off. */
function withTakenEffort(
  body: MessagesRequest,
  { model, facts, log, effortBy }: ProviderContext,
): MessagesRequest {
  const effort = body.output_config?.effort;
  if (!effort) return body;
  const name = (claudeId(model) ?? claudeId(body.model))?.name ?? '';
  const capped = body.thinking?.type === 'disabled' && /^claude-(opus|haiku)-5/.test(name);
  if (capped && (effort === 'xhigh' || effort === 'max')) return withEffort(body, 'high');
  // An effort that nobody asked for goes only to a model that is known to take one.
  const unsupported = facts.efforts ? facts.efforts.length === 0 : effortBy === 'default';
  if (!unsupported && effort !== 'none') return effort === 'minimal' ? withEffort(body, 'low') : body;
  log.debug(`anthropic: dropped output_config.effort, since the model does not take "${effort}".`);
  return { ...withEffort(body, undefined), ...(effort === 'none' && { thinking: { type: 'disabled' } }) };
}

function withThinking(body: MessagesRequest, { log }: ProviderContext, settings: Settings): MessagesRequest {
  const { thinking, max_tokens: cap = Infinity } = body;
  const manual = thinking?.type === 'enabled';
  // A host that has refused a loop's earlier thinking wants it back even when thinking is adaptive.
  const wantsThinkingBack = manual || (!settings.signatures && !settings.host.isAnthropic);
  const lost = wantsThinkingBack && !settings.thinksBesideCalls && loopLacksThinking(body.messages);
  const isOverCap = manual && (thinking.budget_tokens ?? 0) >= cap;
  if (lost || (isOverCap && cap <= SMALLEST_BUDGET)) {
    log.debug(
      'anthropic: turned thinking off, since the tool loop has lost its thinking or max_tokens is too low.',
    );
    return { ...body, thinking: { type: 'disabled' } };
  }
  return isOverCap ? { ...body, thinking: { ...thinking, budget_tokens: cap - 1 } } : body;
}

/** Turns off thinking that nobody asked for, where it would block a forced tool or a prefill, or use up a small cap. */
function withoutUnaskedThinking(
  body: MessagesRequest,
  { effortBy, facts }: ProviderContext,
): MessagesRequest {
  if (body.thinking || facts.thinkingTypes?.includes('disabled') === false) return body;
  const effort = body.output_config?.effort;
  const isSmall = (body.max_tokens ?? Infinity) <= SMALLEST_BUDGET && (!effort || effortBy === 'default');
  if (!isSmall && !isForced(body.tool_choice) && body.messages.at(-1)?.role !== 'assistant') return body;
  return { ...withEffort(body, undefined), thinking: { type: 'disabled' } };
}

function withEdits(
  body: MessagesRequest,
  { facts, headers, log }: ProviderContext,
  host: Host,
): MessagesRequest {
  if (!body.context_management) return body;
  const native: readonly string[] = facts.native ?? [];
  const betas = betasIn(headers['anthropic-beta']);
  const { edits: asked, ...others } = body.context_management;
  const edits = (asked ?? []).filter(({ type }) => {
    // An edit's beta is missing when the host has refused it.
    const beta = BETA_OF_EDIT.get(type);
    const has = beta ? native.includes(type) && betas.includes(beta) : host.isAnthropic;
    const kept = has && !(type === 'clear_thinking_20251015' && body.thinking?.type === 'disabled');
    if (!kept) log.debug(`anthropic: dropped the context edit ${JSON.stringify(type.slice(0, 64))}.`);
    return kept;
  });
  const needed = edits.length > 0 || (host.isAnthropic && Object.keys(others).length > 0);
  return { ...body, context_management: needed ? { ...others, edits } : undefined };
}

/** The client's request, fitted to the host. */
export function toBody({ request, context, settings }: Draft<Settings>): MessagesRequest {
  refuseWhatIsLacking(request, context);
  const { host, signatures, thinksBesideCalls } = settings;
  const { isAnthropic, lateSystem } = host;
  const { toolSearch = isAnthropic, maxOutputTokens = Infinity } = context.facts;
  const { system, max_tokens: cap } = request;
  const body: MessagesRequest = {
    ...request,
    ...(!isAnthropic && fieldsForOtherHost(request, context.facts)),
    ...(host.cloud && { inference_geo: undefined }),
    system: Array.isArray(system) ? system.filter((block) => !isBlank(block)) : system,
    messages: fitHistory(request.messages, { signatures, toolSearch, lateSystem }),
    // Only Anthropic's own API is known to take a cap of 0, which fills the cache.
    max_tokens: cap === 0 && (!isAnthropic || host.cloud) ? 1 : cap && Math.min(cap, maxOutputTokens),
  };
  const cleaned = withTakenEffort(forClaude(body, { anthropicApi: isAnthropic }), context);
  const decided = host.thinksByDefault ? withoutUnaskedThinking(cleaned, context) : cleaned;
  const fitted = withEdits(withThinking(decided, context, settings), context, host);
  const padded = thinksBesideCalls && fitted.thinking?.type !== 'disabled';
  return {
    ...fitted,
    model: context.model,
    ...(padded && { messages: withThinkingBesideCalls(fitted.messages) }),
  };
}
