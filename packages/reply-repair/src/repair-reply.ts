import type { Part } from '@turnout/core';
import { LIMITS, replyTooLarge } from '@turnout/core/kit';
import { repairCalls } from './calls/repair-calls.ts';
import type { TextContext } from './text/filter.ts';
import { repairText } from './text/repair-text.ts';

/** What a piece of held text costs beside its characters. */
const PIECE_BYTES = 16;

function sizeOf(part: Part): number {
  if (part.type === 'text') return part.text.length + PIECE_BYTES;
  return part.type === 'tool_call' ? (part.arguments?.length ?? 0) + PIECE_BYTES : 0;
}

/** The parts of a reply, repaired. With `trustsText`, only its tool calls are examined. */
export async function* repairReply(
  parts: AsyncIterable<Part>,
  context: TextContext,
  trustsText: boolean,
): AsyncGenerator<Part> {
  const ready: Part[] = [];
  const calls = repairCalls(
    context.request,
    context.repairs,
    context.report,
    (part) => void ready.push(part),
  );
  const push: ReturnType<typeof repairText> = trustsText ? calls : repairText(context, calls);
  let bytes = 0;
  for await (const part of parts) {
    // Any stage may hold text back, so one bound here covers them all.
    bytes += sizeOf(part);
    if (bytes > LIMITS.replyBytes) throw replyTooLarge();
    if (part.type === 'finish') await push(part);
    else void push(part);
    for (const mended of ready) yield mended;
    ready.length = 0;
  }
}
