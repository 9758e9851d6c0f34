import type { MessagesRequest, Route, RuleContext, TokenCounter } from '@turnout/core';
import { checkOptions, cutAtSummary, lenient, mediaIn, optionsSchema, schemas } from '@turnout/core/kit';
import { tokenCounter } from '@turnout/count-tokens';
import * as v from 'valibot';
import { mapping } from './schema.ts';
import type { MiddlewaresConfig, RouteConfig, WhenConfig } from './types.ts';

const flag = v.optional(v.boolean('expected true or false'));
const callerId = v.pipe(v.string(), v.nonEmpty());
const headers = v.pipe(
  mapping('expected a map such as { x-team: blue }'),
  v.record(
    v.pipe(v.string(), v.regex(/^[\w-]+$/, 'expected the name of a header'), v.toLowerCase()),
    v.pipe(v.union([v.string(), v.number(), v.boolean()], 'expected one value'), v.transform(String)),
  ),
);

export const whenSchema = v.pipe(
  mapping('expected a map such as { subagent: true }, or a function'),
  optionsSchema({
    subagent: flag,
    images: flag,
    documents: flag,
    webSearch: flag,
    minTokens: v.optional(schemas.positiveInteger),
    caller: v.optional(
      v.union([callerId, v.array(callerId)], "expected a caller's name, or a list of names"),
    ),
    header: v.optional(headers),
  } satisfies Record<keyof WhenConfig, unknown>),
);

type Conditions = v.InferOutput<typeof whenSchema>;

function offersWebSearch({ tools }: MessagesRequest): boolean {
  return lenient
    .records(tools)
    .some(({ type }) => typeof type === 'string' && type.startsWith('web_search_'));
}

function holdsOfSender({ subagent, caller, header = {} }: Conditions, context: RuleContext): boolean {
  return (
    (subagent === undefined || subagent === context.subagent) &&
    (caller === undefined || [caller].flat().includes(context.caller?.id ?? '')) &&
    Object.entries(header).every(([name, value]) => context.req.headers[name] === value)
  );
}

/** The model never sees what lies before a summary, so that part decides nothing. */
async function holdsOfPrompt(
  { images, documents, minTokens }: Conditions,
  request: MessagesRequest,
  count: TokenCounter,
): Promise<boolean> {
  const prompt = { ...request, messages: cutAtSummary(request.messages) };
  const holds = (medium: 'image' | 'pdf'): boolean => mediaIn(prompt.messages, medium).length > 0;
  if (images !== undefined && images !== holds('image')) return false;
  if (documents !== undefined && documents !== holds('pdf')) return false;
  return minTokens === undefined || (await count(prompt)) >= minTokens;
}

/** A route's `when` as a function. The cheap conditions are tested first. */
export function ruleOf(when: RouteConfig['when'], { countTokens }: MiddlewaresConfig = {}): Route['when'] {
  if (when === undefined || typeof when === 'function') return when;
  const conditions = checkOptions('when', whenSchema, when);
  const { webSearch, images, documents, minTokens } = conditions;
  const { counter, tokenizer } = typeof countTokens === 'object' ? countTokens : {};
  const count = counter ?? tokenCounter({ tokenizer });
  return (request, context) => {
    if (!holdsOfSender(conditions, context)) return false;
    if (webSearch !== undefined && webSearch !== offersWebSearch(request)) return false;
    if ((images ?? documents ?? minTokens) === undefined) return true;
    // A history that cannot be read meets no condition. The route that takes the turn says what is wrong with it.
    return holdsOfPrompt(conditions, request, count).catch(() => false);
  };
}
