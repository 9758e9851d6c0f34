import { parseJson } from '../spec/values.ts';

export const KEY_LIKE =
  /\b(?:c?sk-[\w*-]{8,300}|AIza[\w-]{20,100}|(?:gsk_|xai-|hf_|nvapi-)[A-Za-z\d]{30}[\w-]{0,300}|eyJ[\w-]{8,200}\.[\w-]{8,4000}\.[\w-]{8,2000})/g;
const CREDENTIAL_NAME = /auth|key|token|secret|cookie|passw|credential|signature|^(sig|code)$/i;
/** A shorter key is a dummy such as `EMPTY`. It is not redacted, since it may be an ordinary word. */
const SHORTEST_SECRET = 6;
export const REDACTED = '[redacted]';

/** What a host may quote of one credential: all of it, the user and password of a Basic one, or one of its cookies. */
export function secretsOf(given: string, name = ''): string[] {
  const value = given.replace(/^(Bearer|Basic|Token|Api-?Key) +/i, '').trim();
  const pair = /^Basic /i.test(given) ? Buffer.from(value, 'base64').toString().split(':') : [];
  const cookies = /^cookie$/i.test(name) ? value.split(/(?:^|;)[^=;]*=/) : [];
  return [value, ...pair, ...cookies].filter((secret) => secret.length >= SHORTEST_SECRET);
}

/** The credentials among the headers and the query of a request. */
export function secretsIn(headers: Record<string, string>, url?: URL): string[] {
  return [...Object.entries(headers), ...(url?.search ? url.searchParams : [])]
    .filter(([name]) => CREDENTIAL_NAME.test(name))
    .flatMap(([name, value]) => secretsOf(value, name));
}

/** A URL that may be shown: the credentials in its query are hidden. */
export function shownUrl(url: string): string {
  return url.replace(/(?<=[?&])([^=&]+)=[^&]+/g, (pair, name: string) =>
    CREDENTIAL_NAME.test(name) ? `${name}=${REDACTED}` : pair,
  );
}

/** Headers that may be shown. A rate limit's header is no credential, though its name speaks of tokens. */
export function shownHeaders(
  headers: Record<string, string>,
  secrets: readonly string[],
): Record<string, string> {
  const shown = Object.entries(headers).map(([name, value]) => {
    const isCredential = CREDENTIAL_NAME.test(name) && !/rate-?limit/i.test(name);
    return [name, isCredential ? REDACTED : withoutSecrets(value, secrets)] as const;
  });
  return Object.fromEntries(shown);
}

/** Matches one character as it is, or as JSON, a URL or HTML would escape it, also twice over. */
function spellingsOf(character: string): string {
  if (/[A-Za-z\d]/.test(character)) return character;
  // A query reads a `+` as a space.
  if (character === ' ') return `(?: |%20|${spellingsOf('+')})`;
  const code = character.charCodeAt(0);
  const hex = code.toString(16).padStart(4, '0');
  return `(?:\\\\{0,7}\\u${hex}|\\\\{1,4}u${hex}|%(?:25)?${hex.slice(2)}|&#(?:x${hex.slice(2)}|0?${code});)`;
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets.reduce((result, secret) => {
    const spelt = secret.split('').map(spellingsOf).join('');
    const encoded = Buffer.from(secret).toString('base64').replaceAll('=', '');
    return result.replace(new RegExp(spelt, 'gi'), REDACTED).replaceAll(encoded, REDACTED);
  }, text);
}

/** A copy of a JSON value, with the secrets gone from all its texts. */
export function scrubbed(value: unknown, secrets: readonly string[]): unknown {
  if (secrets.length === 0) return value;
  const scrub = (_key: string, item: unknown): unknown =>
    typeof item === 'string' ? withoutSecrets(item, secrets) : item;
  return parseJson(JSON.stringify(value, scrub));
}

/**
 * Removes whatever looks like a key from the text of an error, and bounds its length. Give the headers of the request
 * that failed, and their credentials go too, in any spelling.
 */
export function redact(text: string, headers: Record<string, string> = {}): string {
  // Redact before cutting to the final length, or the cut could leave half of a secret visible.
  return withoutSecrets(text.slice(0, 32_768), secretsIn(headers)).replace(KEY_LIKE, REDACTED).slice(0, 8192);
}
