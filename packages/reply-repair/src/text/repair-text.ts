import type { FinishPart, Part, TextPart } from '@turnout/core';
import type { Emit } from '../repairs.ts';
import { callMarkup } from './call-markup.ts';
import type { Filter, Say, TextContext } from './filter.ts';
import { codeFence, prefill } from './openings.ts';
import { thinkTags } from './think-tags.ts';

/** In the order in which text passes them. Each is left out of a request that cannot need it. */
const FILTERS = { thinkTags, prefill, codeFence, callMarkup } as const;
const NAMES = Object.keys(FILTERS) as (keyof typeof FILTERS)[];

/** The stage that mends a reply's text. Only the `finish` part must be awaited. */
export function repairText(context: TextContext, emit: Emit): (part: Part) => void | Promise<void> {
  const filters: Filter[] = [];
  let hasCall = false;
  let hasText = false;
  let current: TextPart | undefined;
  const say: Say = (text) => {
    if (text) emit(text === current?.text ? current : { type: 'text', text, id: current?.id });
  };
  for (const name of NAMES.toReversed()) {
    const filter = context.repairs[name] ? FILTERS[name](context, filters[0]?.push ?? say, emit) : undefined;
    if (filter) filters.unshift(filter);
  }

  function flush(): void {
    if (hasText) for (const filter of filters) filter.flush();
    hasText = false;
  }

  async function finish(part: FinishPart): Promise<void> {
    for (const filter of hasText ? filters : []) {
      // If the host returned a real tool call, its parser works, so markup beside that call is only text.
      if (!hasCall) await filter.end(part.reason);
      filter.flush();
    }
    emit(part);
  }

  return (part) => {
    if (part.type === 'text' && !part.citations && !part.deltas && !part.fields) {
      if (part.id !== current?.id) flush();
      current = part;
      hasText = true;
      // Most filters look only at how a reply opens, so later text skips them.
      if (filters[0]?.isDone()) filters.shift();
      return (filters[0]?.push ?? say)(part.text);
    }
    if (part.type === 'finish') return finish(part);
    // Thinking may come late, as a signature does, and the text still ends the reply.
    if (part.type !== 'thinking' && part.type !== 'start') flush();
    hasCall ||= part.type === 'tool_call';
    return emit(part);
  };
}
