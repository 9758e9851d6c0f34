import { type Reply, textOf } from '@turnout/core';

const OPEN = '<summary>';
const CLOSE = '</summary>';

/** The summary in a reply, or nothing unless it is whole. */
export function summaryIn(reply: Reply): string | undefined {
  if (reply.stop_reason !== 'end_turn') return undefined;
  const text = textOf(reply.content).trim();
  const from = text.indexOf(OPEN);
  const to = text.lastIndexOf(CLOSE);
  // Some servers report a normal end for an answer that they cut off.
  if (from === 0 && to < 0) return undefined;
  // A tag in the middle of the text may be HTML that the summary quotes.
  const tagged = from >= 0 && to > from && (from === 0 || text.endsWith(CLOSE));
  return (tagged ? text.slice(from + OPEN.length, to).trim() : text) || undefined;
}
