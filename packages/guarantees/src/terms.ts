import { type MessagesRequest, type StartPart, textOf } from '@turnout/core';
import { isForced, isRecord, mayCallTools, outputSchemaOf, type Wire } from '@turnout/core/kit';
import type { Answer } from './answer.ts';
import { misfitOf } from './schema-check.ts';

/** What Claude would guarantee of the answer to one request. */
export interface Terms {
  format: Wire | undefined;
  /** The start of the answer, when the client wrote it. */
  prefill: string;
  mayCall: boolean;
  mustCall: boolean;
  mustNotCall: boolean;
  /** The tool that must be called, when `tool_choice` names one. */
  named: string | undefined;
  /** The names of the tools, unless a toolset offers actions that the request does not list. */
  offered: string[] | undefined;
  oneCall: boolean;
  /** The schemas of the strict tools, by name. */
  strict: Map<string, Wire>;
}

/** How an answer breaks its terms. */
export interface Fault {
  kind: 'format' | 'no-call' | 'unwanted-call' | 'arguments';
  /** A sentence that quotes nothing, for the log. */
  summary: string;
  /** What the model and the client are told too. */
  detail?: string;
}

/** The request's terms, or `undefined` for the usual request, which needs no check. */
export function termsOf(request: MessagesRequest): Terms | undefined {
  const { tool_choice: choice, tools } = request;
  const mayCall = mayCallTools(request);
  const format = outputSchemaOf(request);
  const mustCall = mayCall && isForced(choice);
  const mustNotCall = choice?.type === 'none';
  const oneCall = mayCall && choice?.disable_parallel_tool_use === true;
  const strict = new Map<string, Wire>();
  for (const { name = '', input_schema: schema, strict: isStrict } of tools ?? []) {
    if (isStrict && isRecord(schema)) strict.set(name, schema);
  }
  if (!format && !mustCall && !mustNotCall && !oneCall && strict.size === 0) return undefined;
  const last = request.messages.at(-1);
  const prefill = last?.role === 'assistant' ? textOf(last.content) : '';
  const named = choice?.type === 'tool' ? choice.name : undefined;
  const names = (tools ?? []).map(({ name }) => name);
  const offered = names.every((name) => name !== undefined) ? names : undefined;
  return { format, prefill, mayCall, mustCall, mustNotCall, named, offered, oneCall, strict };
}

/**
 * The terms that the host does not enforce. A schema that was widened for the host is still checked as the client wrote
 * it.
 */
export function unenforced(terms: Terms, { toolChoice, schema }: NonNullable<StartPart['enforces']>): Terms {
  const isSame = JSON.stringify(schema) === JSON.stringify(terms.format);
  return { ...terms, mustCall: terms.mustCall && !toolChoice, format: isSame ? undefined : terms.format };
}

function hasForcedCall({ named, offered }: Terms, { calls }: Answer): boolean {
  return [...calls.values()].some(({ name, isHosted }) => {
    if (named !== undefined) return name === named;
    return name !== '' && (isHosted || !offered || offered.includes(name));
  });
}

/**
 * Whether a streaming client must wait for the parts so far, because the answer may have to be asked for again.
 * Text that begins as JSON, from a model with no tools, is seldom wrong. It streams, and is checked at its end.
 */
export function mustWait(terms: Terms, answer: Answer): boolean {
  if (terms.mustCall && !hasForcedCall(terms, answer)) return true;
  const calls = answer.calls.size > 0 ? answer.clientCalls : [];
  // Clients run a call as soon as its block ends.
  if (calls.length > 0) return terms.mustNotCall || calls.some(({ name }) => !name || terms.strict.has(name));
  if (!terms.format) return false;
  return terms.mayCall || (answer.text !== '' && !/[{["]/.test(terms.prefill.charAt(0) || answer.opening));
}

/** How a finished answer breaks its terms, if it does. */
export async function faultOf(terms: Terms, answer: Answer, signal: AbortSignal): Promise<Fault | undefined> {
  const calls = answer.clientCalls;
  if (terms.mustNotCall && calls.length > 0) {
    return { kind: 'unwanted-call', summary: 'The answer calls a tool, although tool_choice is none.' };
  }
  if (terms.mustCall && !hasForcedCall(terms, answer)) {
    const detail = terms.named ? `It must call ${terms.named}.` : 'It must call one of the tools.';
    return { kind: 'no-call', summary: 'The answer lacks the tool call that tool_choice demands.', detail };
  }
  for (const { name, json } of calls) {
    const schema = terms.strict.get(name);
    const misfit = schema && (await misfitOf(json.trim() || '{}', schema, signal));
    if (!misfit) continue;
    const summary = 'The input of a strict tool does not fit its schema.';
    return { kind: 'arguments', summary, detail: `${name}: ${misfit}` };
  }
  if (!terms.format || calls.length > 0) return undefined;
  const detail = await misfitOf(terms.prefill + answer.text, terms.format, signal);
  return detail
    ? { kind: 'format', summary: 'The answer does not fit the output format.', detail }
    : undefined;
}
