import type { Effort, MessagesRequest, ProviderContext } from '@turnout/core';
import { isForced, schemas, type Wire } from '@turnout/core/kit';
import type { Dialect } from './dialect.ts';

/** Effort fields that only turn reasoning on or off, and take no level. */
const SWITCHES: Partial<Record<Dialect['effortField'], (on: boolean) => Wire>> = {
  thinking: (on) => ({ thinking: { type: on ? 'enabled' : 'disabled' } }),
  enable_thinking: (on) => ({ enable_thinking: on }),
  chat_template_kwargs: (on) => ({ chat_template_kwargs: { enable_thinking: on } }),
};

export const isSwitch = (field: Dialect['effortField']): boolean => field in SWITCHES;

export function forcesTool({ tool_choice: choice, tools }: MessagesRequest): boolean {
  return isForced(choice) && Boolean(tools?.length);
}

function isOff({ output_config, thinking }: MessagesRequest): boolean {
  return (
    output_config?.effort === 'none' || thinking?.type === 'disabled' || thinking?.type === 'between_tools'
  );
}

function switchFields(
  request: MessagesRequest,
  { effortBy }: ProviderContext,
  dialect: Dialect,
): Wire | undefined {
  const set = SWITCHES[dialect.effortField];
  if (!set) return undefined;
  const effort = request.output_config?.effort;
  // These models think unless told not to, and their hosts then refuse a forced tool or a prefill.
  const hindered =
    !request.thinking && (forcesTool(request) || request.messages.at(-1)?.role === 'assistant');
  if (isOff(request) || hindered) return set(false);
  const asked = effortBy === 'default' ? undefined : effort;
  if (!request.thinking && !(dialect.switchOnRequest ? asked : effort)) return {};
  return asked && dialect.levelBesideSwitch ? { ...set(true), reasoning_effort: asked } : set(true);
}

function levelOf(
  request: MessagesRequest,
  { facts: { efforts }, effortBy }: ProviderContext,
): Effort | undefined {
  // A level that nobody asked for goes only to a model that is known to take it.
  const effort =
    effortBy === 'default' && !efforts ? undefined : (request.output_config?.effort ?? undefined);
  if (!isOff(request) || effort === 'none') return effort;
  // Not every model can stop reasoning, so it gets the lowest level that it is known to have.
  return schemas.effort.options.find((level) => efforts?.includes(level));
}

/** The fields that set reasoning. A request that turns thinking off wins over its effort. */
export function effortFields(request: MessagesRequest, context: ProviderContext, dialect: Dialect): Wire {
  const field = dialect.effortField;
  if (field === 'none' || context.facts.efforts?.length === 0) return {};
  const switched = switchFields(request, context, dialect);
  if (switched) return switched;
  const effort = levelOf(request, context);
  return effort ? { [field]: field === 'reasoning' ? { effort } : effort } : {};
}
