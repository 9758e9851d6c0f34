import { REDACTED } from '@turnout/core/internal';

/** Bedrock's event stream holds each event as base64. */
const ENCODED_EVENT = /(?<="bytes":")[A-Za-z\d+/=]+/g;
/** The fields in which the protocols stream what a model writes. */
const DELTA =
  /("(?:text|content|delta|thinking|reasoning|reasoning_content|arguments|partial_json)": ?")([^"\\]*(?:\\.[^"\\]*)*)"/g;

export type Hide = (text: string) => string;

/**
 * A model that repeats a key streams it a few characters at a time, so no one event shows it. When the joined deltas
 * hold secrets, each delta from the first secret to the last is hidden.
 */
export function hideInStream(stream: string, hide: Hide): string {
  const text = hide(stream);
  const joined = Array.from(text.matchAll(DELTA), ([, , piece]) => piece).join('');
  const hidden = hide(joined);
  if (hidden === joined) return text;
  let from = 0;
  while (joined[from] === hidden[from]) from++;
  let to = joined.length;
  while (to > from && joined[to - 1] === hidden[hidden.length - joined.length + to - 1]) to--;
  let end = 0;
  return text.replace(DELTA, (whole, field: string, piece: string) => {
    const start = end;
    end += piece.length;
    return piece && end > from && start < to ? `${field}${REDACTED}"` : whole;
  });
}

/** Takes and gives Latin-1. A frame from which a secret was removed no longer matches its checksum. */
export function hideInBinary(stream: string, hide: Hide): string {
  const text = hide(stream);
  const events = Array.from(text.matchAll(ENCODED_EVENT), ([one]) =>
    Buffer.from(one, 'base64').toString('latin1'),
  );
  const hidden = hideInStream(events.join('\0'), hide).split('\0').values();
  return text.replace(ENCODED_EVENT, () => btoa(hidden.next().value ?? ''));
}
