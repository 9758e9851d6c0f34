import type { MessagesRequest, ToolChoice } from '@turnout/core';
import { lenient, type Wire } from '@turnout/core/kit';
import { refusal } from '../errors.ts';
import { type CommonFields, unnested } from './fields.ts';
import type { Toolbox } from './toolbox.ts';

function nameIn(choice: Wire, toolbox: Toolbox): string {
  const { type, name, namespace } = unnested(choice);
  if (lenient.string(type).startsWith('web_search')) return 'web_search';
  return toolbox.nameOf(lenient.string(name ?? type), lenient.string(namespace));
}

function choiceOf(given: string | Wire, names: readonly unknown[], toolbox: Toolbox): ToolChoice {
  if (given === 'auto' || given === 'none') return { type: given };
  if (typeof given === 'string') {
    if (names.length === 0) throw refusal('tool_choice', 'a call is required, and the request has no tools.');
    return { type: 'any' };
  }
  const name = nameIn(given, toolbox);
  if (!names.includes(name)) throw refusal('tool_choice', 'expected one of the tools of this request');
  return { type: 'tool', name };
}

/** The request's `tools` and `tool_choice`. Messages has no `allowed_tools`, so the other tools are left out. */
export function toolFields(
  { tool_choice: given, parallel_tool_calls: parallel }: CommonFields,
  toolbox: Toolbox,
): Pick<MessagesRequest, 'tools' | 'tool_choice'> {
  let { tools } = toolbox;
  let wanted = given ?? 'auto';
  if (typeof wanted === 'object' && wanted.type === 'allowed_tools') {
    const { mode, tools: listed } = unnested(wanted);
    const allowed = new Set<unknown>(lenient.records(listed).map((tool) => nameIn(tool, toolbox)));
    tools = tools.filter(({ name }) => allowed.has(name));
    wanted = mode === 'required' ? mode : 'auto';
  }
  const names = tools.map(({ name }) => name);
  const choice = choiceOf(wanted, names, toolbox);
  if (tools.length === 0) return {};
  if (parallel === false && choice.type !== 'none') choice.disable_parallel_tool_use = true;
  else if (choice.type === 'auto') return { tools };
  return { tools, tool_choice: choice };
}
