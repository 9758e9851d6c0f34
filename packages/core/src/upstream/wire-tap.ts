import { secretsIn, shownHeaders, shownUrl, withoutSecrets } from '../helpers/redact.ts';
import type { WireEvent } from '../spec/events.ts';
import { LIMITS } from '../spec/limits.ts';

type HeaderValues = Record<string, string | string[] | number | undefined>;

/** A secret of this length cannot be a word of the answer, so it is removed from every event. */
export const UNMISTAKABLE_SECRET = 20;

/** Tells a recorder of the reply to one call. */
export interface WireTap {
  response(status: number, headers: HeaderValues): void;
  /** Takes decompressed bytes. */
  bytes(chunk: Uint8Array): void;
  /** Call it however the reply ends. */
  end(): void;
}

function joined(headers: HeaderValues): Record<string, string> {
  const given = Object.entries(headers).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, [value].flat().join(', ')]));
}

/** Made apart from the tap, so that whoever keeps the function does not keep the request too. */
function redactorOf(secrets: readonly string[]): (text: string) => string {
  return (text) =>
    withoutSecrets(
      text,
      secrets.filter((secret) => text.includes(secret)),
    );
}

/** Tells `tell` of a request at once, and then of its reply. The request's credentials are removed from both. */
export function wireTap(
  tell: (event: WireEvent) => void,
  request: { method: string; url: URL; headers: HeaderValues; body?: Uint8Array },
): WireTap {
  const { method, url, body } = request;
  const headers = joined(request.headers);
  const secrets = secretsIn(headers, url);
  const long = secrets.filter((secret) => secret.length >= UNMISTAKABLE_SECRET);
  let failed = false;
  // An unfinished line waits for its end, since it may hold half of a secret. Latin-1 keeps every byte as it is.
  let held = '';
  const release = (length: number): void => {
    const text = held.slice(0, length);
    held = held.slice(length);
    const hidden = failed || /error/i.test(text) ? secrets : long.filter((secret) => text.includes(secret));
    if (text) tell({ type: 'bytes', chunk: Buffer.from(withoutSecrets(text, hidden), 'latin1') });
  };
  tell({
    type: 'sent',
    method,
    url: shownUrl(url.href),
    headers: shownHeaders(headers, secrets),
    body: body ? [body] : [],
    redact: redactorOf(long),
  });
  return {
    response(status, received) {
      failed = status >= 300;
      tell({ type: 'response', status, headers: shownHeaders(joined(received), secrets) });
    },
    bytes(chunk) {
      const text = Buffer.from(chunk).toString('latin1');
      const lineEnd = text.lastIndexOf('\n') + 1;
      held += text;
      if (lineEnd > 0) release(held.length - text.length + lineEnd);
      else if (held.length > LIMITS.eventBytes) release(held.length);
    },
    end: () => release(held.length),
  };
}
