import { blocksOf, type Effort, type Message, type MessagesRequest, type ModelFacts } from '@turnout/core';
import { isForced, isThinking, nearestEffort, withEffort } from '@turnout/core/kit';
import { reminder } from '../request/history.ts';
import { withClaudeSchemas } from './claude-schemas.ts';

const LEAST_BUDGET = 1024;
/** For the models that think within a budget, and not by an effort. */
const BUDGETS: Record<Effort, number> = {
  none: 0,
  minimal: LEAST_BUDGET,
  low: 4000,
  medium: 10_000,
  high: 16_000,
  xhigh: 24_000,
  max: 32_000,
};

type Takes = (type: NonNullable<ModelFacts['thinkingTypes']>[number]) => boolean;

/** Whether the history ends in an answer that began with no thinking: a tool loop, or a prefill. */
function answerLacksThinking(messages: readonly Message[]): boolean {
  const asked = messages.findLastIndex(
    ({ role, content }) => role === 'user' && blocksOf(content)[0]?.type !== 'tool_result',
  );
  const opening = messages[asked + 1];
  return opening !== undefined && !blocksOf(opening.content).some(isThinking);
}

function thinkingFor(request: MessagesRequest, takes: Takes): MessagesRequest['thinking'] {
  const { thinking, output_config, max_tokens: cap = 0 } = request;
  if (thinking?.type === 'disabled') return takes('disabled') ? thinking : undefined;
  if (thinking?.type !== 'adaptive' || takes('adaptive')) return thinking;
  // Half of the cap is kept for the answer.
  const budget_tokens = Math.min(BUDGETS[output_config?.effort ?? 'medium'], Math.floor(cap / 2));
  const isRefused =
    budget_tokens < LEAST_BUDGET || isForced(request.tool_choice) || answerLacksThinking(request.messages);
  return isRefused ? undefined : { ...thinking, type: 'enabled', budget_tokens };
}

/** Only the older models take sampling fields: without thinking, one of the two, and a temperature up to 1. */
function samplingFor(request: MessagesRequest, takes: Takes): Partial<MessagesRequest> {
  const { temperature, top_p, thinking } = request;
  const samples = takes('enabled') && takes('disabled') && (thinking?.type ?? 'disabled') === 'disabled';
  if (!samples) return { temperature: undefined, top_p: undefined };
  return temperature == null ? { top_p } : { temperature: Math.min(temperature, 1), top_p: undefined };
}

/** A model that always thinks refuses a forced tool, so it is told to make the call. */
function withCallAsked(request: MessagesRequest): MessagesRequest {
  const { name, ...choice } = request.tool_choice ?? { name: undefined };
  const order = reminder(`Answer by calling ${name ? `the tool ${name}` : 'one of the tools'}.`);
  const messages = request.messages.map((message, index, { length }) =>
    index === length - 1 ? { ...message, content: [...blocksOf(message.content), order] } : message,
  );
  return { ...request, messages, tool_choice: { ...choice, type: 'auto' } };
}

/** The request as this Claude model takes it. A model that the table lacks is taken to be a new one. */
export function fitForClaude(given: MessagesRequest, facts: ModelFacts): MessagesRequest {
  const takes: Takes = (type) => (facts.thinkingTypes ?? ['adaptive']).includes(type);
  const thinking = thinkingFor(given, takes);
  const asked = given.output_config?.effort;
  // With thinking off, the effort would shorten only the answer.
  const effort =
    asked && thinking?.type !== 'disabled' ? nearestEffort(asked, facts.efforts ?? []) : undefined;
  const request = withEffort({ ...withClaudeSchemas(given), thinking }, effort);
  Object.assign(request, samplingFor(request, takes));
  return isForced(request.tool_choice) && !takes('disabled') ? withCallAsked(request) : request;
}
