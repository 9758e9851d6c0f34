import { modelMatcher } from '../helpers/model-pattern.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';

export function mayAskFor(caller: Caller | undefined, model: string): boolean {
  return !caller?.models || modelMatcher(caller.models)(model);
}

/** Refuses a model that the caller may not ask for. */
export function admitModel(caller: Caller | undefined, model: string): void {
  if (mayAskFor(caller, model)) return;
  const allowed = caller?.models?.join(', ') || 'none';
  throw new GatewayError(403, `You may not use the model ${model} here. Your models are: ${allowed}.`);
}

/** The tools that a request defines: in `tools`, and in blocks of its history that add one. */
function toolsIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(toolsIn);
  if (!isRecord(value)) return [];
  if (isRecord(value.definition)) return [value.definition];
  return [value.content, value.tool_changes, value.tool].flatMap(toolsIn);
}

/** Refuses a request that names a forbidden model anywhere: in `model`, in a tool (the advisor), or as a fallback. */
export function admitRequest(caller: Caller | undefined, request: MessagesRequest): void {
  if (!caller?.models) return;
  admitModel(caller, request.model);
  if (typeof request.fallbacks === 'string') {
    const fix = 'List the fallback models, since you may use only some.';
    throw new GatewayError(403, `fallbacks: Anthropic would choose the model. ${fix}`);
  }
  for (const item of [request.tools, request.fallbacks, toolsIn(request.messages)].flat() as unknown[]) {
    if (isRecord(item) && typeof item.model === 'string') admitModel(caller, item.model);
  }
}
