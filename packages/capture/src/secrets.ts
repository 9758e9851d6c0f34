import {
  KEY_LIKE,
  LEAST_TOKEN_LENGTH,
  REDACTED,
  secretsOf,
  shownHeaders,
  shownUrl,
  withoutSecrets,
} from '@turnout/core/internal';
import { isRecord, lenient } from '@turnout/core/kit';

type HeaderValues = Record<string, string | string[] | undefined>;

/** Any header may carry a credential, so only these keep their values. */
const PLAIN_HEADER = new RegExp(
  `^(${[
    'accept(-.*)?|content-(type|length|encoding)|transfer-encoding|connection|keep-alive|cache-control|vary',
    'host|user-agent|date|server|sec-fetch-.*|http-referer|x-title|traceparent|cf-ray',
    'origin|x-forwarded-(for|host|port|proto)|x-real-ip|anthropic-dangerous-direct-browser-access',
    '(x-|x-client-|x-amzn-|apim-)?request-?id|retry-after(-ms)?|x-should-retry|(x-)?rate-?limit-.*',
    'anthropic-(version|beta|ratelimit-.*)|x-app|x-claude-code-.*|x-stainless-.*',
    'openai-(beta|version|model|processing-ms)|originator|session[-_]id|thread-id|x-openai-subagent|x-codex-.*',
    'x-amz-date|x-amz-content-sha256|x-amzn-errortype',
  ].join('|')})$`,
);
const PLAIN_PARAMETER = /^(beta|alt|api-version)$/;

/** Fields of a request that hold a credential, such as an MCP server's. */
const SECRET_FIELD =
  /(authorization|authentication|headers|api[-_]?key|token|secret|password|credentials?)$/i;
/** Below these fields, a name such as `token` is the user's own word. */
const CONTENT_FIELD = /^(messages|input|contents|system|properties|input_examples|\$defs|definitions)$/;
const URL_FIELD = /(^|_)url$/;
const URL_PASSWORD = /(:\/\/[^\s/@:"\\]{0,200}:)[^\s/@"\\]{1,200}@/g;
const KEY_ANYWHERE = new RegExp(KEY_LIKE.source.replace(/^\\b/, ''), 'g');

/** Each secret costs a pass over every body. A turn that has more keeps no text at all. */
const MOST_SECRETS = 100;

/** A key starts a word, also after a `\n` in JSON. The same letters inside a signature or a name are no key. */
function hideKey(found: string, at: number, text: string): string {
  const startsWord = /(^|[^\w-]|\\[nrt])$/.test(text.slice(Math.max(at - 2, 0), at));
  return startsWord && found.length >= 24 && /\d/.test(found) ? REDACTED : found;
}

/** The credentials of one turn. It learns them from each header, URL and request, and then hides them in any text. */
export class Secrets {
  readonly #values = new Set<string>();
  readonly #redactors: ((text: string) => string)[] = [];

  get areTooMany(): boolean {
    return this.#values.size > MOST_SECRETS;
  }

  /** The core knows a call's key, and gives only a function that removes it. */
  addRedactor(redact: (text: string) => string): void {
    this.#redactors.push(redact);
  }

  /** A request's headers, to keep. */
  fromHeaders(headers: HeaderValues): Record<string, string> {
    const shown = plainHeaders(headers);
    for (const [name, value] of Object.entries(headers)) {
      if (shown[name] === REDACTED) this.#add(String(value), name);
    }
    return shown;
  }

  /** A request's URL or path, to keep. */
  fromUrl(url: string): string {
    const hideUser = (_all: string, scheme: string, userinfo: string): string => {
      for (const part of userinfo.split(':')) this.#add(part);
      return `${scheme}${REDACTED}@`;
    };
    const hidePair = (pair: string): string => {
      const [[name, value] = ['', '']] = new URLSearchParams(pair);
      if (PLAIN_PARAMETER.test(name)) return pair;
      this.#add(value || name);
      return value ? `${encodeURIComponent(name)}=${REDACTED}` : REDACTED;
    };
    return url
      .replace(/^(\w+:\/\/)([^/?]*)@/, hideUser)
      .replace(/\?.*/s, (query) => query.replace(/[^?&]+/g, hidePair));
  }

  /** A request's JSON, to keep. It stays as it was spelt unless it holds a credential. Nothing when it is not JSON. */
  fromJson(text: string): string | undefined {
    const value = lenient.json(text);
    if (value === undefined) return undefined;
    const cleaned = this.fromValue(value);
    return cleaned === value ? text : JSON.stringify(cleaned);
  }

  /** A request without its credentials: the same object if it has none. */
  fromValue(value: unknown, isContent = false): unknown {
    // An MCP server may also be added in the middle of a conversation.
    const inContent = isContent && lenient.record(value).type !== 'mcp';
    return mapFields(value, (name, item) => {
      if (name === 'authorization_token' || (!inContent && SECRET_FIELD.test(name))) {
        return this.#hideAll(item);
      }
      if (typeof item === 'string' && URL_FIELD.test(name) && /^https?:/.test(item)) {
        return inContent ? shownUrl(item) : this.fromUrl(item);
      }
      return this.fromValue(item, inContent || CONTENT_FIELD.test(name));
    });
  }

  /** A prompt or an answer. A short secret is left in it, since that may be an ordinary word. */
  hide(text: string): string {
    if (this.areTooMany) return REDACTED;
    const quoted = this.#longestFirst().filter(
      (one) => one.length >= LEAST_TOKEN_LENGTH && text.includes(one),
    );
    return this.#redactors
      .reduce((rest, redact) => redact(rest), withoutSecrets(text, quoted))
      .replace(KEY_ANYWHERE, hideKey)
      .replace(URL_PASSWORD, `$1${REDACTED}@`);
  }

  /** A host's error, where every secret goes, in any spelling. */
  hideInError(text: string): string {
    return this.areTooMany ? REDACTED : this.hide(withoutSecrets(text, this.#longestFirst()));
  }

  /** One secret may begin with another, and removing the shorter one first would leave the rest in sight. */
  #longestFirst(): string[] {
    return [...this.#values].sort((a, b) => b.length - a.length);
  }

  #hideAll(value: unknown): unknown {
    if (typeof value !== 'string') return mapFields(value, (_name, item) => this.#hideAll(item));
    this.#add(value);
    return REDACTED;
  }

  #add(given: string, name?: string): void {
    if (given === REDACTED || this.areTooMany) return;
    for (const secret of secretsOf(given, name)) this.#values.add(secret);
  }
}

/** Maps the fields of an object or the items of a list. It gives the same object when none has changed. */
function mapFields(value: unknown, change: (name: string, item: unknown) => unknown): unknown {
  if (!Array.isArray(value) && !isRecord(value)) return value;
  const before = Object.entries(value);
  const after = before.map(([name, item]) => [name, change(name, item)] as const);
  if (after.every(([, item], at) => item === before[at]?.[1])) return value;
  return Array.isArray(value) ? after.map(([, item]) => item) : Object.fromEntries(after);
}

/** Headers with every name, and with the values of those that are known to be no credential. */
export function plainHeaders(headers: HeaderValues): Record<string, string> {
  const kept = Object.entries(headers).map(([name, value]) => [
    name,
    PLAIN_HEADER.test(name) ? String(value) : REDACTED,
  ]);
  return shownHeaders(Object.fromEntries(kept) as Record<string, string>, []);
}
