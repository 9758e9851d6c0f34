import { JsonScanner, lenient } from '@turnout/core/kit';

/**
 * The value of a JSON text, or `undefined`. Text with too many values is not parsed, since it would exhaust the heap.
 */
export function parseBounded(text: string): unknown {
  return new JsonScanner().push(text).exceedsLimits ? undefined : lenient.json(text);
}

/** What stands in a code fence, if the text is that fence and nothing else. */
export function insideFence(text: string): string | undefined {
  const fenced = text.trim();
  const opening = /^(`{3,})(?:[ \t]*json\w?)?/i.exec(fenced);
  const ticks = opening?.[1] ?? '';
  return opening && fenced.endsWith(ticks)
    ? fenced.slice(opening[0].length, -ticks.length).trim()
    : undefined;
}
